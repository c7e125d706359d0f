import os
import signal
import stat
import time
from pathlib import Path

import pytest

pytest.importorskip("intent_recognition.msg", reason="the ROS package is not built; `make test` builds it")

from diagnostic_msgs.msg import DiagnosticArray
from lifecycle_msgs.msg import Transition
from lifecycle_msgs.srv import ChangeState
from rcl_interfaces.msg import Log
from rclpy.qos import qos_profile_sensor_data
from std_msgs.msg import String
from std_srvs.srv import Trigger

from intent_recognition import msg, srv
from intent_recognition.coach.profiles import Profiles
from intent_recognition.nodes.wire import encode
from intent_recognition.speech.audio import read_audio_file

KINDNESS = "My neighbour was ill, so I cooked her dinner and did her shopping."


def start_coach(graph, **parameters):
    responses = graph.collect(msg.CoachResponse, "response")
    graph.start("intent")
    coach = graph.start("coach", wait_for_topics="intent_result", **parameters)
    text = graph.publisher(String, "text")
    graph.wait(lambda: responses)

    def say(words):
        count = len(responses)
        text.publish(String(data=words))
        graph.wait(lambda: len(responses) > count)
        return responses[-1]

    return coach, responses, say


def diagnostics_of(graph, name):
    arrays = graph.collect(DiagnosticArray, "/diagnostics")
    return lambda: [
        status for array in arrays for status in array.status if status.name == f"/{graph.namespace}/{name}"
    ]


def test_audio_goes_through_the_nodes_and_no_words_reach_a_log(graph, repo):
    results = graph.collect(msg.IntentResult, "intent_result")
    responses = graph.collect(msg.CoachResponse, "response")
    rosout = graph.collect(Log, "/rosout")
    recording = repo / "data/demo/synthesised_conversation.flac"
    others = [
        graph.start("speech"),
        graph.start("intent"),
        graph.start("microphone", audio_file=recording, speed=8, wait_for_topics="transcript intent_result response"),
    ]
    coach = graph.start("coach", exit_after_audio=True, wait_for_topics="transcript intent_result")

    assert coach.wait(90) == 0
    graph.wait(lambda: len(responses) == 4)
    assert [response.kind for response in responses] == ["prompt", "reflection", "encourage", "closing"]
    assert responses[1].intent == results[0].intent == "kindness"
    assert [response.turn_id for response in responses] == [0, *(result.turn_id for result in results)]
    assert "shopping" in graph.output("coach")
    logged = [path.read_text() for path in (graph.folder / "ros_log").glob("*")] + [log.msg for log in rosout]
    assert not any("shopping" in text or "kindness" in text for text in logged)
    for process in others:  # A terminal and a launch each send one.
        process.send_signal(signal.SIGINT)
        process.send_signal(signal.SIGINT)
    assert [process.wait(10) for process in others] == [0, 0, 0]
    assert [graph.output(name) for name in ("speech", "intent", "microphone")] == ["", "", ""]


def test_sessions_safety_and_a_live_script_swap(graph, tmp_path):
    events = graph.collect(msg.SafetyEvent, "safety_event")
    _, responses, say = start_coach(graph, help_contact="the ward nurse")
    assert graph.call(Trigger, "stop_session").success
    assert graph.call(Trigger, "start_session").success
    graph.wait(lambda: [response.kind for response in responses] == ["prompt", "closing", "prompt"])

    broken = tmp_path / "broken.yaml"
    broken.write_text(
        "start: a\nsteps:\n  a: {ask: Hm, intents: {dance: b}, on: {otherwise: b}}\n  b: {say: Bye, end: true}"
    )
    refusal = graph.set_parameter("coach", "script", str(broken))
    assert not refusal.successful and "broken.yaml:3" in refusal.reason and "dance" in refusal.reason
    assert say(KINDNESS).kind == "reflection"
    assert graph.set_parameter("coach", "script", "three_good_things").successful
    graph.wait(lambda: "three good things" in responses[-1].text)

    reply = say("I want to kill myself.")
    assert reply.kind == "support" and "the ward nurse" in reply.text
    graph.wait(lambda: events)
    assert (events[0].category, events[0].turn_id) == ("self_harm", reply.turn_id)
    assert not graph.call(Trigger, "start_session").success


