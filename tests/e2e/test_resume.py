"""Stopping a run, going on with it, and what resume refuses."""

import contextlib
import os
import re
import shlex
import shutil
import signal
import time

import pytest

from harness import TEST_PLUGINS, read_csv
from recovery import (CHAINED, contents, journals, keep_records, keys, kill_workers, records,
                      results, wait_until, workers)


@contextlib.contextmanager
def hanging_run(cuassay, folder, timeout="60s"):
    """A run that has recorded two points, and hangs in the third of four."""
    scenario = cuassay.write("""
        steps:
          - plugin: faults
            cases: [{x: 1}, {x: 2}, {x: 3, fault: hang}, {x: 4}]
            measure: {min_samples: 2, max_samples: 2, timeout: TIMEOUT}
    """.replace("TIMEOUT", timeout))
    with cuassay.start("run", scenario, "-o", folder) as process:
        try:
            wait_until(lambda: len(records(folder)) == 2)
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_within_a_second_and_says_how_to_go_on(cuassay, stop):
    folder = cuassay.cwd / "it's here"
    with hanging_run(cuassay, folder) as process:
        process.send_signal(stop)
        assert process.wait(timeout=1) == 130
        command = shlex.split(process.stderr.read().partition("To go on: ")[2])
    assert not workers(cuassay)
    assert [row["x"] for row in read_csv(folder / "faults.csv")] == ["1", "2"]
    assert command == ["cuassay", "resume", str(folder)]

    before = read_csv(folder / "faults.csv")
    cuassay.env["FAULTS_OFF"] = "1"
    cuassay(*command[1:])
    after = read_csv(folder / "faults.csv")
    assert [row["status"] for row in after] == ["ok"] * 4
    assert [row["time"] for row in after[:2]] == [row["time"] for row in before]


def test_no_worker_outlives_a_killed_supervisor(cuassay):
    with hanging_run(cuassay, cuassay.cwd / "run") as process:
        assert workers(cuassay)
        process.kill()
        wait_until(lambda: not workers(cuassay), seconds=5)


def test_time_spent_suspended_is_not_a_timeout(cuassay):
    folder = cuassay.cwd / "run"
    with hanging_run(cuassay, folder, "2s") as process:
        process.send_signal(signal.SIGSTOP)
        time.sleep(2.1)
        process.send_signal(signal.SIGCONT)
        time.sleep(0.1)
        assert len(records(folder)) == 2


def test_an_unfinished_run_is_readable_and_not_resumed_twice(cuassay):
    folder = cuassay.cwd / "run"
    with hanging_run(cuassay, folder):
        assert "is in use" in cuassay("resume", folder, code=2).err
        assert cuassay("collect", folder, code=None).out.count(",missing,") == 2


def test_a_finished_run_is_rebuilt_without_measuring(cuassay):
    folder = cuassay.scenario(CHAINED).folder
    before = contents(folder) | {folder / "run.log": None}
    for path in folder.rglob("*.csv"):
        path.unlink()
    (folder / ".draft-00000000").write_text("left by a kill")
    cuassay("resume", folder)
    assert contents(folder) | {folder / "run.log": None} == before


def test_a_journal_cut_at_any_byte_of_its_last_two_records_resumes(cuassay):
    """tests/unit/journal tries every byte. CUASSAY_TEST_CUT_STEP=1 does here too."""
    folder = cuassay.scenario("""
        measure: {min_samples: 1, max_samples: 1}
        steps:
          - {id: first, plugin: fixture, sweep: {x: [2, 3]}, select: {min: score}}
          - {id: second, plugin: fixture, inherit: first}
    """).folder
    expected = results(folder), keys(folder)
    (journal,) = journals(folder)
    whole = journal.read_bytes()
    *_, second_last, last = whole.splitlines(keepends=True)
    middle = len(whole) - len(last)
    start = middle - len(second_last)
    step = int(os.environ.get("CUASSAY_TEST_CUT_STEP", 37))
    for cut in {*range(start, len(whole), step), middle - 1, middle, middle + 1, len(whole) - 1}:
        for path in journals(folder):
            path.unlink()
        journal.write_bytes(whole[:cut])
        cuassay("resume", folder)
        assert (results(folder), keys(folder)) == expected, cut


def test_a_damaged_record_is_measured_again(cuassay):
    result = cuassay.run("fixture", "x=1,2,3")
    (journal,) = journals(result.folder)
    journal.write_bytes(journal.read_bytes().replace(b'"metrics":[1.0', b'"metrics":[7.0'))
    cuassay("resume", result.folder)
    assert result.column("score") == ["4", "1", "0"] and len(records(result.folder)) == 4


def test_failures_are_kept_until_retried(cuassay):
    result = cuassay.scenario("""
        measure: {min_samples: 2, max_samples: 2, repeats: 2}
        steps:
          - {plugin: faults, sweep: {fault: [none, throw, abort, skip]}}
          - {id: alone, plugin: faults, params: {fault: exit, x: 5}}
          - {id: next, plugin: fixture, params: {x: $(alone.x)}}
    """, code=1)
    sound = result.rows("faults")[0]
    cuassay.env["FAULTS_OFF"] = "1"
    cuassay("resume", result.folder, code=1)
    assert result.column("status", "faults") == ["ok", "error", "crashed", "skipped"]
    assert result.column("status", "next") == ["blocked"]

    cuassay("resume", result.folder, "--retry")
    assert result.column("status", "faults") == ["ok", "ok", "ok", "skipped"]
    assert result.column("samples", "faults")[:3] == ["4"] * 3
    assert result.rows("faults")[0] == sound
    assert result.column("score", "next") == ["4"]


