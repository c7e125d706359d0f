import json
import shutil

import msgspec
import numpy as np
import pytest
import torch
import transformers

from intent_recognition.datasets.example import Dataset, Example
from intent_recognition.datasets.reading import read_dataset
from intent_recognition.errors import ConfigError, DataError, ModelError, StorageError
from intent_recognition.events import Entity
from intent_recognition.intent import IntentClassifier
from intent_recognition.resources import CONFIG, MODELS
from intent_recognition.storage import replacing_folder
from intent_recognition.training.background import background_for
from intent_recognition.training.calibration import fit_scope
from intent_recognition.training.config import load_config
from intent_recognition.training.encoder import Encoder
from intent_recognition.training.export import check_parity, export
from intent_recognition.training.fitting import Lessons, fit
from intent_recognition.training.targets import unit_vectors
from intent_recognition.training.task import Task
from intent_recognition.training.train import build_bundle, train


@pytest.fixture(scope="module")
def commands(repo):
    return read_dataset([repo / "test/data/commands.csv"])


@pytest.fixture
def quick(tiny_config):
    return lambda **changes: msgspec.structs.replace(load_config(tiny_config), **({"background": False} | changes))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_the_compact_recipe_learns_intents_and_entities_and_refuses_the_rest(cli, repo, tmp_path):
    done = cli("train", repo / "test/data/commands.csv", "--out", tmp_path / "model", "--json")
    assert json.loads(done.stdout)["size_mb"] < 20
    model = IntentClassifier.load(tmp_path / "model")
    result = model.classify("Could you drive over to the lounge?")
    assert (result.intent, result.entities) == ("go_to", (Entity("place", "lounge", 28, 34, "living room"),))
    assert model.classify("do you have enough power left").intent == "battery"
    assert not model.classify("who wrote war and peace").accepted
    assert model.classify("well " * 300 + "bring me the towel").entities[-1].text == "towel"
    assert str(repo) not in (tmp_path / "model/manifest.json").read_text()


def test_a_seed_repeats_exactly(commands, tiny_config, tiny_bundle, tmp_path):
    train(commands, tiny_config, tmp_path / "again")
    assert contents(tmp_path / "again") == contents(tiny_bundle)


def test_an_interrupted_write_leaves_the_old_bundle(tiny_bundle, tmp_path):
    folder = shutil.copytree(tiny_bundle, tmp_path / "model")
    with pytest.raises(KeyboardInterrupt), replacing_folder(folder) as draft:
        (draft / "model.onnx").write_text("half")
        raise KeyboardInterrupt
    assert contents(folder) == contents(tiny_bundle) and list(tmp_path.iterdir()) == [folder]


