"""The time from nothing to a verified row of one's own plugin."""

from collections.abc import Iterator

from bench import Bench
from table import Table, at_most, judged, seconds, untargeted

NAME = "my_kernel"


def tables(bench: Bench) -> Iterator[Table]:
    prefix = bench.binary.parents[1]
    steps = {
        "`cuassay new`": bench.cuassay("new", NAME),
        "configure": bench.execute("cmake", "-S", NAME, "-B", f"{NAME}/build",
                                   f"-DCMAKE_PREFIX_PATH={prefix}"),
        "build": bench.execute("cmake", "--build", f"{NAME}/build"),
        "`cuassay run`": bench.cuassay("run", f"{NAME}/scenario.yaml", "-o", bench.path())}
    table = judged("A new plugin", "Step", "Time")
    for name, process in steps.items():
        table.add(name, untargeted(process.seconds, seconds))
    table.add("in all", at_most(sum(process.seconds for process in steps.values()), 30, seconds))
    yield table
