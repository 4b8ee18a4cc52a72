"""How one worker that holds a GPU gives way to the next."""

import sys

from harness import BUILD, SOURCE
from substitute import copy_runner

# Jacobi usually needs a GPU, and its `cpu` method does without.
TWO_STEPS = """
    measure: {max_samples: 3}
    steps:
      - {plugin: fixture}
      - {plugin: jacobi, params: {method: cpu}, sweep: {n: [8, 9]}}"""


def relayed(cuassay, scenario, fault=""):
    """The result of a run through relay_worker.py, and what the relays noted."""
    worker = copy_runner(cuassay, cuassay.cwd / "tree")
    worker.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{SOURCE}/tests/relay_worker.py"\n')
    worker.chmod(0o755)
    notes = cuassay.write("", "notes")
    cuassay.env.update(REAL_WORKER=str(BUILD / "libexec/cuassay/cuassay-worker"),
                       RELAY_NOTES=str(notes), RELAY_FAULT=fault)
    result = cuassay.scenario(scenario, "--plugin-path", BUILD / "lib/cuassay/plugins")
    return result, [line.split(" ", 1)[1] for line in notes.read_text().splitlines()]


def test_the_driver_starts_early_and_the_plugin_loads_alone(cuassay):
    _, notes = relayed(cuassay, TWO_STEPS)
    assert notes[-3:] == ["load beside 0", "driver", "load beside 0"]


def test_a_plugin_without_a_gpu_starts_no_driver(cuassay):
    result, notes = relayed(cuassay, "steps: [{plugin: fixture, measure: {repeats: 2}}]")
    assert result.column("status") == ["ok"]
    assert "driver" not in notes


def test_a_crash_in_the_early_start_costs_no_point(cuassay):
    result, notes = relayed(cuassay, TWO_STEPS, "crash")
    assert notes.count("driver") == 1
    assert result.column("status", "jacobi") == ["ok", "ok"]


def test_the_log_says_when_a_worker_is_spent(cuassay):
    result, notes = relayed(cuassay, TWO_STEPS, "spent")
    assert notes.count("driver") == 2
    assert (result.folder / "run.log").read_text().count("jacobi needs a new worker") == 2
