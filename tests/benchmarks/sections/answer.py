"""The time to an answer beside NVBench, and whether the answers agree."""

import statistics
from collections.abc import Iterator

import peers
from bench import Bench
from table import Table, at_least, at_most, judged, seconds

STANDARD = {"elements": [1_000_000, 16 << 20, 256 << 20], "block_size": [32, 128, 256, 1024]}
UNTUNED = {"elements": [77_777, 5_000_011, 90_000_000], "block_size": [64, 192, 640]}

# How many times sooner than each of NVBench's stopping criteria; `stdrel` is its default.
TARGETS = {"entropy": 6, "stdrel": 28}


def _sweep(bench: Bench, name: str, axes: dict[str, list[int]],
           criteria: list[str]) -> Iterator[Table]:
    step = {"plugin": "occupancy", "params": {"kernel": "scalar"}, "sweep": axes}
    runs = sorted((bench.run(step) for _ in range(3)), key=lambda run: run.process.seconds)
    ours = runs[1]
    least = bench.run({"plugin": "occupancy", "params": {"elements": 1}}).process.seconds
    theirs = [peers.nvbench(bench, axes, criterion) for criterion in criteria]

    table = judged(f"Time to an answer: {name}", "cuassay", "Criterion", "NVBench", "Sooner by",
                   caption=f"Whole processes of {len(ours.rows)} points. cuassay's is the median "
                           "of three, with default settings and verification. One point of one "
                           f"element takes it {seconds(least)}.")
    for criterion, sweep in zip(criteria, theirs):
        table.add(seconds(ours.process.seconds), criterion, seconds(sweep.seconds),
                  at_least(sweep.seconds / ours.process.seconds, TARGETS[criterion]))
    yield table

    table = judged(f"Agreement: {name}", "Elements", "Block size", "cuassay's median",
                   f"NVBench's mean ({criteria[-1]})", "Apart by",
                   caption="Each pair should be within 1% or 0.5 us.")
    for row in ours.rows:
        point = int(row["elements"]), int(row["block_size"])
        median, mean = row.number("time"), theirs[-1].means[point]
        table.add(*point, seconds(median), seconds(mean),
                  at_most(abs(median - mean), max(0.5e-6, 0.01 * mean), seconds))
    yield table


def _repeats(bench: Bench) -> Table:
    def whole(repeats: int) -> float:
        step = {"plugin": "occupancy", "params": {"elements": 1}, "measure": {"repeats": repeats}}
        return statistics.median(bench.run(step).process.seconds for _ in range(3))

    one, five = whole(1), whole(5)
    table = Table("Time to an answer: more workers", "One repeat", "Five", "Each further worker",
                  caption="Every step and repeat starts a worker. Whole processes of one point of "
                          "one element; medians of three.")
    table.add(seconds(one), seconds(five), seconds((five - one) / 4))
    return table


def tables(bench: Bench) -> Iterator[Table]:
    yield from _sweep(bench, "the standard sweep", STANDARD, ["entropy", "stdrel"])
    yield from _sweep(bench, "an untuned sweep", UNTUNED, ["entropy"])
    yield _repeats(bench)
