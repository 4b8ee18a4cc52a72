"""Lanes that run a step at once, under `devices: together`."""

import os
import signal
import time
from itertools import groupby

import pytest
from harness import read_csv
from recovery import Hold, keep_records, keys, kill_workers, wait_until
from substitute import use_substitute_devices


@pytest.fixture(autouse=True)
def three_devices(cuassay):
    use_substitute_devices(cuassay, here="1.0 A A B")


def test_a_lane_that_is_done_keeps_up_its_load_for_the_others(cuassay):
    result = cuassay.scenario("""
        steps:
          - plugin: fixture
            params: {delay: $(device.sm_count * device.sm_count * 5ms), trace: calls}
            measure: {devices: together, max_samples: 3}""", "--devices", "0,2")
    assert result.column("samples") == ["3", "3"]
    calls = (cuassay.cwd / "calls").read_text().split()
    assert calls.count("0.005") > 4


def test_a_point_that_is_measured_again_out_of_step_says_so(cuassay):
    scenario = cuassay.write("""
        steps:
          - plugin: fixture
            params: {trace: calls}
            sweep: {delay: [1s, 0s]}
            measure: {devices: together, warmup: 0, min_samples: 4, max_samples: 4}""")
    calls = cuassay.write("", "calls")
    with cuassay.start("run", scenario, "--devices", "0,1", "-o", "run") as process:
        try:
            wait_until(calls.read_text)
            kill_workers(cuassay)
            assert "Passed: 4 ok" in process.communicate(timeout=60)[0]
        finally:
            process.kill()
    remarks = [(row["delay"], row["reason"])
               for row in read_csv(cuassay.cwd / "run/fixture.csv") if row["reason"]]
    assert remarks == [("1", "measured again out of step with the other lanes")] * 2


IN_STEP = """
    steps:
      - plugin: fixture
        sweep: {{x: [1, 2, 3]}}
        params:
          delay: $(x * 10ms)
          input: input-$(device.sm_count)-$(x)
          trace: {trace}
          save: true
        tolerate: [error]
        measure: {{devices: together, warmup: 0, max_samples: 3, repeats: {repeats}}}"""
DELAYS = ["0.01", "0.02", "0.03"]
LACKED_LOAD = "may have lacked the load of another lane"


def run_in_step(cuassay, unreadable=None, trace="calls-$(device.sm_count)", repeats=1):
    for name in {f"input-{lane}-{x}" for lane in (1, 2) for x in (1, 2, 3)} - {unreadable}:
        cuassay.write("0", name)
    return cuassay.scenario(IN_STEP.format(trace=trace, repeats=repeats), "--devices", "0,1")


def take_trace(file):
    """The delays of the points that were sampled since the last call, in order."""
    delays = [delay for delay, _ in groupby(file.read_text().split())]
    file.write_text("")
    return delays


def test_lanes_stay_in_step_when_one_has_fewer_points_to_repeat(cuassay):
    result = run_in_step(cuassay, unreadable="input-1-1", trace="calls", repeats=2)
    assert result.column("status") == ["error"] + ["ok"] * 5
    assert take_trace(cuassay.cwd / "calls") == DELAYS * 2
    assert result.column("reason")[1:] == ["", "", LACKED_LOAD, "", ""]


@pytest.mark.parametrize("retry", [False, True])
def test_a_lane_that_has_its_record_lends_its_load_to_a_resumed_point(cuassay, retry):
    result = run_in_step(cuassay, unreadable="input-1-2" if retry else None)
    if retry:
        cuassay.write("0", "input-1-2")
    else:
        keep_records(result.folder, [1, 2])
    finished = result.rows()[4]
    artifact = result.folder / finished["artifacts"] / "score.txt"
    artifact.write_text("from the first attempt")
    traces = [cuassay.cwd / "calls-1", cuassay.cwd / "calls-2"]
    for trace in traces:
        take_trace(trace)

    cuassay("resume", result.folder, *["--retry"] * retry)
    assert [take_trace(trace) for trace in traces] == [DELAYS[1:2] if retry else DELAYS[1:]] * 2
    assert result.column("status") == ["ok"] * 6
    assert result.column("reason")[:3] == [""] * 3
    assert len(keys(result.folder)) == 6 + retry
    assert result.rows()[4] == finished
    assert artifact.read_text() == "from the first attempt"
    assert len(list(artifact.parents[1].iterdir())) == 6


