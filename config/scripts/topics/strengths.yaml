# The text in this file is model-written.
appreciation_of_beauty:
  name: appreciation of beauty
  meaning: noticing what is lovely or well done and letting it move you
  reflections:
    - Some things deserve a moment of full attention, and you give it to them.
    - It sounds as though something wonderful can stop you in your tracks.
    - You seem to notice the fine things that are easy to pass by.
    - Taking time to admire something can change the feel of a whole day.
    - There is room in your life for simply being amazed.
  follow_ups:
    - What is the last thing that made you stop and admire it?
    - Where do you find beauty that other people might miss?
    - Whose skill amazes you, and what is it about the way they work?
    - How has your idea of what is beautiful changed over time?
  exercises:
    - Pick one everyday object, such as a spoon, and find the detail that its maker got just right.
    - Notice the same spot in the morning and the evening, and decide when it is at its loveliest.
    - Ask someone what they find beautiful, and try to enjoy it the way they do.
    - Catch someone doing an ordinary job with real skill, and give their work a minute of your attention.
    - Choose the loveliest sound, color or texture of your day, and give it a title as if it were in a gallery.

bravery:
  name: bravery
  meaning: doing what matters even when it feels frightening or hard
  reflections:
    - It takes something to step forward when staying back would be easier.
    - You seem willing to face discomfort for something that matters to you.
    - A person can feel nervous and still choose to go ahead.
    - From what you say, fear does not always get the last word with you.
    - Facing a hard thing often begins with one uncomfortable moment.
  follow_ups:
    - What helps you take the first step when you feel nervous?
    - How do you tell when something is worth being brave for?
    - Who makes you feel braver, and how do they do it?
    - What feels easy now that once took a lot of nerve?
  exercises:
    - Ask one question that you have been holding back because it might sound silly.
    - Show someone you trust a thing you are working on before it feels ready.
    - When a friendly conversation goes one way and you think another, say that you see it differently.
    - Choose one small, safe task that makes you a little nervous, and do its first step early in the day.
    - Ask someone you trust for one thing you would like, even though the answer might be no.

creativity:
  name: creativity
  meaning: coming up with new ideas and your own ways of doing things
  reflections:
    - You seem to see possibilities beyond the usual way of doing things.
    - There is a real pleasure in thinking up something of your own.
    - It sounds as though your imagination likes to be put to work.
    - Ordinary things can turn into something new when someone plays with an idea.
    - Putting your own twist on things seems to matter to you.
  follow_ups:
    - Where are you, usually, when your best ideas turn up?
    - What do you do when your first idea does not work?
    - Which of your own ideas have you enjoyed the most, and why?
    - What would you make if nobody were going to judge it?
  exercises:
    - Pick a small daily annoyance and dream up three fixes, making one of them wildly impractical.
    - Invent a word for something in your day that has no name yet, and teach it to someone.
    - Choose two things within reach and make up a very short story that needs them both.
    - Change one rule of a game you know, and work out how it would play.
    - Turn a piece of paper that was headed for the bin into a pattern, a shape or a tiny gift.

curiosity:
  name: curiosity
  meaning: wanting to explore, ask questions and find out more
  reflections:
    - An unanswered question seems to have a real pull on you.
    - The world gets more interesting when someone stops to wonder about it.
    - You seem drawn to the things you have not come across yet.
    - Wanting to find out can lead a person to surprising places.
    - For you, something unfamiliar sounds like an invitation to explore.
  follow_ups:
    - What have you been wondering about lately?
    - When has a simple question led you somewhere you did not expect?
    - What kinds of things make you want to find out more?
    - If you could ask anyone about their life, who would you choose, and why?
  exercises:
    - Ask someone you know which part of their day would surprise you the most.
    - Pick a street or place name you often hear, guess where it came from, and then try to find out.
    - Collect three questions during the day, and follow up the one that puzzles you most.
    - Explore a room you know well until you find something you have never noticed.
    - Give five minutes to a subject you have always thought was dull, and hunt for one surprise.

