"""How one worker that holds a GPU gives way to the next."""

import shutil
import sys

import pytest

from harness import BUILD, SOURCE
from recovery import records
from substitute import copy_runner

# Jacobi usually needs a GPU, and its `cpu` method does without.
TWO_STEPS = """
    measure: {max_samples: 3}
    steps:
      - {plugin: fixture}
      - {plugin: jacobi, params: {method: cpu}, sweep: {n: [8, 9]}}"""


def relayed(cuassay, scenario, fault="", code=0):
    """The result of a run through relay_worker.py, and what the relays noted."""
    worker = copy_runner(cuassay, cuassay.cwd / "tree")
    worker.write_text(f'#!/bin/sh\nexec "{sys.executable}" "{SOURCE}/tests/relay_worker.py"\n')
    worker.chmod(0o755)
    notes = cuassay.write("", "notes")
    plugin = shutil.copy(BUILD / "lib/cuassay/plugins/jacobi.so", cuassay.cwd)
    cuassay.env.update(REAL_WORKER=str(BUILD / "libexec/cuassay/cuassay-worker"),
                       RELAY_NOTES=str(notes), RELAY_FAULT=fault, RELAY_PLUGIN=plugin,
                       CUDA_VISIBLE_DEVICES="")
    result = cuassay.scenario(scenario, "--plugin-path", cuassay.cwd, code=code)
    return result, [line.split(" ", 1)[1] for line in notes.read_text().splitlines()]


def test_the_driver_starts_early_and_the_plugin_loads_alone(cuassay):
    _, notes = relayed(cuassay, TWO_STEPS)
    assert notes[-3:] == ["load beside 0", "driver", "load beside 0"]


def test_a_plugin_without_a_gpu_starts_no_driver(cuassay):
    result, notes = relayed(cuassay, "steps: [{plugin: fixture, measure: {repeats: 2}}]")
    assert result.column("status") == ["ok"]
    assert "driver" not in notes


@pytest.mark.parametrize("fault", ["crash", "refused"])
def test_a_failed_early_start_costs_a_worker_and_no_point(cuassay, fault):
    result, notes = relayed(cuassay, TWO_STEPS, fault)
    assert notes.count("driver") == 1
    log = (result.folder / "run.log").read_text()
    assert log.count("jacobi lost its worker") == 1 and "the process exited" in log
    assert result.column("status", "jacobi") == ["ok", "ok"]


def test_a_plugin_rebuilt_during_the_early_start_is_not_measured(cuassay):
    result, _ = relayed(cuassay, TWO_STEPS, "rebuilt", code=1)
    assert "jacobi.so has changed since the run began" in result.err
    assert len(records(result.folder)) == 1


def test_a_load_that_fails_during_a_reinstall_leaves_its_points_to_resume(cuassay):
    result, _ = relayed(cuassay, TWO_STEPS, "reinstalled", code=1)
    assert len(records(result.folder)) == 1
    assert "jacobi.so was replaced while it was being loaded" in result.err
    cuassay.env["RELAY_FAULT"] = ""
    cuassay("resume", result.folder)
    assert result.column("status", "jacobi") == ["ok", "ok"]


def test_the_log_says_when_a_worker_is_spent(cuassay):
    result, notes = relayed(cuassay, TWO_STEPS, "spent")
    assert notes.count("driver") == 2
    assert (result.folder / "run.log").read_text().count("jacobi needs a new worker") == 2
