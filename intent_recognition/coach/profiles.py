"""What the coach remembers of a named person, with their consent."""

import hashlib
import os
import unicodedata
from pathlib import Path

import msgspec

from intent_recognition.errors import StorageError
from intent_recognition.storage import replacing_file

FORMAT_VERSION = 1
MAX_PROFILE_BYTES = 1_000_000
_REMEDY = "Upgrade intent_recognition, or erase it with `intent-recognition forget NAME`."


class Profile(msgspec.Struct, frozen=True):
    format_version: int
    strengths: tuple[str, ...]
    plan: str


class Profiles:
    """A folder with one file a person, each readable by its owner only."""

    def __init__(self, folder: Path | None = None) -> None:
        data_home = Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share")
        self.folder = folder or data_home / "intent_recognition" / "profiles"

    def path(self, person: str) -> Path:
        """A digest keeps any name safe as a file name, and out of folder listings."""
        name = " ".join(unicodedata.normalize("NFKC", person).casefold().split())
        return self.folder / f"{hashlib.sha256(name.encode(errors='replace')).hexdigest()[:32]}.json"

    def load(self, person: str) -> Profile | None:
        path = self.path(person)
        try:
            with path.open("rb") as file:
                profile = msgspec.json.decode(file.read(MAX_PROFILE_BYTES), type=Profile)
        except FileNotFoundError:
            return None
        except OSError as error:
            raise StorageError(path, error.strerror, "Check its permissions.") from error
        except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
            raise StorageError(path, f"is no profile that this release reads ({error})", _REMEDY) from error
        if profile.format_version != FORMAT_VERSION:
            raise StorageError(path, f"has format version {profile.format_version}", _REMEDY)
        return profile

    def save(self, person: str, strengths: tuple[str, ...], plan: str) -> None:
        """Strengths add to those already stored. A new plan replaces the old."""
        old = self.load(person) or Profile(FORMAT_VERSION, (), "")
        profile = Profile(FORMAT_VERSION, tuple(dict.fromkeys(old.strengths + strengths)), plan or old.plan)
        with replacing_file(self.path(person)) as file:
            file.write(msgspec.json.encode(profile))

    def erase(self, person: str) -> bool:
        """Remove the profile, and any draft that a crash left. Returns whether there was anything."""
        try:
            files = list(self.folder.glob(f"*{self.path(person).name}*"))
            for file in files:
                file.unlink()
        except OSError as error:
            raise StorageError(self.folder, error.strerror, "Check its permissions.") from error
        return bool(files)
