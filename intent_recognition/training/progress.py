"""Progress on standard error, which leaves standard output to results."""

from collections.abc import Iterable, Sequence
from typing import TypeVar

from tqdm import tqdm

Item = TypeVar("Item")


def track(items: Sequence[Item], description: str) -> Iterable[Item]:
    return tqdm(items, desc=description, mininterval=2.0)
