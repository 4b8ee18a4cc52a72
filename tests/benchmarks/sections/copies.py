"""copy_overlap beside nvbandwidth and simpleMultiCopy."""

import statistics
from collections.abc import Iterator

import peers
from bench import Bench
from table import Table, at_least, judged, percent, pick, rate, untargeted


def bandwidths(bench: Bench, methods: list[str], frames: int = 10) -> dict[str, float]:
    rows = bench.run({"plugin": "copy_overlap", "sweep": {"method": methods, "frames": [frames]},
                      "measure": {"max_time": "300ms"}}).rows
    return {row["method"]: row.number("bandwidth") for row in rows}


def tables(bench: Bench) -> Iterator[Table]:
    methods = ["upload", "download", "duplex", "streams", "pipeline"]
    runs = [bandwidths(bench, methods) for _ in range(3)]
    ours = {method: pick(statistics.median, (run[method] for run in runs)) for method in methods}
    link = peers.nvbandwidth(bench)
    sample = peers.multi_copy(bench)
    table = judged("Copies", "Method", "cuassay", "Against", "Its rate", "Share",
                   caption="Ten frames of 16 MiB in pinned memory. Rates count both directions. "
                           "cuassay's and the sample's are medians of three processes.")
    for method, name, theirs, target in [
            ("upload", "nvbandwidth", link["upload"], 0.98),
            ("download", "nvbandwidth", link["download"], 0.98),
            ("duplex", "nvbandwidth", link["duplex"], None),
            ("streams", "simpleMultiCopy", sample, None),
            ("pipeline", "cuassay's duplex", ours["duplex"], 0.97),
            ("pipeline", "simpleMultiCopy", sample, 1)]:
        share = ours[method] / theirs
        table.add(method, rate(ours[method]), name, rate(theirs),
                  at_least(share, target, percent) if target else untargeted(share, percent))
    yield table

    table = Table("Copies: longer runs", "Frames", "pipeline", "duplex", "Share",
                  caption="The pipeline's idle ends weigh less as the run grows.")
    for frames in (40, 160):
        run = bandwidths(bench, ["duplex", "pipeline"], frames)
        table.add(frames, rate(run["pipeline"]), rate(run["duplex"]),
                  percent(run["pipeline"] / run["duplex"]))
    yield table
