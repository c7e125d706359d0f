"""These run where upstream's launch tools are installed."""

import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

pytest.importorskip("launch_ros", reason="launch_ros comes only with a ROS 2 install")
if not shutil.which("ros2"):
    pytest.skip("the ros2 command comes only with a ROS 2 install", allow_module_level=True)

from std_msgs.msg import String

from intent_recognition import msg


@pytest.fixture
def launch(graph):
    launches = []

    def start(file, *arguments):
        command = ["ros2", "launch", "intent_recognition", file, f"namespace:={graph.namespace}", *arguments]
        env = os.environ | {"ROS_LOG_DIR": str(graph.folder / "ros_log")}
        with (graph.folder / "launch.out").open("w") as out:
            options = {"stdout": out, "stderr": out, "env": env, "cwd": graph.folder, "start_new_session": True}
            launches.append(subprocess.Popen(command, **options))
        return launches[-1]

    yield start
    for process in launches:
        if process.poll() is None:
            os.killpg(process.pid, signal.SIGKILL)


def children(process):
    files = Path(f"/proc/{process.pid}/task").glob("*/children")
    pids = [int(pid) for file in files for pid in file.read_text().split()]
    return {pid: Path(f"/proc/{pid}/cmdline").read_text() for pid in pids}


def test_an_audio_file_runs_to_a_clean_exit_and_leaves_no_words_in_logs(graph, launch, repo):
    assert launch("coach.launch.py", f"audio_file:={repo}/test/data/perseverance.flac").wait(90) == 0
    output = graph.output("launch")
    assert "driving test" in output and "Strength: perseverance" in output and "(listening)" in output
    assert "Traceback" not in output and "ERROR" not in output
    logs = [path.read_text() for path in (graph.folder / "ros_log").rglob("*.log")]
    assert logs and not any("driving" in log or "perseverance" in log.replace("perseverance.flac", "") for log in logs)


def test_killed_nodes_come_back_and_ctrl_c_leaves_nothing(graph, launch):
    responses = graph.collect(msg.CoachResponse, "response")
    process = launch("coach.launch.py", "person:=No")
    text = graph.publisher(String, "text")
    graph.wait(lambda: "Hello, No." in graph.output("launch"))
    graph.ready("response")
    responses.clear()
    text.publish(String(data="My neighbour was ill, so I cooked her dinner and did her shopping."))
    graph.wait(lambda: responses)

    for pid in children(process):
        os.kill(pid, signal.SIGKILL)
        time.sleep(3)
    time.sleep(4)  # DDS may take 3 s more to find a restarted node.
    text.publish(String(data="Yes."))
    graph.wait(lambda: len(responses) == 2)
    assert "kindness" in responses[1].text

    nodes = children(process)
    os.killpg(process.pid, signal.SIGINT)
    assert process.wait(20) == 0
    assert len(nodes) == 4 and not any(Path(f"/proc/{pid}").exists() for pid in nodes)
    assert "Traceback" not in graph.output("launch")


def test_a_missing_model_ends_the_launch_with_its_message(graph, launch):
    assert launch("coach.launch.py", "model:=absent").wait(60) != 0
    assert graph.output("launch").count("no such model folder") == 1
    assert "Traceback" not in graph.output("launch")


def test_the_intent_launch_gives_intents_alone(graph, launch, repo, tiny_bundle):
    results = graph.collect(msg.IntentResult, "intent_result")
    launch("intent.launch.py", f"model:={tiny_bundle}", f"audio_file:={repo}/test/data/stop.flac")
    graph.wait(lambda: results)
    assert results[0].ranking[0].intent == "halt"


def test_an_argument_wins_over_every_section_of_a_parameter_file(graph, launch):
    sections = {"/**": "seed: 1", f"/{graph.namespace}/coach": "person: Filed"}
    file = graph.folder / "mine.yaml"
    file.write_text("".join(f"{name}:\n  ros__parameters:\n    {value}\n" for name, value in sections.items()))
    launch("coach.launch.py", "audio_device:=none", "person:=Typed", f"params_file:={file}")
    graph.wait(lambda: "Hello, " in graph.output("launch"))
    assert "Hello, Typed." in graph.output("launch")


def test_launch_files_need_nothing_that_only_a_venv_has():
    code = "import sys, intent_recognition.nodes.launching; print(*sys.modules)"
    assert "msgspec" not in subprocess.check_output([sys.executable, "-c", code], text=True).split()
