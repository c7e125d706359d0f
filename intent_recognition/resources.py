"""Where the shipped models and configs are, in a wheel, a colcon install or a checkout."""

import os
from pathlib import Path

from intent_recognition.errors import ConfigError

PACKAGE = "intent_recognition"
# Installs put these folders inside the package; a checkout, or a link to one, has them beside it.
_FOLDER = Path(__file__).resolve().parent
ROOT = _FOLDER if (_FOLDER / "config").is_dir() else _FOLDER.parent
MODELS = ROOT / "models"
CONFIG = ROOT / "config"
MESSAGE_DEFINITIONS = ROOT / ("definitions" if ROOT == _FOLDER else "msg")


def find_bundle(folder: str | os.PathLike[str] | None) -> Path:
    """With no folder, the shipped strengths model."""
    return Path(folder).expanduser() if folder else MODELS / "strengths"


def find_config(kind: str, name_or_file: str | Path) -> Path:
    """A shipped file of config/`kind` by its name, or else the user's own file."""
    shipped = {path.stem: path for path in (CONFIG / kind).glob("*.yaml")}
    path = shipped.get(str(name_or_file), Path(name_or_file).expanduser())
    if not path.is_file():
        raise ConfigError(name_or_file, "no such file", f"Give a YAML file, or one of: {', '.join(sorted(shipped))}.")
    return path
