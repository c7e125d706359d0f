"""Bags made from audio files or lines of text. The same input gives the same bytes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from intent_recognition.errors import AudioError, DataError
from intent_recognition.events import NS_PER_S
from intent_recognition.messages import Message
from intent_recognition.replay.definitions import AUDIO_CHUNK, STRING, encode, own_types
from intent_recognition.replay.recording import Recording, check_unused
from intent_recognition.speech.audio import duration_ns, read_audio_file
from intent_recognition.storage import replacing_folder

START_NS = NS_PER_S  # To a node, the time 0 means that simulated time has not begun.
AUDIO_TOPIC, TEXT_TOPIC = "/audio", "/text"
Summary = dict[str, object]


def bag_from_audio(files: Sequence[Path], folder: Path, gap_s: float) -> Summary:
    """Each file is a stream of its own, so no turn runs on from one into the next."""

    def chunks() -> Iterator[tuple[str, int, Message]]:
        start_ns = START_NS
        for file in files:
            for chunk in read_audio_file(file, start_ns):
                if chunk.end_of_stream and chunk.stamp_ns == start_ns:
                    raise AudioError(file, "holds no audio", "Leave it out.")
                end_ns = chunk.stamp_ns + duration_ns(chunk)
                yield AUDIO_TOPIC, end_ns, encode.audio(chunk)
            start_ns = end_ns + round(gap_s * NS_PER_S)

    return write_bag(folder, {AUDIO_TOPIC: AUDIO_CHUNK}, chunks())


def bag_from_text(lines: Iterable[str], source: object, folder: Path, gap_s: float) -> Summary:
    """Each line that isn't blank is a turn. `source` names the lines in an error."""

    def turns() -> Iterator[tuple[str, int, Message]]:
        number = -1
        for number, text in enumerate(filter(None, map(str.strip, lines))):
            if "\0" in text:
                raise DataError(source, "is not UTF-8 text", "Save it as UTF-8.")
            yield TEXT_TOPIC, START_NS + number * round(gap_s * NS_PER_S), own_types().types[STRING](data=text)
        if number < 0:
            raise DataError(source, "has no text", "Give one turn a line.")

    return write_bag(folder, {TEXT_TOPIC: STRING}, turns())


def write_bag(folder: Path, topics: Mapping[str, str], messages: Iterable[tuple[str, int, Message]]) -> Summary:
    """`topics` maps names to types. Each message comes after its topic and its time."""
    check_unused(folder)
    count, received_ns = 0, START_NS
    with replacing_folder(folder) as draft:
        recording = Recording(draft, topics, own_types(), name=folder.resolve().name)
        try:
            for topic, received_ns, message in messages:
                recording.write(topic, received_ns, own_types().serialize_cdr(message, topics[topic]))
                count += 1
        finally:
            recording.close()
        check_unused(folder)  # It is about to be replaced, and may have been filled meanwhile.
    duration_s = round((received_ns - START_NS) / NS_PER_S, 2)
    return {"bag": str(folder), "topic": ", ".join(topics), "messages": count, "duration_s": duration_s}
