import os
import subprocess
import sys
from pathlib import Path

import pytest

import intent_recognition  # noqa: F401 (it turns telemetry off before any test imports onnxruntime)

REPO = Path(__file__).resolve().parent.parent


@pytest.fixture(scope="session")
def repo():
    return REPO


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(os.environ.get("INTENT_RECOGNITION_DATA", REPO.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the public data sets are absent; set INTENT_RECOGNITION_DATA to their folder")
    return folder


@pytest.fixture(autouse=True)
def private_profiles(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "xdg"))


@pytest.fixture(scope="session")
def cli():
    """Run the real command, and give its finished process."""

    def run(*arguments, stdin="", **options):
        command = [sys.executable, "-m", "intent_recognition.cli", *map(str, arguments)]
        return subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", timeout=600, **options)

    return run


@pytest.fixture(scope="session")
def tiny_config(tmp_path_factory):
    path = tmp_path_factory.mktemp("config") / "tiny.yaml"
    path.write_text("encoder: compact-encoder\nlayers: 1\nepochs: 1\nmin_steps: 32\naugment: true\nrefit: false\n")
    return path


@pytest.fixture(scope="session")
def tiny_bundle(tmp_path_factory, tiny_config):
    """Four robot commands with entities, really trained."""
    from intent_recognition.datasets.reading import read_dataset
    from intent_recognition.training.train import train

    folder = tmp_path_factory.mktemp("bundles") / "commands"
    train(read_dataset([REPO / "test/data/commands.csv"]), tiny_config, folder)
    return folder
