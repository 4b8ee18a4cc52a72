#!/usr/bin/env python3
"""Measures cuassay beside its peers and its targets, and prints Markdown."""

import argparse
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

from bench import Bench, Failure
from sections import (
    answer, author, concurrent, copies, host, jacobi, memory, occupancy, sizes, trust)
from table import MET, SHORT, UNMEASURED, Table

SECTIONS: dict[str, Callable[[Bench], Iterator[Table]]] = {
    module.__name__.removeprefix("sections."): module.tables
    for module in (jacobi, copies, concurrent, occupancy, memory, answer, trust, sizes, author,
                   host)}
WITHOUT_GPU = {"host"}


def section_names(text: str) -> list[str]:
    names = text.split(",")
    for name in names:
        if name not in SECTIONS:
            raise argparse.ArgumentTypeError(f"no section {name!r} among {', '.join(SECTIONS)}")
    return names


def existing(text: str) -> Path:
    if not Path(text).exists():
        raise argparse.ArgumentTypeError(f"{text} does not exist")
    return Path(text).resolve()


def parse_arguments() -> argparse.Namespace:
    build = Path(__file__).resolve().parents[2] / "build"
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peers", type=existing, metavar="DIR", help="the peers' binaries")
    parser.add_argument("--cuassay", type=existing, metavar="PATH",
                        default=str(build / "bin" / "cuassay"), help="default: %(default)s")
    parser.add_argument("--plugin-path", type=existing, metavar="DIR",
                        help="the benchmark's plugins; default: those built with --cuassay")
    parser.add_argument("--only", type=section_names, metavar="SECTION,...", default=list(SECTIONS),
                        help=f"any of {', '.join(SECTIONS)}")
    return parser.parse_args()


def print_notes(bench: Bench) -> None:
    if bench.notes:
        print("".join(f"- {note}\n" for note in bench.notes), flush=True)
    bench.notes.clear()


def print_heading(bench: Bench, names: list[str]) -> list[str]:
    """Names the GPU, and returns those of the sections that can run."""
    version = bench.cuassay("--version").output.read_text().splitlines()[0]
    card = "the host alone"
    if not WITHOUT_GPU.issuperset(names):
        try:
            card = bench.card()
        except Failure as failure:
            bench.note(f"The sections that need a GPU did not run. {failure}", failure=True)
            names = [name for name in names if name in WITHOUT_GPU]
    print(f"## {version} on {card}\n", flush=True)
    print_notes(bench)
    return names


def print_section(bench: Bench, name: str) -> list[str]:
    """Prints each table as it is ready, and returns the verdicts."""
    start = time.perf_counter()
    verdicts: list[str] = []
    try:
        for table in SECTIONS[name](bench):
            print(table, end="\n\n", flush=True)
            print_notes(bench)
            verdicts += table.verdicts
    except Failure as failure:
        bench.note(f"The section `{name}` stopped. {failure}", failure=True)
        print_notes(bench)
    print(f"{name} took {time.perf_counter() - start:.1f} s", file=sys.stderr)
    return verdicts


def main() -> int:
    arguments = parse_arguments()
    plugins = arguments.plugin_path or arguments.cuassay.parents[1] / "tests" / "plugins"
    verdicts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory(prefix="cuassay-benchmark-") as scratch:
        bench = Bench(arguments.cuassay, plugins, arguments.peers, Path(scratch))
        for name in print_heading(bench, arguments.only):
            verdicts.update(print_section(bench, name))
    print(f"Targets: {verdicts[MET]} met, {verdicts[SHORT]} short, "
          f"{verdicts[UNMEASURED]} not measured.")
    return int(bench.failed)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except Failure as error:
        sys.exit(str(error))