fairness:
  name: fairness
  meaning: giving everyone an equal chance and playing by the same rules
  reflections:
    - It seems to matter to you that everyone gets a proper chance.
    - You sound like someone who thinks the same rules should apply to all.
    - Treating people evenly takes care, especially when having favorites would be easier.
    - Behind your words is the idea that each person counts as much as the next.
    - Getting things right for everyone involved seems important to you.
  follow_ups:
    - How do you decide what is fair when people need different things?
    - Where did your sense of fair play come from?
    - What helps you stay fair when you like one person more than another?
    - Where in your daily life could things be shared out more evenly?
  exercises:
    - When there is something to share, do the dividing and let the other person choose first.
    - Notice who rarely gets to pick what you all do, and suggest that they have the next turn.
    - Take one rule you expect others to follow, and check how well you keep it yourself.
    - Find a shared chore that always lands on the same person, and suggest taking turns.
    - Before a shared decision is made, ask how it would affect someone who is not there.

forgiveness:
  name: forgiveness
  meaning: letting go of a grudge without saying the hurt was okay
  reflections:
    - You seem able to put a grudge down rather than carry it everywhere.
    - Something can be wrong and still not get to rule the days that follow.
    - Letting go of hard feelings takes its own time, and the choice is yours.
    - It sounds as though getting even is not what matters most to you.
    - Making peace with a mistake is different from pretending it never mattered.
  follow_ups:
    - How do you know when you are ready to let something go?
    - What do you have more room for once a grudge is gone?
    - How do you let go of hard feelings while still keeping your own limits?
    - What helps you forgive yourself for a small mistake?
  exercises:
    - Choose one small slip of your own, say what you learned from it, and call the matter closed.
    - Decide in the morning to let one harmless annoyance pass, such as a slow reply or a spilled drink.
    - Think of a tiny grudge you are tired of, and spend the time you would give it on something you enjoy.
    - Remember a time someone was gentle about a small mistake of yours, and borrow their words for your next one.
    - Pick a harmless mix up that you still grumble about, and go one day without retelling it.

gratitude:
  name: gratitude
  meaning: noticing the good that comes your way and giving thanks for it
  reflections:
    - You seem to notice the good things rather than take them for granted.
    - A good thing can feel even better when we remember where it came from.
    - It sounds as though what you receive really counts with you.
    - Much of what makes life good is easy to overlook, and you pay attention to it.
    - There is a quiet warmth in knowing what you are glad to have.
  follow_ups:
    - What small part of your day would you miss most if it were gone?
    - Who has helped you more than they probably know?
    - How do you most like to show someone that you are thankful?
    - What do you value now that you once took for granted?
  exercises:
    - Pick one thing you use every morning, and think of three people whose work brought it to you.
    - When you thank someone, add one sentence about the difference they made to your day.
    - Do something that another person once taught you, and take a moment to thank them, aloud or in your thoughts.
    - Notice one thing that works so reliably that you forget about it, and tell someone why you are glad of it.
    - Thank someone for a job that usually gets noticed only when it is left undone.

honesty:
  name: honesty
  meaning: telling the truth, keeping your word and being your real self
  reflections:
    - It seems to matter to you that your words and actions match.
    - Being straight with people lets them know where they stand.
    - You sound like someone who would rather be real than put on a show.
    - Trust grows out of small moments when a person means what they say.
    - Staying true is not always the easy option, and it seems important to you.
  follow_ups:
    - How do you find the words when the truth is awkward?
    - Who can you be most yourself with, and what makes that possible?
    - What does keeping your word mean to you?
    - When has someone being truthful with you made a difference?
  exercises:
    - Make one small promise in the morning, with a time attached, and keep it to the minute.
    - When someone you trust asks how you are, give one true detail instead of your usual answer.
    - Tell a story from your day just as it happened, without making any part bigger or smaller.
    - If you need to turn something down, give a polite no without inventing an excuse.
    - Tell a friend about something you really enjoy, even if it is not in fashion.

