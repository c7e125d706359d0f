import contextlib
import shutil
import sqlite3
import stat
import tracemalloc

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from rosbags.highlevel import AnyReader

from intent_recognition.errors import DataError, StorageError
from intent_recognition.replay import compression, recording
from intent_recognition.replay.definitions import STRING, own_types
from intent_recognition.replay.reading import open_bag
from intent_recognition.replay.recording import Recording

TEXTS = ["one", "twö", "three"]
ROWS = [("/text", second, text) for second, text in enumerate(TEXTS, start=1)]


def say(bag, *texts):
    for text in texts:
        bag.write("/text", 1, own_types().serialize_cdr(own_types().types[STRING](data=text), STRING))
        bag.flush()


def begin(folder, recording_id=""):
    return Recording(folder, {"/text": STRING}, own_types(), recording_id)


def warnings(path):
    with open_bag(path) as bag:
        return " ".join(bag.warnings)


@pytest.mark.parametrize("storage", ["mcap", "sqlite3"])
def test_bags_that_rosbag2_wrote(shared_data, storage, heard):
    bags = shared_data / "formats/rosbag2" / storage
    assert heard(bags / "talker") == [f"Hello, world! {number}" for number in range(10)]
    assert len(heard(bags / "wbag", "/AAA")) == 804
    with pytest.raises(DataError, match=r"8 topics that could be.*AAA \(std_msgs/msg/String, 804\).*--topic"):
        heard(bags / "wbag")


@pytest.mark.parametrize(
    ("storage", "mode"),
    [
        ("MCAP", "STORAGE"),
        *((storage, mode) for storage in ("MCAP", "SQLITE3") for mode in ("NONE", "FILE", "MESSAGE")),
    ],
)
def test_every_storage_as_a_folder_and_as_a_file(write_bag, heard, storage, mode):
    folder = write_bag(ROWS, storage=storage, compression=mode)
    folder = folder.rename(folder.with_name("take #2 100%?"))
    assert heard(folder) == heard(folder / "metadata.yaml") == heard(next(folder.glob("bag.*"))) == TEXTS
    (folder / "metadata.yaml").unlink()
    assert heard(folder) == TEXTS


@pytest.mark.parametrize("storage", ["MCAP", "SQLITE3"])
@pytest.mark.parametrize("kept", [0, 0.01, 0.5, 0.999])
def test_a_truncated_bag_is_refused_with_what_it_should_hold(write_bag, heard, storage, kept):
    folder = write_bag(ROWS, storage=storage)
    file = next(folder.glob("bag.*"))
    file.write_bytes(file.read_bytes()[: int(file.stat().st_size * kept)])
    for path in (folder, file):
        with pytest.raises(DataError, match=r"(cut short|can't be read).*/text \(std_msgs/msg/String, 3\)"):
            heard(path)


def test_what_is_no_bag(tmp_path, write_bag, heard):
    (tmp_path / "old.bag").write_text("#ROSBAG V2.0")
    for path, cause in [(tmp_path / "absent", "No such file"), (tmp_path / "old.bag", "ROS 1"), (tmp_path, "old.bag")]:
        with pytest.raises(DataError, match=cause):
            heard(path)
    with pytest.raises(DataError, match="holds no messages"):
        heard(write_bag([]))
    (tmp_path / "bag/metadata.yaml").write_text("")
    with pytest.raises(DataError, match="reindex"):
        heard(tmp_path / "bag")


def test_messages_that_are_missing_from_sqlite_are_noticed(write_bag, heard):
    folder = write_bag(ROWS, storage="SQLITE3")
    with contextlib.closing(sqlite3.connect(folder / "bag.db3")) as database:
        database.executescript("PRAGMA journal_mode = WAL; DELETE FROM messages WHERE id = 2")
        with pytest.raises(DataError, match="wal_checkpoint"):
            heard(folder)
    with pytest.raises(DataError, match="has 2 of the 3 messages"):
        heard(folder)


@pytest.mark.parametrize("mode", ["STORAGE", "FILE", "MESSAGE"])
def test_what_unpacks_past_the_limit_is_refused(write_bag, heard, monkeypatch, mode):
    monkeypatch.setattr(compression, "MAX_BLOCK_BYTES", 10**6)
    monkeypatch.setattr(compression, "FILE_ALLOWANCE_BYTES", 10**6)
    with pytest.raises(DataError, match="unpacks to over"):
        heard(write_bag([("/text", 1, "a" * 5 * 10**6)], compression=mode))


