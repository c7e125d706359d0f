"""Which of a step's routes a turn takes."""

from collections.abc import Iterator

import msgspec

from intent_recognition.coach.dialogue import Progress
from intent_recognition.coach.listener import ANSWER, Listener, Reading
from intent_recognition.coach.script import Script, Step
from intent_recognition.events import Classification

# Two topics are close when neither leads by much, and together they are likely.
CLOSE_RATIO = 0.7
CLOSE_TOTAL = 0.6
# Chosen on data/validation, where two thirds of such guesses about real answers are right.
GUESS_CONFIDENCE, GUESS_LEAD = 0.25, 2.0
# An intent this sure outweighs a mere hint of denial. Chosen on data/validation too.
OUTWEIGHS_DOUBT = 0.9


class Route(msgspec.Struct, frozen=True):
    target: str
    topic: str | None = None
    other_topic: str | None = None


def _guess(turn: Classification, reading: Reading) -> str | None:
    """An intent that is worth asking about, though not sure enough to praise."""
    best, *others = turn.ranking
    leads = best.confidence >= max(GUESS_CONFIDENCE, GUESS_LEAD * others[0].confidence if others else 0)
    return turn.intent or (best.intent if leads and not reading.may_deny else None)


def choose_route(
    script: Script, step: Step, progress: Progress, turn: Classification, reading: Reading, listener: Listener
) -> Route:
    if turn.intent in step.intents and reading.act != "denial":
        return Route(step.intents[turn.intent], turn.intent if turn.intent in script.topics else None)
    routes: dict[str, str] = {str(event): target for event, target in step.on.items()}

    def events() -> Iterator[tuple[str, str | None, str | None]]:
        """What the turn could be, most specific first, each with the topics that it would set."""
        act = reading.act
        if act == "name" and reading.named in script.topics:
            yield "named", reading.named, None
        elif act in ("first", "second") and progress.other_topic:
            yield act, progress.topic if act == "first" else progress.other_topic, None
        elif act == "yes":
            # Consent is never taken from a doubtful yes.
            if reading.sure or "yes" not in routes or script.steps[routes["yes"]].do != "save":
                yield act, None, None
        elif act not in (ANSWER, "name"):
            yield act, None, None
        if act in (ANSWER, "name"):
            yield from answer_events()

    def answer_events() -> Iterator[tuple[str, str | None, str | None]]:
        opening = listener.opening_act(turn.text) if "yes" in routes and "answer" not in routes else None
        if opening == "yes" and script.steps[routes["yes"]].do != "save" and turn.intent in (None, progress.topic):
            yield "yes", None, None
        if opening == "no" and turn.intent in (None, progress.topic):
            yield "no", None, None
        if len(turn.ranking) > 1 and not reading.may_deny:
            best, second = turn.ranking[:2]
            close = second.confidence >= max(CLOSE_RATIO * best.confidence, CLOSE_TOTAL - best.confidence)
            if close and best.intent in script.topics and second.intent in script.topics:
                yield "close", best.intent, second.intent
        if turn.intent in script.topics and (turn.confidence >= OUTWEIGHS_DOUBT or not reading.may_deny):
            yield "recognised", turn.intent, None
        if turn.ranking and (guess := _guess(turn, reading)) in script.topics:
            yield "guessed", guess, None
        yield "answer", None, None

    taken = (Route(routes[event], topic, other) for event, topic, other in events() if event in routes)
    return next(taken, Route(routes["otherwise"]))