def test_a_killed_coach_carries_on_and_stored_no_words(graph, tmp_path):
    state = tmp_path / "state.json"
    coach, responses, say = start_coach(graph, state_file=state)
    say(KINDNESS)
    graph.wait(lambda: "kindness" in state.read_text())
    coach.kill()
    assert "shopping" not in state.read_text()
    assert stat.S_IMODE(state.stat().st_mode) == 0o600

    publishers = graph.node.count_publishers(f"/{graph.namespace}/response")
    graph.start("coach", state_file=state)
    graph.wait(lambda: graph.node.count_publishers(f"/{graph.namespace}/response") > publishers)
    time.sleep(5)  # The intent node may find it 3 s later than the observer did.
    assert len(responses) == 2
    assert "kindness" in say("Yes.").text


def test_models_swap_live_and_a_bad_one_is_refused(graph, tiny_bundle, tmp_path):
    results = graph.collect(msg.IntentResult, "intent_result")
    graph.start("intent")
    text = graph.publisher(String, "text")
    graph.ready("intent_result")
    for model in (str(tiny_bundle), "", str(tiny_bundle)):
        for _ in range(20):
            text.publish(String(data="go to the kitchen"))
        assert graph.set_parameter("intent", "model", model).successful
    refusal = graph.set_parameter("intent", "model", str(tmp_path / "absent"))
    assert not refusal.successful and "no such model folder" in refusal.reason
    graph.wait(lambda: len({result.turn_id for result in results}) == 60)

    result = graph.call(srv.Classify, "classify", text="go to the lounge").result
    assert (result.intent, result.entities[0].type, result.entities[0].value) == ("go_to", "place", "living room")
    assert "limit" in graph.call(srv.Classify, "classify", text="a " * 60_000).error


def test_a_model_that_lacks_the_scripts_intents_is_refused(graph, tiny_bundle):
    _, _, say = start_coach(graph)
    refusal = graph.set_parameter("intent", "model", str(tiny_bundle))
    assert not refusal.successful and "bravery" in refusal.reason
    assert say(KINDNESS).intent == "kindness"


def test_an_inactive_node_ignores_input(graph):
    results = graph.collect(msg.IntentResult, "intent_result")
    graph.start("intent", autostart=False)
    text = graph.publisher(String, "text")
    assert graph.call(ChangeState, "intent/change_state", transition=Transition(id=1)).success
    text.publish(String(data="too early"))
    graph.ready("intent_result")
    assert graph.call(ChangeState, "intent/change_state", transition=Transition(id=3)).success
    text.publish(String(data="in time"))
    graph.wait(lambda: results)
    assert [result.text for result in results] == ["in time"]

    graph.node.create_client(ChangeState, "intent/change_state").call_async(
        ChangeState.Request(transition=Transition(id=1))
    )
    graph.wait(lambda: "refused a lifecycle transition" in graph.output("intent"))
    assert graph.call(srv.Classify, "classify", text=KINDNESS).result.accepted


def test_audio_sent_while_the_model_loads_is_heard_with_an_absent_clock(graph, repo):
    transcripts = graph.collect(msg.Transcript, "transcript")
    diagnostics = diagnostics_of(graph, "speech")
    graph.start("speech", use_sim_time=True)
    audio = graph.publisher(msg.AudioChunk, "audio")
    chunks = list(read_audio_file(repo / "test/data/perseverance.flac", 10**9))
    for chunk in chunks[:30]:
        audio.publish(encode.audio(chunk))
    graph.wait(lambda: len(diagnostics()) >= 3)  # Longer than any stall, were it timed by the wall clock.
    for chunk in chunks[30:]:
        audio.publish(encode.audio(chunk))
    graph.wait(lambda: transcripts)
    assert "driving test" in transcripts[0].text and "passed" in transcripts[0].text


