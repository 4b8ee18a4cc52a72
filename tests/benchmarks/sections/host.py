"""The commands' own cost, which needs no GPU."""

import json
import statistics
import subprocess
from collections.abc import Iterator

from bench import Bench, Failure, Step
from table import Table, at_most, judged, megabytes, seconds, untargeted

HEADER = ("Command", "Figure", "Measured")
MEMORY_LIMIT = 200e6
BAD_INPUT = (2,)


def _points(count: int) -> Step:
    return {"plugin": "empty", "sweep": {"index": {"from": 1, "to": count, "step": 1}}}


def _median_seconds(bench: Bench, *args: object) -> float:
    return statistics.median(bench.cuassay(*args).seconds for _ in range(9))


def _planning(bench: Bench) -> Table:
    table = judged("Planning", *HEADER)
    table.add("`list`", "time", at_most(_median_seconds(bench, "list"), 0.05, seconds))
    each = [{"plugin": name} for name in
            ("jacobi", "copy_overlap", "concurrent_kernels", "occupancy", "unified_memory")]
    table.add("`plan`, a point of each experiment", "time",
              at_most(_median_seconds(bench, "plan", bench.scenario(*each)), 0.05, seconds))
    small, large = (bench.cuassay("plan", bench.scenario(_points(count)), "--csv")
                    for count in (100_000, 1_000_000))
    name = "`plan --csv`, 100,000 points"
    table.add(name, "time", untargeted(small.seconds, seconds))
    table.add(name, "peak memory", untargeted(small.peak_bytes, megabytes))
    name = "`plan --csv`, 1,000,000 points"
    table.add(name, "time", at_most(large.seconds, 2, seconds))
    table.add(name, "peak memory", at_most(large.peak_bytes, MEMORY_LIMIT, megabytes))
    table.add(name, "time against 100,000", at_most(large.seconds / small.seconds, 12))
    return table


def _refusals(bench: Bench) -> Table:
    # Each file is valid but for its size, so that nothing else can be why it is refused.
    valid = "name: benchmark\nsteps: [{plugin: empty}]\n"
    aliases = "".join(f"x-{n}: &a{n} [{f'*a{n - 1}, ' * 9}*a{n - 1}]\n" for n in range(1, 10))
    files = {
        "a file of 64 MiB": bench.write(valid + "# comment\n" * ((64 << 20) // 10)),
        "100,000 levels of nesting": bench.write(f"{valid}x-deep: {'[' * 10**5}{']' * 10**5}\n"),
        "2,000,000 nodes": bench.write(f"{valid}x-wide: [{'0,' * 2_000_000}0]\n"),
        "10^9 nodes by aliases": bench.write(f"{valid}x-0: &a0 0\n{aliases}"),
        "10^12 points": bench.scenario(_points(10**12))}
    table = judged("Refusing oversize input", *HEADER)
    for name, path in files.items():
        process = bench.cuassay("plan", path, codes=BAD_INPUT)
        table.add(f"`plan`, {name}", "time", at_most(process.seconds, 1, seconds))
        table.add(f"`plan`, {name}", "peak memory",
                  at_most(process.peak_bytes, MEMORY_LIMIT, megabytes))
    return table


def _running_and_reading(bench: Bench) -> Iterator[Table]:
    runs = {count: bench.run({**_points(count), "measure": {"max_samples": 10}})
            for count in (20, 10_000, 100_000)}
    table = judged("Running", *HEADER, caption="A plugin that does nothing, ten samples a point. "
                                               "Memory counts as flat within a fifth.")
    table.add("`run`, 20 points", "time", untargeted(runs[20].process.seconds, seconds))
    for count in (10_000, 100_000):
        name, process = f"`run`, {count:,} points", runs[count].process
        table.add(name, "time a point", at_most(process.seconds / count, 100e-6, seconds))
        table.add(name, "peak memory", untargeted(process.peak_bytes, megabytes))
    table.add("`run`, 100,000 points", "peak memory against 10,000",
              at_most(runs[100_000].process.peak_bytes / runs[10_000].process.peak_bytes, 1.2))
    yield table

    table = Table("Reading results", "Command", "Points", "Time", "Peak memory")
    for count, run in runs.items():
        for command, *options in (["resume"], ["collect"], ["compare", run.folder],
                                  ["report", "-o", bench.path(".html")]):
            process = bench.cuassay(command, run.folder, *options)
            table.add(f"`{command}`", count, seconds(process.seconds),
                      megabytes(process.peak_bytes))
    yield table


def _collecting(bench: Bench) -> Table:
    no_gpu = {"CUDA_VISIBLE_DEVICES": ""}  # Listing it would take most of each run's time.
    folders = [bench.run(_points(20), env=no_gpu).folder for _ in range(200)]
    table = judged("Collecting", *HEADER)
    table.add("`collect`, 200 runs of 20 points", "time",
              at_most(bench.cuassay("collect", *folders).seconds, 1, seconds))
    return table


def _fleet(bench: Bench) -> Table:
    nodes, gpus, points = 64, 8, 20

    def lane(slow: bool) -> dict[str, object]:
        rows = [{"index": i, "time": i * (2e-3 if slow else 1e-3)} for i in range(1, points + 1)]
        return {"rows": rows, "width": 8 if slow else 16}

    step = {**_points(points), "id": "scan", "plugin": "synthetic"}
    spec = {"scenario": json.dumps({"steps": [step]}), "parameters": {"index": 1}, "metrics": {},
            "driver": "none",
            "hosts": [{"name": f"node{node}",
                       "gpus": [lane((node, gpu) == (41, 5)) for gpu in range(gpus)]}
                      for node in range(nodes)]}
    folder, generator = bench.path(), bench.binary.parents[1] / "tests" / "synthetic_run"
    if not generator.exists():
        raise Failure(f"{generator} has not been built")
    subprocess.run([generator, folder], input=json.dumps(spec), text=True, check=True)
    process = bench.cuassay("compare", folder, "--across", "host,device", codes=(1,))
    if "node41 GPU 5 (0000:60:00.0, PCIe x8 of x16)" not in process.output.read_text():
        raise Failure("`compare --across` did not name the slow link")
    table = judged("Comparing a fleet", *HEADER,
                   caption="A generated run with one slow link, which the command must name.")
    table.add(f"`compare --across`, {nodes} nodes of {gpus} GPUs, {points} points each", "time",
              at_most(process.seconds, 2, seconds))
    return table


def tables(bench: Bench) -> Iterator[Table]:
    yield _planning(bench)
    yield _refusals(bench)
    yield from _running_and_reading(bench)
    yield _collecting(bench)
    yield _fleet(bench)