hope:
  name: hope
  meaning: believing that good things are possible and taking steps toward them
  reflections:
    - You seem to keep an eye on how things could turn out well.
    - Believing that something good is possible makes the next step easier to take.
    - It sounds as though the future holds something worth reaching for.
    - Even when nothing is certain, you leave room for a good outcome.
    - The way things are is not the way they always have to be.
  follow_ups:
    - What are you looking forward to at the moment?
    - When things are uncertain, what reminds you that they can get better?
    - What would you like to be different a year from now?
    - When has something turned out better than you expected?
  exercises:
    - Name one thing you would like to be true next month, and take a five minute step toward it.
    - Plan a small pleasure for later in the week, so that you have something to look forward to.
    - Pick a small goal and think of two different ways to reach it, so you have a spare.
    - Ask someone what they are looking forward to, and share something of your own.
    - Think up the good news you would like to share in a year, and say its first sentence.

humility:
  name: humility
  meaning: knowing your strengths and limits without needing to be the center of attention
  reflections:
    - You do not seem to need the spotlight to know that something is worthwhile.
    - It takes a steady person to see themselves as no bigger or smaller than they are.
    - There is more room for others when nobody has to be the most important.
    - Looking impressive does not sound like the main thing for you.
    - Keeping your feet on the ground seems to be part of how you do things.
  follow_ups:
    - What have you learned from someone you did not expect to teach you?
    - How do you like to respond when someone praises you?
    - Who has played a quiet part in the things you do well?
    - What makes it easier for you to say that you do not know?
  exercises:
    - Ask someone younger or newer than you to show you how they do something.
    - If someone praises you, say thank you and mention a person who helped you get there.
    - When a story reminds you of a success of your own, ask one more question about theirs first.
    - Ask someone you trust for one tip on a thing you already do well, and simply thank them.
    - The next time you are unsure, say that you do not know, and ask what others think.

humor:
  name: humor
  meaning: finding the funny side and sharing a laugh with others
  reflections:
    - You seem to have a feel for the funny side of things.
    - A little playfulness can change the mood of a whole day.
    - It sounds as though laughter has a regular place in your life.
    - Life has plenty of silly moments for anyone willing to enjoy them.
    - Not everything has to be serious, and you seem to know that.
  follow_ups:
    - What kind of thing makes you laugh every time?
    - Who do you laugh with most, and what sets you both off?
    - How can you tell when a joke will be welcome?
    - What seems funny now that did not seem funny at the time?
  exercises:
    - Describe a dull chore as if you were the commentator at a world championship final.
    - Give a household object a grand job title, and report to someone on how it is performing.
    - Turn one tiny mishap from your day into a dramatic news headline, and share it.
    - Invite someone to swap the worst jokes you both know, and crown the one that gets the biggest groan.
    - Make up a very serious review of your socks, and deliver it to someone who likes a laugh.

judgment:
  name: judgment
  meaning: weighing the evidence and staying open to changing your mind
  reflections:
    - You seem to want good reasons before you settle on an answer.
    - The first explanation is not always the right one, and you allow for that.
    - Looking at more than one side takes a little longer and often shows more.
    - It sounds as though getting to the facts matters more to you than a quick answer.
    - There is real care in testing an idea before trusting it.
  follow_ups:
    - What is something you have changed your mind about, and why?
    - How do you decide whether a piece of information can be trusted?
    - What do you do when both sides seem to have a good point?
    - How do you notice when you are jumping to a conclusion?
  exercises:
    - Pick one everyday opinion of yours, and name the evidence that would make you change it.
    - Before passing on a surprising claim, find out who first said it and how they knew.
    - When something small puzzles you, think of three explanations before you choose one.
    - In a friendly disagreement, try putting the other view so well that the other person says you have it right.
    - Take an advertisement you come across, and sort what it proves from what it only suggests.

