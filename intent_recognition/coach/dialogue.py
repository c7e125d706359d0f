"""One session's walk through a script."""

import random
from collections.abc import Callable

import msgspec

from intent_recognition.coach.script import PLACEHOLDER, TOPIC_PLACEHOLDERS, Diversion, Script, Step, variants
from intent_recognition.events import ReplyKind

MAX_NOTE_WORDS = 60


class Progress(msgspec.Struct):
    """Where a session stands. It holds none of the person's words, so it may be stored against a crash."""

    seed: int = 0
    step: str | None = None  # The step that waits for an answer, or None outside a session.
    topic: str | None = None
    other_topic: str | None = None
    exercise: str = ""
    kept: list[str] = []
    visits: dict[str, int] = {}
    lines_used: dict[str, int] = {}
    danger: str | None = None
    heard_someone: bool = False
    last_turn_id: int = 0


class Utterance(msgspec.Struct, frozen=True):
    kind: ReplyKind
    text: str
    topic: str | None = None


class Dialogue:
    """`save` stores the kept topics and the plan; it is called only for a step that a yes led to."""

    def __init__(
        self, script: Script, progress: Progress, person: str, plan: str, save: Callable[[tuple[str, ...], str], None]
    ) -> None:
        self.script = script
        self.progress = progress
        self.person = person
        self.plan = plan
        self.detail = ""
        self._save = save
        self._question = ""

    @property
    def step(self) -> Step | None:
        return None if self.progress.step is None else self.script.steps[self.progress.step]

    def enter(self, name: str, heard: str = "") -> Utterance:
        """Go to a step, and on through those that don't wait. The first that speaks gives the reply its kind."""
        spoken: list[Step] = []
        sentences = []
        while True:
            step = self.script.steps[name]
            if diversion := next((option for option in step.divert if self._applies(option, name)), None):
                self.progress.visits.pop(name, None)
                name = diversion.to
                continue
            self.progress.visits[name] = self.progress.visits.get(name, 0) + 1
            self._act(step, heard)
            if step.say or step.ask:
                spoken.append(step)
            sentences.append(self.line(f"say {name}", step.say))
            if step.next is None:
                break
            name = step.next
        self._question = self.line(f"ask {name}", step.ask)
        self.progress.step = None if step.end else name
        kind = "closing" if step.end else spoken[0].kind
        on_topic = kind != "clarify" and any(step.placeholders() & TOPIC_PLACEHOLDERS for step in spoken)
        text = " ".join(" ".join([*sentences, self._question]).split())
        return Utterance(kind, text, self.progress.topic if on_topic else None)

    def question(self) -> str:
        """The question that waits for an answer."""
        if self.step and not self._question:
            self._question = self.line(f"ask {self.progress.step}", self.step.ask)
        return self._question

    def line(self, key: str, lines: str | tuple[str, ...] | None, topic: str | None = None) -> str:
        """The next of `lines`, filled in. One pass over the template keeps braces in someone's words as text."""
        options = variants(lines)
        if not options:
            return ""
        template = options[self._use(key) % len(options)]
        if not self.person:
            template = template.replace(", {person}", "")
        return PLACEHOLDER.sub(lambda match: self._value(match[1], topic or self.progress.topic), template)

    def _use(self, key: str) -> int:
        used = self.progress.lines_used.get(key, 0)
        self.progress.lines_used[key] = used + 1
        return used

    def _value(self, placeholder: str, label: str | None) -> str:
        topics, progress = self.script.topics, self.progress
        if placeholder == "kept":
            *most, last = [topics[kept].name for kept in progress.kept if kept in topics] or [""]
            return f"{', '.join(most)} and {last}" if most else last
        if placeholder not in TOPIC_PLACEHOLDERS:
            return {"person": self.person, "plan": self.plan, "detail": self.detail}[placeholder]
        topic = topics.get((progress.other_topic if placeholder == "other" else label) or "")
        if topic is None:
            return ""
        if placeholder in ("name", "other", "meaning"):
            return topic.meaning if placeholder == "meaning" else topic.name
        key = f"{label} {placeholder}"
        options = getattr(topic, f"{placeholder}s")
        used = self._use(key)
        if placeholder == "reflection" and used >= len(options):
            return ""  # Saying none is better than saying one twice.
        text: str = random.Random(f"{progress.seed} {key}").sample(options, len(options))[used % len(options)]
        if placeholder == "exercise":
            progress.exercise = text
        return text

    def _applies(self, diversion: Diversion, name: str) -> bool:
        progress = self.progress
        return (
            progress.visits.get(name, 0) >= (diversion.visits or 0)
            and len(progress.kept) >= (diversion.kept or 0)
            and diversion.already_kept in (None, progress.topic in progress.kept)
            and diversion.has_person in (None, bool(self.person))
            and diversion.has_plan in (None, bool(self.plan))
        )

    def _act(self, step: Step, heard: str) -> None:
        progress = self.progress
        if step.do == "keep" and progress.topic and progress.topic not in progress.kept:
            progress.kept.append(progress.topic)
            progress.visits.clear()  # Things are going well again, so patience starts afresh.
        elif step.do == "pick":
            known = [label for label in progress.kept if label in self.script.topics] or list(self.script.topics)
            progress.topic = random.Random(progress.seed).choice(known)
        elif step.do == "note_plan":
            self.plan, self.detail = _note(heard), ""
        elif step.do == "note_exercise":
            self.plan, self.detail = _note(progress.exercise), ""
        elif step.do == "note_detail":
            self.detail = _note(heard)
        elif step.do == "save":
            self._save(tuple(progress.kept), self.plan)


def _note(text: str) -> str:
    """Short enough to be read back, with a mark where it was shortened."""
    words = text.split()
    return " ".join(words[:MAX_NOTE_WORDS]).rstrip(".!?,") + (", and so on" if len(words) > MAX_NOTE_WORDS else "")
