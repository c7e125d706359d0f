"""The robot's voice: Piper's synthesis, played on a loudspeaker."""

import threading
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soxr

from intent_recognition.downloads import PIPER_VOICE
from intent_recognition.errors import AudioError, ModelError, needs_extra
from intent_recognition.speech.devices import device_id, portaudio

SENTENCE_GAP_S = 0.25
BLOCK_S = 0.1


class Voice:
    """`model` is a Piper `.onnx` file with its `.onnx.json` beside it."""

    def __init__(self, model: Path | None = None) -> None:
        with needs_extra("voice"):
            from piper import PiperVoice

        model = model or PIPER_VOICE.folder() / PIPER_VOICE.files[0]
        try:
            self._piper = PiperVoice.load(model)
        except Exception as error:  # Piper lets onnxruntime's errors through, and they share no narrower base.
            raise ModelError(model, f"is no Piper voice ({error})", "Give its .onnx file, beside its .json.") from error
        self.sample_rate: int = self._piper.config.sample_rate

    def sentences(self, text: str) -> Iterator[np.ndarray]:
        """Each sentence's samples as soon as they are ready."""
        gap = np.zeros(round(SENTENCE_GAP_S * self.sample_rate), np.float32)
        plain = text.replace("[", " ").replace("]", " ")  # Piper reads [[...]] as phonemes.
        for number, sentence in enumerate(self._piper.synthesize(plain)):
            yield np.concatenate([gap, sentence.audio_float_array]) if number else sentence.audio_float_array

    def speak(self, text: str, device: str, interrupted: threading.Event) -> None:
        """Return when the text has been played, or soon after `interrupted` is set."""
        sounddevice = portaudio()
        try:
            with sounddevice.OutputStream(device=device_id(device), channels=1, dtype="float32") as stream:
                block = round(stream.samplerate * BLOCK_S)
                for sentence in self.sentences(text):
                    samples = soxr.resample(sentence, self.sample_rate, stream.samplerate)
                    for start in range(0, len(samples), block):
                        if interrupted.is_set():
                            stream.abort()
                            return
                        stream.write(samples[start : start + block])
        except (sounddevice.PortAudioError, ValueError) as error:
            remedy = "Plug one in, or choose one from `python -m sounddevice`."
            raise AudioError("loudspeaker", f"can't be used ({error})", remedy) from error
