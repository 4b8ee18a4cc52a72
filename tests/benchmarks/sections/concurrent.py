"""concurrent_kernels beside concurrentKernels and the ideal."""

from collections.abc import Iterator

import peers
from bench import Bench, find
from table import Table, at_least, at_most, judged, percent, seconds, untargeted

MANY = {"kernels": 128, "duration": 100e-6}
FEW = {"kernels": 8, "duration": 10e-3}


def tables(bench: Bench) -> Iterator[Table]:
    rows = bench.run({"plugin": "concurrent_kernels", "cases": [MANY, FEW],
                      "sweep": {"method": ["streams", "graph"]},
                      "measure": {"max_time": "300ms"}}).rows

    table = judged("Many short kernels", "Method", "cuassay", "Timing", "Against", "Its time",
                   "Speedup", caption="128 kernels of 100 us, and a join.")
    streams, graph = (find(rows, kernels=128, method=name) for name in ("streams", "graph"))
    sample = peers.concurrent_kernels(bench, 128, MANY["duration"])
    for row in (streams, graph):
        table.add(row["method"], seconds(row.number("time")), row["timing"], "concurrentKernels",
                  seconds(sample), untargeted(sample / row.number("time")))
    table.add("graph", seconds(graph.number("time")), graph["timing"], "cuassay's streams",
              seconds(streams.number("time")),
              at_least(streams.number("time") / graph.number("time"), 3))
    yield table

    table = judged("A few long kernels", "Method", "cuassay", "Ideal", "Excess",
                   caption="8 kernels of 10 ms, and a join.")
    for method in ("streams", "graph"):
        time = find(rows, kernels=8, method=method).number("time")
        table.add(method, seconds(time), seconds(FEW["duration"]),
                  at_most(time / FEW["duration"] - 1, 0.01, percent))
    yield table
