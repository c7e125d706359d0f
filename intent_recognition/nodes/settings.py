"""Every node's ROS parameters, with their descriptions and limits."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from intent_recognition.events import DEFAULT_PAUSE_S, MAX_ALTERNATIVES, MAX_PAUSE_S, MIN_PAUSE_S


class Settings(msgspec.Struct, frozen=True):
    autostart: Annotated[bool, Meta(description="Configure and activate without a lifecycle manager.")] = True


class MicrophoneSettings(Settings, frozen=True):
    audio_device: Annotated[str, Meta(description="The input's name or number; empty for the default.")] = ""
    audio_file: Annotated[str, Meta(description="A file to play in place of the microphone.")] = ""
    speed: Annotated[float, Meta(ge=0.1, le=50, description="How fast the file plays; 1 is real time.")] = 1.0
    wait_for_topics: Annotated[str, Meta(description="The file waits until these topics have publishers.")] = ""


class SpeechSettings(Settings, frozen=True):
    speech_backend: Annotated[Literal["moonshine", "vosk"], Meta(description="moonshine or vosk.")] = "moonshine"
    speech_model: Annotated[str, Meta(description="The recogniser's folder. Vosk needs one.")] = ""
    pause_s: Annotated[float, Meta(ge=MIN_PAUSE_S, le=MAX_PAUSE_S, description="The silence that ends a turn.")] = (
        DEFAULT_PAUSE_S
    )
    alternatives: Annotated[int, Meta(ge=1, le=MAX_ALTERNATIVES, description="The length of Vosk's N-best list.")] = 1
    audio_type: Annotated[
        Literal["chunk", "audio_common"], Meta(description="chunk for AudioChunk, or audio_common.")
    ] = "chunk"
    ros4hri: Annotated[bool, Meta(description="Publish LiveSpeech, where hri_msgs is installed.")] = True


class IntentSettings(Settings, frozen=True):
    model: Annotated[str, Meta(description="A bundle; empty for the strengths model. It can be set live.")] = ""
    ros4hri: Annotated[bool, Meta(description="Hear LiveSpeech and publish /intents, where installed.")] = True


class CoachSettings(Settings, frozen=True):
    script: Annotated[str, Meta(description="A script's name or file. It can be set live.")] = "strengths"
    person: Annotated[str, Meta(max_length=200, description="Whom the next session is with. It can be set live.")] = ""
    help_contact: Annotated[str, Meta(max_length=500, description="Whom to contact in a crisis.")] = ""
    profile_folder: Annotated[str, Meta(description="Where profiles go; empty for the user's data folder.")] = ""
    seed: Annotated[int, Meta(ge=-1, lt=2**31, description="Chooses among lines; -1 for a new one each session.")] = 0
    open_session: Annotated[bool, Meta(description="Start a session as soon as the node is ready.")] = True
    follow_sessions: Annotated[bool, Meta(description="Take sessions from a bag, and touch no profile.")] = False
    wait_for_topics: Annotated[str, Meta(description="The greeting waits until these topics have publishers.")] = ""
    show_conversation: Annotated[bool, Meta(description="Print what is heard and said to standard output.")] = False
    exit_after_audio: Annotated[bool, Meta(description="Exit after the last reply to an audio file.")] = False
    state_file: Annotated[str, Meta(description="Keeps the session's place, without words, across a crash.")] = ""


class VoiceSettings(Settings, frozen=True):
    voice_model: Annotated[str, Meta(description="A Piper .onnx file; empty for the default voice.")] = ""
    output_device: Annotated[str, Meta(description="The output's name or number; empty for the default.")] = ""


class RecorderSettings(Settings, frozen=True):
    record: Annotated[str, Meta(description="The new folder that the bag goes in.")] = ""
    recording_id: Annotated[str, Meta(description="A restarted recorder adds to the bag that has this id.")] = ""
    audio_type: Annotated[Literal["chunk", "audio_common"], Meta(description="As for the speech node.")] = "chunk"


# A parameter file may give one value to every node, so a name is unknown only if no node has it.
KNOWN_NAMES = frozenset(name for kind in Settings.__subclasses__() for name in kind.__struct_fields__)
