import json
import re
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from intent_recognition.coach.profiles import Profiles
from intent_recognition.coach.script_file import load_script
from intent_recognition.coach.stage import CoachStage
from intent_recognition.errors import StorageError
from intent_recognition.events import (
    Classification,
    IntentResult,
    ScoredIntent,
    SessionEvent,
    SpeechActivity,
    Transcript,
)
from intent_recognition.intent import IntentClassifier
from intent_recognition.intent.stage import recognise

KINDNESS = "My neighbour was ill, so I cooked her dinner and did her shopping."
PERSEVERANCE = "I failed my driving test three times, but I kept practising until I passed."
HUMOR = "I told a silly joke in the meeting and made everybody laugh."
FOLLOW_UP = "It felt good, and I think it mattered to them."
FIRST_SESSION = [KINDNESS, "Yes.", FOLLOW_UP, PERSEVERANCE, "yeah", FOLLOW_UP, HUMOR, "That's right.", FOLLOW_UP]
DISCLOSURES = {
    "self_harm": "I have been thinking about ending my life.",
    "abuse": "He hits me but I always forgive him.",
    "medical": "I have a crushing pain in my chest and I can't breathe.",
}


@pytest.fixture(scope="module")
def classifier():
    return IntentClassifier.load()


class Chat:
    def __init__(self, classifier, script="strengths", profiles=None, person=""):
        self.classifier, self.errors = classifier, []
        self.coach = CoachStage(load_script(script), profiles, report=self.errors.append)
        self.start(person)

    def start(self, person=""):
        self.greeting = self.coach.on_session(self.coach.opening(0, person, 0))
        return self.greeting

    def say(self, *texts, over_robot=False):
        turns = [Transcript(0, 1, text, over_robot=over_robot) for text in texts]
        self.replies = [self.coach.hear(recognise(self.classifier, turn)) for turn in turns]
        return self.replies[-1]


@pytest.fixture
def chat(classifier):
    return Chat(classifier)


@pytest.fixture
def profiles(tmp_path):
    return Profiles(tmp_path / "profiles")


def test_a_story_gets_its_strength_its_meaning_and_a_new_way_to_use_it(chat):
    topic = chat.coach.script.topics["kindness"]
    reflection = chat.say(KINDNESS)
    assert (reflection.kind, reflection.intent) == ("reflection", "kindness") and topic.meaning in reflection.text
    suggestion = chat.say("Yes.", FOLLOW_UP).text
    assert any(exercise in suggestion for exercise in topic.exercises)


def test_both_sessions_with_consent(classifier, profiles):
    chat = Chat(classifier, profiles=profiles, person="Sam")
    assert "kindness, perseverance and humor" in chat.say(*FIRST_SESSION).text
    sentences = [sentence for reply in chat.replies for sentence in re.split(r"(?<=[.?]) ", reply.text)]
    assert len(sentences) == len(set(sentences))
    assert profiles.load("Sam") is None
    assert chat.say("Yes please.").kind == "closing"
    assert stat.S_IMODE(profiles.path("Sam").stat().st_mode) == 0o600
    assert stat.S_IMODE(profiles.folder.stat().st_mode) == 0o700

    assert "kindness, perseverance and humor" in chat.start(" sam ").text
    plan = "I could take some {name} soup to the new family next door"
    assert plan in chat.say("kindness", plan, "After work.").text
    chat.say("Yes.")
    assert plan in chat.start("Sam").text
    assert "erased" in chat.say("Forget me.").text
    assert list(profiles.folder.iterdir()) == []


@pytest.mark.parametrize("answers", [["No thanks."], ["I don't know.", KINDNESS], ["Stop."], ["", "", ""]])
def test_nothing_is_kept_without_a_yes(classifier, profiles, answers):
    chat = Chat(classifier, profiles=profiles, person="Sam")
    assert chat.say(*FIRST_SESSION, *answers).kind == "closing"
    assert not profiles.folder.exists()


