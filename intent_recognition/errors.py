"""The one family of errors. Each message is a single line: the subject, the cause and the remedy."""

import contextlib
from collections.abc import Iterator


class IntentRecognitionError(Exception):
    """Something that the user can put right. Entry points print it without a traceback."""

    def __init__(self, subject: object, cause: object, remedy: str) -> None:
        super().__init__(subject, cause, remedy)

    def __str__(self) -> str:
        subject, cause, remedy = self.args
        return " ".join(f"{subject}: {str(cause).strip().rstrip('.')}. {remedy}".split())


class AudioError(IntentRecognitionError):
    """An audio file, device or stream can't be used."""


class ConfigError(IntentRecognitionError):
    """A setting, model config or script is wrong."""


class DataError(IntentRecognitionError):
    """Examples or input text can't be used."""


class ModelError(IntentRecognitionError):
    """A model is missing, damaged or can't be built."""


class StorageError(IntentRecognitionError):
    """Something can't be stored, or what was stored can't be read."""


class MissingExtraError(IntentRecognitionError):
    """A feature needs a package that the plain install leaves out."""


@contextlib.contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around imports: name the extra that brings a missing package."""
    try:
        yield
    except ModuleNotFoundError as error:
        remedy = f'In the project\'s folder, run: pip install -c constraints.txt ".[{extra}]"'
        raise MissingExtraError(error.name, f"is not installed; it comes with the `{extra}` extra", remedy) from error
