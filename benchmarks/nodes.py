"""The installed nodes over real DDS: start-up, memory, added latency, swaps, idle load and the wait for a reply."""

import contextlib
import itertools
import os
import signal
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

import intent_sets
import numpy as np
import rclpy
import soundfile
from common import REPO, memory_mb, parser, report, rows
from rcl_interfaces.srv import SetParameters
from rclpy.executors import SingleThreadedExecutor
from rclpy.parameter import Parameter
from std_msgs.msg import String
from std_srvs.srv import Trigger

from intent_recognition import msg, srv
from intent_recognition.events import NS_PER_S, AudioChunk
from intent_recognition.intent import IntentClassifier
from intent_recognition.messages import time_ns
from intent_recognition.nodes.main import keep_to_this_machine
from intent_recognition.nodes.processes import running
from intent_recognition.nodes.wire import encode
from intent_recognition.pcm import to_pcm
from intent_recognition.speech.audio import CHUNK_S, SAMPLE_RATE, read_audio_file
from intent_recognition.speech.recogniser import load_recogniser

CHUNK_SAMPLES = round(CHUNK_S * SAMPLE_RATE)
LONG_RUN_S = 7200
COACH_TEXTS, LAUNCHES = 100, 5
TURN_LENGTHS_S = (2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30)


class Bench:
    def __init__(self) -> None:
        self.node = rclpy.create_node("bench")
        self.executor = SingleThreadedExecutor()
        self.executor.add_node(self.node)

    def collect(self, kind: Any, topic: str) -> list[tuple[float, Any]]:
        """Messages, with the time at which each came."""
        received: list[tuple[float, Any]] = []
        self.node.create_subscription(kind, topic, lambda message: received.append((time.time(), message)), 10_000)
        return received

    def wait(self, condition: Callable[[], object], timeout_s: float = 60) -> None:
        deadline = time.time() + timeout_s
        while not condition() and (left_s := deadline - time.time()) > 0:
            self.executor.spin_once(timeout_sec=min(left_s, 0.01))

    def rest(self, seconds: float) -> None:
        self.wait(lambda: False, seconds)

    def round_trip_ms(self, send: Callable[[str], object], received: list, texts: list[str]) -> float:
        times = []
        for text in texts:
            received.clear()
            began = time.time()
            send(text)
            self.wait(lambda: received)
            times.append(received[0][0] - began)
        return 1000 * statistics.median(times)


def intent_node(bench: Bench, data: Path) -> None:
    texts = [row.text for row in intent_sets.examples(data, "snips", "test")]
    publisher = bench.node.create_publisher(String, "text", 10_000)
    results, relayed = bench.collect(msg.IntentResult, "intent_result"), bench.collect(String, "relayed")

    def send(text: str) -> None:
        publisher.publish(String(data=text))

    with subprocess.Popen([sys.executable, Path(__file__).with_name("relay.py")]) as relay:
        bench.wait(publisher.get_subscription_count)
        bench.rest(1)
        relay_ms = bench.round_trip_ms(send, relayed, texts)
        relay.kill()
    classifier = IntentClassifier.load()
    own: list[tuple[float, Any]] = []
    own_ms = bench.round_trip_ms(lambda text: (classifier.classify(text), own.append((time.time(), None))), own, texts)

    service = bench.node.create_client(srv.Classify, "classify")
    began = time.time()
    with running("intent", {}) as node:
        bench.wait(service.service_is_ready)
        ready_s = time.time() - began
        bench.rest(1)
        node_ms = bench.round_trip_ms(send, results, texts)

        def call(text: str) -> None:
            service.call_async(srv.Classify.Request(text=text)).add_done_callback(
                lambda _: own.append((time.time(), None))
            )

        times = {"topic_ms": node_ms, "service_ms": bench.round_trip_ms(call, own, texts), "relay_ms": relay_ms}
        times |= {"classifier_ms": own_ms, "added_ms": node_ms - relay_ms - own_ms}
        report("intent node", ready_s=ready_s, peak_mb=memory_mb(node.pid, "VmHWM"), **times)

        def stream(count: int, per_s: int) -> None:
            began = time.time()
            for number in range(count):
                send(texts[number % len(texts)])
                bench.rest(began + (number + 1) / per_s - time.time())

        results.clear()
        stream(5000, 500)
        bench.wait(lambda: len(results) == 5000, 5)
        report("500 texts a second", sent=5000, received=len(results))

        results.clear()
        parameters, memory, swaps = bench.node.create_client(SetParameters, "intent/set_parameters"), [], []
        bench.wait(parameters.service_is_ready)
        for swap in range(100):
            model = Parameter("model", value=str(REPO / "models" / ("strengths", "listener")[swap % 2]))
            swaps.append(parameters.call_async(SetParameters.Request(parameters=[model.to_parameter_msg()])))
            stream(20, 100)
            bench.wait(swaps[-1].done)
            memory.append(memory_mb(node.pid))
        bench.wait(lambda: len(results) == 2000, 5)
        done = sum(swap.result().results[0].successful for swap in swaps)
        report(
            "swaps", done=done, sent=2000, received=len(results), early_mb=max(memory[10:20]), late_mb=max(memory[90:])
        )


