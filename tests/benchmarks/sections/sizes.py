"""Every method at small, odd and large sizes, each beside the least time it could take."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from bench import Bench, Row, Step
from sections.copies import bandwidths
from sections.jacobi import LAUNCHED_METHODS, iteration_time
from sections.memory import STRATEGIES
from table import Table, at_least, at_most, judged, pick, seconds, times

JACOBI_SIZES = [100, 700, 1500, 3000, 6000, 20_000]
COPY_PARTS = ["upload", "download", "duplex", "kernel"]


@dataclass(frozen=True)
class Study:
    plugin: str
    caption: str
    steps: list[Step]
    size: str
    floor: Callable[[Row], float]
    default: str
    method: str = "method"
    time: Callable[[Row], float] = lambda row: row.number("time")


def _jacobi(bench: Bench) -> Study:
    # The CPU takes a good part of a second for each iteration at the largest size.
    cpu = [{"n": n, "max_iterations": min(200, 1 + 20_000_000 // n**2)} for n in JACOBI_SIZES]
    gpu = [{"n": n, "max_iterations": 500 if n < 10_000 else 50} for n in JACOBI_SIZES]
    return Study(
        "jacobi",
        "Time an iteration. The floor is reading the matrix from device memory, or a launch; a "
        "method that keeps the matrix on chip, or launches once, can beat it.",
        [{"cases": gpu, "sweep": {"method": [*LAUNCHED_METHODS, "persistent"]}},
         {"cases": cpu, "params": {"method": "cpu"}}],
        "n", lambda row: 4 * row.number("n")**2 / bench.device_bandwidth, "persistent",
        time=iteration_time)


def _copy_overlap(bench: Bench) -> Study:
    link = bandwidths(bench, ["upload", "download", "duplex"])
    up, down, both = 1 / link["upload"], 1 / link["download"], 2 / link["duplex"]
    seconds_a_byte = {"upload": up, "download": down, "duplex": both,
                      "kernel": 2 / bench.device_bandwidth, "serial": up + down,
                      "streams": both, "pipeline": both}
    cases = [{"frame_size": size, "frames": 10} for size in (4096, 100_004, 3_000_004, 50_000_000)]
    return Study(
        "copy_overlap",
        "Ten frames, or one of the largest. The floor is their bytes at the link's measured rate "
        "(the device's, for `kernel`), or a launch.",
        [{"cases": [*cases, {"frame_size": 1 << 30, "frames": 1}],
          "sweep": {"method": list(seconds_a_byte)}}],
        "frame_size",
        lambda row: row.number("frame_size") * row.number("frames") * seconds_a_byte[row["method"]],
        "pipeline")


def _concurrent_kernels(_: Bench) -> Study:
    return Study(
        "concurrent_kernels", "Kernels of 50 us. The floor is `ideal_time`.",
        [{"params": {"duration": "50us"},
          "sweep": {"kernels": [1, 7, 100, 1000], "method": ["serial", "streams", "graph"]}}],
        "kernels", lambda row: row.number("ideal_time"), "graph")


def _occupancy(bench: Bench) -> Study:
    elements = [1, 10_001, 3_000_017, 100_000_007, 2**32 + 3]
    return Study(
        "occupancy", "The floor is a device copy of as many bytes, or a launch.",
        [{"sweep": {"elements": elements, "kernel": ["scalar", "vector"]}}],
        "elements", lambda row: 8 * row.number("elements") / bench.device_bandwidth, "vector",
        method="kernel")


def _unified_memory(bench: Bench) -> Study:
    upload = bandwidths(bench, ["upload"])["upload"]
    return Study(
        "unified_memory",
        "`device_time`, without the managed strategies. The floor is uploading both inputs, or a "
        "launch; it leaves out the multiplication, which dominates at the largest size.",
        [{"sweep": {"n": [33, 300, 1500, 3000, 6000], "strategy": STRATEGIES}}],
        "n", lambda row: 8 * row.number("n")**2 / upload, "pinned_pipelined",
        method="strategy", time=lambda row: row.number("device_time"))


def _beside_floors(bench: Bench, study: Study, rows: list[Row]) -> Table:
    table = Table(f"Sizes: {study.plugin}", study.size, study.method, "Time", "Floor",
                  "Over the floor", "Setup", "Verification", caption=study.caption)
    for row in rows:
        time, floor = study.time(row), pick(max, [study.floor(row), bench.launch_latency])
        table.add(int(row[study.size]), row[study.method], seconds(time), seconds(floor),
                  times(time / floor), seconds(row.number("setup_time")),
                  seconds(row.number("verify_time")))
    return table


def _default_against_others(study: Study, rows: list[Row]) -> Table:
    table = judged(f"Sizes: {study.plugin}'s default", study.size, study.default,
                   "Fastest other", "Its time", "Speedup")
    for size in dict.fromkeys(row[study.size] for row in rows):
        others = {row[study.method]: study.time(row) for row in rows
                  if row[study.size] == size and row[study.method] not in COPY_PARTS}
        default, fastest = others.pop(study.default), pick(min, others.values())
        name = next((name for name, time in others.items() if time == fastest), "-")
        table.add(int(size), seconds(default), name, seconds(fastest),
                  at_least(fastest / default, 1))
    return table


def tables(bench: Bench) -> Iterator[Table]:
    shares = judged(
        "Sizes: setup and verification", "Plugin", "Setup", "Verification", "The rest", "Ratio",
        caption="Summed over each run above. Sampling was held to 100 ms a point, a tenth of the "
                "default, so the ratio is higher than at default settings.")
    for make in (_jacobi, _copy_overlap, _concurrent_kernels, _occupancy, _unified_memory):
        study = make(bench)
        run = bench.run(*({"plugin": study.plugin, "measure": {"max_time": "100ms"}, **step}
                          for step in study.steps))
        rows = sorted(run.rows, key=lambda row: row.number(study.size))
        yield _beside_floors(bench, study, rows)
        yield _default_against_others(study, rows)
        setup, verify = (sum(row.number(column) for row in rows if row["status"] == "ok")
                         for column in ("setup_time", "verify_time"))
        rest = run.process.seconds - setup - verify
        shares.add(study.plugin, seconds(setup), seconds(verify), seconds(rest),
                   at_most((setup + verify) / rest, 1))
    yield shares
