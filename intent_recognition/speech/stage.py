"""The speech stage: audio in, transcripts out. Its only time is the audio's."""

from collections import deque
from collections.abc import Iterator

import msgspec
import numpy as np

from intent_recognition.events import (
    DEFAULT_PAUSE_S,
    NS_PER_S,
    AudioChunk,
    Hypothesis,
    SpeechActivity,
    Transcript,
    next_turn_id,
)
from intent_recognition.speech.audio import FRAME_NS, Framer, duration_ns
from intent_recognition.speech.echo import is_echo, without_echo
from intent_recognition.speech.hypotheses import join_pieces
from intent_recognition.speech.mp3 import Mp3Guard
from intent_recognition.speech.recogniser import Recogniser
from intent_recognition.speech.turns import ONSET_FRAMES, Edge, TurnDetector
from intent_recognition.speech.voice_detector import load_voice_detector

SpeechEvent = Transcript | SpeechActivity

# A long answer is transcribed in pieces, cut at the best break that its length allows.
PIECE_AT_PAUSE_NS, PIECE_AT_DIP_NS, MAX_PIECE_NS = 7 * NS_PER_S, 15 * NS_PER_S, 20 * NS_PER_S
MAX_TURN_NS = 300 * NS_PER_S
# While the robot talks, a "stop" must not wait for the end of its speech.
PAUSE_OVER_ROBOT_NS = NS_PER_S // 2
ECHO_NS = 400_000_000
MAX_ROBOT_SPEECH_NS = 90 * NS_PER_S  # A voice that dies may never say that it has finished.
MIN_CLEAR_FRAMES = 5
QUIET_REPORT_FRAMES = 32


class _Turn(msgspec.Struct):
    start_ns: int
    end_ns: int
    pieces: list[list[Hypothesis]] = []
    partial: str = ""
    piece_ns: int = 0
    length_ns: int = 0
    clear_frames: int = 0
    robot_frames: int = 0

    @property
    def over_robot(self) -> bool:
        return self.robot_frames > 0 and self.clear_frames < MIN_CLEAR_FRAMES


