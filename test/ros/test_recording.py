"""One recording gives the same conversation live, through `replay`, and through the nodes on simulated time."""

import json
import signal
import stat
import time

import pytest
from rosbags.highlevel import AnyReader

from intent_recognition.replay.playback import plan_playback
from intent_recognition.replay.reading import open_bag

pytest.importorskip("intent_recognition.msg", reason="the package is not built; `make test` builds it")

from rclpy.serialization import deserialize_message
from rosgraph_msgs.msg import Clock
from std_msgs.msg import Bool, String
from std_srvs.srv import Trigger

from intent_recognition import msg
from intent_recognition.nodes.base import LATCHED
from intent_recognition.nodes.wire import encode, message_type

SPEED = 4


class Watcher:
    def __init__(self, graph):
        self.results = graph.collect(msg.IntentResult, "intent_result")
        self.responses = graph.collect(msg.CoachResponse, "response")

    def take(self):
        """Each reply with the turn that it answers, and the turns' intents. The lists then start again."""
        heard = {result.turn_id: result.text for result in self.results}
        replies = [(heard.get(reply.turn_id), reply.intent or None, reply.kind, reply.text) for reply in self.responses]
        intents = [result.intent or None for result in self.results]
        del self.results[:], self.responses[:]
        return replies, intents


def end(*processes):
    for process in processes:
        process.send_signal(signal.SIGINT)
    assert [process.wait(20) for process in processes] == [0] * len(processes)


def play(graph, playback):
    """Publish the bag's input topics and /clock, as `ros2 bag play --clock` does."""
    clock = graph.publisher(Clock, "/clock", 10)
    with AnyReader([playback.bag]) as reader:
        links = [link for link in reader.connections if link.topic in playback.topics]
        kinds = {link.topic: message_type(link.msgtype) for link in links}
        publishers = {topic: graph.publisher(kind, playback.topics[topic]) for topic, kind in kinds.items()}
        began_at = time.monotonic()
        for link, stamp_ns, data in reader.messages(links):
            time.sleep(max(began_at + (stamp_ns - reader.start_time) / 1e9 - time.monotonic(), 0))
            clock.publish(Clock(clock=encode.time(stamp_ns)))
            publishers[link.topic].publish(deserialize_message(data, kinds[link.topic]))


def test_live_replay_and_simulated_time_agree(graph, cli, repo, tmp_path):
    bag, watcher = tmp_path / "talk", Watcher(graph)
    needed = "transcript intent_result recording"
    nodes = [graph.start("recorder", record=bag), graph.start("speech"), graph.start("intent")]
    nodes.append(graph.start("coach", seed=-1, person="Ada", wait_for_topics=needed))
    graph.wait(lambda: watcher.responses)
    graph.publisher(String, "text").publish(String(data="I have no idea."))
    graph.wait(lambda: len(watcher.responses) == 2)
    nodes.append(
        graph.start("microphone", audio_file=repo / "test/data/perseverance.flac", speed=SPEED, wait_for_topics=needed)
    )
    graph.wait(lambda: len(watcher.responses) == 3)
    time.sleep(2)  # When the bag is played, the turn must be transcribed before the session is stopped.
    assert graph.call(Trigger, "stop_session").success
    graph.wait(lambda: len(watcher.responses) == 4)
    end(*nodes)
    live = replies, intents = watcher.take()
    assert "Ada" in replies[0][3] and "driving test" in replies[2][0] and replies[3][2] == "closing"

    assert stat.S_IMODE(bag.stat().st_mode) == 0o700
    with AnyReader([bag]) as reader:
        counts = {name.rpartition("/")[2]: topic.msgcount for name, topic in reader.topics.items()}
        assert all(reader.deserialize(data, link.msgtype) for link, _, data in reader.messages())
    assert [counts[name] for name in ("session", "text", "transcript", "intent_result", "response")] == [2, 1, 1, 2, 4]
    assert {"safety_event", "robot_speaking", "robot_text"} < set(counts)

    playback = plan_playback(bag, graph.namespace)
    for name, parameters in playback.nodes.items():
        graph.start(name, use_sim_time=True, **parameters)

    replayed = cli("replay", bag, "--write-expect", tmp_path / "expect")
    assert (replayed.returncode, replayed.stderr) == (0, "")
    records = [json.loads(line) for line in (tmp_path / "expect").read_text().splitlines()]
    assert [(record["heard"], record["intent"], record["kind"], record["reply"]) for record in records] == replies
    assert [record["recognised"] for record in records if record["heard"]] == intents

    graph.ready(*playback.outputs)
    play(graph, playback)
    graph.wait(lambda: len(watcher.responses) == 4)
    assert watcher.take() == live


def test_a_killed_recorder_loses_under_a_second_and_adds_to_its_bag(graph, tmp_path):
    bag, states = tmp_path / "talk", []
    graph.node.create_subscription(Bool, "recording", lambda message: states.append(message.data), LATCHED)

    def recorded():
        with open_bag(bag) as opened:
            return [entry.message.data for entry in opened.read(opened.counts)], " ".join(opened.warnings)

    recorder = graph.start("recorder", record=bag, recording_id="first")
    text, speaking = graph.publisher(String, "text"), graph.publisher(Bool, "/robot_speaking")
    graph.wait(lambda: states == [True])
    text.publish(String(data="before"))
    time.sleep(0.1)
    speaking.publish(Bool(data=False))
    time.sleep(1)
    recorder.kill()
    recorder.wait()
    messages, warning = recorded()
    assert messages == ["before", False] and "never closed" in warning

    assert graph.start("recorder", record=bag, recording_id="second").wait(30) == 2
    assert "Name a new or empty folder" in graph.output("recorder")

    def listeners():
        return {tuple(info.endpoint_gid) for info in graph.node.get_subscriptions_info_by_topic(text.topic_name)}

    gone = listeners()  # DDS counts a killed node for some time.
    recorder = graph.start("recorder", record=bag, recording_id="first")
    graph.wait(lambda: states == [True, True] and listeners() - gone)
    time.sleep(4)  # Discovery can end 3 s later on the other side.
    for number in range(50):
        text.publish(String(data=f"after {number}"))
    time.sleep(1)
    end(recorder)
    messages, warning = recorded()
    assert messages[2:] == [f"after {number}" for number in range(50)] and messages[0] == "before"
    assert "restarted" in warning and "never closed" not in warning
