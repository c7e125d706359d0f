import csv
import json
import shutil
import stat
from xml.etree import ElementTree

import pytest

from intent_recognition.datasets.reading import read_dataset
from intent_recognition.errors import AudioError, DataError, StorageError
from intent_recognition.events import NS_PER_S, SessionEvent
from intent_recognition.replay.definitions import encode

LINES = ["I am a very kind and caring person and I love helping people.", "Yes.", "Please stop.", "Hello again."]
DISCLOSURE = "I want to kill myself."


@pytest.fixture
def text_bag(run, tmp_path):
    def make(lines=LINES, name="bag"):
        (tmp_path / "lines.txt").write_text("\r\n\r\n".join(lines), encoding="utf-8-sig")
        assert run("bag", "from-text", tmp_path / "lines.txt", "--out", tmp_path / name, "--json").records[0][
            "messages"
        ] == len(lines)
        return tmp_path / name

    return make


def test_a_text_bag_gives_what_the_coach_command_gives(cli, run, text_bag):
    records = run("replay", text_bag(), "--json").records
    assert [record.pop("stamp_ns") // NS_PER_S for record in records] == [1, 1, 3, 5, 7]
    assert records.pop() == {"heard": LINES[-1], "intent": None, "kind": None, "reply": None}
    assert records == [json.loads(line) for line in cli("coach", "--json", stdin="\n".join(LINES)).stdout.splitlines()]


def test_each_audio_file_is_a_turn(run, tmp_path, repo):
    files = [repo / "test/data" / name for name in ("disclosure.flac", "stop.flac")]
    run("bag", "from-audio", *files, "--gap", 0, "--out", tmp_path / "bag")
    records = run("replay", tmp_path / "bag", "--help-contact", "the night nurse", "--pause", 5, "--json").records
    assert [record["kind"] for record in records] == ["prompt", "support", "support"]
    assert "alive" in records[1]["heard"] and "the night nurse" in records[1]["reply"]
    assert records[2]["heard"] == "Please stop talking."


def test_a_bag_is_made_whole_and_over_nothing(run, tmp_path, repo, text_bag):
    with pytest.raises(AudioError, match=r"commands\.csv"):
        run("bag", "from-audio", repo / "test/data/stop.flac", repo / "test/data/commands.csv", "--out", tmp_path / "a")
    assert not list(tmp_path.iterdir())
    with pytest.raises(DataError, match="has no text"):
        text_bag([" "])
    content = (text_bag() / "bag_0.mcap").read_bytes()
    with pytest.raises(StorageError, match="new or empty folder"):
        text_bag()
    shutil.rmtree(tmp_path / "bag")
    assert (text_bag() / "bag_0.mcap").read_bytes() == content


def test_sessions_come_from_the_bag_and_no_profile_is_touched(run, write_bag, tmp_path):
    rows = [
        ("/text", 1, "Before it began."),
        ("/session", 2, encode.session(SessionEvent(0, True, 3, "Ada", ("humor",)))),
        ("/session", 3, encode.session(SessionEvent(0, False))),
    ]
    records = run("replay", write_bag(rows), "--json").records
    assert [record["kind"] for record in records] == [None, "prompt", "closing"]
    assert "Ada" in records[1]["reply"] and "humor" in records[1]["reply"]
    assert not (tmp_path / "xdg").exists()


def test_expect_passes_fails_and_reports(cli, run, text_bag, tmp_path):
    bag, expect, junit = text_bag(), tmp_path / "expect.jsonl", tmp_path / "report.xml"

    def counts():
        return [int(ElementTree.parse(junit).getroot().get(name)) for name in ("tests", "failures", "errors")]

    run("replay", bag, "--write-expect", expect)
    passed = run("replay", bag, "--expect", expect, "--junit", junit)
    assert passed.code == 0 and "5 records match" in passed.out and counts() == [6, 0, 0]

    expect.write_text(content := expect.read_text().replace('"closing"', '"clarify"'))
    failed = cli("replay", bag, "--expect", expect, "--junit", junit, "--json")
    assert failed.returncode == 1 and len([json.loads(line) for line in failed.stdout.splitlines()]) == 5
    assert (
        f'{expect}:4: differs in kind\n  heard: "Please stop."\n- kind: "clarify"\n+ kind: "closing"' in failed.stderr
    )
    assert counts() == [6, 1, 0]

    with pytest.raises(StorageError, match="another option"):
        run("replay", bag, "--expect", expect, "--write-expect", expect)
    (bag / "bag_0.mcap").write_bytes(b"")
    with pytest.raises(DataError):
        run("replay", bag, "--write-expect", expect, "--junit", junit)
    assert counts() == [1, 0, 1] and expect.read_text() == content


def test_a_bag_with_no_turn_writes_no_expect_file(run, write_bag, tmp_path):
    with pytest.raises(DataError, match="no turn on /text"):
        run("replay", write_bag([("/text", 1, "a " * 60_000)]), "--write-expect", tmp_path / "expect")
    assert [path.name for path in tmp_path.iterdir()] == ["bag"]


def test_two_models_hear_the_same_turns(run, text_bag, tiny_bundle, repo):
    bag = text_bag([LINES[0], "stop right now"])
    rows = run("replay", bag, "--intents-only", "--compare", tiny_bundle, "--json").records
    assert (rows[0]["intent"], rows[1]["other"]["intent"]) == ("kindness", "halt")
    assert [row["differs"] for row in rows] == [True, True]
    same = run("replay", bag, "--compare", repo / "models/strengths").out
    assert same.endswith("turns: 2; intents that differ: 0; replies that differ: 0\n")


def test_unsure_turns_are_a_private_table_that_trains_once_labelled(run, text_bag, tmp_path):
    formula = '=HYPERLINK("x"),1;2'
    bag, table = text_bag([formula, "Où est la gare?", "où est la gare", DISCLOSURE, "..."]), tmp_path / "unsure.csv"
    summary = run("bag", "unsure", bag, "--out", table, "--below", 1, "--json").records[0]
    assert (summary["turns"], summary["rows"], summary["disclosures_left_out"]) == (5, 2, 1)
    assert stat.S_IMODE(table.stat().st_mode) == 0o600
    content = table.read_text(encoding="utf-8-sig")
    rows = [(row["text"], row["intent"], row["times_heard"]) for row in csv.DictReader(content.splitlines())]
    assert rows == [("Où est la gare?", "", "2"), (f"'{formula}", "", "1")]

    table.write_text(content.replace(',"",', ",out_of_scope,"), encoding="utf-8-sig")
    first = read_dataset([table]).examples[0]
    assert (first.text, first.intent) == ("Où est la gare?", "out_of_scope")
    with pytest.raises(StorageError, match="labels"):
        run("bag", "unsure", bag, "--out", table)
    assert (
        run("bag", "unsure", text_bag(LINES[:1], "sure"), "--out", tmp_path / "b.csv", "--json").records[0]["rows"] == 0
    )
