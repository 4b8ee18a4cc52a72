"""Figures from programs that take turns, so that a change in the host's load reaches them alike."""

import statistics
from collections.abc import Mapping, Sequence
from typing import TypeVar

from table import pick

Key = TypeVar("Key")
Other = TypeVar("Other")

TURNS = 5


def middle(turns: Sequence[Mapping[Key, float]], key: Key) -> float:
    return pick(statistics.median, (turn[key] for turn in turns))


def ratio(above: Sequence[Mapping[Key, float]], key: Key,
          below: Sequence[Mapping[Other, float]], against: Other) -> float:
    """The median of each turn's own ratio."""
    return pick(statistics.median, (a[key] / b[against] for a, b in zip(above, below)))
