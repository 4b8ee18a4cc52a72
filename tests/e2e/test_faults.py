"""A plugin that misbehaves costs its own point and nothing else."""

import re
import time

import pytest

from recovery import workers

PHASES = ["setup", "reset", "run", "after_sample", "verify", "report", "destroy"]
QUICK = ["measure.min_samples=2", "measure.max_samples=2"]


@pytest.fixture(autouse=True)
def die_of_own_signals(cuassay):
    """AddressSanitizer would turn them into its own report and exit code."""
    cuassay.env["ASAN_OPTIONS"] = cuassay.env.get("ASAN_OPTIONS", "") + ":handle_segv=0"


def faulty_rows(cuassay, fault, phases, *args):
    """Runs the fault in each phase with a sound point after it, and checks those points."""
    result = cuassay.run("faults", "phase=" + ",".join(phases), f"fault={fault},none", *QUICK,
                         *args, code=1)
    rows = result.rows()
    assert [(row["phase"], row["fault"]) for row in rows] == [
        (phase, name) for phase in phases for name in (fault, "none")]
    assert all(row["status"] == "ok" and float(row["time"]) > 0 for row in rows[1::2]), rows
    assert not any(row["time"] or row["samples"] or row["pid"] for row in rows[::2])
    assert not workers(cuassay)
    return rows[::2]


@pytest.mark.parametrize("fault, cause", [
    ("throw", "thrown on purpose"),
    ("throw_int", "an exception that is not a std::exception"),
    ("nan", "metric 'level': the value is nan"),
    ("undeclared", "metric 'surprise': it is not declared"),
])
def test_an_error_has_its_phase_and_cause(cuassay, fault, cause):
    for row in faulty_rows(cuassay, fault, PHASES[:-1]):
        assert (row["status"], row["reason"]) == ("error", f"{row['phase']}: {cause}")


@pytest.mark.parametrize("fault, cause", [
    ("abort", r"the process was killed by signal 6 \(Aborted\); its last output: about to abort"),
    ("segfault", r"the process was killed by signal 11 \(Segmentation fault\)"),
    ("overflow", r"the process was killed by signal 11 \(Segmentation fault\)"),
    ("exit", "the process exited with code 0"),
    ("kill", r"the process was killed by signal 9 \(Killed\)"),
    ("close", "closed a descriptor that belongs to the worker"),
    ("close_output", "closed a descriptor that belongs to the worker"),
    ("scribble", "wrote to a descriptor that belongs to the worker"),
])
def test_a_crash_has_its_phase_and_cause(cuassay, fault, cause):
    for row in faulty_rows(cuassay, fault, PHASES):
        assert row["status"] == "crashed"
        assert re.fullmatch(f"{row['phase']}: {cause}", row["reason"])


def test_an_exception_from_a_destructor_is_a_crash(cuassay):
    (row,) = faulty_rows(cuassay, "throw", ["destroy"])
    assert row["status"] == "crashed"
    assert re.fullmatch("destroy: .*Aborted.*thrown on purpose", row["reason"])


def test_an_endless_reply_does_not_fill_the_memory(cuassay):
    (row,) = faulty_rows(cuassay, "scribble_on", ["run"])
    assert (row["status"], row["reason"]) == ("crashed", "run: sent a reply without end")


def test_a_hang_ends_at_the_timeout(cuassay):
    for row in faulty_rows(cuassay, "hang", PHASES, "measure.timeout=500ms"):
        assert row["status"] == "timeout"
        assert row["reason"] == f"{row['phase']}: did not return within 500ms"


def test_the_timeout_is_for_one_call_not_for_a_point(cuassay):
    result = cuassay.run("fixture", "delay=50ms", "measure.timeout=500ms", "measure.min_samples=14",
                         "measure.max_samples=14", "measure.max_time=1000s")
    assert result.column("samples") == ["14"]


def test_endless_printing_is_a_hang(cuassay):
    (row,) = faulty_rows(cuassay, "flood_on", ["run"], "measure.timeout=500ms")
    assert row["status"] == "timeout"


def test_a_flood_reaches_neither_the_terminal_nor_much_of_the_disk(cuassay):
    result = cuassay.run("faults", "fault=flood", "phase=setup,run", *QUICK)
    assert result.column("status") == ["ok", "ok"]
    assert "xxxx" not in result.out + result.err
    log = (result.folder / "run.log").read_text()
    assert "xxxx" in log and "output is dropped" in log and len(log) < 2 << 20