def test_a_folder_with_other_files_is_never_replaced(commands, tiny_config, tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(StorageError, match=r"notes\.txt"):
        train(commands, tiny_config, tmp_path)


def test_one_intent_is_refused_and_one_example_is_a_warning(quick):
    with pytest.raises(DataError, match="only one intent"):
        build_bundle(Dataset((Example("hello", "greet"), Example("hi", "greet"))), quick())
    bundle = build_bundle(Dataset((Example("of course", "yes"), Example("no way", "no"))), quick())
    assert "`no` has only 1 example" in bundle.manifest.provenance["warnings"][0]
    assert IntentClassifier(bundle).classify("of course").intent == "yes"


def test_an_export_that_differs_from_torch_is_refused(commands, quick):
    task = Task.of(commands.examples, {})
    network = fit(quick(), task, Lessons(commands.examples), 0, "")
    classifier = IntentClassifier(export(network, quick(), task))
    texts = [example.text for example in commands.examples]
    assert check_parity(network, classifier, texts) < 0.03
    network.head.weight.data = network.head.weight.data.roll(1, 0)
    with pytest.raises(ModelError, match="differently from torch"):
        check_parity(network, classifier, texts)


def test_a_model_that_int8_would_change_is_exported_in_float32(commands, quick, monkeypatch):
    monkeypatch.setattr("intent_recognition.training.export.MAX_PARITY_DISTANCE", 1e-5)
    provenance = build_bundle(commands, quick()).manifest.provenance
    assert not provenance["settings"]["quantise"] and "float32" in provenance["warnings"][-1]


@pytest.mark.parametrize(
    ("family", "pooling", "quantise"), [("Bert", "cls", True), ("Bert", "mean", False), ("MPNet", "mean", True)]
)
def test_other_encoders_export_and_serve_alike(commands, quick, tmp_path, family, pooling, quantise):
    torch.manual_seed(0)
    sizes = {"hidden_size": 64, "num_hidden_layers": 1, "num_attention_heads": 2, "intermediate_size": 64}
    model = transformers.AutoModel.from_config(getattr(transformers, f"{family}Config")(**sizes))
    model.save_pretrained(tmp_path)
    transformers.AutoTokenizer.from_pretrained(MODELS / "compact-encoder").save_pretrained(tmp_path)
    config = quick(encoder=str(tmp_path), pooling=pooling, quantise=quantise, freeze="nothing", learning_rate=3e-3)
    classifier = IntentClassifier(build_bundle(commands, msgspec.structs.replace(config, min_steps=120)))
    right = [classifier.classify(row.text).ranking[0].intent == row.intent for row in commands.examples]
    assert sum(right) > len(right) / 2  # Chance gives a quarter.


def test_an_ensemble_of_teachers_labels_unlabelled_text(commands, quick, tiny_config, tiny_bundle):
    with pytest.raises(ConfigError, match="other intents"):
        build_bundle(commands, quick(teachers=(str(MODELS / "strengths"),)))
    config = quick(teachers=(str(tiny_config), str(tiny_bundle)))
    bundle = build_bundle(commands, config, unlabelled=["is your power low", "come to a standstill"])
    assert IntentClassifier(bundle).classify("is your power low").intent == "battery"


def test_background_that_may_be_an_intent_is_left_out():
    sentence = (CONFIG / "background.txt").read_text().splitlines()[0]
    kept = [example.text for example in background_for([Example(sentence, "mine")])]
    assert sentence not in kept and len(kept) > 900


@pytest.mark.parametrize("name", ["accurate", "bert", "compact", "ensemble", "frozen_bert", "listener", "strengths"])
def test_shipped_configs_load(name):
    assert load_config(name).encoder


def test_a_baseline_is_refused_as_a_recipe():
    with pytest.raises(ConfigError, match="study curve"):
        load_config("bilstm")


def test_a_config_typo_is_refused_with_its_line(tmp_path):
    (tmp_path / "mine.yaml").write_text("encoder: compact-encoder\nlayer: 2\n")
    with pytest.raises(ConfigError, match=r"mine\.yaml:2.*`layer`"):
        load_config(tmp_path / "mine.yaml")


def test_a_folder_in_the_working_directory_does_not_hide_a_shipped_teacher(tmp_path, monkeypatch):
    (tmp_path / "accurate").mkdir()
    (tmp_path / "configs").mkdir()
    (tmp_path / "configs/mine.yaml").write_text("encoder: compact-encoder\nteachers: [accurate]\n")
    monkeypatch.chdir(tmp_path)
    assert load_config("configs/mine.yaml").teachers == (str(CONFIG / "models/accurate.yaml"),)


def test_word_dropout_takes_effect_by_itself(commands, quick):
    task, lessons = Task.of(commands.examples, {}), Lessons(commands.examples)
    plain, dropped = (fit(quick(augment=False, word_dropout=share), task, lessons, 0, "") for share in (0.0, 0.3))
    assert not torch.equal(plain.head.weight, dropped.head.weight)


def test_an_anchor_encoder_draws_the_vectors_of_unlabelled_text_toward_its_own(commands, quick, monkeypatch):
    monkeypatch.setattr(Encoder, "whole_words", lambda _: ["harbour", "violin"])  # The real list takes minutes.
    stronger, texts = str(MODELS / "compact-encoder"), (CONFIG / "background.txt").read_text().splitlines()[:60]
    task, lessons = Task.of(commands.examples, {}), Lessons(commands.examples, unlabelled=texts)

    def agreement(**changes):
        encoder = fit(quick(learning_rate=1e-3, **changes), task, lessons, 0, "").encoder
        ours, theirs = unit_vectors(encoder, texts), unit_vectors(Encoder(stronger), texts)
        return -(ours @ ours.T - theirs @ theirs.T).abs().mean()

    assert agreement(anchor_encoder=stronger, anchor_weight=10) > agreement()


def test_an_anchor_encoder_without_a_weight_is_refused(tmp_path):
    (tmp_path / "mine.yaml").write_text("encoder: compact-encoder\nanchor_encoder: compact-encoder\n")
    with pytest.raises(ConfigError, match="anchor_weight"):
        load_config(tmp_path / "mine.yaml")


def test_being_like_the_background_never_counts_for_an_intent():
    inside = np.arange(20) < 10
    signals = np.stack([inside * 1.0, inside * 1.0, inside * 1.0], axis=1)  # The last points the wrong way.
    (lead, own, background), _ = fit_scope(signals, inside, 0.15)
    assert lead > 0 and own > 0 and background == 0


def test_a_file_beside_a_config_is_not_taken_for_its_encoder(tmp_path):
    (tmp_path / "compact-encoder").touch()
    (tmp_path / "mine.yaml").write_text("encoder: compact-encoder\n")
    assert load_config(tmp_path / "mine.yaml").encoder == str(MODELS / "compact-encoder")
