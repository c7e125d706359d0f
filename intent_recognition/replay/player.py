"""Turns a bag's messages into the events that the intent and coach stages would have got live."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import msgspec

from intent_recognition import messages
from intent_recognition.errors import AudioError
from intent_recognition.events import STALL_NS, SessionEvent, SpeechActivity, Transcript
from intent_recognition.intent.classifier import MAX_TEXT_CHARACTERS
from intent_recognition.replay import definitions as types
from intent_recognition.replay.reading import Bag, Entry
from intent_recognition.replay.sources import AUDIO_TYPES, Sources
from intent_recognition.speech.audio import check_format, duration_ns

if TYPE_CHECKING:
    from intent_recognition.speech.stage import SpeechStage

Event = SessionEvent | Transcript | SpeechActivity


class Player:
    """`load_speech` is called only for audio. `warn` hears of turns that the nodes would have dropped."""

    def __init__(
        self, bag: Bag, sources: Sources, load_speech: Callable[[], "SpeechStage"], warn: Callable[[str], object]
    ) -> None:
        self._bag, self._sources, self._warn = bag, sources, warn
        self._speech = load_speech() if sources.has_audio else None
        self._audio_common = messages.AudioCommon()
        self._audio_until_ns: int | None = None
        self._last_turn_id = 0
        if sources.audio_info:  # It may have been recorded after the first of the audio.
            self._audio_common.describe(next(bag.read([sources.audio_info])).message)

    def events(self) -> Iterator[Event]:
        """Answer each before taking the next: a reply can change how the audio after it is heard."""
        heard = False
        try:
            for event in self._all_events():
                if isinstance(event, Transcript):
                    if len(event.text) > MAX_TEXT_CHARACTERS:
                        self._warn(f"{self._bag.path}: the turn at {event.stamp_ns} ns is too long, and is dropped.")
                        continue
                    heard, self._last_turn_id = True, event.turn_id
                yield event
        except AudioError as error:
            raise AudioError(f"{self._bag.path}: {self._sources.turns[0].name}", *error.args[1:]) from error
        if not heard:
            raise self._bag.error(f"has no turn on {self._sources.names}", "If it has turns elsewhere, use --topic.")

    def _all_events(self) -> Iterator[Event]:
        sources = self._sources
        context = [sources.session, sources.audio_info, sources.robot_speaking, sources.robot_text]
        # The recorded replies are what the robot's voice says in the audio, whatever the coach says now.
        context.append(sources.response if self._speech else None)
        opening = self._late_opening()
        for number, entry in enumerate(self._bag.read({*sources.turns, *filter(None, context)})):
            if number == 0 and opening:
                yield msgspec.structs.replace(opening, stamp_ns=entry.received_ns)
            elif number == 0 and not sources.session:
                yield SessionEvent(entry.received_ns, started=True)
            if opening and entry.topic == sources.session:
                opening = None
            else:
                yield from self._handle(entry)
        yield from self._flush()

    def _late_opening(self) -> SessionEvent | None:
        """The first session, if it answered a turn from before its start, as when someone talks while models load."""
        session, response = self._sources.session, self._sources.response
        if not (session and response):
            return None
        opening = messages.to_session(next(self._bag.read([session])).message)
        for number, (_, _, reply) in enumerate(self._bag.read([response])):
            if reply.turn_id:
                is_late = number > 0 and messages.time_ns(reply.header.stamp) < opening.stamp_ns
                return opening if is_late and opening.started else None
        return None

    def _handle(self, entry: Entry) -> Iterator[Event]:
        topic, received_ns, message = entry
        if topic.type in AUDIO_TYPES:
            yield from self._hear(entry)
            return
        if self._audio_until_ns is not None and received_ns - self._audio_until_ns > STALL_NS:
            yield from self._flush()
        if topic in self._sources.turns:
            yield from filter(None, [self._to_transcript(entry)])
        elif topic.type == types.SESSION:
            event = messages.to_session(message)
            yield msgspec.structs.replace(event, stamp_ns=event.stamp_ns or received_ns)
        elif topic.type == types.AUDIO_INFO:
            self._audio_common.describe(message)
        elif self._speech and topic.type == types.BOOL:
            self._speech.robot_speaking(message.data)
        elif self._speech:
            self._speech.robot_says(message.text if topic.type == types.RESPONSE else message.data)

    def _to_transcript(self, entry: Entry) -> Transcript | None:
        topic, received_ns, message = entry
        if topic.type == types.TRANSCRIPT:
            return messages.to_transcript(message, self._last_turn_id, received_ns)
        if topic.type == types.STRING:
            return messages.text_to_transcript(message.data, self._last_turn_id, received_ns)
        message.header.frame_id = ""  # Live, our speech node's LiveSpeech is a second copy. Here it is the only one.
        return messages.live_speech_to_transcript(message, self._last_turn_id, received_ns)

    def _hear(self, entry: Entry) -> Iterator[Event]:
        assert self._speech
        convert = messages.to_audio if entry.topic.type == types.AUDIO_CHUNK else self._audio_common.to_audio
        chunk = convert(entry.message, entry.received_ns)
        if chunk.data:
            check_format("audio", chunk.sample_rate, chunk.channels)
            self._audio_until_ns = entry.received_ns + duration_ns(chunk)
        yield from self._speech.feed(chunk)

    def _flush(self) -> Iterator[Event]:
        self._audio_until_ns = None
        if self._speech:
            yield from self._speech.flush()
