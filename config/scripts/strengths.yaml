# The two character-strengths sessions. docs/scripts.md describes each key. The text is model-written.
start: welcome
returning: welcome_back
each_line: story
topics: topics/strengths.yaml

phrases:
  wait: [Take your time., No rush at all., I'm happy to wait.]
  silence: [There's no hurry., "I'm still here. You can also say skip, or stop."]
  explain:
    - I'm asking about ordinary life. There is no right answer, and a small thing is just as good as a big one.
    - Strengths are good qualities, such as honesty, humor or teamwork. Say whatever comes to mind, in your own words.
  stopped: Of course, we'll stop here. Thank you for your time, {person}.

steps:
  # The first session finds the person's signature strengths.
  welcome:
    say: >-
      Hello, {person}. I'm your strengths coach. Character strengths are the good qualities that come naturally to
      you, like kindness, curiosity or bravery. Let's find yours.
    next: story

  story:
    ask:
      - How have you used one of your strengths lately? Tell me about a time you were at your best.
      - What is something you did recently that you feel good about?
      - What do the people around you count on you for?
      - When do you feel most like yourself?
    on:
      recognised: reflect
      close: which
      guessed: guess
      named: named_story
      denial: denial
      dont_know: hint
      skip: skipped
      no: skipped
      yes: go_on
      otherwise: unsure

  go_on:
    divert: [{visits: 3, to: check_in}]
    ask: ["Go ahead. What did you do?", "I'm listening. What happened?"]
    like: story

  named_story:
    kind: encourage
    ask:
      - Let's look at {name}. Can you tell me about a time you used it?
      - And when did {name} last show up in something you did?
    like: story

  unsure:
    kind: clarify
    divert: [{visits: 4, to: check_in}]
    ask:
      - I'm not sure I caught a strength in that yet. Could you tell me more about what you did, and why?
      - I'm still not sure, and I'd rather ask than guess. Can you give me one example of something you did well?
      - Let's come at it another way. What would a friend say is the best thing about you?
      - I didn't quite find it there. What is one thing you did this week that you're glad you did?
    like: story

  hint:
    kind: encourage
    divert: [{visits: 3, to: check_in}]
    say:
      - That's fine. It can be hard to see in yourself, and small things count.
      - No problem. It doesn't have to be recent.
      - That's all right.
    ask:
      - Did you help someone this week, finish something difficult, or learn something new?
      - When did someone last thank you, and what was it for?
      - What do you enjoy so much that you lose track of time?
    like: story

  denial:
    kind: encourage
    divert: [{visits: 4, to: check_in}]
    say:
      - Thank you for telling me. Nobody has every strength, so we can leave that one.
      - That's all right. We're only looking for the few that come easily.
      - I hear you. Hard spots are often easier to name than good ones.
    ask:
      - What comes more naturally to you?
      - What is something that you do handle well?
      - What would someone who likes you say you're good at?
    like: story

  skipped:
    divert: [{visits: 2, to: check_in}]
    say: ["Sure, here's a different question.", "All right, one more try."]
    next: story

  check_in:
    kind: clarify
    divert: [{visits: 2, to: finish}]
    ask:
      - We don't have to do this now. Would you like to keep going?
      - Shall we carry on, or is that enough for today? Say yes to carry on.
    like: story
    on: {yes: story, no: finish, skip: finish, dont_know: finish, otherwise: story}

  which:
    kind: clarify
    ask:
      - I hear two things in that. Is it closer to {name}, or to {other}?
      - That could be {name}, or it could be {other}. Which feels nearer?
    like: story
    on: {first: confirmed, second: confirmed, named: confirmed, yes: reflect, dont_know: reflect, no: not_that}

  reflect:
    kind: reflection
    say:
      - "{reflection} That sounds like {name}: {meaning}."
      - "{reflection} I hear {name} in that: {meaning}."
      - "{reflection} I'd call that {name}: {meaning}."
    ask: ["Does that fit you?", "Is that right?", "Does that sound like you?"]
    # A guess would be out of place here: people who agree often go on about the same story.
    on:
      yes: confirmed
      named: corrected
      no: not_that
      denial: not_that
      dont_know: leave_open
      skip: skipped
      recognised: reflect
      close: which
      otherwise: confirm

  guess:
    kind: clarify
    divert: [{visits: 3, to: unsure}]
    ask:
      - I'm not sure I've understood. Would you say that shows {name}?
      - Tell me if I'm off the mark. Could that be {name}?
      - This is only a guess. Was that about {name}?
    like: reflect
    on: {otherwise: unsure}

  confirm:
    kind: clarify
    divert: [{visits: 2, to: leave_open}]
    ask:
      - Just to check, would you say {name} is one of your strengths?
      - Shall I put {name} on your list?
    like: reflect
    on: {otherwise: leave_open}

  leave_open:
    say: ["We can leave that one open.", "No need to decide on that one."]
    next: story

  not_that:
    kind: clarify
    divert: [{visits: 3, to: check_in}]
    ask:
      - You know yourself best. What would you call it? Or tell me about another time.
      - Then I got that wrong. Which word fits better? Another story is welcome too.
    like: story
    on: {named: corrected, dont_know: leave_open}

  corrected:
    kind: reflection
    say: ["Let's call it {name}, then: {meaning}.", "All right, {name} it is: {meaning}."]
    next: keep

  confirmed:
    kind: encourage
    divert: [{already_kept: true, to: again}]
    say: ["Good, I'll put {name} on your list.", "That adds {name} to your list.", "So {name} goes on the list too."]
    next: keep

  again:
    kind: encourage
    divert: [{visits: 2, to: finish}]
    say: ["That's {name} again, so it must run deep.", "You really do lead with {name}."]
    next: another

  keep:
    kind: encourage
    do: keep
    ask: "{follow_up}"
    on: {skip: idea, dont_know: idea, no: idea, otherwise: thanks}

  thanks:
    kind: encourage
    say: [Thank you for telling me., I'm glad you shared that., That helps me know you better.]
    next: idea

  idea:
    kind: encourage
    say:
      - Here is a new way to use {name}. {exercise}
      - If you'd like to stretch your {name}, try this. {exercise}
      - One idea for your {name}. {exercise}
    next: another

  another:
    divert: [{kept: 3, to: signature}]
    ask:
      - Now, can you tell me about a different time when you were at your best?
      - Is there another side of you that we haven't heard about yet?
      - What else have you done that you're quietly proud of?
    like: story
    on: {no: finish, skip: finish}

  finish:
    divert: [{kept: 1, to: signature}]
    say: That's fine. Notice what you enjoy doing this week, and we can try again another day. Goodbye, {person}.
    end: true

  signature:
    kind: encourage
    say: From what you've told me, your signature is {kept}. That's what you can lean on.
    next: consent

  consent:
    divert: [{has_person: false, to: goodbye}, {visits: 2, to: not_kept}]
    ask:
      - May I remember that for next time? I'd keep it on this robot, and you can always say, forget me.
      - I'll only keep it if you say yes. May I remember it?
    on: {yes: saved, no: not_kept, skip: not_kept, otherwise: consent}

  saved:
    do: save
    say: I'll remember. Next time we'll find a new way to use one. Goodbye, {person}.
    end: true

  not_kept:
    say: Then I won't keep it.
    next: goodbye

  goodbye:
    say: Thank you for talking with me, {person}. Goodbye.
    end: true

  # The second session plans a new use for one of them.
  welcome_back:
    say: Welcome back, {person}. We found that your signature is {kept}.
    next: review

  review:
    divert: [{has_plan: false, to: choose}]
    say: "Your last plan was: {plan}."
    ask: How did that go?
    on: {no: not_done, denial: not_done, skip: choose, dont_know: choose, otherwise: reviewed}

  reviewed:
    kind: encourage
    say: Thanks for telling me how it went.
    next: choose

  not_done:
    kind: encourage
    say: That happens. We can pick something smaller this time.
    next: choose

  choose:
    ask: Which strength would you like to use in a new way tomorrow?
    on: {named: new_way, recognised: planned_at_once, otherwise: chosen_for_them}

  chosen_for_them:
    do: pick
    say: Let's start with {name}.
    next: new_way

  new_way:
    ask:
      - How could you use {name} in a new way tomorrow?
      - What could you do with {name} tomorrow that you haven't tried before?
    on: {named: new_way, answer: planned, otherwise: suggest}

  suggest:
    kind: encourage
    divert: [{visits: 3, to: no_plan}]
    say: ["Here is one idea. {exercise}", "Here's another. {exercise}", "One last idea. {exercise}"]
    ask: ["Would that work for you?", "Is that any better?", "Would you try that?"]
    on: {yes: adopted, named: new_way, recognised: planned, otherwise: suggest}

  no_plan:
    say: Then let's not force it. Just notice when {name} comes up tomorrow. Goodbye, {person}.
    end: true

  planned_at_once:
    kind: reflection
    do: note_plan
    say: "That would put your {name} to work: {meaning}."
    next: concrete

  planned:
    kind: encourage
    do: note_plan
    say: Let's make that easy to start.
    next: concrete

  adopted:
    kind: encourage
    do: note_exercise
    say: Good. Let's pin it down.
    next: concrete

  concrete:
    divert: [{visits: 2, to: summary}]
    ask:
      - When and where will you do it?
      - A rough time is enough. Morning, afternoon or evening?
    on: {answer: detailed, skip: summary, no: summary, otherwise: concrete}

  detailed:
    kind: encourage
    divert: [{has_plan: false, to: brief_summary}]
    do: note_detail
    say: "So tomorrow is for {name}. Your plan is: {plan}. And you said: {detail}."
    next: plan_consent

  summary:
    kind: encourage
    divert: [{has_plan: false, to: brief_summary}]
    say: "So tomorrow is for {name}. Your plan is: {plan}."
    next: plan_consent

  brief_summary:
    say: So tomorrow is for {name}. I hope it goes well. Goodbye, {person}.
    end: true

  plan_consent:
    divert: [{has_person: false, to: goodbye}, {visits: 2, to: not_kept}]
    ask:
      - May I remember the plan, so I can ask how it went?
      - I'll only keep it if you say yes. May I remember the plan?
    on: {yes: plan_saved, no: not_kept, skip: not_kept, otherwise: plan_consent}

  plan_saved:
    do: save
    say: I'll remember. Good luck tomorrow, {person}. Goodbye.
    end: true
