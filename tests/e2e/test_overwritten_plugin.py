"""A plugin's file that changes while a worker has it loaded."""

import os
import shutil

import pytest

from harness import TEST_PLUGINS, read_csv
from recovery import Hold, kill_workers, records, wait_until

ORIGINAL = TEST_PLUGINS / "fixture.so"
SOUND = [("ok", "0"), ("ok", "1"), ("ok", "4")]


def copy_same(plugin):
    shutil.copy(ORIGINAL, plugin)


def copy_same_with_times(plugin):
    shutil.copy2(ORIGINAL, plugin)


def copy_other(plugin):
    shutil.copy(TEST_PLUGINS / "faults.so", plugin)


def append(plugin):
    """Unlike a copy, it does not truncate the file, so the worker lives on and replies."""
    with plugin.open("ab") as file:
        file.write(b"more")


def replace(plugin, source=TEST_PLUGINS / "faults.so"):
    os.replace(shutil.copy(source, plugin.with_name("draft")), plugin)


def replace_with_same(plugin):
    replace(plugin, ORIGINAL)


def protect(plugin):
    plugin.chmod(0o555)


def disturbed(cuassay, change, *options, code):
    """Standard error of a run of three points, whose plugin changes in the second."""
    plugin = cuassay.cwd / "fixture.so"
    copy_same_with_times(plugin)
    hold = Hold(cuassay)
    with cuassay.start("run", plugin, "x=3,4,5", "-o", "run", *options) as process:
        try:
            hold.wait()
            wait_until(lambda: records(cuassay.cwd / "run"))
            change(plugin)
            hold.release()
            assert process.wait(timeout=60) == code
        finally:
            process.kill()
        return process.stderr.read()


def outcomes(cuassay):
    return [(row["status"], row["score"]) for row in read_csv(cuassay.cwd / "run/fixture.csv")]


@pytest.mark.parametrize("change", [copy_same, copy_same_with_times, copy_other, append, os.utime])
def test_a_write_stops_the_run_and_leaves_the_point_to_resume(cuassay, change):
    assert "fixture.so was modified while in use" in disturbed(cuassay, change, code=1)
    assert len(records(cuassay.cwd / "run")) == 1

    copy_same(cuassay.cwd / "fixture.so")
    cuassay("resume", "run")
    assert outcomes(cuassay) == SOUND


def test_a_write_is_not_held_against_the_profiler(cuassay):
    assert "was modified while in use" in disturbed(cuassay, copy_same, "--profile", "env", code=1)
    cuassay("resume", "run")
    assert outcomes(cuassay) == SOUND


@pytest.mark.parametrize("change", [replace, protect])
def test_a_worker_goes_on_while_its_bytes_are_left_alone(cuassay, change):
    disturbed(cuassay, change, code=0)
    assert outcomes(cuassay) == SOUND


@pytest.mark.parametrize("change", [replace_with_same, protect])
def test_a_worker_that_is_killed_after_a_harmless_change_is_replaced(cuassay, change):
    def change_and_kill(plugin):
        change(plugin)
        kill_workers(cuassay)

    disturbed(cuassay, change_and_kill, code=0)
    assert outcomes(cuassay) == SOUND
