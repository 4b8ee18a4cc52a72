"""Runs each peer and reads its figures, in base units. An absent peer's figures are NaN."""

import csv
import io
import math
import re
import statistics
from collections import defaultdict
from dataclasses import dataclass

from bench import Bench, Failure
from table import pick

NUMBER = r"([0-9.]+(?:e[-+]?[0-9]+)?)"

# cuassay's name for each of the sample's methods, in the order of its -gpumethod.
JACOBI_METHODS = ("graph_set_params", "graph_update", "stream")

# cuassay's name for each of UnifiedMemoryPerf's strategies, in the order that it prints them.
MEMORY_STRATEGIES = ("zero_copy", "pageable", "pageable_async", "pinned", "pinned_async")
MEMORY_SIZES = (512, 1024, 2048)


@dataclass(frozen=True)
class Output:
    """What a peer printed. It has no text when the peer is absent or failed."""

    name: str
    text: str | None
    seconds: float = math.nan

    def numbers(self, pattern: str) -> list[float]:
        if self.text is None:
            return [math.nan]
        found = re.findall(pattern, self.text, re.DOTALL)
        if not found:
            raise Failure(f"`{self.name}` printed nothing like `{pattern}`")
        return [float(number) for number in found]


def _run(bench: Bench, name: str, *args: object) -> Output:
    if bench.peers is None or not (bench.peers / name).is_file():
        bench.note(f"The peer `{name}` is missing.")
        return Output(name, None)
    try:
        process = bench.execute(bench.peers / name, *args)
    except Failure as failure:
        bench.note(str(failure), failure=True)
        return Output(name, None)
    return Output(name, process.output.read_text(), process.seconds)


def jacobi(bench: Bench, n: int, method: str) -> float:
    """Seconds an iteration, over a whole solve."""
    output = _run(bench, f"jacobiCudaGraphs_{n}", f"-gpumethod={JACOBI_METHODS.index(method)}")
    (milliseconds,) = output.numbers(f"GPU Processing time: {NUMBER}")
    (iterations,) = output.numbers(f"GPU iterations : {NUMBER}")
    return milliseconds / 1e3 / iterations


def nvbandwidth(bench: Bench) -> dict[str, float]:
    """Bytes a second by cuassay's method. Each two-way test reports one of its directions."""
    tests = [f"{direction}{both}_memcpy_ce" for both in ("", "_bidirectional")
             for direction in ("host_to_device", "device_to_host")]
    output = _run(bench, "nvbandwidth", "--json", "-t", *tests)
    # The first figure of each test's matrix is the first GPU's.
    first = rf'"bandwidth_matrix"[^"]*"{NUMBER}"[^}}]*"name"\s*:\s*'
    up, down, duplex_up, duplex_down = (
        output.numbers(f'{first}"{test}"')[0] * 1e9 for test in tests)
    return {"upload": up, "download": down, "duplex": duplex_up + duplex_down}


def multi_copy(bench: Bench) -> float:
    """Bytes a second both ways with four streams."""
    pattern = rf"Overlapped using 4 streams\s*: {NUMBER} GB/s"
    return _run(bench, "simpleMultiCopy").numbers(pattern)[0] * 1e9


def concurrent_kernels(bench: Bench, kernels: int, duration: float) -> float:
    output = _run(bench, "concurrentKernels", f"-nkernels={kernels}",
                  f"-kernel_ms={duration * 1e3}")
    return statistics.median(output.numbers(f"Measured time for sample = {NUMBER}s"))


def occupancy(bench: Bench, elements: int) -> float:
    """Seconds for a launch with the automatic block size."""
    output = _run(bench, "simpleOccupancy", elements)
    return output.numbers(f"Automatic.*Median time: {NUMBER}ms")[0] / 1e3


def unified_memory(bench: Bench) -> dict[tuple[int, str], float]:
    """Median seconds to upload, multiply and download, by n and strategy."""
    repeats = 9
    output = _run(bench, "UnifiedMemoryPerf", "-print-launch-transfer-results", "-verbose",
                  f"-kernel-iterations={repeats}")
    # The sample's own average counts its cold first pass, so each pass is read instead.
    figures = {}
    for block, strategy in enumerate(MEMORY_STRATEGIES, start=1):
        header = rf"Transfer and Sync Time(?:.*?Instance){{{block}}}"
        for column, n in enumerate(MEMORY_SIZES):
            passes = (output.numbers(rf"{header}.*?\n{row}(?:\t *\S+){{{column}}}\t *{NUMBER}")[0]
                      for row in range(repeats))
            figures[n, strategy] = pick(statistics.median, passes) / 1e3
    return figures


@dataclass(frozen=True)
class Sweep:
    seconds: float
    means: dict[tuple[int, int], float]  # By elements and block size.


def nvbench(bench: Bench, axes: dict[str, list[int]], criterion: str) -> Sweep:
    options = [word for name, values in axes.items()
               for word in ("-a", f"{name}=[{','.join(map(str, values))}]")]
    output = _run(bench, "nvbench_sweep", "--quiet", "--csv", "stdout", "--devices", 0,
                  "--stopping-criterion", criterion, *options)
    means: dict[tuple[int, int], float] = defaultdict(lambda: math.nan)
    for row in csv.DictReader(io.StringIO(output.text or "")):
        means[int(row["elements"]), int(row["block_size"])] = float(row["GPU Time (sec)"])
    return Sweep(output.seconds, means)
