"""The five public data sets, fetched from pinned commits and written as `text,intent` files."""

import csv
import functools
import http.client
import io
import urllib.request
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

import msgspec

from intent_recognition import checksums
from intent_recognition.datasets.files import MAX_FILE_BYTES, read_bytes
from intent_recognition.errors import ConfigError, DataError
from intent_recognition.storage import replacing_file

ORIGIN = "https://raw.githubusercontent.com"
CATALOGUE = Path(__file__).with_name("public_sets.json")
TIMEOUT_S = 60


class PublicFile(msgspec.Struct, frozen=True):
    """`sources` gives the checksum of each file in the repository, and `sha256` that of the result.

    The layout `lines` has a file of texts and one of labels; `json` has the rows under `key`.
    """

    name: str
    sha256: str
    repository: str
    commit: str
    sources: dict[str, str]
    layout: Literal["lines", "csv", "json"]
    key: str = ""


def catalogue(sets: Sequence[str] = ()) -> list[PublicFile]:
    """The files of these sets, or of all."""
    files = msgspec.json.decode(CATALOGUE.read_bytes(), type=list[PublicFile])
    known = sorted({file.name.partition("/")[0] for file in files})
    if unknown := set(sets).difference(known):
        raise ConfigError(min(unknown), "is not a known data set", f"Use one of: {', '.join(known)}.")
    return [file for file in files if not sets or file.name.partition("/")[0] in sets]


def download(files: Iterable[PublicFile], folder: Path, origin: str = ORIGIN) -> Iterator[dict[str, object]]:
    """Write each file that is missing or differs. `origin` is a server laid out as GitHub's, or a folder of clones."""
    fetch = functools.lru_cache(maxsize=1)(_fetch)  # CLINC150's splits share one file.
    for file in files:
        path = folder / "benchmarks" / file.name
        present = path.is_file() and checksums.sha256(read_bytes(path)) == file.sha256
        if not present:
            contents = [fetch(_address(origin, file, source), sha256) for source, sha256 in file.sources.items()]
            table = as_csv(file, contents)
            if checksums.sha256(table) != file.sha256:
                raise DataError(path, "would differ from the published file", "Report this as a bug.")
            with replacing_file(path) as output:
                output.write(table)
        yield {"file": str(path), "sha256": file.sha256, "repository": file.repository, "fetched": not present}


def as_csv(file: PublicFile, contents: Sequence[bytes]) -> bytes:
    texts = [content.decode() for content in contents]
    rows: Iterable[Sequence[str]]
    if file.layout == "lines":
        rows = zip(texts[0].splitlines(), texts[1].splitlines(), strict=True)
    elif file.layout == "csv":
        rows = list(csv.reader(io.StringIO(texts[0])))[1:]
    else:
        rows = msgspec.json.decode(texts[0])[file.key]
    table = io.StringIO()
    tidied = [(" ".join(text.split()), intent.strip()) for text, intent in rows]
    csv.writer(table, lineterminator="\n").writerows([("text", "intent"), *tidied])
    return table.getvalue().encode()


def _address(origin: str, file: PublicFile, source: str) -> str | Path:
    if origin.startswith(("http://", "https://")):
        return f"{origin.rstrip('/')}/{file.repository}/{file.commit}/{source}"
    return Path(origin).expanduser() / file.repository.partition("/")[2] / source


def _fetch(address: str | Path, sha256: str) -> bytes:
    if isinstance(address, Path):
        content = read_bytes(address)
    else:
        try:
            with urllib.request.urlopen(address, timeout=TIMEOUT_S) as response:
                content = response.read(MAX_FILE_BYTES)
        except (OSError, ValueError, http.client.HTTPException) as error:
            remedy = "Check the network, or give a folder of clones with `--from`."
            raise DataError(address, f"can't be downloaded ({error})", remedy) from error
    if checksums.sha256(content) != sha256:
        raise DataError(address, "has the wrong checksum", "Try again, or use the commit that docs/papers.md names.")
    return content
