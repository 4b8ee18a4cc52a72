"""Markdown tables of figures beside their targets. NaN stands for what was not measured."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

Format = Callable[[float], str]

MET, SHORT, UNMEASURED = "met", "**short**", "not measured"


def _digits(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"


def _scaled(*units: tuple[float, str]) -> Format:
    """Writes a value in the first of the units that it fills, or else the last."""
    def write(value: float) -> str:
        if math.isnan(value):
            return "-"
        scale, unit = next((u for u in units if abs(value) >= u[0]), units[-1])
        return _digits(value / scale) + unit
    return write


count = _scaled((1, ""))
times = _scaled((1, "x"))
percent = _scaled((0.01, "%"))
seconds = _scaled((1, " s"), (1e-3, " ms"), (1e-6, " us"))
megabytes = _scaled((1e6, " MB"))
rate = _scaled((1e9, " GB/s"))


def pick(choose: Callable[[list[float]], float], values: Iterable[float]) -> float:
    """`min`, `max` or a median that is unmeasured if any of its values is."""
    listed = list(values)
    return math.nan if not listed or any(map(math.isnan, listed)) else choose(listed)


@dataclass(frozen=True)
class Check:
    """Three cells: a figure, its target and the verdict."""

    figure: str
    target: str
    verdict: str


def _check(value: float, write: Format, target: str, holds: bool) -> Check:
    return Check(write(value), target, UNMEASURED if math.isnan(value) else MET if holds else SHORT)


def at_least(value: float, target: float, write: Format = times) -> Check:
    return _check(value, write, f"≥ {write(target)}", value >= target)


def at_most(value: float, target: float, write: Format = times) -> Check:
    return _check(value, write, f"≤ {write(target)}", value <= target)


def untargeted(value: float, write: Format = times) -> Check:
    return Check(write(value), "", "")


class Table:
    def __init__(self, title: str, *header: str, caption: str = "") -> None:
        self._title = title
        self._caption = caption
        self._rows = [list(header), ["---"] * len(header)]
        self.verdicts: list[str] = []

    def add(self, *cells: str | int | Check) -> None:
        row: list[str] = []
        for cell in cells:
            if isinstance(cell, Check):
                row += [cell.figure, cell.target, cell.verdict]
                self.verdicts.append(cell.verdict)
            else:
                row.append(f"{cell:,}" if isinstance(cell, int) else cell)
        self._rows.append(row)

    def __str__(self) -> str:
        grid = "\n".join(f"| {' | '.join(row)} |" for row in self._rows)
        return "\n\n".join(filter(None, [f"### {self._title}", self._caption, grid]))


def judged(title: str, *header: str, caption: str = "") -> Table:
    """A table whose rows end in a Check, the figure of which `header` names last."""
    return Table(title, *header, "Target", "Verdict", caption=caption)
