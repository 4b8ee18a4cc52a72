"""unified_memory beside UnifiedMemoryPerf. Neither allocates managed memory here."""

from collections.abc import Iterator

import peers
from bench import Bench
from table import Table, at_least, judged, pick, seconds, untargeted

# `pinned_pipelined` against the sample's best strategy, by n: the requirement, then the goal.
TARGETS: dict[int, tuple[float, ...]] = {512: (), 1024: (2.2,), 2048: (3.3, 3.7)}
STRATEGIES = [*peers.MEMORY_STRATEGIES, "pinned_pipelined"]


def tables(bench: Bench) -> Iterator[Table]:
    rows = bench.run({"plugin": "unified_memory", "measure": {"max_time": "200ms"},
                      "sweep": {"n": list(TARGETS), "strategy": STRATEGIES}}).rows
    sample = peers.unified_memory(bench)
    table = judged(
        "Memory strategies", "n", "Strategy", "cuassay", "Against", "Its time", "Speedup",
        caption="Upload, multiply and download, without the host's own reads and writes.")
    for n, targets in TARGETS.items():
        ours = {row["strategy"]: row.number("device_time") for row in rows if row["n"] == str(n)}
        for strategy in peers.MEMORY_STRATEGIES:
            table.add(n, strategy, seconds(ours[strategy]), "UnifiedMemoryPerf",
                      seconds(sample[n, strategy]),
                      untargeted(sample[n, strategy] / ours[strategy]))
        pipelined = ours["pinned_pipelined"]
        cells = (n, "pinned_pipelined", seconds(pipelined))
        table.add(*cells, "cuassay's pinned_async", seconds(ours["pinned_async"]),
                  at_least(ours["pinned_async"] / pipelined, 1))
        best = pick(min, (sample[n, strategy] for strategy in peers.MEMORY_STRATEGIES))
        checks = [at_least(best / pipelined, target) for target in targets]
        for check in checks or [untargeted(best / pipelined)]:
            table.add(*cells, "UnifiedMemoryPerf's best", seconds(best), check)
    yield table

    phases = ["upload_time", "kernel_time", "download_time"]
    table = Table("Memory strategies: phases", "n", "Strategy", *phases,
                  caption="In `pinned_pipelined`, each phase is what the one before did not hide.")
    for row in rows:
        if row["strategy"] in ("pinned_async", "pinned_pipelined"):
            table.add(int(row["n"]), row["strategy"],
                      *(seconds(row.number(phase)) for phase in phases))
    yield table
