import json
from pathlib import Path

import pytest

from intent_recognition.datasets.reading import read_dataset
from intent_recognition.errors import DataError
from intent_recognition.events import Entity

CLEAN = [("yes", "yes"), ("no: 010", "no"), ("null", "NA")]
RECORDS = [{"text": text, "intent": intent} for text, intent in CLEAN]
RASA = """\
version: "3.1"
nlu:
- intent: move
  examples: |
    - go to the [Loo](place)
    # - go away
    - leave [NYC]{"entity": "city", "role": "from", "value": "New York"}
- intent: ask
  examples:
  - text: |
      is [nyc](city) far
    metadata: {sentiment: neutral}
- intent: later
- synonym: toilet
  examples: |
    - loo
- lookup: place
  examples: |
    - Hall
    - loo
responses:
  utter_hi: [{text: hi}]
"""


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.yml", "yes:\n- yes\nno:\n- no: 010\nNA: [null]\n"),
        ("a.yaml", "\ufeffintents:\r\n  yes: |\r\n    yes\r\n  no: |\r\n    - no: 010\r\n  NA: ['null']\r\n"),
        ("a.yml", "yes: [yes]\n---\nno: ['no: 010']\nNA: [null]\n"),
        ("a.yml", json.dumps(RECORDS)),
        ("a.json", json.dumps(RECORDS, indent=1)),
        ("a.json", json.dumps({intent: [text] for text, intent in CLEAN})),
        ("a.json", json.dumps({"intents": [{"tag": intent, "patterns": [text]} for text, intent in CLEAN]})),
        ("a.json", json.dumps({"rasa_nlu_data": {"common_examples": RECORDS}})),
        ("a.JSONL", "\r\n\r\n".join(json.dumps({"Label": intent, "Utterance": text}) for text, intent in CLEAN)),
    ],
)
def test_every_layout_gives_the_same_examples(pairs, name, content):
    assert pairs(name, content) == CLEAN


def test_intents_may_repeat_or_be_named_like_keys(pairs):
    content = "question: [a]\nmessage: [b]\nlabel: [c]\nrules: [d]\ntext: [e]\nquestion: [f]\n"
    assert [intent for _, intent in pairs("a.yml", content)] == [line.split(":")[0] for line in content.splitlines()]


def test_rasa_entities_synonyms_and_lookups(read):
    dataset = read("a.yml", RASA)
    assert [(example.text, example.origin, example.entities) for example in dataset.examples] == [
        ("go to the Loo", "a.yml:5", (Entity("place", "Loo", 10, 13, "toilet"),)),
        ("leave NYC", "a.yml:7", (Entity("city", "NYC", 6, 9, "New York"),)),
        ("is nyc far", "a.yml:10", (Entity("city", "nyc", 3, 6, "New York"),)),
    ]
    assert dataset.synonyms == {"nyc": "New York", "loo": "toilet"}
    assert dataset.entity_values == {"city": {"nyc": "New York"}, "place": {"hall": "hall", "loo": "toilet"}}
    assert [note.partition(": ")[0] for note in dataset.notes] == ["a.yml:22", "a.yml:6", "a.yml:7", "a.yml:13"]


def test_a_text_with_two_values_is_resolved_by_its_type(read):
    dataset = read("a.csv", "text,intent\n[m](size:medium),x\n[m](unit:metre),x\na [M](unit),x\n")
    assert dataset.examples[2].entities[0].value == "metre"
    assert dataset.synonyms == {}
    assert dataset.notes == ('a.csv:3: "m" stands for both "medium" and "metre".',)


@pytest.mark.parametrize(
    ("marked", "text", "entities"),
    [
        (" a  [ b  c ](t.u) d", "a b c d", [Entity("t.u", "b c", 2, 5, "b c")]),
        ("[noon](time:12:00)[x](y)", "noonx", [Entity("time", "noon", 0, 4, "12:00"), Entity("y", "x", 4, 5, "x")]),
        ('[two]{"entity": "n", "value": 2}', "two", [Entity("n", "two", 0, 3, "2")]),
        ('[a][{"entity": "t"}, {"entity": "u"}]!', "a!", [Entity("t", "a", 0, 1, "a")]),
        ("[um] (well) [x]() [a](https://b.c) [1][2] [k]{v}", "[um] (well) [x]() [a](https://b.c) [1][2] [k]{v}", []),
    ],
)
def test_markup(read, marked, text, entities):
    (example,) = read("a.jsonl", json.dumps({"text": marked, "intent": " a#b "})).examples
    assert (example.text, example.intent, list(example.entities)) == (text, "a#b", entities)


