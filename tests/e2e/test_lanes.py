"""Several GPUs on one host, with a substitute list of devices."""

import json
import signal
from itertools import groupby

import pytest
from harness import read_csv
from recovery import Hold, journals, keys, kill_workers, wait_until
from substitute import use_substitute_devices

# The substitute's device N has N + 1 SMs, so each lane has another winner.
CHAIN = """
    measure: {{devices: {mode}, max_samples: 10, repeats: {repeats}}}
    steps:
      - id: scan
        plugin: fixture
        sweep: {{x: [1, 2, 3, 4], method: [fast, error]}}
        where: x <= device.sm_count
        tolerate: [error]
        select: {{min: score}}
      - id: confirm
        plugin: fixture
        params: {{x: $(scan.x), save: true}}"""


@pytest.fixture(autouse=True)
def three_devices(cuassay):
    use_substitute_devices(cuassay, here="1.0 A A B")


@pytest.mark.parametrize("repeats", [1, 2])
@pytest.mark.parametrize("mode", ["serial", "together"])
def test_each_lane_selects_and_chains_for_itself(cuassay, mode, repeats):
    result = cuassay.scenario(CHAIN.format(mode=mode, repeats=repeats), "--devices", "all")
    assert result.column("device", "scan") == ["4"] * 2 + ["5"] * 4 + ["6"] * 6
    assert result.column("status", "scan") == ["ok", "error"] * 6
    assert result.column("x", "confirm") == ["1", "2", "3"]
    assert result.column("gpu_name", "confirm") == ["A", "A", "B"]
    scores = [(result.folder / folder / "score.txt").read_text()
              for folder in result.column("artifacts", "confirm")]
    assert scores == ["4", "1", "0"]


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


@pytest.mark.parametrize("retry", [False, True])
def test_a_lane_that_has_its_record_lends_its_load_to_a_resumed_point(cuassay, retry):
    result = run_in_step(cuassay, unreadable="input-1-2" if retry else None)
    if retry:
        cuassay.write("0", "input-1-2")
    else:
        for journal in journals(result.folder):  # Leave lane 0 one record, and lane 1 two.
            origin, *lines = journal.read_text().splitlines(keepends=True)
            journal.write_text("".join([origin, *lines[:json.loads(origin[9:])["slot"] + 1]]))
    finished = result.rows()[4]
    artifact = result.folder / finished["artifacts"] / "score.txt"
    artifact.write_text("from the first attempt")
    traces = [cuassay.cwd / "calls-1", cuassay.cwd / "calls-2"]
    for trace in traces:
        take_trace(trace)

    cuassay("resume", result.folder, *["--retry"] * retry)
    assert [take_trace(trace) for trace in traces] == [DELAYS[1:2] if retry else DELAYS[1:]] * 2
    assert result.column("status") == ["ok"] * 6
    assert len(keys(result.folder)) == 6 + retry
    assert result.rows()[4] == finished
    assert artifact.read_text() == "from the first attempt"
    assert len(list(artifact.parents[1].iterdir())) == 6


def test_rows_name_the_physical_gpu_in_the_order_asked(cuassay):
    result = cuassay.run("fixture", "--devices", "2,0")
    assert result.column("device") == ["6", "4"]
    assert result.column("pci_bus_id") == ["0000:02:00.0", "0000:00:00.0"]
    assert cuassay.run("fixture").column("device") == ["4"]


def test_the_list_of_devices_matches_the_option_with_the_rows(cuassay):
    lines = [line.split() for line in cuassay("devices").out.splitlines()]
    assert lines[2][:3] == ["--devices", "device", "name"]
    for option, device, name, *_ in lines[3:6]:
        (row,) = cuassay.run("fixture", "--devices", option).rows()
        assert (row["device"], row["gpu_name"]) == (device, name) and option != device
    assert "`cuassay devices`" in cuassay.run("fixture", "--devices", device, code=2).err


@pytest.mark.parametrize("devices, cause", [
    ("3", "there is no GPU 3"), ("0,0", "distinct"), ("x", "distinct"), ("-1", "--devices")])
def test_a_bad_list_of_devices_is_refused(cuassay, devices, cause):
    result = cuassay.run("fixture", f"--devices={devices}", code=2)
    assert cause in result.err
    assert not result.folder.exists()


@pytest.mark.parametrize("devices, cause", [("2.0 A A B", "driver 1.0"), ("1.0 B", "began on A")])
def test_resume_refuses_another_driver_or_model(cuassay, devices, cause):
    folder = cuassay.run("fixture").folder
    use_substitute_devices(cuassay, here=devices)
    cuassay("resume", folder)  # Nothing is left to measure.
    journals(folder)[0].unlink()
    assert cause in cuassay("resume", folder, code=2).err


def test_resume_keeps_the_points_that_the_first_machine_planned(cuassay):
    result = cuassay.scenario("steps: [{plugin: fixture, params: {x: $(device.count)}}]")
    planned = keys(result.folder)
    journals(result.folder)[0].unlink()
    use_substitute_devices(cuassay, here="1.0 A")
    cuassay("resume", result.folder)
    assert keys(result.folder) == planned and result.column("x") == ["3"]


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
