"""What the launch files share: their arguments, and nodes that restart after a crash.

apt's `ros2` runs this on the system's Python, outside any venv, so it imports nothing that pip installs.
"""

import os
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from launch import LaunchDescription
from launch.actions import DeclareLaunchArgument, LogInfo, OpaqueFunction, RegisterEventHandler, Shutdown
from launch.event_handlers import OnShutdown
from launch.substitutions import LaunchConfiguration
from launch_ros.actions import Node
from launch_ros.parameter_descriptions import ParameterValue

from intent_recognition.errors import ConfigError
from intent_recognition.nodes.main import NETWORK_FLAG, REFUSED, is_humble
from intent_recognition.resources import CONFIG, PACKAGE

MAX_CRASHES_PER_MINUTE = 5
ARGUMENTS = {
    "model": "A bundle's folder. Default: the strengths model.",
    "script": "A script's name or file. Default: strengths.",
    "speech_backend": "moonshine (default) or vosk.",
    "speech_model": "The recogniser's folder. Vosk needs one.",
    "audio_device": "The microphone's name or number; `none` if another node publishes the audio.",
    "audio_file": "A file to play in place of the microphone.",
    "voice": "true, or a Piper .onnx file, to speak the replies.",
    "person": "Who is talking, so that the coach can offer to remember them.",
    "record": "A new folder to record a bag in. Nothing is recorded without it.",
    "bag": "The bag to play.",
    "rate": "How fast to play the bag. Default: 1.",
    "params_file": "ROS parameters, applied over the shipped ones.",
    "namespace": "The nodes' namespace.",
    "network": "true lets other machines see the topics, and so what people say.",
    "use_sim_time": "true follows /clock.",
}
EVERYWHERE = ("model", "speech_backend", "speech_model", "params_file", "namespace", "network", "use_sim_time")


def describe(arguments: tuple[str, ...], build: Callable[["Graph"], None], *params_files: str) -> LaunchDescription:
    """`build` adds the nodes once the arguments are known. `params_files` are shipped files."""

    def actions(context: Any) -> list[Any]:
        graph = Graph({name: context.launch_configurations[name] for name in names}, params_files)
        build(graph)
        return graph.actions

    names = EVERYWHERE + arguments
    declarations = [DeclareLaunchArgument(name, default_value="", description=ARGUMENTS[name]) for name in names]
    return LaunchDescription([*declarations, OpaqueFunction(function=actions)])


class Graph:
    """An argument that is left empty leaves its parameter to the parameter files."""

    def __init__(self, arguments: dict[str, str], params_files: tuple[str, ...]) -> None:
        self.arguments = arguments
        self.actions: list[Any] = []
        self._params_files = [str(CONFIG / name) for name in params_files]
        if own := arguments["params_file"]:
            if not Path(own).expanduser().is_file():
                raise ConfigError(own, "no such parameter file", "Check the path.")
            self._params_files.append(str(Path(own).expanduser()))
        if not self.flag("network"):
            hint = " Other nodes and tools need ROS_LOCALHOST_ONLY=1 to see them." if is_humble() else ""
            self.actions.append(LogInfo(msg=f"Topics stay on this machine; network:=true opens them.{hint}"))
        # This variable would send the conversation on the screen to the launch's log file.
        os.environ.pop("OVERRIDE_LAUNCH_PROCESS_OUTPUT", None)

    def flag(self, name: str) -> bool:
        value = self.arguments[name].lower()
        if value not in ("", "true", "false"):
            raise ConfigError(f"{name}:={self.arguments[name]}", "is neither true nor false", "Give one of those.")
        return value == "true"

    def private_folder(self) -> Path:
        """A folder that only this user can read, removed when the launch ends."""
        folder = Path(tempfile.mkdtemp(prefix=f"{PACKAGE}-", dir=os.environ.get("XDG_RUNTIME_DIR")))
        remove = OnShutdown(on_shutdown=lambda *_: shutil.rmtree(folder, ignore_errors=True))
        self.actions.append(RegisterEventHandler(remove))
        return folder

    def add_hearing(self, wait_for_topics: str = "transcript intent_result") -> None:
        if self.arguments["audio_device"] != "none" or self.arguments["audio_file"]:
            self.add("microphone", "audio_device", "audio_file", wait_for_topics=wait_for_topics)
        self.add("speech", "speech_backend", "speech_model")
        self.add("intent", "model")

    def add(self, name: str, *arguments: str, **parameters: str | bool) -> None:
        """Start a node with these launch arguments and fixed values as its parameters."""
        values: dict[str, Any] = {key: self.arguments[key] for key in arguments if self.arguments[key]} | parameters
        if self.arguments["use_sim_time"]:
            values["use_sim_time"] = self.flag("use_sim_time")
        # Untyped, a person called No would be read as YAML's false.
        typed = {key: ParameterValue(value, value_type=type(value)) for key, value in values.items()}
        crashed_at: list[float] = []

        def on_exit(event: Any, context: Any) -> Any:
            if context.is_shutdown:
                return None
            if event.returncode == 0:
                return Shutdown(reason=f"the {name} node finished") if name == "coach" else None
            crashed_at.append(time.monotonic())
            recent = [moment for moment in crashed_at if moment > crashed_at[-1] - 60]
            if event.returncode == REFUSED or len(recent) > MAX_CRASHES_PER_MINUTE:
                raise RuntimeError(f"the {name} node can't run; its message is above")  # The launch then exits with 1.
            return node()

        def node() -> Node:
            return Node(
                package=PACKAGE,
                executable=f"{name}_node",
                # Only under its full name do these values win over a parameter file's section for this node.
                name=name,
                namespace=self.arguments["namespace"] or LaunchConfiguration("ros_namespace", default="/"),
                parameters=[*self._params_files, typed],
                arguments=[NETWORK_FLAG] if self.flag("network") else [],
                output="screen",  # Not "both" or "log": the coach prints what people say.
                output_format="{line}" if name == "coach" else f"[{name}] {{line}}",
                on_exit=on_exit,
            )

        self.actions.append(node())
