"""Answers intent results, and runs sessions."""

import secrets
import time
from pathlib import Path
from typing import Any

import msgspec
from rclpy.duration import Duration
from std_srvs.srv import Trigger

from intent_recognition import messages, msg
from intent_recognition.coach.dialogue import Progress
from intent_recognition.coach.profiles import Profiles
from intent_recognition.coach.script_file import load_script
from intent_recognition.coach.stage import CoachStage
from intent_recognition.errors import IntentRecognitionError, StorageError
from intent_recognition.events import CoachResponse, SessionEvent
from intent_recognition.nodes.base import LATCHED, TURN_QOS, StageNode
from intent_recognition.nodes.screen import Screen
from intent_recognition.nodes.settings import CoachSettings
from intent_recognition.nodes.wire import encode
from intent_recognition.storage import replacing_file

GREETING_CHECK_S = 0.25
# If the intent node died with the last turn, its result will never come.
LAST_TURN_WAIT_S = 10.0


class _Saved(msgspec.Struct):
    person: str
    progress: Progress


class CoachNode(StageNode):
    live_settings = ("script", "person")

    def __init__(self) -> None:
        super().__init__("coach", CoachSettings)
        self._screen = Screen(self.settings.show_conversation)
        self._model_intents: list[str] | None = None
        self._final_turn_id: int | None = None
        self._person = ""
        self._state_file = Path(self.settings.state_file).expanduser() if self.settings.state_file else None
        self._greeting_due = self.settings.open_session and not self.settings.follow_sessions
        if self.settings.follow_sessions:
            self.listen(msg.SessionEvent, "session", lambda message: self._on_session(messages.to_session(message)))
        self.listen(msg.IntentResult, "intent_result", self._on_result)
        self.listen(msg.SpeechActivity, "speech_activity", self._on_activity)

    def load(self) -> None:
        settings = self.settings
        folder = Path(settings.profile_folder).expanduser() if settings.profile_folder else None
        profiles = None if settings.follow_sessions else Profiles(folder)
        self._stage = CoachStage(load_script(settings.script), profiles, settings.help_contact, self.report)
        self._restore()
        self._needed = self.create_publisher(msg.IntentList, "script_intents", LATCHED)
        self._announce_script(settings.script)
        self.create_subscription(msg.IntentList, "model_intents", self._on_model_intents, LATCHED)
        self._sessions = self.create_publisher(msg.SessionEvent, "session", TURN_QOS)
        self._safety = self.create_publisher(msg.SafetyEvent, "safety_event", TURN_QOS)
        self._responses = self.create_publisher(msg.CoachResponse, "response", TURN_QOS)
        self.create_service(Trigger, "start_session", lambda _, reply: self._serve(self._start, reply))
        self.create_service(Trigger, "stop_session", lambda _, reply: self._serve(self._stop, reply))
        self._others_ready = False
        self._greeting_timer = self.every(GREETING_CHECK_S, self._greet_when_ready)

    def apply(self, values: dict[str, Any]) -> None:
        if "script" in values:
            response = self._stage.swap_script(load_script(values["script"], self._model_intents), self.now_ns())
            self._announce_script(values["script"])
            self._say(response)

    def unload(self, crashed: bool) -> None:
        self._responses.wait_for_all_acked(Duration(seconds=1))
        if self._state_file and not crashed:
            self._state_file.unlink(missing_ok=True)

    def _announce_script(self, name: str) -> None:
        self.health.facts["script"] = name
        self._needed.publish(msg.IntentList(source=name, intents=sorted(self._stage.script.needed_intents)))

    def _on_model_intents(self, message: Any) -> None:
        self._model_intents = list(message.intents)
        if not self._stage.script.needed_intents.issubset(self._model_intents):
            load_script(self.settings.script, self._model_intents)  # It raises, with the file and line.

    def _greet_when_ready(self) -> None:
        """One more tick after the others appear lets their subscriptions match."""
        if self._others_ready and self.active:
            self._greeting_timer.cancel()
            self._greet()
        self._others_ready = self.have_publishers(self.settings.wait_for_topics)

    def _greet(self) -> None:
        """It never raises: the turn that brought it on may be a disclosure, and must be heard all the same."""
        due, self._greeting_due = self._greeting_due, False
        try:
            if due:
                self._start()
        except IntentRecognitionError as error:
            self.report(error)

    def _start(self) -> None:
        seed = self.settings.seed if self.settings.seed >= 0 else secrets.randbits(31)
        self._announce(self._stage.opening(self.now_ns(), self.settings.person.strip(), seed))

    def _stop(self) -> None:
        self._announce(SessionEvent(self.now_ns(), started=False))

    def _announce(self, event: SessionEvent) -> None:
        if not self.settings.follow_sessions:
            self._sessions.publish(encode.session(event))
        self._on_session(event)

    def _serve(self, action: Any, reply: Any) -> Any:
        try:
            if self.active:
                action()
            reply.success, reply.message = self.active, "" if self.active else "the coach node is not active"
        except IntentRecognitionError as error:
            reply.success, reply.message = False, str(error)
        return reply

    def _on_session(self, event: SessionEvent) -> None:
        self._greeting_due, self._person = False, event.person
        self._say(self._stage.on_session(event))

    def _on_result(self, message: Any) -> None:
        began_at = time.perf_counter()
        self._greet()
        result = messages.to_intent_result(message)
        self._stage.next_person = self.settings.person.strip()
        response = self._stage.hear(result)
        self._screen.heard(result)
        self._say(response)
        self.health.handled("turns", began_at)
        self._exit_if_done()

    def _on_activity(self, message: Any) -> None:
        activity = messages.to_activity(message)
        self._say(self._stage.observe(activity))
        self._screen.audio_arrives(self._stage.in_session)
        if activity.end_of_stream and self.settings.exit_after_audio:
            self._greet()
            self._final_turn_id = activity.last_turn_id
            self.every(LAST_TURN_WAIT_S, self.finished.set)
            self._exit_if_done()

    def _exit_if_done(self) -> None:
        if self._final_turn_id is not None and self._stage.progress.last_turn_id >= self._final_turn_id:
            self.finished.set()

    def _say(self, response: CoachResponse | None) -> None:
        if response is None:
            return
        if response.safety_category:
            self._safety.publish(encode.safety_event(response))
        self._responses.publish(encode.response(response))
        self._screen.said(response, self._stage.in_session)
        self._store()

    def _store(self) -> None:
        if self._state_file:
            try:
                with replacing_file(self._state_file, durable=False) as file:
                    file.write(msgspec.json.encode(_Saved(self._person, self._stage.progress)))
            except StorageError as error:
                self.report(error)

    def _restore(self) -> None:
        path = self._state_file
        if not (path and path.is_file()):
            return
        try:
            saved = msgspec.json.decode(path.read_bytes(), type=_Saved)
        except (OSError, msgspec.DecodeError) as error:
            self.report(StorageError(path, error, "A new session starts instead."))
            return
        self._stage.resume(saved.progress, saved.person)
        self._greeting_due, self._person = False, saved.person
