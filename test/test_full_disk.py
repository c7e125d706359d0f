"""A write that fails part of the way says so in one line, and leaves what was stored."""

import contextlib
import resource
import shutil

import pytest

from intent_recognition.coach.profiles import Profiles
from intent_recognition.errors import StorageError

ROOM_BYTES = 200
TURNS = "I helped my neighbour with her shopping\nyes\nI taught myself to knit\n"


def fill_disk():
    """No file may grow past a few lines. Python ignores the signal, so the write fails as on a full disk."""
    resource.setrlimit(resource.RLIMIT_FSIZE, (ROOM_BYTES, resource.getrlimit(resource.RLIMIT_FSIZE)[1]))


@contextlib.contextmanager
def full_disk():
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    fill_disk()
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def assert_refused_without_loss(cli, folder, *arguments, **options):
    before = contents(folder)
    done = cli(*arguments, preexec_fn=fill_disk, **options)
    assert done.returncode == 2 and "Traceback" not in done.stderr, done.stderr
    assert str(folder) in done.stderr.splitlines()[-1] and contents(folder) == before


def test_a_profile_is_kept(tmp_path):
    profiles = Profiles(tmp_path)
    profiles.save("Guest", ("hope",), "a walk")
    before = contents(tmp_path)
    with pytest.raises(StorageError, match="free space"), full_disk():
        profiles.save("Guest", ("zest",), "a very long walk " * 50)
    assert contents(tmp_path) == before


def test_a_bundle_is_kept(cli, repo, tiny_config, tiny_bundle, tmp_path):
    out = shutil.copytree(tiny_bundle, tmp_path / "model")
    examples = repo / "test/data/commands.csv"
    assert_refused_without_loss(cli, tmp_path, "train", examples, "--config", tiny_config, "--out", out, "--seed", 1)


def test_a_report_is_kept(cli, repo, tiny_bundle, tmp_path):
    (report := tmp_path / "report.html").write_text("last week's")
    examples = repo / "test/data/commands.csv"
    assert_refused_without_loss(cli, tmp_path, "evaluate", examples, "--model", tiny_bundle, "--report", report)


def test_no_half_bag_is_left_and_expectations_are_kept(cli, tmp_path):
    bag, expected = tmp_path / "bag", tmp_path / "expected.yaml"
    assert_refused_without_loss(cli, tmp_path, "bag", "from-text", "--out", bag, stdin=TURNS)
    cli("bag", "from-text", "--out", bag, stdin=TURNS, check=True)
    cli("replay", bag, "--write-expect", expected, check=True)
    assert_refused_without_loss(cli, tmp_path, "replay", bag, "--write-expect", expected)
