"""Moonshine on onnxruntime: it reads a whole piece, then writes its tokens one by one."""

import math
import os
from pathlib import Path

import numpy as np
from tokenizers import Tokenizer

from intent_recognition.downloads import MOONSHINE
from intent_recognition.errors import ModelError
from intent_recognition.events import Hypothesis
from intent_recognition.runtime import open_session
from intent_recognition.speech.audio import SAMPLE_RATE

START_TOKEN, END_TOKEN = 1, 2
# No one talks faster. The limit stops the decoder when it falls into repeating itself.
MAX_TOKENS_PER_S, SPARE_TOKENS = 6.5, 4
MIN_SAMPLES = SAMPLE_RATE // 10  # The encoder's convolutions need some length.
MAX_THREADS = 2


class Moonshine:
    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or MOONSHINE.folder()
        encoder, decoder, tokenizer = (folder / name for name in MOONSHINE.files)
        for path in (encoder, decoder, tokenizer):
            if not path.is_file():
                raise ModelError(path, "no such file", f"Give a copy of {MOONSHINE.repository}, or no speech model.")
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else 1
        self._encoder = open_session(encoder, encoder, min(cores, MAX_THREADS))
        self._decoder = open_session(decoder, decoder, min(cores, MAX_THREADS))
        try:
            self._tokenizer = Tokenizer.from_file(str(tokenizer))
        except Exception as error:  # The library has no narrower base for its errors.
            raise ModelError(tokenizer, f"is damaged ({error})", "Fetch the model again.") from error
        self._empty_cache = {
            item.name: np.zeros((1, item.shape[1], 0, item.shape[3]), np.float32)
            for item in self._decoder.get_inputs()
            if item.name.startswith("past_key_values")
        }
        self._piece: list[np.ndarray] = []
        self._result: list[Hypothesis] | None = []

    def accept(self, samples: np.ndarray) -> str:
        self._piece.append(samples)
        self._result = None
        return ""

    def anticipate(self) -> None:
        if self._result is None:
            self._result = self._transcribe(np.concatenate(self._piece))

    def finish(self) -> list[Hypothesis]:
        self.anticipate()
        result, self._result, self._piece = self._result, [], []
        return result or []

    def _transcribe(self, samples: np.ndarray) -> list[Hypothesis]:
        if len(samples) < MIN_SAMPLES or not samples.any():
            return []
        (states,) = self._encoder.run(None, {"input_values": samples[None]})
        inputs = {**self._empty_cache, "encoder_hidden_states": states}
        tokens, log_probability = [START_TOKEN], 0.0
        for step in range(int(len(samples) / SAMPLE_RATE * MAX_TOKENS_PER_S) + SPARE_TOKENS):
            inputs |= {"input_ids": np.array([tokens[-1:]]), "use_cache_branch": np.array([step > 0])}
            logits, *cache = self._decoder.run(None, inputs)
            scores = logits[0, -1]
            tokens.append(int(scores.argmax()))
            log_probability -= math.log(np.exp(scores - scores[tokens[-1]]).sum())
            if tokens[-1] == END_TOKEN:
                break
            # Keys and values of the audio are computed on the first step only.
            present = zip(self._empty_cache, cache, strict=True)
            inputs |= {name: value for name, value in present if step == 0 or ".decoder." in name}
        text = self._tokenizer.decode(tokens).strip()
        return [Hypothesis(text, math.exp(log_probability / (len(tokens) - 1)))] if text else []
