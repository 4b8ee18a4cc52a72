"""Several GPUs on one host, with a substitute list of devices."""

import pytest
from recovery import journals, keys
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
