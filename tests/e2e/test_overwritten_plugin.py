"""A plugin's file that changes while a worker has it loaded."""

import os
import shutil

import pytest

from harness import TEST_PLUGINS, read_csv
from recovery import Hold, records

ORIGINAL = TEST_PLUGINS / "fixture.so"
SOUND = [("ok", "0"), ("ok", "1"), ("ok", "4")]


def copy_same(plugin):
    shutil.copy(ORIGINAL, plugin)


def copy_other(plugin):
    shutil.copy(TEST_PLUGINS / "faults.so", plugin)


def append(plugin):
    """Unlike a copy, it does not truncate the file, so the worker lives on and replies."""
    with plugin.open("ab") as file:
        file.write(b"more")


def replace(plugin):
    os.replace(shutil.copy(TEST_PLUGINS / "faults.so", plugin.with_name("draft")), plugin)


def disturbed(cuassay, change, code):
    """Standard error of a run of three points, whose plugin changes in the second."""
    plugin = cuassay.cwd / "fixture.so"
    copy_same(plugin)
    hold = Hold(cuassay)
    with cuassay.start("run", plugin, "x=3,4,5", "-o", "run") as process:
        try:
            hold.wait()
            change(plugin)
            hold.release()
            assert process.wait(timeout=60) == code
        finally:
            process.kill()
        return process.stderr.read()


def outcomes(cuassay):
    return [(row["status"], row["score"]) for row in read_csv(cuassay.cwd / "run/fixture.csv")]


@pytest.mark.parametrize("change", [copy_same, os.utime])
def test_writing_the_same_bytes_costs_a_worker_and_no_point(cuassay, change):
    disturbed(cuassay, change, code=0)
    assert outcomes(cuassay) == SOUND
    assert (cuassay.cwd / "run/run.log").read_text().count("fixture lost its worker") == 1


@pytest.mark.parametrize("change", [copy_other, append])
def test_writing_other_bytes_stops_the_run_and_leaves_the_point_to_resume(cuassay, change):
    assert "fixture.so has changed since the run began" in disturbed(cuassay, change, code=1)
    assert len(records(cuassay.cwd / "run")) == 1

    copy_same(cuassay.cwd / "fixture.so")
    cuassay("resume", "run")
    assert outcomes(cuassay) == SOUND


def test_a_worker_goes_on_with_the_file_that_was_replaced(cuassay):
    disturbed(cuassay, replace, code=0)
    assert outcomes(cuassay) == SOUND
