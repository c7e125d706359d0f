import contextlib
import csv
import io
import json

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from intent_recognition.datasets.checks.report import check_dataset
from intent_recognition.datasets.example import Dataset, Example
from intent_recognition.datasets.trees import json_documents
from intent_recognition.errors import DataError

quick = settings(derandomize=True, max_examples=100, deadline=None, suppress_health_check=list(HealthCheck))
word = st.text("abé日,;'\"|:\\", min_size=1, max_size=5)
utterance = st.lists(st.tuples(word, st.sampled_from(["", "", "place", "a.b"])), min_size=1, max_size=4)
FRAGMENTS = [
    *("text", "intent", "nlu", "examples", "entities", "rater1", "rater2", "rasa_nlu_data", "a", "1", "[a](b)"),
    *',;\t\n"[]{}:|#&*!?%\\\0 ',
    *(": ", "- ", "\n  ", "\n- ", "---\n", '{"text":', '"intent":', "text,intent\n"),
]


@quick
@given(st.lists(st.tuples(utterance, word), min_size=1, max_size=4), st.sampled_from(",;\t|"))
def test_what_is_written_is_read_back_in_each_format(read, rows, delimiter):
    marked = [(" ".join(f"[{text}]({kind})" if kind else text for text, kind in parts), name) for parts, name in rows]
    table = io.StringIO()
    csv.writer(table, delimiter=delimiter).writerows([("text", "intent"), *marked])
    files = {
        "a.csv": table.getvalue(),
        "a.jsonl": "\n".join(json.dumps({"text": text, "intent": name}) for text, name in marked),
        "a.yml": "\n".join(f"{json.dumps(name)}: |\n  - {text}" for text, name in marked),
    }
    for file_name, content in files.items():
        for example, (parts, name) in zip(read(file_name, content).examples, rows, strict=True):
            assert (example.text, example.intent) == (" ".join(text for text, _ in parts), name)
            spans = [(example.text[entity.start : entity.end], entity.type) for entity in example.entities]
            assert spans == [part for part in parts if part[1]]


@quick
@given(st.lists(st.sampled_from(FRAGMENTS), max_size=14).map("".join))
def test_any_content_is_read_or_refused(read, content):
    for name in ("a.csv", "a.jsonl", "a.yml"):
        with contextlib.suppress(DataError):
            read(name, content)


@quick
@given(st.lists(st.text('a"\\[{]},: \n') | st.integers() | st.booleans() | st.none() | st.just({})))
def test_json_values_know_their_lines(values):
    (document,) = json_documents(json.dumps(values, indent=1), "a.json")
    assert [item.line for item in document.items] == list(range(2, len(values) + 2))


@quick
@given(st.lists(st.tuples(st.text("ab ?!🙂", min_size=1, max_size=5), st.sampled_from("xy")), min_size=1, max_size=30))
def test_any_examples_can_be_checked(rows):
    report = check_dataset(Dataset(tuple(Example(*row) for row in rows)))
    assert sum(report.intents.values()) == len(rows)
