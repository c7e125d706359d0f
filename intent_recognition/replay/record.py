"""What a replay gives for each turn, and for each time that the coach speaks unprompted."""

from typing import Any

import msgspec


class Record(msgspec.Struct, frozen=True):
    """`recognised` is the model's accepted intent, and `intent` the one that the reply is about."""

    stamp_ns: int
    heard: str | None = None
    recognised: str | None = None
    intent: str | None = None
    kind: str | None = None
    reply: str | None = None

    def printed(self) -> dict[str, Any]:
        """The fields that `replay --json` prints."""
        return {name: value for name, value in msgspec.structs.asdict(self).items() if name != "recognised"}
