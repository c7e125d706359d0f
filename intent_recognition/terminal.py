"""Someone's text, made safe to print."""

_CONTROLS = dict.fromkeys([*range(9), *range(11, 32), *range(127, 160)], "\N{REPLACEMENT CHARACTER}")


def printable(text: str) -> str:
    """Control characters would drive the terminal."""
    return text.translate(_CONTROLS)