@settings(derandomize=True, deadline=None, max_examples=60, suppress_health_check=list(HealthCheck))
@given(place=st.floats(0, 1, exclude_max=True), junk=st.binary(min_size=1, max_size=8))
def test_damage_anywhere_gives_turns_or_a_message(tmp_path, write_bag, heard, place, junk):
    whole = tmp_path / "bag/bag.mcap"
    content = bytearray((whole if whole.exists() else write_bag(ROWS) / "bag.mcap").read_bytes())
    at = int(place * len(content))
    content[at : at + len(junk)] = junk
    (tmp_path / "damaged.mcap").write_bytes(content)
    with contextlib.suppress(DataError):
        assert len(heard(tmp_path / "damaged.mcap")) == 3


def test_a_recording_is_a_private_standard_bag_and_is_split(tmp_path, heard, monkeypatch):
    monkeypatch.setattr(recording, "MAX_CHUNKS_PER_FILE", 2)
    texts, folder = [f"turn {number}" for number in range(23)], tmp_path / "talk"
    bag = begin(folder)
    say(bag, *texts)
    bag.close()
    assert stat.S_IMODE(folder.stat().st_mode) == 0o700 and len(list(folder.iterdir())) == 13
    with AnyReader([folder]) as reader:  # It needs the bag's own definitions.
        assert [reader.deserialize(data, link.msgtype).data for link, _, data in reader.messages()] == texts
    assert heard(folder) == texts and not warnings(folder)

    (folder / "talk_3.mcap").rename(tmp_path / "aside")
    with pytest.raises(DataError, match=r"talk_3\.mcap: is missing"):
        heard(folder)
    (tmp_path / "aside").rename(folder / "talk_3.mcap")
    (folder / "metadata.yaml").unlink()
    assert heard(folder) == texts


def test_a_recording_that_died_in_mid_write_replays_with_a_warning(tmp_path, heard):
    folder = tmp_path / "talk"
    bag, file = begin(folder), folder / "talk_0.mcap"
    say(bag, *TEXTS[:2])
    size = file.stat().st_size
    say(bag, TEXTS[2])
    content = file.read_bytes()
    assert heard(folder) == heard(file) == TEXTS
    for end in range(size, size + 60, 7):
        file.write_bytes(content[:end])
        assert heard(folder) == TEXTS[:2] and "never closed" in warnings(folder)
        assert file.read_bytes() == content[:end]
    with pytest.raises(DataError, match=r"cut short.*/text \(std_msgs/msg/String, 2\)"):
        heard(shutil.copyfile(file, tmp_path / "copy.mcap"))


def test_only_its_own_recorder_adds_to_a_bag(tmp_path, heard):
    folder = tmp_path / "talk"
    say(begin(folder, "mine"), *TEXTS[:2])
    for other in ("", "theirs"):
        with pytest.raises(StorageError, match="new or empty folder"):
            begin(folder, other)
    begin(folder, "mine")
    bag = begin(folder, "mine")
    say(bag, TEXTS[2])
    bag.close()
    assert heard(folder) == TEXTS and "restarted" in warnings(folder)
    with AnyReader([folder]) as reader:
        assert reader.message_count == len(list(reader.messages())) == 3


def test_memory_is_level_on_a_bag_ten_times_as_long(write_bag):
    def peak_bytes(count):
        path = write_bag((("/text", second, "a" * 10_000) for second in range(count)), name=f"bag{count}")
        tracemalloc.start()
        try:
            with open_bag(path) as bag:
                assert sum(1 for _ in bag.read(bag.counts)) == count
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak_bytes(4000) < 1.2 * peak_bytes(400)


def test_a_type_whose_definition_the_recorder_could_not_find_does_not_spoil_the_bag(write_bag, heard):
    file = write_bag(ROWS) / "bag.mcap"
    file.write_bytes(file.read_bytes().replace(b"ros2msg", b"unknown"))
    assert heard(file) == TEXTS


def test_nor_does_such_a_type_spoil_a_sqlite_bag(write_bag, heard):
    file = write_bag(ROWS, storage="SQLITE3") / "bag.db3"
    with contextlib.closing(sqlite3.connect(file)) as database:
        database.executescript("UPDATE message_definitions SET encoding = 'unknown', encoded_message_definition = ''")
    before = file.read_bytes()
    assert heard(file) == TEXTS and file.read_bytes() == before
