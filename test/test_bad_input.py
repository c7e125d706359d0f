"""Every reader refuses a hostile file quickly, with one line that names it."""

import shutil

import pytest

from intent_recognition.coach.profiles import Profiles
from intent_recognition.coach.script_file import load_script
from intent_recognition.datasets.reading import read_dataset
from intent_recognition.errors import IntentRecognitionError
from intent_recognition.intent import IntentClassifier
from intent_recognition.replay.reading import open_bag
from intent_recognition.resources import MODELS
from intent_recognition.speech.audio import read_audio_file
from intent_recognition.training.config import load_config

ALIASES = "a0: &a0 [x, x]\n" + "".join(f"a{n}: &a{n} [*a{n - 1}, *a{n - 1}]\n" for n in range(1, 60))
CONTENTS = {
    "empty": b"",
    "binary": bytes(range(256)) * 40,
    "truncated": b'{"text": "hello", "intent": ["gr',
    "nested lists": b"[" * 50_000,
    "nested maps": b'{"a":' * 50_000,
    "wrong type": b"42",
    "aliases": ALIASES.encode(),
    "python tag": b"!!python/object/apply:os.getcwd []",
    "huge": None,
}


def write(path, content):
    with path.open("wb") as file:
        if CONTENTS[content] is None:
            file.truncate(5 * 10**9)  # Sparse, so it takes no room.
        else:
            file.write(CONTENTS[content])


def read_bundle(path):
    for name in ("model.onnx", "tokenizer.json"):
        shutil.copy(MODELS / "strengths" / name, path.parent)
    IntentClassifier.load(path.parent)


def read_bag(path):
    with open_bag(path) as bag:
        list(bag.read(bag.counts))


READERS = {
    **dict.fromkeys(
        [f"examples.{suffix}" for suffix in ("csv", "json", "jsonl", "yaml", "xlsx", "zip")],
        lambda path: read_dataset([path]),
    ),
    "config.yaml": load_config,
    "script.yaml": load_script,
    "manifest.json": read_bundle,
    "audio.wav": lambda path: list(read_audio_file(path)),
    "bag.mcap": read_bag,
    "bag.db3": read_bag,
}


@pytest.mark.parametrize("content", CONTENTS)
@pytest.mark.parametrize("name", READERS)
def test_it_is_refused_by_name(tmp_path, name, content):
    write(tmp_path / name, content)
    with pytest.raises(IntentRecognitionError) as refusal:
        READERS[name](tmp_path / name)
    assert name in str(refusal.value) and len(str(refusal.value)) < 1000


@pytest.mark.parametrize("content", CONTENTS)
def test_a_bad_profile_is_refused_and_not_overwritten(tmp_path, content):
    profiles = Profiles(tmp_path)
    write(path := profiles.path("Guest"), content)
    size = path.stat().st_size
    with pytest.raises(IntentRecognitionError, match=path.name):
        profiles.save("Guest", ("hope",), "")
    assert path.stat().st_size == size
