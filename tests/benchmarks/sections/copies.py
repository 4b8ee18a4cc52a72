"""copy_overlap beside nvbandwidth and simpleMultiCopy."""

from collections.abc import Iterator

import peers
from bench import Bench
from table import Table, at_least, judged, percent, rate, untargeted
from turns import TURNS, middle, ratio

Rates = dict[str, float]


def bandwidths(bench: Bench, methods: list[str], frames: int = 10) -> Rates:
    rows = bench.run({"plugin": "copy_overlap", "sweep": {"method": methods, "frames": [frames]},
                      "measure": {"max_time": "300ms"}}).rows
    return {row["method"]: row.number("bandwidth") for row in rows}


def against_peers(bench: Bench) -> Table:
    # A shared host's bus changes from second to second, so each peer runs next to the methods that
    # it is compared with.
    ours: list[Rates] = []
    link: list[Rates] = []
    sample: list[Rates] = []
    for _ in range(TURNS):
        link.append(peers.nvbandwidth(bench))
        ours.append(bandwidths(bench, ["upload", "download", "streams", "duplex", "pipeline"]))
        sample.append({"streams": peers.multi_copy(bench)})
    table = judged("Copies", "Method", "cuassay", "Against", "Its rate", "Share",
                   caption="Ten frames of 16 MiB in pinned memory. Rates count both directions. "
                           f"The three programs take {TURNS} turns, and each rate and share is the "
                           "median of the turns' own.")
    for method, name, theirs, against, target in [
            ("upload", "nvbandwidth", link, "upload", 0.98),
            ("download", "nvbandwidth", link, "download", 0.98),
            ("duplex", "nvbandwidth", link, "duplex", None),
            ("streams", "simpleMultiCopy", sample, "streams", None),
            ("pipeline", "cuassay's duplex", ours, "duplex", 0.97),
            ("pipeline", "simpleMultiCopy", sample, "streams", 1)]:
        share = ratio(ours, method, theirs, against)
        table.add(method, rate(middle(ours, method)), name, rate(middle(theirs, against)),
                  at_least(share, target, percent) if target else untargeted(share, percent))
    return table


def longer_runs(bench: Bench) -> Table:
    table = Table("Copies: longer runs", "Frames", "pipeline", "duplex", "Share",
                  caption="The pipeline's idle ends weigh less as the run grows. "
                          "Medians of three processes.")
    for frames in (20, 40, 160):
        runs = [bandwidths(bench, ["duplex", "pipeline"], frames) for _ in range(3)]
        table.add(frames, rate(middle(runs, "pipeline")), rate(middle(runs, "duplex")),
                  percent(ratio(runs, "pipeline", runs, "duplex")))
    return table


def tables(bench: Bench) -> Iterator[Table]:
    yield against_peers(bench)
    yield longer_runs(bench)
