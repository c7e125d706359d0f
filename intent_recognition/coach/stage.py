"""The coach stage: results in, responses out. Safety comes first, then the acts that work anywhere, then the script."""

from collections.abc import Callable

import msgspec

from intent_recognition.coach import support
from intent_recognition.coach.dialogue import Dialogue, Progress, Utterance
from intent_recognition.coach.listener import Listener, Reading
from intent_recognition.coach.profiles import Profiles
from intent_recognition.coach.refusals import without_refused
from intent_recognition.coach.routing import choose_route
from intent_recognition.coach.script import Script
from intent_recognition.errors import ConfigError, StorageError
from intent_recognition.events import Classification, CoachResponse, IntentResult, SessionEvent, SpeechActivity

SPOKEN_WORDS_PER_S = 2.5
MAX_SILENCES = 2


class CoachStage:
    """Without `profiles`, nothing is read from disk or written to it. `report` hears of storage that failed."""

    def __init__(
        self,
        script: Script,
        profiles: Profiles | None = None,
        help_contact: str = "",
        report: Callable[[StorageError], object] = lambda _: None,
    ) -> None:
        self.script = script
        self._listener = Listener()
        self._profiles = profiles
        self._help_contact = help_contact
        self._report = report
        self.next_person = ""  # Whom the next session will be with, who may ask to be forgotten before it.
        self.resume(Progress(), "")

    @property
    def progress(self) -> Progress:
        return self._dialogue.progress

    @property
    def in_session(self) -> bool:
        return self.progress.step is not None or self.progress.danger is not None

    def resume(self, progress: Progress, person: str, plan: str = "") -> None:
        """Carry on from `progress`, without a word."""
        if progress.step not in self.script.steps:
            progress.step = None
        self._dialogue = Dialogue(self.script, progress, person, plan, self._save)
        self._last_utterance: Utterance | None = None
        self._quiet_s = 0.0
        self._silences = 0
        self._support_turns = 0

    def opening(self, stamp_ns: int, person: str, seed: int) -> SessionEvent:
        """The event that starts a session, with what is remembered of the person."""
        if self.progress.danger:
            raise ConfigError(
                "session", "the person was pointed to human help", "Check on them, then stop the session."
            )
        profile = self._profiles.load(person) if self._profiles and person else None
        return SessionEvent(stamp_ns, True, seed, person, *((profile.strengths, profile.plan) if profile else ()))

    def on_session(self, event: SessionEvent) -> CoachResponse | None:
        if not event.started:
            return self._respond(event.stamp_ns, 0, self._close()) if self.in_session else None
        progress = Progress(event.seed, kept=list(event.strengths), last_turn_id=self.progress.last_turn_id)
        self.resume(progress, event.person, event.plan)
        return self._respond(event.stamp_ns, 0, self._begin())

    def start_at_question(self, seed: int) -> None:
        """A fresh session that is already waiting for the script's `each_line` answer."""
        self.resume(Progress(seed), "")
        self._dialogue.enter(self.script.each_line or self.script.start)

    def swap_script(self, script: Script, stamp_ns: int) -> CoachResponse | None:
        """Stay at the waiting step if the new script has it too; otherwise begin the new script."""
        progress = self.progress
        self.script = self._dialogue.script = script
        step = script.steps.get(progress.step or "")
        if progress.step is None or (step and step.ask and (progress.topic is None or progress.topic in script.topics)):
            return None
        progress.step, progress.topic, progress.other_topic = None, None, None
        greeting = self._dialogue.enter(script.start)
        return None if progress.danger else self._respond(stamp_ns, 0, greeting)

    def hear(self, result: IntentResult) -> CoachResponse | None:
        """None means that the turn gets no answer: it is outside a session, or was said over the robot."""
        turn, progress = result.classification, self.progress
        progress.last_turn_id = result.turn_id
        reading = self._listener.read(turn.text)
        if reading.danger:
            progress.danger = reading.danger
            words = Utterance("support", support.first_words(reading.danger, self._help_contact))
            return self._respond(result.stamp_ns, result.turn_id, words, reading.danger)
        if result.over_robot and not (reading.act == "stop" and reading.sure):
            return None
        if any(map(str.isalnum, turn.text)):
            progress.heard_someone, self._silences = True, 0
            utterance = self._answer(turn, reading)
        else:
            utterance = self._break_silence()
        return self._respond(result.stamp_ns, result.turn_id, utterance) if utterance else None

    def observe(self, activity: SpeechActivity) -> CoachResponse | None:
        """Silence is measured in audio, so a stopped clock or a dead microphone is never taken for it."""
        self._quiet_s = self._quiet_s + activity.quiet_s if activity.quiet_s else 0.0
        # Until someone has spoken, the room may well be empty.
        if self._quiet_s < self.script.silence_s or not self.progress.heard_someone:
            return None
        utterance = self._break_silence()
        return self._respond(activity.stamp_ns, 0, utterance) if utterance else None

    def _begin(self) -> Utterance:
        recalled = any(label in self.script.topics for label in self.progress.kept)
        return self._dialogue.enter((self.script.returning if recalled else None) or self.script.start)

    def _answer(self, turn: Classification, reading: Reading) -> Utterance | None:
        dialogue, act = self._dialogue, reading.act
        if act == "forget" and reading.sure:
            return self._forget()
        if not self.in_session:
            return None
        if act == "stop":
            return self._close()
        if act == "repeat" and self._last_utterance:
            last = self._last_utterance  # Said again, a reflection is not a new one.
            return last if last.kind == "support" else Utterance("prompt", last.text)
        if self.progress.danger:
            return self._keep_supporting(self.progress.danger, act)
        assert dialogue.step is not None
        phrases = self.script.phrases
        if act == "forget":
            return self._ask_again(support.HOW_TO_BE_FORGOTTEN)
        if act == "repeat":
            return self._ask_again("")
        if act == "wait":
            return Utterance("encourage", dialogue.line("wait", phrases.wait))
        if act == "explain":
            topic = reading.named or ("name" in dialogue.step.placeholders() and self.progress.topic) or None
            if topic in self.script.topics:
                return self._ask_again(dialogue.line("define", phrases.define, topic))
            return self._ask_again(dialogue.line("explain", phrases.explain))
        if act == "misunderstood":  # Outside a safety pause, "you got me wrong" is a no.
            reading = msgspec.structs.replace(reading, act="no")
        reading = without_refused(turn.text, reading, self.script.topics, self._listener)
        route = choose_route(self.script, dialogue.step, self.progress, turn, reading, self._listener)
        if route.topic:
            self.progress.topic, self.progress.other_topic = route.topic, route.other_topic
        try:
            return dialogue.enter(route.target, turn.text)
        except StorageError as error:
            self._report(error)
            self.progress.step = None
            return Utterance("closing", support.NOT_SAVED)

    def _ask_again(self, remark: str) -> Utterance:
        return Utterance("prompt", f"{remark} {self._dialogue.question()}".strip())

    def _keep_supporting(self, danger: str, act: str) -> Utterance:
        if act == "misunderstood":
            self.progress.danger = None
            return self._ask_again(support.RESUMING) if self._dialogue.step else Utterance("closing", support.RESUMING)
        self._support_turns += 1
        return Utterance("support", support.later_words(danger, self._help_contact, self._support_turns - 1))

    def _break_silence(self) -> Utterance | None:
        if self.progress.danger or not self.in_session:
            return None
        self._silences += 1
        if self._silences > MAX_SILENCES:
            self.progress.step = None
            return Utterance("closing", self._dialogue.line("left", self.script.phrases.left))
        return self._ask_again(self._dialogue.line("silence", self.script.phrases.silence))

    def _close(self) -> Utterance:
        progress = self.progress
        danger, progress.step, progress.danger = progress.danger, None, None
        if danger:
            return Utterance("support", support.parting_words(danger, self._help_contact))
        return Utterance("closing", self._dialogue.line("stopped", self.script.phrases.stopped))

    def _forget(self) -> Utterance:
        """Erase the profile and this session's notes, which also ends the session."""
        words, progress, person = support.FORGOTTEN, self.progress, self._dialogue.person
        speakers = ({person} if progress.step else {person, self.next_person}) - {""}
        try:
            if len(speakers) > 1:  # Between two people's sessions, a guess could erase the wrong profile.
                words = support.NOT_FORGOTTEN
            elif self._profiles and speakers:
                self._profiles.erase(*speakers)
        except StorageError as error:
            self._report(error)
            words = support.NOT_FORGOTTEN
        self.resume(Progress(danger=progress.danger, last_turn_id=progress.last_turn_id), person)
        if progress.danger:
            return Utterance("support", f"{words} {support.later_words(progress.danger, self._help_contact, 1)}")
        return Utterance("closing", f"{words} Goodbye.")

    def _save(self, strengths: tuple[str, ...], plan: str) -> None:
        if self._profiles and self._dialogue.person:
            self._profiles.save(self._dialogue.person, strengths, plan)

    def _respond(self, stamp_ns: int, turn_id: int, utterance: Utterance, danger: str | None = None) -> CoachResponse:
        self._last_utterance = utterance
        self._quiet_s = -len(utterance.text.split()) / SPOKEN_WORDS_PER_S
        return CoachResponse(stamp_ns, turn_id, utterance.kind, utterance.text, utterance.topic, danger)
