# An evening exercise: recall three things that went well, and why. It needs no intents. The text is model-written.
start: welcome
each_line: good_thing

steps:
  welcome:
    say: Hello, {person}. Let's look back on three good things from today. Small ones count.
    next: good_thing

  good_thing:
    divert: [{visits: 3, to: goodbye}]
    ask:
      - What is one thing that went well?
      - What is a second good thing?
      - And one more?
    on: {answer: why, skip: good_thing, otherwise: hint}

  hint:
    kind: encourage
    ask:
      - It could be a meal, a message, or a quiet minute. Does anything come to mind?
      - Was there a moment that was a little easier than the rest?
      - Did anyone do something that you liked?
    on: {answer: why, yes: go_on, otherwise: good_thing}

  go_on:
    ask: Go ahead. What was it?
    like: hint

  why:
    kind: encourage
    say: [I'm glad to hear it., That's worth noticing., That's a good one to end on.]
    ask: ["Why do you think it happened?", "What part did you play in it?", "How could you have more of that?"]
    on: {otherwise: good_thing}

  goodbye:
    say: That's our look back at today. Thank you, {person}, and rest well.
    end: true
