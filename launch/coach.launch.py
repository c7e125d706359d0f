"""The coach: microphone, speech, intent and coach nodes, and on request a voice and a recorder."""

import uuid

from launch import LaunchDescription

from intent_recognition.nodes.launching import Graph, describe


def build(graph: Graph) -> None:
    needed = "transcript intent_result"
    voice = graph.arguments["voice"]
    if voice.lower() not in ("", "false"):
        graph.add("voice", **({} if voice.lower() == "true" else {"voice_model": voice}))
        needed += " /robot_speaking"
    if graph.arguments["record"]:
        graph.add("recorder", "record", recording_id=uuid.uuid4().hex)
        needed += " recording"
    graph.add_hearing(wait_for_topics=f"{needed} response")
    graph.add(
        "coach",
        "script",
        "person",
        wait_for_topics=needed,
        exit_after_audio=bool(graph.arguments["audio_file"]),
        state_file=str(graph.private_folder() / "session.json"),
    )


def generate_launch_description() -> LaunchDescription:
    return describe(("script", "audio_device", "audio_file", "voice", "person", "record"), build, "coach.yaml")