def coach_node(bench: Bench, data: Path) -> None:
    texts = [row.text for row in intent_sets.examples(data, "snips", "test")][:COACH_TEXTS]
    publisher = bench.node.create_publisher(String, "text", 10)
    responses = bench.collect(msg.CoachResponse, "response")
    services = {name: bench.node.create_client(Trigger, f"{name}_session") for name in ("start", "stop")}
    sends = {
        "start_session_ms": lambda _: services["start"].call_async(Trigger.Request()),
        "text_ms": lambda text: publisher.publish(String(data=text)),
        "ten_times_the_text_ms": lambda text: publisher.publish(String(data=" ".join([text] * 10))),
        "stop_session_ms": lambda _: services["stop"].call_async(Trigger.Request()),
    }
    times: dict[str, list[float]] = defaultdict(list)
    with running("intent", {}), running("coach", {"show_conversation": False, "open_session": False}):
        bench.rest(5)
        for text in texts:
            for name, send in sends.items():
                times[name].append(bench.round_trip_ms(send, responses, [text]))
    report("to the coach's response", **{name: statistics.median(values) for name, values in times.items()})


def launches(bench: Bench) -> None:
    """Until every stage has loaded its model, and so publishes."""
    outputs = {"intent": ["transcript", "intent_result"], "coach": ["transcript", "intent_result", "response"]}
    for name, topics in outputs.items():
        times = []
        for run in range(LAUNCHES):
            namespace, began = f"{name}{run}", time.time()
            arguments = [f"{name}.launch.py", f"namespace:={namespace}", f"audio_file:={REPO}/test/data/stop.flac"]
            command = ["ros2", "launch", "intent_recognition", *arguments]
            awaited = [f"{namespace}/{topic}" for topic in topics]
            with subprocess.Popen(command, stdout=subprocess.DEVNULL, start_new_session=True) as process:
                bench.wait(lambda awaited=awaited: all(map(bench.node.count_publishers, awaited)))
                times.append(time.time() - began)
                os.killpg(process.pid, signal.SIGINT)
        report(f"{name}.launch.py", ready_s=statistics.median(times))


def cpu_s(pid: int) -> float:
    return sum(map(int, Path(f"/proc/{pid}/stat").read_text().split()[13:15])) / os.sysconf("SC_CLK_TCK")


def quiet_room(bench: Bench, scratch: Path) -> None:
    soundfile.write(scratch / "room.wav", np.random.default_rng(0).normal(0, 0.002, 60 * SAMPLE_RATE), SAMPLE_RATE)
    nodes = {
        "speech": {},
        "intent": {},
        "coach": {"show_conversation": False},
        "microphone": {"audio_file": scratch / "room.wav"},
    }
    with contextlib.ExitStack() as stack:
        pids = {name: stack.enter_context(running(name, values)).pid for name, values in nodes.items()}
        time.sleep(8)
        before = {name: cpu_s(pid) for name, pid in pids.items()}
        time.sleep(20)
        loads = {name: 100 * (cpu_s(pid) - before[name]) / 20 for name, pid in pids.items()}
        report("quiet room", percent_of_a_core=sum(loads.values()), **loads, mb=sum(map(memory_mb, pids.values())))


