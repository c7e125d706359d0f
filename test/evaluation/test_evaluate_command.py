import json
import os
import shutil

import pytest

from intent_recognition.datasets.reading import read_dataset
from intent_recognition.evaluation.summary import summarise
from intent_recognition.evaluation.trial import try_model
from intent_recognition.intent import IntentClassifier

EXAMPLES = """text,intent
go over to the [kitchen](place),go_to
bring me the [book](object),fetch
stop moving now,halt
what is your battery level,battery
do a little dance,dance
???,out_of_scope
"""


@pytest.fixture
def data(tmp_path):
    path = tmp_path / "test.csv"
    path.write_text(EXAMPLES)
    return path


@pytest.fixture
def plain_install(tmp_path):
    """An environment in which the packages of the extras can't be imported."""
    blocked = ["torch", "transformers", "onnx", "sklearn", "scipy", "matplotlib"]
    (tmp_path / "sitecustomize.py").write_text(f"import sys\nsys.modules.update(dict.fromkeys({blocked}))\n")
    return os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))}


def test_two_bundles_and_a_report_in_the_plain_install(cli, data, tiny_bundle, tmp_path, plain_install):
    copy, report = shutil.copytree(tiny_bundle, tmp_path / "copy"), tmp_path / "out" / "report.html"
    options = ["--model", tiny_bundle, "--model", copy, "--report", report, "--min-accuracy", 0.8, "--json"]
    done = cli("evaluate", data, *options, env=plain_install)
    assert done.returncode == 0, done.stderr
    first, second = map(json.loads, done.stdout.splitlines())
    assert (first["model"], second["model"]) == (str(tiny_bundle), str(copy))
    assert first["model_id"] == IntentClassifier.load(tiny_bundle).model_id
    assert (first["accuracy"], first["out_of_scope_refused"], first["unknown_intents"]) == (0.8, 1, ["dance"])
    assert first["size_mb"] == pytest.approx(sum(file.stat().st_size for file in copy.iterdir()) / 1e6, abs=0.01)
    assert 0 < first["latency_median_ms"] <= first["latency_p95_ms"]
    assert second["p_value_against_best"] == 1
    assert "has no intent `dance`" in done.stderr
    assert "do a little dance" in report.read_text(encoding="utf-8")


def test_a_low_accuracy_fails_but_still_reports(cli, data, tiny_bundle, tmp_path):
    done = cli("evaluate", data, "--model", tiny_bundle, "--min-accuracy", 0.81, "--report", tmp_path / "report.html")
    assert done.returncode == 1
    assert "80.0% (37.6 to 96.4)" in done.stdout
    assert done.stderr.endswith("accuracy 0.8 is below the minimum of 0.81.\n")
    assert (tmp_path / "report.html").is_file()


def test_cross_validation_names_the_extra_that_it_needs(cli, repo, tiny_config, plain_install):
    done = cli("evaluate", repo / "test/data/commands.csv", "--config", tiny_config, env=plain_install)
    assert done.returncode == 2
    assert "comes with the `train` extra" in done.stderr


def test_testing_on_the_training_examples_is_pointed_out(repo, tiny_bundle):
    (summary,) = summarise([try_model(tiny_bundle, read_dataset([repo / "test/data/commands.csv"]).examples)])
    assert "was trained on these very examples" in summary.warnings[0]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--min-accuracy", "90"], "For 90%, give 0.9"),
        (["--min-accuracy", "nan"], "is not from 0 to 1"),
        (["--report", "test.csv"], "ends in .html"),
        (["--folds", "3"], "needs --config"),
        (["--model", "absent"], "absent: no such model folder"),
        (["--config", "compact", "--config", "absent"], "absent: no such file"),
    ],
)
def test_bad_options_give_one_line(cli, data, options, message):
    done = cli("evaluate", data, *options, cwd=data.parent)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert message in done.stderr
    assert data.read_text() == EXAMPLES


def test_a_minimum_accuracy_cannot_pass_with_nothing_in_scope(cli, data, tiny_bundle):
    data.write_text("text,intent\nnice weather,out_of_scope\n")
    done = cli("evaluate", data, "--model", tiny_bundle, "--min-accuracy", 0.5)
    assert done.returncode == 2
    assert "is all out of scope" in done.stderr
