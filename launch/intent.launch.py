"""Speech and intents alone, with the short pause that commands need."""

from launch import LaunchDescription

from intent_recognition.nodes.launching import Graph, describe


def generate_launch_description() -> LaunchDescription:
    return describe(("audio_device", "audio_file"), Graph.add_hearing, "intent.yaml")