def answers(data: Path) -> list[np.ndarray]:
    """Real read speech, joined and cut to each length."""
    folder = data / "speech" / "librispeech"
    clips = [soundfile.read(folder / row["file"], dtype="float32")[0] for row in rows(folder / "manifest.csv")]
    trimmed = [clip[loud[0] : loud[-1]] for clip in clips if len(loud := np.flatnonzero(abs(clip) > 0.1 * clip.max()))]
    speech = np.concatenate([np.pad(clip, (0, SAMPLE_RATE // 2)) for clip in trimmed])
    return np.split(speech, np.cumsum(TURN_LENGTHS_S) * SAMPLE_RATE)[:-1]


def reply_wait(bench: Bench, data: Path) -> None:
    turns = answers(data)
    audio, start = (
        bench.node.create_publisher(msg.AudioChunk, "audio", 1000),
        bench.node.create_client(Trigger, "start_session"),
    )
    transcripts, responses = bench.collect(msg.Transcript, "transcript"), bench.collect(msg.CoachResponse, "response")
    with running("speech", {}), running("intent", {}), running("coach", {"show_conversation": False}):
        bench.rest(5)
        for turn in turns:
            start.call_async(Trigger.Request())
            samples, began = np.pad(turn, (0, 2 * SAMPLE_RATE)), time.time()
            for at in range(0, len(samples), CHUNK_SAMPLES):  # A chunk is sent when its last sample has been spoken.
                bench.rest(began + (at + CHUNK_SAMPLES) / SAMPLE_RATE - time.time())
                stamp_ns = round((began + at / SAMPLE_RATE) * NS_PER_S)
                audio.publish(
                    encode.audio(AudioChunk(stamp_ns, SAMPLE_RATE, 1, to_pcm(samples[at : at + CHUNK_SAMPLES])))
                )
    replied = {response.turn_id: at for at, response in responses}
    heard = [(replied[turn.turn_id], turn) for _, turn in transcripts if turn.turn_id in replied]

    recogniser, afterwards = load_recogniser("moonshine"), []
    for turn in turns:
        began = time.time()
        recogniser.accept(turn)
        recogniser.finish()
        afterwards.append(time.time() - began)
    report(
        "reply",
        turns=len(heard),
        p95_ms_from_turn_end=1000
        * np.percentile([at - time_ns(turn.header.stamp) / NS_PER_S for at, turn in heard], 95),
        p95_s_from_last_word=np.percentile([at - time_ns(turn.end) / NS_PER_S for at, turn in heard], 95),
        p95_ms_transcribing_afterwards=1000 * np.percentile(afterwards, 95),
    )


def long_run(bench: Bench, data: Path) -> None:
    """Clips go in as fast as they are heard. Each is a new session, so that the coach keeps answering."""
    files = sorted((data / "speech" / "librispeech").glob("*.flac"))
    audio = bench.node.create_publisher(msg.AudioChunk, "audio", 1000)
    activity, start = (
        bench.collect(msg.SpeechActivity, "speech_activity"),
        bench.node.create_client(Trigger, "start_session"),
    )
    nodes = {"speech": {}, "intent": {}, "coach": {"show_conversation": False}}
    with contextlib.ExitStack() as stack:
        pids = [stack.enter_context(running(name, values)).pid for name, values in nodes.items()]
        bench.wait(lambda: audio.get_subscription_count() and start.service_is_ready())
        bench.rest(5)
        stamp_ns, memory = 0, []
        for file in itertools.cycle(files):
            start.call_async(Trigger.Request())
            activity.clear()
            for chunk in read_audio_file(file, stamp_ns + 1):
                audio.publish(encode.audio(chunk))
            bench.wait(lambda: activity and activity[-1][1].end_of_stream)
            stamp_ns = chunk.stamp_ns
            memory.append(sum(map(memory_mb, pids)))
            if stamp_ns > LONG_RUN_S * NS_PER_S:
                break
    report("two hours", clips=len(memory), after_one_pass_mb=memory[len(files) - 1], at_end_mb=memory[-1])


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument(
        "--parts", nargs="+", default=["intent", "coach", "quiet", "reply", "long"], help="or launch"
    )
    args = arguments.parse_args()
    keep_to_this_machine()
    os.environ.setdefault("ROS_DOMAIN_ID", "68")
    rclpy.init()
    bench = Bench()
    if "intent" in args.parts:
        intent_node(bench, args.data)
    if "coach" in args.parts:
        coach_node(bench, args.data)
    if "launch" in args.parts:  # It needs ROS's launch tools, which the wheels lack.
        launches(bench)
    if "quiet" in args.parts:
        with tempfile.TemporaryDirectory() as scratch:
            quiet_room(bench, Path(scratch))
    if "reply" in args.parts:
        reply_wait(bench, args.data)
    if "long" in args.parts:
        long_run(bench, args.data)


if __name__ == "__main__":
    main()
