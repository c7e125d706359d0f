from pathlib import Path
from typing import Annotated

import typer

from intent_recognition.cli.common import JsonFlag, print_json, print_text


def forget(
    person: Annotated[str, typer.Argument(metavar="NAME")],
    profile_folder: Annotated[Path | None, typer.Option(metavar="DIR", help="If the coach node was given one.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Erase what the coach remembers of a person."""
    from intent_recognition.coach.profiles import Profiles

    profiles = Profiles(profile_folder)
    erased = profiles.erase(person)
    if as_json:
        print_json({"erased": erased})
    else:
        print_text(f"Erased the profile of {person}." if erased else f"{profiles.folder} has no profile of {person}.")
