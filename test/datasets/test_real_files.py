"""Files as Rasa and Dialogflow wrote them. The counts come from PyYAML, json and counting substrings."""

import pytest

from intent_recognition.datasets.reading import read_dataset


@pytest.mark.parametrize(
    ("name", "language", "examples", "intents", "entities"),
    [
        ("formats/rasa/concertbot/nlu.yml", None, 29, 9, 0),
        ("formats/rasa/data_examples/demo-rasa-multi-intent.yml", None, 46, 6, 14),
        ("formats/rasa/data_examples/demo-rasa.json", None, 46, 6, 14),
        ("formats/rasa/data_examples/demo-rasa.yml", None, 46, 6, 14),
        ("formats/rasa/e2ebot/nlu.yml", None, 33, 4, 0),
        ("formats/rasa/formbot/nlu.yml", None, 289, 9, 132),
        ("formats/rasa/knowledgebasebot/nlu.yml", None, 44, 4, 53),
        ("formats/rasa/moodbot/nlu.yml", None, 76, 9, 0),
        ("formats/rasa/reminderbot/nlu.yml", None, 35, 5, 0),
        ("formats/rasa/responseselectorbot/nlu.yml", None, 76, 9, 0),
        ("formats/dialogflow/rasa_example", None, 24, 4, 6),
        ("formats/dialogflow/rasa_example", "es", 24, 4, 6),
        ("formats/dialogflow/barista_432.zip", None, 449, 2, 1575),
        ("formats/dialogflow/barista_50.zip", None, 67, 2, 171),
        ("entities/snips/test.csv", None, 700, 7, 1790),
    ],
)
def test_counts(shared_data, name, language, examples, intents, entities):
    read = read_dataset([shared_data / name], language).examples
    spans = [(example.text[each.start : each.end], each.text) for example in read for each in example.entities]
    assert (len(read), len({example.intent for example in read}), len(spans)) == (examples, intents, entities)
    assert all(cut == text for cut, text in spans)


def test_rasa_json_and_yaml_agree(shared_data):
    folder = shared_data / "formats/rasa/data_examples"
    from_json, from_yaml = (read_dataset([folder / name]) for name in ("demo-rasa.json", "demo-rasa.yml"))
    assert {(each.text, each.intent, each.entities) for each in from_json.examples} == {
        (each.text, each.intent, each.entities) for each in from_yaml.examples
    }
    assert from_json.synonyms == from_yaml.synonyms


def test_dialogflow_synonyms_follow_the_language(shared_data):
    spanish = read_dataset([shared_data / "formats/dialogflow/rasa_example"], "es")
    assert ("chinos", "chino") in {(each.text, each.value) for one in spanish.examples for each in one.entities}
