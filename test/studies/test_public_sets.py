import functools
import hashlib
import http.server
import threading
from pathlib import Path

import pytest

from intent_recognition.errors import ConfigError, DataError
from intent_recognition.studies.public_sets import PublicFile, catalogue, download

TABLE = b'text,intent\n"tea, please",drink\nstop,halt\n'
SOURCES = {
    "lines": {"seq.in": b"tea,  please \nstop\n", "label": b"drink\nhalt\n"},
    "csv": {"rows.csv": b'text,category\r\n"\ntea, please",drink\r\nstop,halt\r\n'},
    "json": {"rows.json": b'{"val": [["tea, please", "drink"], ["stop", "halt"]], "test": []}'},
}


def sha256(content):
    return hashlib.sha256(content).hexdigest()


def published(layout, folder):
    folder.mkdir(parents=True)
    for name, content in SOURCES[layout].items():
        (folder / name).write_bytes(content)
    sources = {name: sha256(content) for name, content in SOURCES[layout].items()}
    return [PublicFile("tiny/valid.csv", sha256(TABLE), "owner/sets", "abc", sources, layout, "val")]


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=tmp_path / "served")
    with http.server.HTTPServer(("127.0.0.1", 0), handler) as running:
        threading.Thread(target=running.serve_forever, args=(0.01,), daemon=True).start()
        yield f"http://127.0.0.1:{running.server_port}"
        running.shutdown()


@pytest.mark.parametrize("layout", SOURCES)
def test_a_set_is_fetched_once_and_repaired(server, layout):
    files, path = published(layout, Path("served/owner/sets/abc")), Path("data/benchmarks/tiny/valid.csv")

    def fetched():
        return [record["fetched"] for record in download(files, Path("data"), server)]

    assert fetched() + fetched() == [True, False]
    path.write_text("damaged")
    assert fetched() == [True] and path.read_bytes() == TABLE


def test_a_folder_of_clones_serves_as_well():
    list(download(published("lines", Path("clones/sets")), Path("data"), "clones"))
    assert Path("data/benchmarks/tiny/valid.csv").read_bytes() == TABLE


def test_a_missing_or_altered_source_writes_nothing(server, study):
    with pytest.raises(DataError, match=r"can't be downloaded.*404"):
        study(f"download data --set atis --from {server}")
    first = catalogue(["atis"])[0]
    altered = Path("served", first.repository, first.commit, next(iter(first.sources)))
    altered.parent.mkdir(parents=True)
    altered.write_text("something else\n")
    with pytest.raises(DataError, match="wrong checksum"):
        study(f"download data --set atis --from {server}")
    assert not Path("data").exists()


def test_an_unknown_set_is_refused():
    with pytest.raises(ConfigError, match="atis, banking77, clinc150, hwu64, snips"):
        catalogue(["attis"])


def test_the_catalogue_describes_the_files_that_were_scored(shared_data):
    files = catalogue()
    found = {file.name: sha256((shared_data / "benchmarks" / file.name).read_bytes()) for file in files}
    assert len(found) == 24 and found == {file.name: file.sha256 for file in files}
