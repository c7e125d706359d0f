"""The microphone and the loudspeaker, through PortAudio."""

import queue
from collections.abc import Callable
from typing import Any

from intent_recognition.errors import AudioError
from intent_recognition.events import NS_PER_S, AudioChunk
from intent_recognition.speech.audio import CHUNK_S, SAMPLE_RATE

MAX_WAITING_CHUNKS = 1000
STALL_S = 2.0


def portaudio() -> Any:
    try:
        import sounddevice
    except OSError as error:
        raise AudioError("PortAudio", "is not installed", "Install it: sudo apt install libportaudio2") from error
    return sounddevice


def device_id(name: str) -> int | str | None:
    return int(name) if name.isdigit() else name or None


class Microphone:
    """An open input device. `read` raises AudioError once it is unplugged."""

    def __init__(self, device: str, now_ns: Callable[[], int]) -> None:
        sounddevice = portaudio()
        self._name = f"microphone `{device}`" if device else "microphone"
        self._now_ns = now_ns
        self._chunks: queue.Queue[AudioChunk] = queue.Queue(MAX_WAITING_CHUNKS)
        self.dropped_chunks = 0
        try:
            # PortAudio lists devices only when it starts, and one may have been plugged in since.
            sounddevice._terminate()
            sounddevice._initialize()
            facts = sounddevice.query_devices(device_id(device), "input")
            try:
                self._stream = self._open(facts["index"], SAMPLE_RATE, 1)
            except sounddevice.PortAudioError:  # Raw hardware offers only its own format.
                self._stream = self._open(facts["index"], int(facts["default_samplerate"]), facts["max_input_channels"])
            self._stream.start()
        except (sounddevice.PortAudioError, ValueError) as error:
            remedy = "Plug one in, or choose one from `python -m sounddevice` as the audio device."
            raise AudioError(self._name, f"can't be opened ({error})", remedy) from error

    def _open(self, index: int, rate: int, channels: int) -> Any:
        def take(data: bytes, frames: int, _time: object, status: Any) -> None:
            self.dropped_chunks += status.input_overflow
            try:
                stamp_ns = max(self._now_ns() - frames * NS_PER_S // rate, 0)
                self._chunks.put_nowait(AudioChunk(stamp_ns, rate, channels, bytes(data)))
            except queue.Full:
                self.dropped_chunks += 1

        return portaudio().RawInputStream(rate, round(rate * CHUNK_S), index, channels, "int16", callback=take)

    def read(self) -> AudioChunk:
        try:
            return self._chunks.get(timeout=STALL_S)
        except queue.Empty:
            raise AudioError(self._name, "has stopped sending audio", "Check that it is plugged in.") from None

    def close(self) -> None:
        self._stream.close(ignore_errors=True)
