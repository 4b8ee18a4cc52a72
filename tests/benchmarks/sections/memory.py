"""unified_memory beside UnifiedMemoryPerf. Neither allocates managed memory here."""

from collections.abc import Iterator

import peers
from bench import Bench, Row, find
from table import Table, at_least, judged, pick, seconds, untargeted
from turns import TURNS, middle, ratio

# `pinned_pipelined` against the sample's best strategy, by n: the requirement, then the goal.
TARGETS: dict[int, tuple[float, ...]] = {512: (), 1024: (2.2,), 2048: (3.3, 3.7)}
STRATEGIES = [*peers.MEMORY_STRATEGIES, "pinned_pipelined"]
ALSO_TILED = ["zero_copy", "pinned_pipelined"]
POINTS = [(strategy, kernel) for strategy in STRATEGIES for kernel in ("cublas", "tiled")
          if kernel == "cublas" or strategy in ALSO_TILED]

Times = dict[tuple[str, str], float]  # By strategy and kernel.


def measure(bench: Bench) -> list[Row]:
    step = {"plugin": "unified_memory", "measure": {"max_time": "200ms"}}
    return bench.run({**step, "sweep": {"n": list(TARGETS), "strategy": STRATEGIES}},
                     {**step, "params": {"kernel": "tiled"},
                      "sweep": {"n": list(TARGETS), "strategy": ALSO_TILED}}).rows


def times_of(runs: list[list[Row]], n: int, column: str) -> list[Times]:
    return [{(strategy, kernel): find(rows, n=n, strategy=strategy, kernel=kernel).number(column)
             for strategy, kernel in POINTS} for rows in runs]


def with_best(sample: dict[tuple[int, str], float], n: int) -> dict[str, float]:
    times = {strategy: sample[n, strategy] for strategy in peers.MEMORY_STRATEGIES}
    return {**times, "best": pick(min, times.values())}


def add_size(table: Table, n: int, ours: list[Times], sample: list[dict[str, float]]) -> None:
    plain = ("pinned_async", "cublas")
    for point in POINTS:
        strategy, kernel = point
        cells = (n, strategy + (", tiled" if kernel == "tiled" else ""),
                 seconds(middle(ours, point)))
        if strategy != "pinned_pipelined":
            table.add(*cells, "UnifiedMemoryPerf", seconds(middle(sample, strategy)),
                      untargeted(ratio(sample, strategy, ours, point)))
            continue
        table.add(*cells, "cuassay's pinned_async", seconds(middle(ours, plain)),
                  at_least(ratio(ours, plain, ours, point), 1))
        speedup = ratio(sample, "best", ours, point)
        for check in [at_least(speedup, target) for target in TARGETS[n]] or [untargeted(speedup)]:
            table.add(*cells, "UnifiedMemoryPerf's best", seconds(middle(sample, "best")), check)


def phases(runs: list[list[Row]]) -> Table:
    columns = ["upload_time", "kernel_time", "download_time"]
    table = Table("Memory strategies: phases", "n", "Strategy", *columns,
                  caption="In `pinned_pipelined`, each phase is what the one before did not hide.")
    for n in TARGETS:
        for strategy in ("pinned_async", "pinned_pipelined"):
            table.add(n, strategy, *(seconds(middle(times_of(runs, n, name), (strategy, "cublas")))
                                     for name in columns))
    return table


def tables(bench: Bench) -> Iterator[Table]:
    # Pageable copies differ by a fifth from one process to the next, in both programs.
    turns = [(measure(bench), peers.unified_memory(bench)) for _ in range(TURNS)]
    runs = [rows for rows, _ in turns]
    table = judged(
        "Memory strategies", "n", "Strategy", "cuassay", "Against", "Its time", "Speedup",
        caption="Upload, multiply and download, without the host's own reads and writes. The "
                f"kernel is `cublas` unless `tiled` is named. The two programs take {TURNS} turns, "
                "and each time and speedup is the median of the turns' own.")
    for n in TARGETS:
        add_size(table, n, times_of(runs, n, "device_time"),
                 [with_best(sample, n) for _, sample in turns])
    yield table
    yield phases(runs)
