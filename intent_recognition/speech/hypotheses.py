"""Joining what was heard in pieces."""

from collections.abc import Sequence

from intent_recognition.events import Hypothesis


def join_pieces(pieces: Sequence[Sequence[Hypothesis]]) -> list[Hypothesis]:
    """The likeliest ways to read the pieces in a row. Confidence is the geometric mean of the pieces'."""
    pieces = [piece for piece in pieces if piece]
    if not pieces:
        return []
    width = max(map(len, pieces))
    joined = [Hypothesis("", 1.0)]
    for piece in pieces:
        longer = [
            Hypothesis(f"{left.text} {right.text}".strip(), left.confidence * right.confidence ** (1 / len(pieces)))
            for left in joined
            for right in piece
        ]
        joined = sorted(longer, key=lambda hypothesis: -hypothesis.confidence)[:width]
    return joined
