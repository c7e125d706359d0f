import json

import numpy as np
import pytest
from typer.testing import CliRunner

from intent_recognition.cli.study import study as study_app

TOPICS = {
    "drink": ["tea", "coffee", "juice", "water"],
    "animal": ["dog", "cat", "horse", "rabbit"],
    "travel": ["train", "bus", "plane", "taxi"],
}
OPENINGS = {
    "train": ["i like the", "show me a", "where is my"],
    "test": ["i want a", "where is the"],
    "definition": ["it is a", "a kind of"],
}


@pytest.fixture(autouse=True)
def examples(tmp_path, monkeypatch):
    """In the working folder: three intents that one word tells apart, and word vectors that know it."""
    monkeypatch.chdir(tmp_path)
    for name, openings in OPENINGS.items():
        rows = [f"{start} {word},{intent}" for intent, own in TOPICS.items() for word in own for start in openings]
        (tmp_path / f"{name}.csv").write_text("\n".join(["text,intent", *rows]))
    generator = np.random.default_rng(0)
    vectors = {word: 3 * np.eye(8)[place] for place, own in enumerate(TOPICS.values()) for word in own}
    vectors |= {word: np.zeros(8) for word in ["i", "a", "the", "is"]}
    lines = [" ".join([word, *map(str, row + generator.normal(0, 0.1, 8))]) for word, row in vectors.items()]
    (tmp_path / "vectors.txt").write_text("\n".join(lines))
    for name in ("logistic", "bilstm"):
        settings = f"architecture: {name}\nvectors: vectors.txt\nlearning_rate: 0.03\nhidden: 8\nepochs: 10\n"
        (tmp_path / f"{name}.yaml").write_text(settings)


@pytest.fixture
def study():
    """Run a subcommand in this process, and give its records, or its text."""

    def run(command, as_json=True):
        result = CliRunner().invoke(study_app, command.split() + ["--json"] * as_json, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return [json.loads(line) for line in result.stdout.splitlines()] if as_json else result.stdout

    return run
