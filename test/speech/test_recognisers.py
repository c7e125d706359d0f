"""The contract that every backend keeps."""

import numpy as np
import pytest

from intent_recognition.errors import ConfigError, ModelError
from intent_recognition.speech.recogniser import load_recogniser


def stream(recogniser, speech):
    return [recogniser.accept(part) for part in np.array_split(speech, len(speech) // 1000)]


def test_a_piece_is_transcribed_with_a_confidence(backend):
    recogniser, speech, word = backend
    stream(recogniser, speech)
    (best,) = recogniser.finish()
    assert word in best.text and 0 < best.confidence <= 1


def test_nothing_carries_over_and_silence_has_no_words(backend):
    recogniser, speech, _ = backend
    stream(recogniser, speech)
    recogniser.finish()
    assert recogniser.finish() == []
    stream(recogniser, np.zeros(16_000, np.float32))
    assert recogniser.finish() == []


def test_anticipating_halfway_loses_nothing(backend):
    recogniser, speech, _ = backend
    stream(recogniser, speech)
    expected = recogniser.finish()[0].text
    for half in np.array_split(speech, 2):
        stream(recogniser, half)
        recogniser.anticipate()
    assert recogniser.finish()[0].text == expected


def test_vosk_gives_partial_results_and_an_n_best_list(korean):
    folder, speech = korean
    recogniser = load_recogniser("vosk", folder, alternatives=3, phrases=["안녕하세요", "안녕", "감사합니다"])
    assert any(stream(recogniser, np.pad(speech, (0, 8000))))
    confidences = [hypothesis.confidence for hypothesis in recogniser.finish()]
    assert confidences == sorted(confidences, reverse=True) and sum(confidences) == pytest.approx(1)


@pytest.mark.parametrize("name", ["moonshine", "vosk"])
@pytest.mark.parametrize("folder", [".", "vosk-model-small-en-us-0.15"])
def test_a_folder_without_a_model_is_refused(name, folder, tmp_path):
    with pytest.raises(ModelError, match=str(tmp_path)):
        load_recogniser(name, tmp_path / folder)


def test_an_unknown_backend_is_refused():
    with pytest.raises(ConfigError, match="moonshine or vosk"):
        load_recogniser("whisper")
