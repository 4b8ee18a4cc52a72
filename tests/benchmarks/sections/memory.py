"""unified_memory beside UnifiedMemoryPerf. Neither allocates managed memory here."""

from collections.abc import Iterator

import peers
from bench import Bench, find
from table import Table, at_least, judged, pick, seconds, untargeted

# `pinned_pipelined` against the sample's best strategy, by n: the requirement, then the goal.
TARGETS: dict[int, tuple[float, ...]] = {512: (), 1024: (2.2,), 2048: (3.3, 3.7)}
STRATEGIES = [*peers.MEMORY_STRATEGIES, "pinned_pipelined"]


def tables(bench: Bench) -> Iterator[Table]:
    step = {"plugin": "unified_memory", "measure": {"max_time": "200ms"}}
    rows = bench.run(
        {**step, "sweep": {"n": list(TARGETS), "strategy": STRATEGIES}},
        {**step, "params": {"kernel": "tiled"},
         "sweep": {"n": list(TARGETS), "strategy": ["zero_copy", "pinned_pipelined"]}}).rows
    sample = peers.unified_memory(bench)
    table = judged(
        "Memory strategies", "n", "Strategy", "cuassay", "Against", "Its time", "Speedup",
        caption="Upload, multiply and download, without the host's own reads and writes. The "
                "kernel is `cublas` unless `tiled` is named.")
    for n, targets in TARGETS.items():
        at_n = [row for row in rows if row["n"] == str(n)]
        plain = find(at_n, strategy="pinned_async").number("device_time")
        best = pick(min, (sample[n, strategy] for strategy in peers.MEMORY_STRATEGIES))
        for row in sorted(at_n, key=lambda row: STRATEGIES.index(row["strategy"])):
            strategy, time = row["strategy"], row.number("device_time")
            cells = (n, strategy + (", tiled" if row["kernel"] == "tiled" else ""), seconds(time))
            if strategy != "pinned_pipelined":
                table.add(*cells, "UnifiedMemoryPerf", seconds(sample[n, strategy]),
                          untargeted(sample[n, strategy] / time))
                continue
            table.add(*cells, "cuassay's pinned_async", seconds(plain), at_least(plain / time, 1))
            checks = [at_least(best / time, target) for target in targets]
            for check in checks or [untargeted(best / time)]:
                table.add(*cells, "UnifiedMemoryPerf's best", seconds(best), check)
    yield table

    phases = ["upload_time", "kernel_time", "download_time"]
    table = Table("Memory strategies: phases", "n", "Strategy", *phases,
                  caption="In `pinned_pipelined`, each phase is what the one before did not hide.")
    for row in rows:
        if row["kernel"] == "cublas" and row["strategy"] in ("pinned_async", "pinned_pipelined"):
            table.add(int(row["n"]), row["strategy"],
                      *(seconds(row.number(phase)) for phase in phases))
    yield table