class SpeechStage:
    """Methods yield events as they arise, so run each to its end.

    With `live`, pieces are transcribed during pauses, which costs more work in all but leaves none for the end
    of the turn. The transcripts are the same either way.
    """

    def __init__(self, recogniser: Recogniser, pause_s: float = DEFAULT_PAUSE_S, live: bool = False) -> None:
        self._recogniser = recogniser
        self._pause_ns = round(pause_s * NS_PER_S)
        self.live = live
        self._voice_detector = load_voice_detector()
        self._detector = TurnDetector()
        self._framer: Framer | None = None
        self._mp3_guard = Mp3Guard()
        self._now_ns = 0
        self._quiet_frames = 0
        self._turn: _Turn | None = None
        self._last_turn_id = 0
        self._robot_texts: deque[str] = deque(maxlen=2)
        self._robot_audible_ns = 0

    def robot_says(self, text: str) -> None:
        self._robot_texts.append(text)

    def robot_speaking(self, speaking: bool) -> None:
        self._robot_audible_ns = MAX_ROBOT_SPEECH_NS if speaking else min(self._robot_audible_ns, ECHO_NS)

    def feed(self, chunk: AudioChunk) -> Iterator[SpeechEvent]:
        if self._framer:
            new_format = chunk.data and self._framer.format != (chunk.sample_rate, chunk.channels)
            if new_format or chunk.stamp_ns - self._now_ns > max(self._pause_ns, NS_PER_S):
                yield from self.flush()
        if chunk.data:
            self._framer = self._framer or Framer(chunk.sample_rate, chunk.channels)
            self._now_ns = chunk.stamp_ns + duration_ns(chunk)
            self._mp3_guard.check(chunk.data)
            yield from self._hear(self._framer.frames(chunk.data))
        if chunk.end_of_stream:
            yield from self.flush()
            yield SpeechActivity(self._now_ns, False, "", self._last_turn_id, end_of_stream=True)

    def flush(self) -> Iterator[SpeechEvent]:
        """The audio has stopped: end the turn in progress, and take what comes next as a new stream."""
        if self._framer:
            yield from self._hear(self._framer.frames(b"", last=True))
        yield from self._end_turn(self._now_ns)
        self._framer, self._mp3_guard, self._detector = None, Mp3Guard(), TurnDetector()
        self._voice_detector.reset()

    def _hear(self, frames: np.ndarray) -> Iterator[SpeechEvent]:
        for index, frame in enumerate(frames):
            yield from self._hear_frame(frame, max(self._now_ns - (len(frames) - 1 - index) * FRAME_NS, 0))

    def _hear_frame(self, frame: np.ndarray, now_ns: int) -> Iterator[SpeechEvent]:
        detector = self._detector
        robot_audible = self._robot_audible_ns > 0
        self._robot_audible_ns = max(self._robot_audible_ns - FRAME_NS, 0)
        edge, speech = detector.step(frame, self._voice_detector.process_samples(frame.tolist()))
        if edge is Edge.TURN_BEGAN:
            self._turn = _Turn(max(now_ns - ONSET_FRAMES * FRAME_NS, 0), now_ns)
            yield SpeechActivity(now_ns, True, "", self._last_turn_id)
        turn = self._turn
        self._quiet_frames = 0 if turn or robot_audible else self._quiet_frames + 1
        if self._quiet_frames == QUIET_REPORT_FRAMES:
            self._quiet_frames = 0
            yield SpeechActivity(now_ns, False, "", self._last_turn_id, QUIET_REPORT_FRAMES * FRAME_NS / NS_PER_S)
        if turn is None:
            return

        turn.length_ns += FRAME_NS
        if detector.voiced:
            turn.end_ns = now_ns
            turn.robot_frames += robot_audible
            turn.clear_frames += not robot_audible
        if speech:
            turn.piece_ns += len(speech) * FRAME_NS
            partial = self._recogniser.accept(np.concatenate(speech))
            if partial and partial != turn.partial and not turn.robot_frames:
                turn.partial = partial
                words = " ".join([*(piece[0].text for piece in turn.pieces if piece), partial])
                yield SpeechActivity(now_ns, True, words, self._last_turn_id)

        at_pause = edge is Edge.BURST_ENDED
        if turn.piece_ns >= (PIECE_AT_PAUSE_NS if at_pause else MAX_PIECE_NS if detector.voiced else PIECE_AT_DIP_NS):
            self._end_piece(turn)
        elif at_pause and self.live:
            self._recogniser.anticipate()

        # What was heard over the robot ends with the robot's voice, so that the answer after it is its own turn.
        pause_ns = (
            (min(PAUSE_OVER_ROBOT_NS, self._pause_ns) if robot_audible else 0) if turn.over_robot else self._pause_ns
        )
        if (not detector.in_burst and detector.pause_ns >= pause_ns) or turn.length_ns >= MAX_TURN_NS:
            yield from self._end_turn(now_ns)

    def _end_piece(self, turn: _Turn) -> None:
        if turn.piece_ns:
            turn.pieces.append(self._recogniser.finish())
            turn.piece_ns = 0

    def _end_turn(self, now_ns: int) -> Iterator[SpeechEvent]:
        turn, self._turn = self._turn, None
        if turn is None:
            return
        self._detector.end_turn()
        self._end_piece(turn)
        hypotheses = join_pieces(turn.pieces)
        text = self._persons_words(hypotheses[0].text, turn) if hypotheses else ""
        if any(map(str.isalnum, text)):
            self._last_turn_id = next_turn_id(now_ns, self._last_turn_id)
            alternatives = tuple(hypotheses) if len(hypotheses) > 1 and text == hypotheses[0].text else ()
            confidence, span = hypotheses[0].confidence, (turn.start_ns, turn.end_ns)
            yield Transcript(now_ns, self._last_turn_id, text, confidence, *span, alternatives, turn.over_robot)
        yield SpeechActivity(now_ns, False, "", self._last_turn_id)

    def _persons_words(self, heard: str, turn: _Turn) -> str:
        said = " ".join(self._robot_texts)
        # An answer that only starts inside the echo may rightly repeat the robot's last words.
        if turn.over_robot or turn.robot_frames * FRAME_NS > ECHO_NS:
            return without_echo(heard, said)
        return "" if is_echo(heard, said) else heard
