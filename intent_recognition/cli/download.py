from typing import Annotated

import typer

from intent_recognition.cli.common import JsonFlag, print_summary
from intent_recognition.downloads import MOONSHINE, PIPER_VOICE


def download(
    voice: Annotated[bool, typer.Option(help="Fetch the robot's voice too.")] = True, as_json: JsonFlag = False
) -> None:
    """Fetch every model that the robot needs, so that it starts with no network."""
    models = [MOONSHINE, PIPER_VOICE] if voice else [MOONSHINE]
    print_summary({model.repository: str(model.folder()) for model in models}, as_json)
