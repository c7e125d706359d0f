import itertools
import json
import os
import select
import shutil
import subprocess
import sys

import msgspec
import numpy as np
import onnx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from intent_recognition.errors import DataError, ModelError
from intent_recognition.events import Hypothesis, Transcript
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.entities import best_tags, find_entities
from intent_recognition.intent.stage import recognise
from intent_recognition.resources import MODELS
from intent_recognition.runtime import open_session

STORY = "I failed my driving test three times, but I kept practising until I passed."


@pytest.fixture(scope="module")
def strengths():
    return IntentClassifier.load()


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(MODELS / "strengths", tmp_path / "copy")


def edit_manifest(folder, change):
    manifest = json.loads((folder / "manifest.json").read_text())
    change(manifest)
    (folder / "manifest.json").write_text(json.dumps(manifest))


def test_the_shipped_model_recognises_a_story(strengths):
    result = strengths.classify(STORY)
    assert (result.intent, result.accepted, len(strengths.labels)) == ("perseverance", True, 24)
    assert result.ranking[0].confidence == result.confidence


@pytest.mark.parametrize(
    "text",
    [
        "",
        " ",
        "...",
        "huh",
        "you",
        "[BLANK_AUDIO]",
        "Thanks for watching!",
        "qwpo zxmn vbrt",
        "Wo ist hier der Bahnhof?",
    ],
)
def test_noise_is_not_accepted_and_keeps_its_ranking(strengths, text):
    result = strengths.classify(text)
    assert (result.intent, result.accepted, len(result.ranking)) == (None, False, 10)


@settings(derandomize=True, deadline=None)
@given(st.text(max_size=300))
def test_any_text_gives_ordered_probabilities(strengths, text):
    confidences = [scored.confidence for scored in strengths.classify(text).ranking]
    assert confidences == sorted(confidences, reverse=True) and 0 <= sum(confidences) <= 1 + 1e-9


def test_a_long_answer_is_read_to_its_end(strengths):
    filler = "so it was a tuesday and um you know how it is " * 60
    endings = [STORY, "I told a silly joke and made everybody laugh."]
    rankings = [strengths.classify(filler + f"{ending} " * 25).ranking for ending in endings]
    assert [ranking[0].intent for ranking in rankings] == ["perseverance", "humor"]


@pytest.mark.parametrize(("text", "cause"), [("a" * 100_001, "limit"), ("\ud800", "Unicode")])
def test_unreadable_text_is_refused(strengths, text, cause):
    with pytest.raises(DataError, match=cause):
        strengths.classify(text)


def test_an_n_best_list_can_outvote_its_first_member(strengths):
    heard = [Hypothesis("I never gay pup", 0.4), Hypothesis("I never gave up", 0.3), Hypothesis("I never give up", 0.3)]
    assert strengths.classify(heard[0].text, heard).ranking[0].intent == "perseverance"


def test_words_said_over_the_robot_are_never_accepted(strengths):
    result = recognise(strengths, Transcript(0, 1, STORY, over_robot=True)).classification
    assert (result.accepted, result.intent, result.ranking[0].intent) == (False, None, "perseverance")


@pytest.mark.parametrize("name", ["model.onnx", "tokenizer.json", "manifest.json"])
@pytest.mark.parametrize("damage", [os.remove, lambda path: os.truncate(path, 0), lambda path: os.truncate(path, 500)])
def test_a_damaged_bundle_names_the_file(copy, name, damage):
    damage(copy / name)
    with pytest.raises(ModelError, match=name):
        IntentClassifier.load(copy)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda manifest: manifest.update(format_version=2, extra=1), "Upgrade"),
        (lambda manifest: manifest["labels"].pop(), "labels"),
        (lambda manifest: manifest.update(threshold="high"), "threshold"),
        (lambda manifest: manifest["probes"][0]["logits"].__setitem__(0, 50.0), "other answers on this machine"),
    ],
)
def test_a_wrong_manifest_is_refused(copy, change, cause):
    edit_manifest(copy, change)
    with pytest.raises(ModelError, match=cause):
        IntentClassifier.load(copy)


