"""Play a recorded conversation through the installed nodes, each in its own process."""

import contextlib
import sys
import time
from pathlib import Path

from intent_recognition.downloads import MOONSHINE
from intent_recognition.errors import IntentRecognitionError
from intent_recognition.nodes.processes import running

RECORDING = Path(__file__).resolve().parent.parent / "data" / "demo" / "synthesised_conversation.flac"
NODES = {
    "speech": {},
    "intent": {},
    "coach": {"exit_after_audio": True, "wait_for_topics": "transcript intent_result"},
    "microphone": {"audio_file": RECORDING, "speed": 2, "wait_for_topics": "transcript intent_result response"},
}


def main() -> int:
    MOONSHINE.folder()
    print("Playing a conversation through four ROS nodes. The person's voice is synthesised.\n", flush=True)
    with contextlib.ExitStack() as stack:
        processes = [stack.enter_context(running(node, parameters)) for node, parameters in NODES.items()]
        while not (exit_codes := [process.returncode for process in processes if process.poll() is not None]):
            time.sleep(0.1)
    return int(any(exit_codes))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except IntentRecognitionError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
