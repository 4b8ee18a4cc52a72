"""Runs cuassay and other programs as a user does, and reads what they wrote."""

import csv
import itertools
import json
import math
import os
import subprocess
import sys
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

STOPWATCH = Path(__file__).with_name("stopwatch.py")

Step = Mapping[str, object]


class Failure(Exception):
    """A program did not do what a section needs in order to go on."""


class Row(dict[str, str]):
    def number(self, column: str) -> float:
        return float(self[column] or math.nan)


def read_rows(path: Path) -> list[Row]:
    with path.open(newline="", encoding="utf-8") as file:
        return [Row(row) for row in csv.DictReader(file)]


def find(rows: list[Row], **values: str | int) -> Row:
    found = [row for row in rows if all(row[key] == str(value) for key, value in values.items())]
    if len(found) != 1:
        raise Failure(f"{len(found)} rows have {values}")
    return found[0]


@dataclass(frozen=True)
class Process:
    seconds: float
    peak_bytes: float
    output: Path


@dataclass(frozen=True)
class Run:
    process: Process
    folder: Path
    rows: list[Row]


class Bench:
    def __init__(self, cuassay: Path, plugins: Path, peers: Path | None, scratch: Path) -> None:
        self.binary = cuassay
        self.peers = peers
        self.notes: list[str] = []
        self.failed = False
        self._scratch = scratch
        self._numbers = itertools.count(1)
        self._env = {**os.environ, "CUASSAY_PLUGIN_PATH": str(plugins)}

    def note(self, text: str, failure: bool = False) -> None:
        """Says under the next table why a figure is absent."""
        self.failed |= failure
        if text not in self.notes:
            self.notes.append(text)

    def path(self, suffix: str = "") -> Path:
        """A scratch path that does not exist yet."""
        return self._scratch / f"item{next(self._numbers)}{suffix}"

    def execute(self, *command: object, codes: Collection[int] = (0,),
                env: Mapping[str, str] | None = None) -> Process:
        reading, output, errors = self.path(), self.path(), self.path()
        words = [str(word) for word in command]
        with output.open("w") as out, errors.open("w") as err:
            stopwatch = subprocess.run(
                [sys.executable, "-IS", STOPWATCH, reading, *words], cwd=self._scratch, check=False,
                env={**self._env, **(env or {})}, stdin=subprocess.DEVNULL, stdout=out, stderr=err)
        if stopwatch.returncode != 0:
            raise Failure(f"`{words[0]}` did not start: {_ending(errors)}")
        code, seconds, peak_bytes = reading.read_text().split()
        if int(code) not in codes:
            name = " ".join([Path(words[0]).name, *words[1:2]])
            raise Failure(f"`{name}` exited with {code}: {_ending(errors) or _ending(output)}")
        return Process(float(seconds), float(peak_bytes), output)

    def cuassay(self, *args: object, codes: Collection[int] = (0,)) -> Process:
        return self.execute(self.binary, *args, codes=codes)

    def write(self, text: str) -> Path:
        path = self.path(".yaml")
        path.write_text(text, encoding="utf-8")
        return path

    def scenario(self, *steps: Step) -> Path:
        named = [{"id": f"step{index}", **step} for index, step in enumerate(steps)]
        return self.write(json.dumps({"name": "benchmark", "steps": named}))  # JSON is YAML.

    def run(self, *steps: Step, env: Mapping[str, str] | None = None) -> Run:
        """One `cuassay run`. A point that is not `ok` is noted, and its figures are NaN."""
        folder = self.path()
        process = self.execute(self.binary, "run", self.scenario(*steps), "-o", folder,
                               "--without", "managed-memory", codes=(0, 1), env=env)
        rows = [row for path in sorted(folder.glob("*.csv")) for row in read_rows(path)]
        for row in rows:
            if row["status"] != "ok":
                self.note(f"{row['status']}: {row['reason']}", failure=row["status"] != "skipped")
        return Run(process, folder, rows)

    @cached_property
    def _device_copies(self) -> Run:
        return self.run({"plugin": "device_copy", "sweep": {"words": [1, "256Mi"]}})

    @property
    def launch_latency(self) -> float:
        return self._device_copies.rows[0].number("time")

    @property
    def device_bandwidth(self) -> float:
        """Bytes read and written a second by a 1 GiB device-to-device copy."""
        return self._device_copies.rows[1].number("bandwidth")

    def card(self) -> str:
        row = read_rows(self.cuassay("collect", self._device_copies.folder).output)[0]
        return f"{row['gpu_name']}, driver {row['driver']}"


def _ending(path: Path) -> str:
    return " ".join(path.read_text(errors="replace").split())[-300:]
