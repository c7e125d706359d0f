import gzip
import itertools
import json
import os
import random
import socket
import subprocess
import sys

import msgspec
import numpy as np
import pytest
import torch
import typer
from safetensors.torch import load_file
from typer.testing import CliRunner

from intent_recognition.cli.pretrain import pretrain as command
from intent_recognition.datasets.reading import read_dataset
from intent_recognition.errors import IntentRecognitionError, StorageError
from intent_recognition.intent import IntentClassifier
from intent_recognition.resources import CONFIG
from intent_recognition.training.corpus import read_documents
from intent_recognition.training.device import HAS_BFLOAT16
from intent_recognition.training.encoder import Encoder
from intent_recognition.training.loop import warm_up_then_cosine
from intent_recognition.training.pretraining import batches
from intent_recognition.training.pretraining.learner import Learner
from intent_recognition.training.pretraining.masking import mask_tokens, mask_turns
from intent_recognition.training.pretraining.model import LightweightConfig, LightweightModel, RelativeAttention
from intent_recognition.training.pretraining.run import pretrain
from intent_recognition.training.pretraining.settings import PretrainSettings
from intent_recognition.training.pretraining.source import Source
from intent_recognition.training.pretraining.vocabulary import CLS, EOU, MASK, PAD, learn_vocabulary, to_windows
from intent_recognition.training.train import train

SIZES = {"layers": 2, "heads": 2, "width": 32, "vocabulary": 500, "max_tokens": 48, "batch_tokens": 192}
TINY = PretrainSettings(steps=20, learning_rate=5e-3, **SIZES)
OPTIONS = [f"--{name.replace('_', '-')}={value}" for name, value in SIZES.items()]
SENTENCES = (CONFIG / "background.txt").read_text().splitlines()


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    folder, rng = tmp_path_factory.mktemp("corpus"), random.Random(0)
    (folder / "general.txt").write_text("\n".join(SENTENCES[::4]))
    for name, count in (("long", 90), ("short", 30)):
        lines = [json.dumps({"turns": [name, *rng.sample(SENTENCES, rng.randint(1, 4))]}) for _ in range(count)]
        (folder / f"{name}.jsonl.gz").write_bytes(gzip.compress("\n".join(lines).encode()))
    (folder / "empty.jsonl").touch()
    return folder


@pytest.fixture(scope="module")
def tokenizer():
    return learn_vocabulary(SENTENCES, 500)


def run(corpus, folder, **changes):
    """The summary, and all the weights in one vector."""
    summary = pretrain([corpus], folder / "out", folder / "work", msgspec.structs.replace(TINY, **changes), 6)
    return summary, weights(folder / "out")


def weights(folder):
    return torch.cat([weight.flatten() for _, weight in sorted(load_file(folder / "model.safetensors").items())])


def test_the_default_encoder_has_a_third_of_berts_parameters():
    with torch.device("meta"):
        assert LightweightModel(LightweightConfig()).num_parameters() == pytest.approx(110e6 / 3, rel=0.12)


def test_attention_follows_shaws_equations():
    torch.manual_seed(0)
    attention = RelativeAttention(LightweightConfig(hidden_size=8, num_attention_heads=2, max_relative_distance=2))
    states = torch.randn(1, 7, 8)
    offsets = torch.tensor([[min(max(j - i, -2), 2) + 2 for j in range(7)] for i in range(7)])
    queries, keys, values = attention.query_key_value(states[0]).view(7, 3, 2, 4).unbind(1)
    expected = torch.empty(7, 2, 4)
    for i, head in itertools.product(range(7), range(2)):
        scores = (keys[:, head] + attention.offset_keys(offsets[i])) @ queries[i, head] / 2
        expected[i, head] = scores.softmax(0) @ (values[:, head] + attention.offset_values(offsets[i]))
    torch.testing.assert_close(attention(states, offsets, None)[0], attention.output(expected.flatten(1)))


def test_the_vocabulary_is_repeatable_and_marks_sentences_and_turns(tokenizer):
    assert learn_vocabulary(SENTENCES, 500).get_vocab() == tokenizer.get_vocab()
    (window,) = to_windows(tokenizer, [("Hi. Zoë?", "", "<EOU>"), ()], 48)
    assert tokenizer.decode(window, skip_special_tokens=False) == "[CLS] hi .<EOS> zoë ?<EOU> < eou ><EOU>"
    windows = list(to_windows(tokenizer, [("a " * 20, "i", "i")], 8))
    assert [len(window) for window in windows] == [8, 8, 8, 8]
    assert all((window[0], window[-1]) == (CLS, EOU) for window in windows)