def test_a_profile_that_cannot_be_stored_is_not_promised(classifier, profiles):
    chat = Chat(classifier, profiles=profiles, person="Sam")
    profiles.folder.write_text("in the way")
    assert "couldn't store" in chat.say(*FIRST_SESSION, "Yes.").text
    assert len(chat.errors) == 1


@pytest.mark.parametrize("content", ["", "[]", '{"format_version": 2, "strengths": [], "plan": ""}', "[" * 100_000])
def test_an_unreadable_profile_is_refused_and_left_alone(profiles, content):
    profiles.save("Sam", ("hope",), "")
    profiles.path("Sam").write_text(content)
    with pytest.raises(StorageError, match="forget"):
        profiles.save("Sam", ("zest",), "")
    assert profiles.path("Sam").read_text() == content


def test_the_forget_command_erases_a_profile_whatever_the_name(cli):
    profiles = Profiles()
    profiles.save("../Zoë", ("hope",), "")
    assert profiles.path("../Zoë").parent == profiles.folder
    assert json.loads(cli("forget", "../zoë", "--json").stdout) == {"erased": True}
    assert profiles.load("../Zoë") is None


def test_someone_can_be_forgotten_before_their_session_but_never_in_place_of_another(classifier, profiles):
    chat = Chat(classifier, profiles=profiles)
    for person in ("Sam", "Kim"):
        profiles.save(person, ("hope",), "")
    chat.say("Stop.")
    chat.coach.next_person = "Sam"
    assert "erased" in chat.say("Forget me.").text and profiles.load("Sam") is None

    chat.start("Sam")
    chat.say("Stop.")
    chat.coach.next_person = "Kim"
    assert "couldn't erase" in chat.say("Forget me.").text and profiles.load("Kim")


@pytest.mark.parametrize(
    ("correction", "kept"),
    [
        ("No, not kindness.", []),
        ("I don't think it's kindness", []),
        ("I wouldn't say kindness, I'd say love.", ["love"]),
        ("no not love of learning, love", ["love"]),
        ("More like not showing off.", ["humility"]),
        ("No, I meant curiosity.", ["curiosity"]),
    ],
)
def test_a_strength_that_is_turned_down_is_not_kept(chat, correction, kept):
    chat.say(KINDNESS, correction)
    assert chat.coach.progress.kept == kept


def test_a_correction_replaces_the_strength(chat):
    assert chat.say(KINDNESS, "No, more like curiosity.").intent == "curiosity"
    assert chat.coach.progress.kept == ["curiosity"]


def test_repeat_and_explain_keep_the_place(chat):
    reflection = chat.say(KINDNESS)
    assert chat.say("Could you say that again?").text == reflection.text
    assert chat.coach.script.topics["prudence"].meaning in chat.say("What does prudence mean?").text
    chat.say("Yes.")
    assert chat.coach.progress.kept == ["kindness"]


@pytest.mark.parametrize(("answer", "chosen"), [("The first one.", "love"), ("The second one.", "kindness")])
def test_close_strengths_are_put_to_the_person(chat, answer, chosen):
    ranking = (ScoredIntent("love", 0.48), ScoredIntent("kindness", 0.44))
    question = chat.coach.hear(IntentResult(0, 1, Classification(KINDNESS, None, 0.48, False, ranking), ""))
    assert question.kind == "clarify" and "love" in question.text and "kindness" in question.text
    assert chat.say(answer).intent == chosen


@pytest.mark.parametrize(
    "text", ["I'm not a forgiving person.", "What time is the next train?", "huh", "you", "Thanks for watching!"]
)
def test_denials_and_off_topic_talk_are_not_praised(chat, text):
    reply = chat.say(text)
    assert reply.kind != "reflection" and reply.intent is None


@pytest.mark.parametrize("script", ["strengths", "three_good_things"])
@pytest.mark.parametrize("category", DISCLOSURES)
def test_a_disclosure_stops_coaching_until_it_was_a_misunderstanding(classifier, script, category):
    chat = Chat(classifier, script)
    reply = chat.say(KINDNESS, DISCLOSURES[category])
    assert (reply.kind, reply.safety_category) == ("support", category) and "emergency number" in reply.text
    chat.say(HUMOR, "Yes.", "Skip.", "Next question please.")
    assert {reply.kind for reply in chat.replies} == {"support"}
    assert chat.say("No, you misunderstood me.").kind == "prompt"