kindness:
  name: kindness
  meaning: caring about others and helping without expecting anything back
  reflections:
    - Making things a little easier for others seems to matter to you.
    - A bit of care can mean more than the person giving it ever knows.
    - You seem ready to give something of yourself when it could help.
    - It sounds as though the needs of others have a place in your thoughts.
    - There is warmth in wanting someone else to have a better day.
  follow_ups:
    - How do you work out what kind of help someone would welcome?
    - What is a small kindness that you still remember receiving?
    - How do you feel after you have helped someone?
    - How do you leave some of that care for yourself?
  exercises:
    - Offer someone one specific bit of help that would take you five minutes or less.
    - Leave a shared space a little nicer for whoever uses it next.
    - Think of someone with a big day coming up, and send them a few encouraging words.
    - Save something you know another person would enjoy, such as a seat, a story or a song.
    - Ask someone who seems busy which small job you could take off their hands.

leadership:
  name: leadership
  meaning: bringing people together and guiding them toward a shared goal
  reflections:
    - You seem willing to step up when people need a direction.
    - A group often gets going because one person helps it find the way.
    - It sounds as though you think about both the goal and the people working toward it.
    - Helping others pull in the same direction takes attention and care.
    - Taking responsibility for how a group gets on seems to matter to you.
  follow_ups:
    - How do you get people moving when nobody is sure what to do?
    - Who have you been glad to follow, and what did they do well?
    - How do you decide when to take charge and when to step back?
    - What do you want people to feel when you are the one leading?
  exercises:
    - When a group cannot decide something small, offer two clear options and help everyone settle on one.
    - Organize a ten minute activity for a couple of people, and let each choose a part to play.
    - Before a shared job begins, say in one sentence what you are aiming for and why it matters.
    - Invite someone to take charge of a small task, and ask what they need from you.
    - After doing something with others, ask each person for one idea to make it better next time.

love:
  name: love
  meaning: valuing close relationships where care goes both ways
  reflections:
    - Being close to someone seems to count for a lot in your life.
    - Strong bonds are often built out of quite ordinary moments.
    - It sounds as though caring and being cared for both matter to you.
    - You seem to make room for those who are dear to you.
    - There is something special about knowing someone well and being known in return.
  follow_ups:
    - What small things make you feel cared for?
    - How do you show someone that they matter to you?
    - Who do you feel safe and at home with, and what makes it that way?
    - What helps you stay close to someone when life gets busy?
  exercises:
    - Tell someone who treats you well about one little habit of theirs that you are fond of.
    - Ask someone you feel safe with for a favorite memory of you both, and then share yours.
    - Invent a small greeting or goodbye with someone you trust, just for the two of you.
    - When someone who is good to you offers a little care, accept it and tell them what it means.
    - Invite someone whose company feels good to share ten unhurried minutes, together or on a call.

love_of_learning:
  name: love of learning
  meaning: enjoying the work of building your knowledge and skills
  reflections:
    - You seem to enjoy understanding something better than you did before.
    - There is a special satisfaction when something new finally makes sense.
    - It sounds as though you like to go deeper than the first few facts.
    - Knowledge and skill grow piece by piece, and you seem to like the building.
    - For you, getting to know a subject sounds like its own reward.
  follow_ups:
    - What would you most like to understand really well?
    - How do you like to begin when a subject is completely new to you?
    - What have you learned just for the pleasure of it?
    - How can you tell when something has really sunk in?
  exercises:
    - Learn one new thing about a favorite subject, then explain it to someone in under a minute.
    - Choose a skill you already have, and spend ten minutes on the next step up.
    - Learn three words in a spoken or signed language, and see how many you remember by evening.
    - Ask someone to teach you one trick of their trade or hobby, and practice it twice.
    - Find out how one everyday device works, and then go through the steps from memory.