def test_masking_hides_tokens_or_whole_turns():
    rng = np.random.default_rng(0)
    ids = np.array([[CLS, *[token for turn in range(10, 30) for token in (turn, turn, turn, EOU)], PAD]] * 400)
    inputs, predicted = mask_tokens(ids, 500, rng)
    assert (predicted.sum(1) == 9).all() and (ids[predicted] >= 10).all()
    assert (inputs == ids)[~predicted].all()
    assert [np.mean(inputs[predicted] == MASK), np.mean((inputs == ids)[predicted])] == pytest.approx([0.8, 0.1], 0.15)

    inputs, predicted = mask_turns(ids, 500, rng)
    assert ((inputs == MASK) == predicted).all() and (inputs == ids)[~predicted].all()
    assert (np.sort(predicted[:, 1:-1].reshape(400, 20, 4).sum(2)) == [0] * 17 + [3] * 3).all()
    assert mask_turns(np.array([[CLS, 10, 11, 12, EOU]]), 500, rng)[1].sum() == 1


def test_the_curriculum_and_the_schedule():
    def lessons(**changes):
        learner = Learner(msgspec.structs.replace(TINY, steps=10, **changes).completed(True, True, 1), 500, {})
        return [learner.lesson_at(step) for step in range(10)]

    general, plain, turns = ("general", mask_tokens), ("conversations", mask_tokens), ("conversations", mask_turns)
    assert lessons() == [general] * 4 + [plain] * 4 + [turns] * 2
    assert lessons(general_share=0, masked_turns=False) == [plain] * 10
    assert lessons(general_share=1) == [general] * 10
    assert PretrainSettings().completed(True, True, 1).warm_up_steps == 10_000
    assert list(map(warm_up_then_cosine(0.2), (0, 0.1, 0.2, 0.4, 1))) == pytest.approx([0, 0.5, 1, 0.85355, 0], 1e-4)


def test_a_source_mixes_its_files_and_never_gives_held_out_text(corpus):
    files = sorted(corpus.glob("*.jsonl*"))
    source = Source(files)
    documents = list(itertools.islice(source.documents(list(source.start)), 400))
    assert len(source.held_out) == 6 and not source.held_out.keys() & documents
    assert {*documents, *source.held_out} == {document for file in files for document in read_documents(file)}
    assert 5 <= sum(document[0] == "short" for document in documents[:40]) <= 15


def test_batches_have_constant_tokens_and_continue_from_any_position(corpus, tokenizer, monkeypatch):
    monkeypatch.setattr(batches, "POOL_BATCHES", 2)
    source = Source(sorted(corpus.glob("*.jsonl*")))
    stream = batches.BatchStream(source, tokenizer, 48, 192, seed=0)
    positions, seen = zip(*((stream.position(), next(stream)) for _ in range(60)), strict=True)
    assert {batch.size for batch in seen} == {192} and len({batch.shape for batch in seen}) > 2
    for start, position in enumerate(positions[:-5]):
        stream.seek(position)
        assert all(np.array_equal(next(stream), batch) for batch in seen[start : start + 5])


def test_a_run_resumes_and_branches_exactly(corpus, tmp_path, monkeypatch):
    turns, plain = run(corpus, tmp_path / "turns")[1], run(corpus, tmp_path / "plain", masked_turns=False)[1]
    assert not turns.equal(plain)
    loss_at, steps_run = Learner.loss_at, []

    def interrupted_once(learner, step, *process):
        steps_run.append(step)
        if len(steps_run) == 15:
            raise KeyboardInterrupt
        return loss_at(learner, step, *process)

    monkeypatch.setattr(Learner, "loss_at", interrupted_once)
    with pytest.raises(KeyboardInterrupt):
        run(corpus, tmp_path)
    assert not (tmp_path / "out").exists()
    assert run(corpus, tmp_path)[1].equal(turns)
    assert run(corpus, tmp_path, masked_turns=False)[1].equal(plain)
    assert steps_run == [*range(15), *range(12, 20), *range(16, 20)]

    for checkpoint in (tmp_path / "work").glob("*.checkpoint"):
        checkpoint.write_bytes(checkpoint.read_bytes()[:1000])
    with pytest.raises(StorageError, match="damaged"):
        run(corpus, tmp_path)


