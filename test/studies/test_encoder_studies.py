import shutil
from pathlib import Path

import pytest

from intent_recognition.errors import IntentRecognitionError
from intent_recognition.resources import MODELS
from intent_recognition.studies.encoders import find_encoder


def test_a_probe_gives_one_result_unless_sizes_are_asked_for(study):
    (whole,) = study("probe train.csv --test test.csv --encoder compact")
    assert whole["accuracy"] > 0.9 and (whole["size"], whole["examples"], whole["seed"]) == ("all", 36, 0)
    records = study("probe train.csv --test test.csv --encoder compact --sizes 1,all")
    assert records[0]["examples"] == 3 and records[1] == whole


def test_an_intent_that_was_never_trained_is_an_error_and_out_of_scope_is_left_out(study):
    Path("odd.csv").write_text("text,intent\ni like the tea,drink\nplay jazz,music\nhmm,out_of_scope\n")
    assert "50.0%" in study("probe train.csv --valid test.csv --test odd.csv", as_json=False)


def test_clusters_find_intents_that_are_plainly_apart(study):
    rows = [f"{word}{end},{word}" for word in ("coffee", "rabbit", "airport") for end in ("", "!", " please", " now")]
    Path("apart.csv").write_text("\n".join(["text,intent", *rows]))
    three, four = study("cluster apart.csv")
    assert (three["clusters"], three["accuracy"], four["clusters"]) == (3, 1, 4)
    assert four["adjusted_mutual_information"] < three["adjusted_mutual_information"] == pytest.approx(1)
    assert Path("study-results/cluster.png").stat().st_size


def test_each_depth_is_exported_scored_and_timed(study):
    one, two = study("depth train.csv --test test.csv --layers 1,2 --frozen")
    assert (one["layers"], two["layers"]) == (1, 2) and one["size_mb"] < two["size_mb"]
    assert all(record["accuracy"] > 0.8 and record["median_ms"] > 0 for record in (one, two))
    assert Path("study-results/depth.png").stat().st_size


def test_an_encoder_changed_in_place_is_another_encoder():
    shutil.copytree(MODELS / "compact-encoder", "mine")
    before = find_encoder("mine").settings
    with Path("mine/model.safetensors").open("ab") as file:
        file.write(b" ")
    assert find_encoder("mine").settings != before


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("cluster train.csv --clusters 37", "more than the 36"),
        ("depth train.csv --layers 99", "layers, not 99"),
        ("probe train.csv --test other.csv", "other.csv: has none of the intents"),
        ("probe other.csv", "other.csv: has too few examples"),
        ("probe other.csv --test other.csv", "other.csv:3: the example has 602 tokens"),
    ],
)
def test_what_cannot_be_measured_is_refused(study, command, message):
    Path("other.csv").write_text(f"text,intent\nhello,greet\n{'go ' * 600},leave\n")
    with pytest.raises(IntentRecognitionError, match=message):
        study(command)
