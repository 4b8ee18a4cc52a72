"""occupancy beside simpleOccupancy and a device-to-device copy."""

from collections.abc import Iterator

import peers
from bench import Bench
from table import Table, at_least, judged, percent, seconds, untargeted

ELEMENTS = 256 << 20


def tables(bench: Bench) -> Iterator[Table]:
    rows = bench.run({"plugin": "occupancy", "params": {"elements": ELEMENTS},
                      "sweep": {"kernel": ["scalar", "vector"]}}).rows
    scalar, vector = (row.number("time") for row in rows)
    sample = peers.occupancy(bench, ELEMENTS)
    copy = 8 * ELEMENTS / bench.device_bandwidth
    table = judged("Occupancy", "Kernel", "cuassay", "Against", "Its time", "Speed",
                   caption="256Mi elements, with the calculator's block size.")
    table.add("scalar", seconds(scalar), "simpleOccupancy", seconds(sample),
              untargeted(sample / scalar))
    table.add("vector", seconds(vector), "simpleOccupancy", seconds(sample),
              at_least(sample / vector, 1.4))
    table.add("vector", seconds(vector), "device copy", seconds(copy),
              at_least(copy / vector, 0.99, percent))
    yield table