def test_resume_needs_neither_the_scenario_nor_the_options_nor_the_same_folder(cuassay):
    cuassay.write("10", "number.txt")
    result = cuassay.scenario("""
        vars: {x: 1}
        measure: {min_samples: 2, max_samples: 2}
        steps:
          - {id: wanted, plugin: fixture, params: {x: $(vars.x), input: number.txt}}
          - {id: unwanted, plugin: fixture}
    """, "--set", "x=5", "--step", "wanted")
    expected = results(result.folder)
    journals(result.folder)[0].unlink()
    (cuassay.cwd / "scenario.yaml").unlink()
    del cuassay.env["CUASSAY_PLUGIN_PATH"]
    cuassay.cwd /= "elsewhere"
    cuassay.cwd.mkdir()
    moved = result.folder.rename(cuassay.cwd / "moved")
    cuassay("resume", "moved")
    assert results(moved) == expected and expected["wanted"][0]["score"] == "14"


def refusal(cuassay, folder):
    before = contents(folder)
    message = cuassay("resume", folder, "--retry", code=2).err
    assert contents(folder) == before
    return message


def test_no_other_directory_stands_in_for_the_one_where_the_run_began(cuassay):
    top = cuassay.cwd
    cuassay.write("700", "number.txt")
    project = cuassay.cwd = top / "project"
    project.mkdir()
    cuassay.write("5", "number.txt")
    folder = top / "run"
    cuassay("run", "fixture", "x=3", "input=number.txt", "measure.max_samples=2", "-o", folder)
    cuassay.cwd = top
    moved = project.rename(top / "moved")
    assert "Nothing is left" in cuassay("resume", folder).err
    journals(folder)[0].unlink()
    assert f"its plugins work in {project} (No such file" in refusal(cuassay, folder)
    project.symlink_to(moved)
    cuassay("resume", folder)
    assert results(folder)["fixture"][0]["score"] == "5"


def test_progress_counts_the_repeats_that_are_left(cuassay):
    folder = cuassay.run("fixture", "x=1,2,3", "measure.max_samples=2", "measure.repeats=2").folder
    keep_records(folder, [2])
    assert re.findall(r"fixture (\d+/\d+)", cuassay("resume", folder).err) == ["2/4", "3/4", "4/4"]


def test_a_changed_or_missing_plugin_is_refused(cuassay):
    plugin = shutil.copy(TEST_PLUGINS / "fixture.so", cuassay.cwd)
    folder = cuassay.run(plugin, "method=error", code=1).folder
    with open(plugin, "ab") as file:
        file.write(b"rebuilt")
    assert f"{plugin} has changed" in refusal(cuassay, folder)
    os.remove(plugin)
    assert f"{plugin} is gone" in refusal(cuassay, folder)


def test_a_finished_run_needs_no_plugin_to_write_its_files_again(cuassay):
    plugin = shutil.copy(TEST_PLUGINS / "fixture.so", cuassay.cwd)
    result = cuassay.run(plugin, "method=fast,error", code=1)
    rows = result.rows()
    os.remove(plugin)
    (result.folder / "fixture.csv").write_text("edited")
    assert "Nothing is left to measure" in cuassay("resume", result.folder, code=1).err
    assert result.rows() == rows

    journals(result.folder)[0].unlink()
    assert "is gone" in cuassay("resume", result.folder, code=2).err


@pytest.mark.parametrize("size", [None, 0, 20_000], ids=["whole", "empty", "half-written"])
def test_a_plugin_rebuilt_during_the_run_stops_it(cuassay, size):
    plugins = cuassay.cwd / "plugins"
    plugins.mkdir()
    cuassay.env["CUASSAY_PLUGIN_PATH"] = str(plugins)
    shutil.copy(TEST_PLUGINS / "faults.so", plugins)
    with hanging_run(cuassay, cuassay.cwd / "run") as process:
        (plugins / "draft").write_bytes((TEST_PLUGINS / "fixture.so").read_bytes()[:size])
        os.replace(plugins / "draft", plugins / "faults.so")
        kill_workers(cuassay)
        assert process.wait(timeout=30) == 1
        assert "faults.so has changed since the run began" in process.stderr.read()
    assert len(records(cuassay.cwd / "run")) == 2


def test_an_edited_scenario_is_refused(cuassay):
    folder = cuassay.run("fixture").folder
    (folder / "scenario.yaml").write_text("steps: []")
    assert "has been edited" in refusal(cuassay, folder)


def test_what_is_not_a_run_is_refused(cuassay):
    assert "it does not exist" in cuassay("resume", "nowhere", code=2).err
    assert "it has no run.json" in refusal(cuassay, cuassay.cwd)
    cuassay.write('{"format_version": 1, "sites": [', "run.json")
    assert "run.json" in refusal(cuassay, cuassay.cwd)
