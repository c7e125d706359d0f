import io
import json
import zipfile

import pytest

from intent_recognition.datasets.reading import read_dataset
from intent_recognition.events import Entity


def phrase(*parts, **keys):
    return {"data": [{"text": part} if isinstance(part, str) else part for part in parts], **keys}


AGENT = {
    "agent.json": {"language": "en"},
    "intents/go_.json": {"name": "go?"},
    "intents/go__usersays_en.json": [
        phrase(
            {"text": "please", "meta": "@sys.ignore"}, " to  ", {"text": "the Loo ", "meta": "@room", "alias": "to"}
        ),
        phrase("go to @room:to", isTemplate=True),
    ],
    "intents/go__usersays_pt-br.json": [phrase("vai")],
    "intents/fallback.json": {"name": "Default Fallback Intent", "fallbackIntent": True},
    "intents/fallback_usersays_en.json": [phrase("nice [hat](x)")],
    "intents/off.json": {"name": "off", "priority": -1},
    "intents/off_usersays_en.json": [phrase("unused")],
    "entities/room.json": {"name": "room"},
    "entities/room_entries_en.json": [{"value": "Toilet", "synonyms": ["the loo"]}, {"value": "@sys.number:n"}],
}


def zipped(files, folder=""):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, value in files.items():
            archive.writestr(folder + name, json.dumps(value))
            archive.writestr(f"__MACOSX/{folder}{name}", b"\xff")
    return content.getvalue()


@pytest.mark.parametrize("form", ["zip", "zipped folder", "folder"])
def test_an_export_gives_phrases_annotations_and_synonyms(read, tmp_path, form):
    if form == "folder":
        zipfile.ZipFile(io.BytesIO(zipped(AGENT, "agent/"))).extractall(tmp_path)
        dataset = read_dataset([tmp_path])
    else:
        dataset = read("a.zip", zipped(AGENT, "" if form == "zip" else "my agent/"))
    assert [(example.text, example.intent, example.entities) for example in dataset.examples] == [
        ("nice [hat](x)", "out_of_scope", ()),
        ("please to the Loo", "go?", (Entity("to", "the Loo", 10, 17, "Toilet"),)),
    ]
    assert dataset.synonyms == {"toilet": "Toilet", "the loo": "Toilet"}
    assert dataset.entity_values == {"to": dataset.synonyms}
    for note, words in zip(dataset.notes, ["chooses pt-br", "template", "Ignore", "other entities"], strict=True):
        assert words in note


@pytest.mark.parametrize("language", ["pt", "pt_BR"])
def test_a_language_can_be_chosen(pairs, language):
    assert pairs("a.zip", zipped(AGENT), language) == [("vai", "go?")]


def test_bad_exports_are_refused(refusal):
    assert refusal("a.zip", zipped(AGENT), "de").endswith("phrases in: en, pt-br. Choose one with --language.")
    assert refusal("a.zip", zipped({"a.json": {}})).startswith("a.zip: is no Dialogflow ES export")
    assert refusal("a.zip", zipped(AGENT)[:-30]).startswith("a.zip: is damaged")
    assert refusal("a.zip", zipped({"intents/a_usersays_en.json": []})).startswith("a.zip/intents/a.json: is missing")
    odd = zipped({**AGENT, "intents/go_.json": []})
    assert refusal("a.zip", odd).startswith("a.zip/intents/go_.json: is not as Dialogflow ES writes it")
