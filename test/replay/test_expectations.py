import contextlib
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from intent_recognition.errors import DataError
from intent_recognition.replay.checking import Verdict, check
from intent_recognition.replay.expectations import expectation_line, read_expectations
from intent_recognition.replay.junit import write_junit
from intent_recognition.replay.record import Record

RUN = [Record(number, f"Turn {number}.", None, None, "prompt", f"Café {number}") for number in range(10)]
quick = settings(derandomize=True, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck))
texts = st.none() | st.text(max_size=12)
runs = st.lists(st.builds(Record, st.just(0), texts, texts, texts, st.just("prompt"), texts), min_size=1, max_size=9)


@pytest.fixture
def differences(tmp_path):
    def differences(expected, records):
        content = expected if isinstance(expected, bytes) else b"".join(map(expectation_line, expected))
        (tmp_path / "e").write_bytes(content)
        verdicts = check(read_expectations(tmp_path / "e"), records)
        return [verdict.diff.removeprefix(f"{tmp_path}/") for verdict in verdicts if verdict.problem]

    return differences


@quick
@given(runs)
def test_a_run_fits_its_own_file_and_no_shorter_or_longer_one_does(differences, records):
    assert differences(records, records) == []
    assert differences(records, records[1:]) and differences(records, [*records, records[-1]])


@quick
@given(st.binary(max_size=30) | st.text('{}[]":, \nkind1null', max_size=30).map(str.encode))
def test_any_bytes_are_read_or_refused(differences, content):
    with contextlib.suppress(DataError):
        differences(content, RUN)


def test_a_lost_or_added_turn_is_one_difference(differences):
    without = RUN[:2] + RUN[3:]
    [lost], [added] = differences(RUN, without), differences(without, RUN)
    assert lost.startswith('e:3: missing from the replay\n- heard: "Turn 2."')
    assert added.startswith('at 2 ns: not in the expect file\n+ heard: "Turn 2."')


def test_a_typed_file_checks_only_the_fields_it_gives(differences):
    typed = '\ufeff# Note\r\n\r\n{"heard": "turn 0", "reply": "Cafe\u0301 0", "stamp_ns": 5}\r\n {"intent": "hope"}'
    assert differences(typed.encode(), RUN[:2]) == [
        'e:4: differs in intent\n  heard: "Turn 1."\n- intent: "hope"\n+ intent: null'
    ]


def test_an_editors_quotes_and_spaces_are_no_difference(differences):
    typed = '// Note\n{"intent": " hope ", "reply": "I\u2019m\u00a0here."}'
    assert differences(typed.encode(), [Record(0, intent="hope", reply="I'm here.")]) == []


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"\n# nothing\n", "e: expects nothing"),
        (b"{}", "e:1: expects nothing"),
        (b'\n{"intnet": null}', "e:2: has the unknown field `intnet`"),
        (b'{"kind": "praise"}', "`kind` is unknown"),
        (b'{"reply": 1}', "`reply` is not text"),
        (b'{"reply": "a", "reply": "b"}', "a field twice"),
        (b"kind: prompt", "is not JSON"),
        pytest.param(b"[" * 100_000, "is not JSON", id="deep"),
        ('{"kind": null}'.encode("utf-16"), "not UTF-8"),
    ],
)
def test_a_wrong_file_is_refused(differences, content, message):
    with pytest.raises(DataError, match=message):
        differences(content, RUN)


def test_junit_keeps_any_words_as_text(tmp_path):
    write_junit(tmp_path / "r.xml", "<bag>", [Verdict(), Verdict("differs", "]]></a>\x1b\ud800é")])
    suite = ElementTree.parse(tmp_path / "r.xml").find("testsuite")
    assert suite.attrib == {"name": "<bag>", "tests": "3", "failures": "1", "errors": "0"}
    assert suite.find("testcase/failure").text == "]]></a>\ufffd\ufffdé"