def test_a_resumed_point_says_when_its_load_failed(cuassay):
    result = run_in_step(cuassay)
    keep_records(result.folder, [1, 2])
    (cuassay.cwd / "input-2-2").unlink()
    cuassay("resume", result.folder)
    assert result.column("status") == ["ok"] * 6
    assert result.column("reason") == ["", LACKED_LOAD, "", "", "", ""]
    assert "as load: error: setup: cannot read input-2-2" in (result.folder / "run.log").read_text()


def test_a_point_says_when_a_lane_that_was_done_dropped_its_load(cuassay):
    scenario = cuassay.write("""
        steps:
          - plugin: fixture
            params:
              delay: $(device.sm_count * device.sm_count * device.sm_count * 10ms)
              trace: calls-$(device.sm_count)
            tolerate: [timeout]
            measure: {devices: together, warmup: 0, min_samples: 12, max_samples: 12,
                      max_time: 1min, timeout: 1s}""")
    calls = cuassay.write("", "calls-1")
    os.mkfifo(cuassay.cwd / "unread")
    with cuassay.start("run", scenario, "--devices", "0,2", "-o", "run") as process:
        try:
            wait_until(lambda: len(calls.read_text().split()) > 12)
            os.replace(cuassay.cwd / "unread", calls)  # The fast lane's next call hangs.
            process.communicate(timeout=60)
        finally:
            process.kill()
    fast, slow = read_csv(cuassay.cwd / "run/fixture.csv")
    assert (fast["status"], slow["status"], slow["reason"]) == ("timeout", "ok", LACKED_LOAD)


def test_a_point_says_when_another_lane_had_none_to_run(cuassay):
    cuassay.write("0", "input-2")
    result = cuassay.scenario("""
        measure: {devices: together, max_samples: 3}
        steps:
          - {id: short, plugin: fixture, sweep: {x: [1, 2]}, where: x <= device.sm_count}
          - {id: one, plugin: fixture, params: {input: input-$(device.sm_count)}}
          - {id: blocked, plugin: fixture, params: {x: $(one.x)}}""", "--devices", "0,1", code=1)
    assert result.column("reason", "short") == ["", "", LACKED_LOAD]
    assert result.column("status", "blocked") == ["blocked", "ok"]
    assert result.column("reason", "blocked")[1] == LACKED_LOAD


def test_an_interrupted_round_leaves_no_doubt_about_its_load(cuassay):
    scenario = cuassay.write("""
        steps:
          - plugin: faults
            params: {phase: destroy, artifact: done}
            sweep: {fault: [none, hang]}
            where: (fault == "none") == (device.sm_count == 1)
            measure: {devices: together, max_samples: 3}""")
    folder = cuassay.cwd / "run"
    with cuassay.start("run", scenario, "--devices", "0,1", "-o", folder) as process:
        try:
            wait_until(lambda: len(list(folder.rglob("done"))) == 2)
            time.sleep(0.3)  # For the first lane's outcome to arrive.
            process.send_signal(signal.SIGINT)
            assert process.wait(timeout=30) == 130
        finally:
            process.kill()
    cuassay.env["FAULTS_OFF"] = "1"
    cuassay("resume", folder)
    assert [row["reason"] for row in read_csv(folder / "faults.csv")] == ["", ""]


def test_a_lost_worker_that_was_only_load_is_not_held_against_the_profiler(cuassay):
    result = cuassay.scenario("""
        steps:
          - plugin: fixture
            sweep: {y: [1, 2]}
            params: {x: $(device.sm_count * y)}
            measure: {devices: together, max_samples: 3, timeout: 300ms}""",
                              "--devices", "0,1", "--profile", "env")
    keep_records(result.folder, [0, 2])
    Hold(cuassay)  # Only lane 1 has x = 4, after a point that is `ok`.
    assert "Passed: 4 ok" in cuassay("resume", result.folder).out
    assert "failed to run as load: timeout" in (result.folder / "run.log").read_text()


def test_runs_that_need_the_same_gpus_together_take_turns(cuassay):
    hold = Hold(cuassay)
    command = ["run", "fixture", "measure.devices=together", "--devices"]
    with cuassay.start(*command, "0,1", "x=4") as first:
        try:
            hold.wait()
            with cuassay.start(*command, "2,1") as stopped:
                assert "another cuassay run is measuring on GPU 5" in stopped.stderr.readline()
                stopped.send_signal(signal.SIGINT)
                assert stopped.wait(timeout=30) == 130
            second = cuassay.start(*command, "1,0")
            assert "another cuassay run is measuring on GPU 4" in second.stderr.readline()
        finally:
            hold.release()
        for process in first, second:
            assert "Passed: 2 ok" in process.communicate(timeout=60)[0]
