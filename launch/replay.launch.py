"""Plays a bag's input topics into the live nodes, on simulated time."""

import itertools

from launch import LaunchDescription
from launch.actions import ExecuteProcess, LogInfo, OpaqueFunction, TimerAction
from launch_ros.ros_adapters import get_ros_node
from rosgraph_msgs.msg import Clock

from intent_recognition.errors import ConfigError
from intent_recognition.events import NS_PER_S
from intent_recognition.nodes.launching import Graph, describe
from intent_recognition.nodes.main import keep_to_this_machine
from intent_recognition.nodes.wire import encode
from intent_recognition.replay.playback import plan_playback

TICK_S = 0.25
ARGUMENTS = {"speech": ("speech_backend", "speech_model"), "intent": ("model",), "coach": ("script",)}


def build(graph: Graph) -> None:
    if not graph.arguments["bag"]:
        raise ConfigError("bag:=", "is missing", "Give the bag's folder.")
    playback = plan_playback(graph.arguments["bag"], graph.arguments["namespace"])
    command = playback.command(graph.arguments["rate"])
    if not graph.flag("network"):
        keep_to_this_machine()  # The player publishes what people said.
    graph.arguments["use_sim_time"] = "true"
    graph.actions += [LogInfo(msg=f"warning: {warning}") for warning in playback.warnings]
    for name, parameters in playback.nodes.items():
        graph.add(name, *ARGUMENTS[name], **parameters)

    def play_once_loaded(context):
        if all(map(get_ros_node(context).count_publishers, playback.outputs)):
            return [ExecuteProcess(cmd=command, output="screen", on_exit=keep_time)]
        return [TimerAction(period=TICK_S, actions=[OpaqueFunction(function=play_once_loaded)])]

    def keep_time(event, context):
        """The clock must run on, or a turn that the bag ends in the middle of would never be over."""
        if context.is_shutdown:
            return None
        if event.returncode:
            raise RuntimeError("ros2 bag play failed; its message is above")
        node, times_ns = get_ros_node(context), itertools.count(playback.end_ns, round(TICK_S * NS_PER_S))
        clock = node.create_publisher(Clock, "/clock", 1)
        node.create_timer(TICK_S, lambda: clock.publish(Clock(clock=encode.time(next(times_ns)))))
        return [LogInfo(msg="The bag has ended. Press Ctrl-C after the last reply.")]

    graph.actions.append(OpaqueFunction(function=play_once_loaded))


def generate_launch_description() -> LaunchDescription:
    return describe(("bag", "rate", "script"), build, "coach.yaml")
