"""Jacobi beside jacobiCudaGraphs, and beside the memory's bandwidth."""

from collections.abc import Iterator

import peers
from bench import Bench, Row, find
from table import Table, at_least, judged, percent, pick, rate, seconds, untargeted

# `persistent` against the sample's best method, by n: the requirement, then the goal.
TARGETS = {512: (20, 28), 2048: (5, 8), 4096: (2.7, 3.3)}
LAUNCHED_METHODS = [*peers.JACOBI_METHODS, "graph_while"]
LARGE_N = 16384


def iteration_time(row: Row) -> float:
    return row.number("time") / row.number("iterations")


def tables(bench: Bench) -> Iterator[Table]:
    common = {"plugin": "jacobi", "measure": {"max_time": "200ms"}}
    rows = bench.run(
        {**common, "params": {"method": "persistent"}, "sweep": {"n": list(TARGETS)}},
        {**common, "params": {"max_iterations": 3000},
         "sweep": {"n": list(TARGETS), "method": LAUNCHED_METHODS}},
        {**common, "params": {"method": "persistent", "n": LARGE_N, "max_iterations": 200}}).rows

    table = judged(
        "Jacobi", "n", "Method", "cuassay", "Sample's method", "jacobiCudaGraphs", "Speedup",
        caption="Time an iteration. `persistent` and the sample solve to the end; the other "
                "methods stop at 3,000 iterations.")
    for n, targets in TARGETS.items():
        ours = {row["method"]: iteration_time(row) for row in rows if row["n"] == str(n)}
        theirs = {method: peers.jacobi(bench, n, method) for method in peers.JACOBI_METHODS}
        for method, time in theirs.items():
            table.add(n, method, seconds(ours[method]), "the same", seconds(time),
                      at_least(time / ours[method], 1))
        best = pick(min, theirs.values())
        table.add(n, "graph_while", seconds(ours["graph_while"]), "its best", seconds(best),
                  untargeted(best / ours["graph_while"]))
        for target in targets:
            table.add(n, "persistent", seconds(ours["persistent"]), "its best", seconds(best),
                      at_least(best / ours["persistent"], target))
    yield table

    table = judged("Jacobi beyond the caches", "n", "Matrix read at", "Device copy", "Share")
    bandwidth = 4 * LARGE_N**2 / iteration_time(find(rows, n=LARGE_N))
    table.add(LARGE_N, rate(bandwidth), rate(bench.device_bandwidth),
              at_least(bandwidth / bench.device_bandwidth, 0.95, percent))
    yield table
