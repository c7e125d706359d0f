"""Audio from files, and any PCM stream as the 16 kHz mono frames that the models take."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import soundfile
import soxr

from intent_recognition.errors import AudioError
from intent_recognition.events import NS_PER_S, AudioChunk
from intent_recognition.pcm import FULL_SCALE, to_pcm

SAMPLE_RATE = 16_000
FRAME_SAMPLES = 512
FRAME_NS = FRAME_SAMPLES * NS_PER_S // SAMPLE_RATE
CHUNK_S = 0.064
MIN_RATE, MAX_RATE, MAX_CHANNELS, MAX_CHUNK_S = 4_000, 384_000, 64, 600


def duration_ns(chunk: AudioChunk) -> int:
    return len(chunk.data) * NS_PER_S // (2 * chunk.channels * chunk.sample_rate)


def check_format(source: object, sample_rate: int, channels: int) -> None:
    if not (MIN_RATE <= sample_rate <= MAX_RATE and 1 <= channels <= MAX_CHANNELS):
        remedy = f"Give {MIN_RATE} to {MAX_RATE} Hz and 1 to {MAX_CHANNELS} channels."
        raise AudioError(source, f"has {channels} channels at {sample_rate} Hz", remedy)


def read_audio_file(path: Path, start_ns: int = 0) -> Iterator[AudioChunk]:
    """The file in small chunks, and then an empty one that marks the end."""
    try:
        with path.open("rb") as file, soundfile.SoundFile(file) as sound:
            rate, channels, frames = sound.samplerate, sound.channels, 0
            check_format(path, rate, channels)
            # libsndfile doesn't scale float files when asked for integers.
            while len(block := sound.read(round(rate * CHUNK_S), dtype="float32")):
                yield AudioChunk(start_ns + frames * NS_PER_S // rate, rate, channels, to_pcm(block))
                frames += len(block)
            yield AudioChunk(start_ns + frames * NS_PER_S // rate, rate, channels, b"", end_of_stream=True)
    except OSError as error:
        raise AudioError(path, error.strerror, "Check the path.") from error
    except soundfile.LibsndfileError as error:
        raise AudioError(
            path, f"can't be read as audio ({error.error_string})", "Give WAV, FLAC, Ogg or MP3."
        ) from error


class Framer:
    """Mixes down, resamples and regroups one stream. What doesn't fill a frame waits for the next chunk."""

    def __init__(self, sample_rate: int, channels: int) -> None:
        check_format("audio", sample_rate, channels)
        self.format = (sample_rate, channels)
        self._resampler = soxr.ResampleStream(sample_rate, SAMPLE_RATE, 1) if sample_rate != SAMPLE_RATE else None
        self._bytes = b""
        self._samples = np.zeros(0, np.float32)

    def frames(self, data: bytes, last: bool = False) -> np.ndarray:
        """[frames, FRAME_SAMPLES]. The last frame of a stream is filled with silence."""
        sample_rate, channels = self.format
        if len(data) > MAX_CHUNK_S * sample_rate * channels * 2:
            raise AudioError("audio", f"one message holds over {MAX_CHUNK_S} s", "Send shorter chunks.")
        data = self._bytes + data
        whole = len(data) - len(data) % (2 * channels)
        self._bytes = data[whole:]
        mono = np.frombuffer(data[:whole], "<i2").reshape(-1, channels).mean(1, dtype=np.float32) / FULL_SCALE
        if self._resampler:
            mono = self._resampler.resample_chunk(mono, last)
        samples = np.concatenate([self._samples, mono])
        if last:
            samples = np.pad(samples, (0, -len(samples) % FRAME_SAMPLES))
        whole = len(samples) - len(samples) % FRAME_SAMPLES
        self._samples = samples[whole:]
        return samples[:whole].reshape(-1, FRAME_SAMPLES)