perseverance:
  name: perseverance
  meaning: sticking with what you start, even when it gets difficult
  reflections:
    - You seem to keep going after the easy part is over.
    - Seeing something through often comes down to one more try.
    - It sounds as though difficulty alone is not enough to make you stop.
    - Steady effort adds up, even on days when it hardly shows.
    - Finishing what you set out to do seems to matter to you.
  follow_ups:
    - What do you tell yourself when you feel like giving up?
    - What are you glad you stuck with, and why?
    - How do you tell whether to keep going, take a rest or try another way?
    - What helps you notice progress when it is slow?
  exercises:
    - Pick one small job you left half done, and finish it before starting something new.
    - Go back to a puzzle or task that stumped you, and try it one different way.
    - Give ten minutes to a long project, and decide on the next step before you stop.
    - Choose something small and tricky, and count your attempts as points, aiming for five.
    - Split a dull task into three short rounds, and do one each in the morning, afternoon and evening.

perspective:
  name: perspective
  meaning: seeing the bigger picture and helping others make sense of things
  reflections:
    - You seem able to step back and see what matters most.
    - Things often look different when someone takes the long view.
    - It sounds as though you can tell the big things from the small ones.
    - What life teaches us becomes useful when we know where it applies.
    - One moment is rarely the whole story, and you seem to keep that in mind.
  follow_ups:
    - What helps you step back when you are in the middle of something?
    - What do you understand now that you wish you had known earlier?
    - How do you decide when to give advice and when just to listen?
    - Whose advice has stayed with you, and why?
  exercises:
    - When a small thing goes wrong, ask how much space it would get in the story of your year.
    - Put one lesson life has taught you into a single sentence that a young child could follow.
    - If someone wants your advice, first ask what matters most to them in the whole situation.
    - Think of something that once seemed huge and now seems small, and work out what changed.
    - Look over your plans for the day, and pick the one thing you will still be glad of next month.

prudence:
  name: prudence
  meaning: thinking ahead and making careful choices you will be glad of later
  reflections:
    - You seem to think about where a choice leads before you make it.
    - A little care at the start can save a lot of trouble later.
    - It sounds as though you keep tomorrow in mind when you decide about today.
    - The problems that never happen are often down to someone thinking ahead.
    - Rushing in does not sound like your way of doing things.
  follow_ups:
    - What do you ask yourself before making an important choice?
    - When has thinking ahead saved you some trouble?
    - How do you know when you have planned enough?
    - How do you decide which risks are worth taking?
  exercises:
    - Pick one plan for the day, spot the likeliest snag, and get a simple backup ready.
    - Before agreeing to something new, check what else you have already promised to do that day.
    - Guess how long one task will take, and allow ten extra minutes for surprises.
    - Think through the week ahead, and prepare one thing now that would be a rush later.
    - Before sending an important message, go over it once and think about where it could lead.

self_regulation:
  name: self-regulation
  meaning: steering your own habits, impulses and reactions toward what matters to you
  reflections:
    - You seem able to feel a pull and still choose what you do.
    - There is a small gap between an urge and an action, and you make use of it.
    - It sounds as though you like to be the one steering your day.
    - Holding yourself steady takes effort that other people may never see.
    - What you want in the long run seems to guide you in the moment.
  follow_ups:
    - What helps you pause before you react?
    - Which of your habits are you most glad of, and how did it begin?
    - How do you get back on track after an off day?
    - When is it easiest for you to stick to what you have decided?
  exercises:
    - Put your biggest distraction out of reach for fifteen minutes, and give that time to one thing.
    - When something small irritates you, count slowly to five and then choose how to answer.
    - Decide when you will stop a game, show or other pastime before you begin, and stop then.
    - Attach one tiny job to something you do every morning, and do the two together.
    - In one conversation, notice each urge to jump in, and wait until the other person has finished.