def test_a_worker_is_replaced_only_when_it_is_lost(cuassay):
    result = cuassay.run("faults", "x=1,2", "fault=none,throw,skip,print,exit", *QUICK, code=1)
    first, also_first, second, also_second = filter(None, result.column("pid"))
    assert first == also_first != second == also_second


def test_a_crash_is_blamed_on_its_own_point_among_many(cuassay):
    result = cuassay.scenario("""
        steps:
          - plugin: faults
            sweep: {x: {from: 1, to: 100, step: 1}, fault: [none, segfault]}
            where: fault == 'none' or x == 17 or x == 18 or x == 100
            measure: {min_samples: 1, max_samples: 1}
    """, code=1)
    assert len(result.rows()) == 103
    assert all((row["status"] == "ok") == (row["fault"] == "none") for row in result.rows())


def test_a_skip_after_the_first_sample_is_an_error(cuassay):
    result = cuassay.run("faults", "fault=skip", "phase=setup,run,report", *QUICK, code=1)
    assert result.column("status") == ["skipped", "skipped", "error"]


@pytest.mark.parametrize("phase", ["load", "describe"])
@pytest.mark.parametrize("fault, cause", [
    ("hang", "did not return within 500ms"),
    ("segfault", "the process was killed by signal 11"),
    ("exit", "the process exited with code 0"),
])
def test_a_fault_at_the_start_is_found_before_anything_runs(cuassay, phase, fault, cause):
    cuassay.env["FAULTS_AT_START"] = f"{phase}:{fault}"
    start = time.monotonic()
    result = cuassay.scenario("""
        measure: {timeout: 500ms}
        steps:
          - {plugin: fixture}
          - {plugin: faults, sweep: {x: {from: 1, to: 200, step: 1}}}
    """, code=2)
    assert f"faults.so: {phase}: {cause}" in result.err
    assert time.monotonic() - start < 30, "it slept through, or waited for each point"
    assert not result.folder.exists() and not workers(cuassay)


def test_an_exception_while_loading_is_quoted(cuassay):
    cuassay.env["FAULTS_AT_START"] = "load:throw"
    assert "thrown on purpose" in cuassay("run", "faults", code=2).err


def test_a_plugin_that_stops_loading_costs_one_timeout(cuassay):
    result = cuassay.run("faults", "x=1,2,3,4,5", "fault=throw", "measure.timeout=500ms", code=1)
    cuassay.env["FAULTS_AT_START"] = "load:hang"
    cuassay("resume", result.folder, "--retry", code=1)
    assert result.column("reason") == ["load: did not return within 500ms"] * 5
    assert (result.folder / "run.log").read_text().count("lost its worker") == 1


def test_a_plugin_that_never_sets_up_is_given_up_until_retried(cuassay):
    result = cuassay.run("faults", "fault=hang", "phase=setup", "x=1,2,3,4,5,6", *QUICK,
                         "measure.timeout=500ms", code=1)
    assert result.column("status") == ["timeout"] * 3 + ["error"] * 3
    assert result.column("reason")[-1].startswith("not tried")
    cuassay.env["FAULTS_OFF"] = "1"
    cuassay("resume", result.folder, "--retry")
    assert result.column("status") == ["ok"] * 6


def test_a_faulty_baseline_or_pair_blames_no_sound_point(cuassay):
    result = cuassay.scenario("""
        measure: {min_samples: 2, max_samples: 2}
        steps:
          - {id: base, plugin: faults, sweep: {fault: [none, abort]}, baseline: {fault: abort}}
          - {id: other, plugin: faults, sweep: {fault: [abort, none]}, baseline: {fault: none}}
          - id: pair
            plugin: faults
            params: {fault: abort, phase: beside}
            sweep: {x: [1, 2]}
            baseline: {x: 1}
    """, code=1)
    assert result.column("status", "base") == ["ok", "crashed"]
    assert result.column("status", "other") == ["crashed", "ok"]
    _, alone = result.rows("pair")
    assert (alone["status"], alone["speedup"]) == ("ok", "")
    assert alone["reason"].startswith("no speedup: together with its baseline, crashed")


def test_a_step_after_a_crash_is_blocked_and_others_run(cuassay):
    result = cuassay.scenario("""
        steps:
          - {plugin: faults, params: {fault: abort}}
          - {id: dependent, plugin: fixture, params: {x: $(faults.x)}}
          - {id: independent, plugin: fixture}
    """, code=1)
    assert result.column("status", "dependent") == ["blocked"]
    assert result.column("status", "independent") == ["ok"]