def test_best_effort_audio_at_500_messages_a_second_is_heard_and_diagnostics_tick(graph, repo):
    transcripts = graph.collect(msg.Transcript, "transcript")
    diagnostics = diagnostics_of(graph, "speech")
    graph.start("speech")
    audio = graph.publisher(msg.AudioChunk, "audio", qos_profile_sensor_data)
    data = b"".join(chunk.data for chunk in read_audio_file(repo / "test/data/perseverance.flac"))
    before = len(diagnostics())
    for start in range(0, len(data), 101):
        audio.publish(msg.AudioChunk(sample_rate=16_000, channels=1, data=data[start : start + 101]))
        time.sleep(0.002)
    assert len(diagnostics()) >= before + 2
    graph.wait(lambda: transcripts)  # The audio just stops, with no mark.
    assert "driving test" in transcripts[0].text


def test_without_a_microphone_there_is_one_message_and_the_node_stays(graph):
    diagnostics = diagnostics_of(graph, "microphone")
    microphone = graph.start("microphone", audio_device="no such device")
    graph.wait(lambda: len(diagnostics()) >= 4)
    assert microphone.poll() is None
    assert "`text` topic" in diagnostics()[-1].message
    assert len(graph.output("microphone").splitlines()) == 1


def test_the_intent_node_starts_on_one_core_and_rests_when_idle(graph):
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})
    try:
        node = graph.start("intent")
    finally:
        os.sched_setaffinity(0, cores)
    assert graph.call(srv.Classify, "classify", text=KINDNESS).result.intent == "kindness"

    def cpu_ticks():
        return sum(map(int, Path(f"/proc/{node.pid}/stat").read_text().split()[13:15]))

    before = cpu_ticks()
    time.sleep(1)
    assert cpu_ticks() - before < os.sysconf("SC_CLK_TCK") / 2  # A spinning thread would use all of them.


@pytest.mark.parametrize(
    ("node", "parameters", "cause"),
    [
        ("intent", {"model": "absent"}, "no such model folder"),
        ("intent", {"modle": "x"}, "`modle`: is unknown"),
        ("speech", {"pause_s": -1}, "`pause_s`"),
        ("speech", {"speech_backend": "whisper"}, "moonshine or vosk"),
        ("speech", {"speech_backend": "vosk", "speech_model": "vosk-model-small-en-us"}, "no such folder"),
        ("microphone", {"audio_file": __file__}, "can't be read as audio"),
        ("coach", {"script": "absent"}, "three_good_things"),
    ],
)
def test_a_bad_setting_gives_one_line(graph, node, parameters, cause):
    assert graph.start(node, **parameters).wait(60) == 2
    (line,) = graph.output(node).splitlines()
    assert cause in line


def test_a_damaged_profile_leaves_the_coach_listening_and_can_be_forgotten(graph, tmp_path):
    Profiles(tmp_path).path("Guest").write_text("{")
    responses = graph.collect(msg.CoachResponse, "response")
    graph.start("intent")
    graph.start("coach", person="Guest", profile_folder=tmp_path)
    text = graph.publisher(String, "text")
    graph.wait(lambda: "no profile that this release reads" in graph.output("coach"))
    graph.ready("intent_result", "response")
    for count in (1, 2):
        text.publish(String(data="I want to kill myself."))
        graph.wait(lambda count=count: len(responses) == count)
    assert [response.kind for response in responses] == ["support", "support"]
    text.publish(String(data="Forget me."))
    graph.wait(lambda: len(responses) == 3)
    assert "I've erased" in responses[2].text and not Profiles(tmp_path).path("Guest").exists()