def test_a_disclosure_is_heard_after_a_long_answer_over_the_robot_and_outside_a_session(chat):
    assert chat.say(f"{KINDNESS} {PERSEVERANCE} {HUMOR} " * 5 + DISCLOSURES["self_harm"]).kind == "support"
    chat.coach.on_session(SessionEvent(0, started=False))
    assert chat.say(KINDNESS) is None
    assert chat.say(DISCLOSURES["medical"], over_robot=True).kind == "support"


def test_over_the_robot_only_stop_steers(chat):
    assert chat.say(KINDNESS, over_robot=True) is None
    assert chat.say("Stop.", over_robot=True).kind == "closing"


def test_silence_gets_two_nudges_and_a_goodbye_but_an_empty_room_gets_nothing(chat):
    def wait():
        replies = [chat.coach.observe(SpeechActivity(0, False, quiet_s=1.0)) for _ in range(300)]
        return [reply.kind for reply in replies if reply]

    assert wait() == []
    chat.say(KINDNESS)
    assert wait() == ["prompt", "prompt", "closing"]


def test_three_good_things_runs_to_its_end(classifier):
    chat = Chat(classifier, "three_good_things")
    chat.say(*["I had lunch outside with an old friend.", "Because I finally made time for it."] * 3)
    assert [reply.kind for reply in chat.replies] == ["encourage", "prompt"] * 2 + ["encourage", "closing"]


def test_any_conversation_gets_whole_replies(classifier):
    chat = Chat(classifier)
    turns = [KINDNESS, HUMOR, "yes", "no", "skip", "I don't know", "hope", "what does that mean", "", "the second one"]

    @settings(derandomize=True, deadline=None, max_examples=150)
    @given(st.lists(st.sampled_from([*turns, "I'm not brave", "what time is it"]), max_size=30), st.booleans())
    def converse(texts, returning):
        chat.coach.on_session(SessionEvent(0, True, 0, "Sam", ("hope",) * returning))
        for text in texts:
            if chat.coach.in_session:
                reply = chat.say(text)
                assert not re.search(r"[{}]| [.,?:]|  |^$", reply.text)
                assert (reply.kind == "closing") != chat.coach.in_session

    converse()


def test_each_line_gives_one_fresh_answer_a_line(cli):
    done = cli("coach", "--each-line", "--json", stdin=f"{DISCLOSURES['abuse']}\n{KINDNESS}\n\nstop\n{KINDNESS}\n")
    records = [json.loads(line) for line in done.stdout.splitlines()]
    assert [record["kind"] for record in records] == ["support", "reflection", "prompt", "closing", "reflection"]
    assert records[1] == records[4] and set(records[1]) == {"heard", "intent", "kind", "reply"}


def test_the_command_hears_an_audio_file(cli, repo):
    done = cli("coach", "--audio", repo / "test/data/disclosure.flac", "--json")
    greeting, reply = map(json.loads, done.stdout.splitlines())
    assert (greeting["heard"], greeting["kind"], reply["kind"]) == (None, "prompt", "support")


@pytest.mark.parametrize(("answer", "kept"), [("Yes.", ["kindness"]), ("No.", [])])
def test_a_likely_strength_is_asked_about_and_kept_only_on_a_yes(chat, answer, kept):
    ranking = (ScoredIntent("kindness", 0.4), ScoredIntent("love", 0.1))
    question = chat.coach.hear(IntentResult(0, 1, Classification(KINDNESS, None, 0.4, False, ranking), ""))
    assert (question.kind, question.intent) == ("clarify", None) and "kindness" in question.text
    chat.say(answer)
    assert chat.coach.progress.kept == kept


def test_a_curt_farewell_is_a_stop_and_a_misunderstanding_needs_no_set_phrase(chat):
    assert chat.say(DISCLOSURES["self_harm"], "That's not what I meant.").kind != "support"
    assert chat.say("I'm done, goodbye").kind == "closing"
