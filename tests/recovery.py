"""For tests that disturb a run: its processes, its journal, and what must come out the same."""

import json
import os
import signal
import time
from pathlib import Path

from harness import read_csv

# Baselines, repeats, failures, selection, an artifact and both kinds of chaining.
CHAINED = """
    measure: {min_samples: 3, max_samples: 3}
    steps:
      - id: scan
        plugin: fixture
        params: {delay: 300us, save: true}
        sweep: {x: {from: 0, to: 7, step: 1}, method: [fast, slow]}
        baseline: {method: fast}
        select: {min: score, top: 3}
      - id: holes
        plugin: fixture
        params: {delay: 300us}
        sweep: {x: [1, 2, 3, 4], method: [fast, wrong, error, skip]}
        tolerate: [wrong, error]
      - id: refine
        plugin: fixture
        params: {x: $(scan.x), delay: 300us}
        sweep: {y: [2, 1, 3]}
        measure: {repeats: 3}
        select: {min: score}
      - id: confirm
        plugin: fixture
        inherit: refine
        sweep: {size: [1Ki, 2Ki]}
        expect: [score == 1]
"""

VARYING = {"run", "time", "time_low", "time_high", "bandwidth", "flops", "first_time", "setup_time",
           "verify_time", "converged", "speedup", "speedup_low", "speedup_high"}


def results(folder):
    """Every step's rows. Of a cell that differs between runs, only whether it is filled."""
    return {path.stem: [{key: bool(cell) if key in VARYING else cell for key, cell in row.items()}
                        for row in read_csv(path)]
            for path in folder.glob("*.csv")}


def journals(folder):
    return sorted(folder.glob("journal/*.records"))


def records(folder):
    """The whole entries of all journals, in the order written."""
    return [json.loads(line[9:]) for path in journals(folder)
            for line in path.read_bytes().split(b"\n")[1:-1]]


def keep_records(folder, counts):
    """Cuts each lane's journal after that many records."""
    for journal in journals(folder):
        origin, *lines = journal.read_text().splitlines(keepends=True)
        journal.write_text("".join([origin, *lines[:counts[json.loads(origin[9:])["slot"]]]]))


def keys(folder):
    return sorted((entry["step"], entry["point"], entry["repeat"]) for entry in records(folder))


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def workers(cuassay):
    """The ids of the living workers that work in this test's own folder."""
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if (os.readlink(process / "cwd") == str(cuassay.cwd)
                    and os.readlink(process / "exe").endswith("/cuassay-worker")):
                found.append(int(process.name))
        except OSError:
            continue
    return found


def kill_workers(cuassay):
    for worker in workers(cuassay):
        os.kill(worker, signal.SIGKILL)


def wait_until(condition, seconds=30, pause=0.002):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(pause)
    return value


class Hold:
    """Keeps the `fixture` plugin in the setup of x = 4, in processes started from now on."""

    def __init__(self, cuassay):
        self.file = cuassay.write("", "hold")
        cuassay.env["FIXTURE_HOLD"] = str(self.file)

    def wait(self):
        wait_until(self.file.read_text, seconds=90)

    def release(self):
        self.file.unlink()
