"""How often `compare` and speedup intervals are right, at default settings."""

import itertools
import statistics
from collections.abc import Iterator

from bench import Bench, Row, Run, read_rows
from table import Table, at_least, at_most, judged, percent, pick, seconds, untargeted

# From a few microseconds to a few hundred on a data-centre GPU.
MEMORY_BOUND = [{"elements": n, "rounds": 1} for n in ("1Mi", "6Mi", "16Mi", "64Mi")]
COMPUTE_BOUND = [{"elements": "128Ki", "rounds": n} for n in (200, 1000, 3000, 10_000)]
SHORTEST_CAUGHT = 20e-6


def _step(copies: int) -> dict[str, object]:
    return {"plugin": "workload", "cases": MEMORY_BOUND + COMPUTE_BOUND,
            "sweep": {"copy": list(range(copies))}}


def _compare(bench: Bench, old: Run, new: Run) -> list[Row]:
    path = bench.path(".csv")
    bench.cuassay("compare", old.folder, new.folder, "--csv", path, codes=(0, 1))
    return read_rows(path)


def _share(rows: list[Row], *verdicts: str) -> float:
    return pick(statistics.fmean, (row["verdict"] in verdicts for row in rows))


def tables(bench: Bench) -> Iterator[Table]:
    step = _step(13)
    runs = [bench.run(step) for _ in range(6)]
    unchanged = [row for pair in itertools.pairwise(runs) for row in _compare(bench, *pair)]

    regressed = [bench.run(step, env={"WORKLOAD_REGRESSED": "1"}) for _ in range(2)]
    slower = [row for pair in zip(runs, regressed) for row in _compare(bench, *pair)
              if row.number("old") >= SHORTEST_CAUGHT]
    slowdown = pick(statistics.median, (row.number("new") / row.number("old") for row in slower))

    paired = bench.run({**_step(26), "baseline": {"copy": 0}}).rows
    covered = [row.number("speedup_low") <= 1 <= row.number("speedup_high")
               for row in paired if row["copy"] != "0"]

    durations = [row.number("time") for row in runs[0].rows]
    table = judged(
        "Trust", "Comparison", "Count", "Outcome", "Share",
        caption=f"Kernels of {seconds(pick(min, durations))} to {seconds(pick(max, durations))}, "
                f"{len(durations)} points a process. A tenth more work took "
                f"{percent(slowdown - 1)} longer. The last target is 95% less two standard errors.")
    name = f"A point with itself, over {len(runs)} processes"
    table.add(name, len(unchanged), "`better` or `worse`",
              at_most(_share(unchanged, "better", "worse"), 0.01, percent))
    table.add(name, len(unchanged), "`unclear`", untargeted(_share(unchanged, "unclear"), percent))
    table.add(f"A tenth more work, from {seconds(SHORTEST_CAUGHT)} up", len(slower), "`worse`",
              at_least(_share(slower, "worse"), 0.99, percent))
    table.add("A candidate equal to its baseline", len(covered), "1 is in the speedup's interval",
              at_least(pick(statistics.fmean, covered), 0.92, percent))
    yield table