social_intelligence:
  name: social intelligence
  meaning: sensing how people feel and knowing how to put them at ease
  reflections:
    - You seem to pick up on what people do not say out loud.
    - Different people need different approaches, and you appear to allow for that.
    - It sounds as though you pay attention to how a moment feels for others.
    - Much of getting along with people comes down to noticing small signals.
    - Knowing what to say, and when to say it, starts with paying attention.
  follow_ups:
    - What clues tell you how someone is really feeling?
    - How do you help a person feel comfortable around you?
    - What do you do when you realize you have misread someone?
    - How do you find your way in a group of people you do not know?
  exercises:
    - Notice which topic makes someone come alive, and ask them one more question about it.
    - When someone shares a problem, ask whether they would like ideas or just some company.
    - Take a moment to sense the mood of a conversation before you join in.
    - Make a quiet guess about how a friend is feeling, then ask gently and see how close you were.
    - In one conversation, match the pace of the other person, and notice what changes.

spirituality:
  name: spirituality
  meaning: finding meaning and purpose in something larger than yourself
  reflections:
    - You seem to feel connected to something larger than everyday concerns.
    - It sounds as though a sense of meaning runs through your life.
    - Ordinary days can feel different when they are part of something bigger.
    - What you believe most deeply seems to help you find your way.
    - There is a place in your life for the question of what it is all for.
  follow_ups:
    - When do you feel most connected to something bigger than yourself?
    - What gives your days a sense of purpose?
    - How do your deepest beliefs show up on an ordinary day?
    - Which places, words or customs hold special meaning for you?
  exercises:
    - Before the day gets busy, give one quiet minute to whatever you hold sacred or most important.
    - Choose one ordinary task, and dedicate it to a person or purpose that gives your life meaning.
    - Pick a few words that hold deep meaning for you, and return to them at midday.
    - Ask someone you trust what makes life meaningful for them, and take in the answer without debating it.
    - Let one doorway be your reminder, each time you pass through, of something larger that you belong to.

teamwork:
  name: teamwork
  meaning: doing your share and working with others for the good of the group
  reflections:
    - You seem to care about how the whole group gets on.
    - A lot becomes possible when each person does their part.
    - It sounds as though being someone others can count on matters to you.
    - There is a particular satisfaction in being part of a shared effort.
    - Pulling together with other people seems to suit you.
  follow_ups:
    - What part do you tend to play in a group?
    - What made the best team you have been in work so well?
    - How do you keep working together when people disagree?
    - Which group do you feel most part of, and what do you bring to it?
  exercises:
    - Find a small job that your group needs but nobody has claimed, and take it on.
    - Ask someone you share a task with how you could make your part fit better with theirs.
    - Turn a job that people usually do alone into ten minutes of working together.
    - Back a good idea from someone else in your group, and offer to do one piece of it.
    - Pass on one useful tip that would save time for everyone in your home, class, club or workplace.

zest:
  name: zest
  meaning: meeting life with energy and throwing yourself into what you do
  reflections:
    - You seem to put your whole self into the things you do.
    - It sounds as though you would rather join in with life than let it go by.
    - Enthusiasm can turn an ordinary day into an occasion.
    - There is a real spark in the way you go about things.
    - Doing things by halves does not sound much like you.
  follow_ups:
    - What makes you feel most alive?
    - Which part of the day do you most like to throw yourself into?
    - How does your enthusiasm affect the people around you?
    - What brings your spark back after a tiring day?
  exercises:
    - Start the day with a song you enjoy, and join in however you like.
    - Pick one task you usually drift through, and give it all your enthusiasm for two minutes.
    - Tell someone about a thing that excites you, and let the excitement show.
    - Notice when your energy is at its best, and spend ten minutes of it on something just for fun.
    - Treat one ordinary moment as a special occasion, and invite someone to celebrate it with you.
