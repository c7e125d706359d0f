import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intent_recognition.coach.dialogue import Dialogue, Progress
from intent_recognition.coach.script_file import load_script
from intent_recognition.errors import ConfigError
from intent_recognition.intent import IntentClassifier

GOOD = """\
start: hello
steps:
  hello:
    ask: Shall we?
    on:
      yes: bye
      otherwise: hello
  bye:
    say: Bye.
    end: true
"""


def load(folder, text, intents=()):
    (folder / "script.yaml").write_bytes(text.encode() if isinstance(text, str) else text)
    return load_script(folder / "script.yaml", intents)


def test_yes_stays_a_word_in_a_file_saved_on_windows(tmp_path):
    assert load(tmp_path, "\ufeff" + GOOD.replace("\n", "\r\n")).steps["hello"].on["yes"] == "bye"


def test_the_shipped_script_covers_every_strength():
    labels = IntentClassifier.load().labels
    topics = load_script("strengths", labels).topics
    assert set(topics) == set(labels)
    assert all(len(topic.reflections) >= 3 and len(topic.exercises) >= 3 for topic in topics.values())


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("start: hello", "start: hallo", 1, "no step `hallo`"),
        ("yes: bye", "yes: by", 6, "unknown step `by`"),
        ("      otherwise: hello\n", "", 5, "no fallback"),
        ("yes: bye", "yes: hello", 3, "dead end"),
        ("    end: true\n", "", 8, "dead end"),
        ("end: true", "end: true\n  lost: {say: Hm., end: true}", 11, "unreachable"),
        ("    on:", "    intents: {dance: bye}\n    on:", 5, "lacks intents that the script needs: dance"),
        ("say: Bye.", "sya: Bye.", 9, "unknown field `sya`"),
        ("say: Bye.", "say: [1]", 9, "Expected `str`"),
        ("say: Bye.", "say: Bye {person.__class__}", 8, "unknown placeholder"),
        ("say: Bye.", "say: Bye {name}", 8, "needs a topic"),
        ("say: Bye.", "say: Bye.\n    divert: [{to: bye}]", 8, "never asks"),
        ("yes: bye\n      otherwise: hello\n  bye:", "otherwise: bye\n  bye:\n    do: save", 6, "without consent"),
        ("say: Bye.", "say: Bye.\n    say: Again.", 10, "duplicate key"),
        ("say: Bye.", "say: !!python/object/apply:os.getcwd []", 9, "constructor"),
    ],
)
def test_a_faulty_script_is_refused_with_its_line(tmp_path, old, new, line, cause):
    with pytest.raises(ConfigError) as refusal:
        load(tmp_path, GOOD.replace(old, new))
    assert f"script.yaml:{line}:" in str(refusal.value) and cause in str(refusal.value)


@pytest.mark.parametrize("text", ["", "- a", "[" * 5000, "a: " + "x" * 2_000_000, GOOD.encode("utf-16"), "\0"])
def test_other_files_are_refused(tmp_path, text):
    with pytest.raises(ConfigError, match=r"script\.yaml"):
        load(tmp_path, text)


NAMES = st.sampled_from("abc")
DIVERT = {"divert": st.lists(st.fixed_dictionaries({"to": NAMES, "visits": st.integers(0, 2)}), max_size=1)}
STEPS = st.one_of(
    st.fixed_dictionaries({"say": st.just("Bye."), "end": st.just(True)}, optional=DIVERT),
    st.fixed_dictionaries({"next": NAMES}, optional=DIVERT),
    st.fixed_dictionaries({"ask": st.just("So?"), "on": st.fixed_dictionaries({"otherwise": NAMES})}, optional=DIVERT),
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.fixed_dictionaries(dict.fromkeys("abc", STEPS)))
def test_every_step_of_an_accepted_script_speaks_and_returns(tmp_path_factory, steps):
    try:
        script = load(tmp_path_factory.getbasetemp(), json.dumps({"start": "a", "steps": steps}))
    except ConfigError as error:
        assert "step `" in str(error)
    else:
        dialogue = Dialogue(script, Progress(), "", "", print)
        assert all(dialogue.enter(name).text for name in "abc" * 3)
