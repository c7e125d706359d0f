"""Notice MP3 on a PCM topic. audio_common sends it by default, and as PCM it is only noise."""

from intent_recognition.errors import AudioError

INSPECTED_BYTES = 16_384
FRAMES_IN_A_ROW = 6
_KILOBITS = {
    True: (0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 0),
    False: (0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160, 0),
}


def _frame_bytes(header: bytes) -> int:
    """The length of the layer III frame with this header, or 0 if it is none."""
    if len(header) < 3 or header[0] != 0xFF or header[1] & 0xE6 != 0xE2:
        return 0
    version, rate_index = header[1] >> 3 & 3, header[2] >> 2 & 3
    kilobits = _KILOBITS[version == 3][header[2] >> 4]
    if version == 1 or rate_index == 3 or not kilobits:
        return 0
    sample_rate = (44_100, 48_000, 32_000)[rate_index] >> (2, 0, 1, 0)[version]
    return (144_000 if version == 3 else 72_000) * kilobits // sample_rate + (header[2] >> 1 & 1)


def _has_frames_at(data: bytes, position: int) -> bool:
    headers, bodies = set(), set()
    for _ in range(FRAMES_IN_A_ROW):
        if not (length := _frame_bytes(data[position : position + 3])):
            return False
        headers.add((data[position + 1], data[position + 2] & 0x0C))
        bodies.add(data[position : position + length])
        position += length
    return len(headers) == 1 and len(bodies) > 1  # A steady tone can repeat one false header.


class Mp3Guard:
    """Inspects the start of a stream. Once it finds MP3, it refuses that stream's every chunk."""

    def __init__(self) -> None:
        self._start = b""
        self._found = False

    def check(self, data: bytes) -> None:
        if not self._found and len(self._start) < INSPECTED_BYTES:
            searched = max(len(self._start) - FRAMES_IN_A_ROW * 1441, 0)
            start = self._start = self._start + data[:INSPECTED_BYTES]
            position = start.find(0xFF, searched)
            while position >= 0 and not _has_frames_at(start, position):
                position = start.find(0xFF, position + 1)
            self._found = position >= 0
        if self._found:
            raise AudioError("audio", "is MP3, not 16-bit PCM", "Start audio_capture with `format:=wave`.")
