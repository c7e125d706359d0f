"""The conversation on standard output. ROS's logger would copy it to a log file and to /rosout."""

from intent_recognition.events import CoachResponse, IntentResult
from intent_recognition.terminal import printable


class Screen:
    def __init__(self, enabled: bool) -> None:
        self._enabled = enabled
        self._has_audio = False

    def audio_arrives(self, in_session: bool) -> None:
        """It says that it is listening only once that is true."""
        if not self._has_audio:
            self._has_audio = True
            self._show_listening(in_session)

    def heard(self, result: IntentResult) -> None:
        self._show(f"Heard:    {result.classification.text}")

    def said(self, response: CoachResponse, in_session: bool) -> None:
        if response.kind == "reflection" and response.intent:
            self._show(f"Strength: {response.intent}")
        self._show(f"Coach:    {response.text}")
        self._show_listening(in_session)

    def _show_listening(self, in_session: bool) -> None:
        if self._has_audio and in_session:
            self._show("(listening)")

    def _show(self, line: str) -> None:
        if self._enabled:
            print(printable(line), flush=True)