def test_the_command_writes_an_encoder_that_truncates_trains_and_serves(corpus, tmp_path, repo):
    app = typer.Typer()
    app.command()(command)

    def summary(steps):
        arguments = [str(corpus), f"--out={tmp_path / 'encoder'}", f"--steps={steps}", "--learning-rate=5e-3", "--json"]
        return json.loads(CliRunner().invoke(app, arguments + OPTIONS, catch_exceptions=False).stdout)

    untrained, trained = summary(0), summary(60)
    assert untrained["held_out_loss_after"] == trained["held_out_loss_before"] > trained["held_out_loss_after"] + 0.3

    whole, cut = Encoder(tmp_path / "encoder"), Encoder(tmp_path / "encoder", layers=1)
    assert whole.model.words.weight.cpu().equal(load_file(tmp_path / "encoder/model.safetensors")["words.weight"])
    texts = whole.tokenize(["Go home", "please go to the kitchen now"])
    depths = whole.model(*whole.pad(texts), output_hidden_states=True).hidden_states
    torch.testing.assert_close(cut(texts[:1])[1][0], depths[1][0, : len(texts[0])])

    recipe = "min_steps: 40\nlearning_rate: 0.01\nfreeze: nothing\nrefit: false\nbackground: false"
    (tmp_path / "model.yaml").write_text(f"encoder: encoder\nlayers: 1\n{recipe}")
    train(read_dataset([repo / "test/data/commands.csv"]), tmp_path / "model.yaml", tmp_path / "bundle")
    classifier = IntentClassifier.load(tmp_path / "bundle")
    result = classifier.classify("Go to the Kitchen")
    assert result.ranking[0].intent == "go_to"
    assert [entity.text for entity in result.entities] == ["Kitchen"]
    assert classifier.classify("go to the kitchen " * 200).ranking[0].intent == "go_to"


def test_two_processes_train_the_same_encoder_as_one(corpus, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (tmp_path / "main.py").write_text(f"import typer, {command.__module__} as cli\ntyper.run(cli.pretrain)")
    torchrun = ["torch.distributed.run", "--nproc-per-node=2", "--master-addr=127.0.0.1", f"--master-port={port}"]
    arguments = [corpus, f"--out={tmp_path / 'two'}", "--steps=20", "--learning-rate=5e-3", "--dropout=0", "--json"]
    finished = subprocess.run(
        [sys.executable, "-m", *torchrun, tmp_path / "main.py", *arguments, *OPTIONS],
        env=os.environ | {"GLOO_SOCKET_IFNAME": "lo", "CUDA_VISIBLE_DEVICES": ""},
        capture_output=True,
        text=True,
        timeout=600,
    )
    assert finished.returncode == 0, finished.stderr
    two, (one, alone) = json.loads(finished.stdout), run(corpus, tmp_path, dropout=0.0)
    assert two["processes"] == 2
    assert two["held_out_loss_after"] == pytest.approx(one["held_out_loss_after"], abs=0.02)
    assert (weights(tmp_path / "two") - alone).abs().mean() < (2e-3 if HAS_BFLOAT16 else 1e-4)


@pytest.mark.parametrize(
    ("name", "content", "changes", "message"),
    [
        ("a.txt", None, {}, r"a\.txt: No such file"),
        ("a.txt", "\n", {}, r"a\.txt: too little text"),
        ("a.jsonl", '{"turns": []}\n{"turns": [" "]}', {}, "too little text"),
        ("a.jsonl", '{"turns": ["a"]}\n{broken', {}, r"a\.jsonl: JSON is malformed"),
        ("a.txt", "a\nb", {"general_share": 0.5}, "no conversations"),
        ("a.txt", "a\nb", {"heads": 5}, "--width"),
        ("a.txt", "a\nb", {"batch_tokens": 16}, "48 or more"),
        ("a.txt", "a\nb", {"warm_up_steps": 20}, "--warm-up-steps"),
    ],
)
def test_bad_input_is_explained(tmp_path, name, content, changes, message):
    if content:
        (tmp_path / name).write_text(content)
    with pytest.raises(IntentRecognitionError, match=message):
        run(tmp_path / name, tmp_path, **changes)