@settings(derandomize=True, deadline=None)
@given(arrays(np.float64, st.tuples(st.integers(1, 4), st.just(5)), elements=st.integers(-5, 5)))
def test_viterbi_finds_the_best_well_formed_tags(scores):
    def well_formed(tags):
        return all(tag % 2 or not tag or before in (tag - 1, tag) for before, tag in itertools.pairwise([0, *tags]))

    def total(tags):
        return scores[range(len(tags)), tags].sum()

    tags = best_tags(scores)
    assert well_formed(tags)
    assert total(tags) == max(map(total, filter(well_formed, itertools.product(range(5), repeat=len(scores)))))


@pytest.mark.parametrize("ending", ["\r\n", "\r"])
def test_the_command_gives_one_record_a_line_equal_to_the_api_under_any_locale(cli, strengths, ending):
    lines = [STORY, "", "J'ai aidé ma voisine"]
    done = cli("classify", "--json", stdin="\ufeff" + ending.join(lines), env=os.environ | {"LANG": "C", "LC_ALL": "C"})
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [record["text"] for record in records] == lines
    assert [record["confidence"] for record in records] == [strengths.classify(line).confidence for line in lines]
    assert set(records[0]) == {"text", "intent", "confidence", "accepted", "ranking", "entities"}


def test_serving_imports_no_training_library(tmp_path):
    code = "import sys, intent_recognition.cli.main, intent_recognition.conversation; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=tmp_path).split()
    assert "onnxruntime" in modules and not {"torch", "transformers", "sklearn", "rclpy"} & set(modules)


@pytest.mark.parametrize(("text", "said"), [("brown sugar.", "brown sugar"), ("tea,", "tea"), ("5 p.m.", "5 p.m.")])
def test_a_sentences_punctuation_is_no_part_of_an_entity(strengths, text, said):
    encoding = strengths.read(text)[0]
    scores = np.tile([0.0, 1.0, 2.0], (len(encoding), 1))  # One entity, from the first word to the last.
    manifest = msgspec.structs.replace(strengths.manifest, entity_types=("thing",))
    (entity,) = find_entities(text, encoding, scores, manifest)
    assert (entity.text, entity.value, entity.end) == (said, said, len(said))


def test_many_lines_keep_their_order_up_to_a_bad_one(cli, strengths):
    lines = [f"{STORY} {'and so on ' * (number % 7)}{number}" for number in range(600)]
    done = cli("classify", "--json", stdin="\n".join([*lines, "x" * 1_000_000, "never reached"]))
    answers = [(record["text"], record["confidence"]) for record in map(json.loads, done.stdout.splitlines())]
    assert answers == [(line, strengths.classify(line).confidence) for line in lines]
    assert done.returncode == 2 and "standard input:601" in done.stderr


def test_a_line_is_answered_before_the_next_is_written():
    command = [sys.executable, "-m", "intent_recognition.cli", "classify"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        print(STORY, file=process.stdin, flush=True)
        assert select.select([process.stdout], [], [], 60)[0] and STORY in process.stdout.readline()


def test_classifying_leaves_no_telemetry(cli, tmp_path):
    env = {name: value for name, value in os.environ.items() if name not in ("ORT_DISABLE_TELEMETRY", "XDG_CACHE_HOME")}
    cli("classify", STORY, env=env | {"HOME": str(tmp_path)}, check=True)
    assert not list(tmp_path.rglob("*"))


def test_a_graph_cannot_take_its_weights_from_another_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    graph = onnx.load(MODELS / "strengths/model.onnx")
    onnx.save(graph, "graph.onnx", save_as_external_data=True, location="weights", size_threshold=1_000_000)
    assert open_session(tmp_path / "graph.onnx", "a speech model").get_inputs()
    with pytest.raises(ModelError, match="can't load"):
        open_session((tmp_path / "graph.onnx").read_bytes(), "a bundle")