def test_json_entities_follow_the_text_as_its_spacing_is_cleaned(read):
    record = {"text": " to   Rome", "intent": "go", "entities": [{"start": 6, "end": 10.0, "entity": "city"}]}
    (example,) = read("a.json", json.dumps([record], indent=1)).examples
    assert (example.entities, example.origin) == ((Entity("city", "Rome", 3, 7, "Rome"),), "a.json:2")


GOOD = '{"text": "a", "intent": "x"}\n'
ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))


@pytest.mark.parametrize(
    ("name", "content", "start"),
    [
        ("a.jsonl", GOOD + '{"text": "b"\n' + GOOD, "a.jsonl:2: is not valid JSON"),
        ("a.jsonl", '{"intent": "x"}\n' + GOOD, "a.jsonl:1: the entry lacks"),
        ("a.jsonl", '{"id": 1}\n' + GOOD, "a.jsonl:1: the entry lacks"),
        ("a.jsonl", GOOD + '{"text": "b", "intent": null}', "a.jsonl:2: the example has no intent"),
        ("a.jsonl", GOOD + '{"text": "b", "intent": ["x", "y"]}', "a.jsonl:2: `intent` is a list"),
        ("a.jsonl", GOOD + '{"text": "\\ud800", "intent": "x"}', "a.jsonl:2: holds a NUL or half"),
        ("a.jsonl", GOOD[:-2] + ', "entities": [{"start": 0, "end": 5, "entity": "t"}]}', "a.jsonl:1: the entity from"),
        ("a.json", "[" * 100_000, "a.json: is nested"),
        ("a.json", '{"name": "robot"}', "a.json:1: holds no examples"),
        ("a.yml", "x:\n- a\n- [b](c) d\n", "a.yml:3: is not valid YAML"),
        ("a.yml", "x:\n- a\n  - b\n", "a.yml:2: the next example is indented further"),
        ("a.yml", "x:\n- play track #1\n", "a.yml:2: YAML takes `#`"),
        ("a.yml", "x:\n- !help me\n", "a.yml:2: YAML takes the word"),
        ("a.yml", "x: [a]\ny: b\n", "a.yml:2: `y` has no list"),
        ("a.yml", "x: |\n  - a\n  b\n", "a.yml:3: the line has no dash"),
        ("a.yml", "x: |\n  - [a]{'entity': 't'}\n", "a.yml:2: the entity markup is broken"),
        ("a.yml", "nlu:\n- intent: x\n  examples: >\n    - a\n    - b\n", "a.yml:3: `>` joins"),
        ("a.yml", "nlu:\n- intent: x\n  exmples: |\n    - a\n", "a.yml:2: the intent has no `examples`"),
        ("a.yml", "nlu:\n- intent: x\n  examples: [a]\n  intent: y\n", "a.yml:4: `intent` is given twice"),
        ("a.yml", ALIAS_BOMB, "a.yml:1: its aliases repeat too much"),
        ("a.yml", "x: &a [*a]", "a.yml:1: its aliases repeat too much"),
        ("a.yml", "x: " + "[" * 300, "a.yml:1: is not valid YAML"),
        ("a.ods", "", "a.ods: .ods files are not read"),
    ],
    ids=lambda value: value[:30],
)
def test_a_doubtful_document_is_refused_with_its_line(refusal, name, content, start):
    assert refusal(name, content).startswith(start)


def test_a_project_folder_gives_its_examples_and_notes_the_rest(tmp_path):
    files = {
        "README.md": "text,intent",
        "config.yml": "language: en\npipeline:\n- name: WhitespaceTokenizer\n",
        "data/more.csv": "text,intent\nbye,leave\n",
        "data/nlu.yml": "nlu:\n- intent: greet\n  examples: |\n    - hi\n",
        "data/stories.yml": "stories:\n- story: s\n  steps:\n  - intent: greet\n",
        "data/~$open.xlsx": "",
        "domain.yml": "intents:\n- greet\nactions:\n- wave\n",
        "endpoints.yml": "action_endpoint:\n  url: none\n",
    }
    (tmp_path / "data").mkdir()
    for name, content in files.items():
        (tmp_path / name).write_text(content)
    (tmp_path / "data" / "loop").symlink_to(tmp_path)
    dataset = read_dataset([tmp_path, tmp_path / "data" / "more.csv"])
    assert [example.text for example in dataset.examples] == ["bye", "hi"]
    noted = {Path(note.partition(":")[0]).name for note in dataset.notes}
    assert noted == {"README.md", "config.yml", "loop", "stories.yml", "domain.yml", "endpoints.yml", "more.csv"}
    with pytest.raises(DataError, match=r"absent\.csv: No such file"):
        read_dataset([tmp_path / "absent.csv"])
