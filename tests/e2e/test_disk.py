"""Full disks, limits and permissions, and staying inside the run's folder."""

import json
import os
import shutil
import subprocess
from pathlib import Path

import pytest

from harness import read_csv, tool
from recovery import contents, keep_records, keys, records, results
from substitute import use_substitute_devices

SWEEP = ["fixture", "x={from: 1, to: 300, step: 1}", "measure.min_samples=3",
         "measure.max_samples=3"]


def needs(command, what):
    if subprocess.run(command, capture_output=True).returncode != 0:
        pytest.skip(f"cannot {what} here")


class SmallDisk:
    """A tmpfs at ./disk, in a mount namespace that the runner joins."""

    def __init__(self, cuassay, holder, own_user):
        self.prefix = [tool("nsenter"), f"--target={holder}", "--mount", f"--wd=/proc/{holder}/cwd"]
        if own_user:
            self.prefix += ["--user", "--preserve-credentials"]
        self.mount_point = cuassay.cwd / "disk"
        self.folder = Path(f"/proc/{holder}/cwd/disk/run")  # As the test sees disk/run.
        cuassay.prefix = self.prefix

    def resize(self, size):
        subprocess.run([*self.prefix, "mount", "-t", "tmpfs", "-o", f"remount,size={size}", "tmpfs",
                        self.mount_point], check=True)


@pytest.fixture
def disk(cuassay):
    own_user = os.geteuid() != 0
    (cuassay.cwd / "disk").mkdir()
    command = [tool("unshare"), "--mount", *["--map-root-user"] * own_user, "sh", "-c",
               "mount -t tmpfs tmpfs disk && echo mounted && exec cat"]
    with subprocess.Popen(command, cwd=cuassay.cwd, stdin=subprocess.PIPE,
                          stdout=subprocess.PIPE) as holder:
        if not holder.stdout.readline():
            pytest.skip("cannot mount a tmpfs here")
        yield SmallDisk(cuassay, holder.pid, own_user)


def obey_permissions(cuassay):
    if os.geteuid() == 0:
        cuassay.prefix = [tool("setpriv"), "--bounding-set=-dac_override",
                          "--inh-caps=-dac_override"]
        needs([*cuassay.prefix, "true"], "give up root's power over files")


def check_stopped(cuassay, result, cause, folder, seen_as):
    """The error is clear, and what was recorded can be read."""
    assert "error: cannot write " in result.err and cause in result.err
    assert f"cuassay resume {folder}" in result.err
    recorded = len(records(seen_as))
    assert recorded > 0
    assert cuassay("collect", folder, code=None).out.count(",ok,") == recorded
    assert all(None not in row.values() for row in read_csv(seen_as / "fixture.csv"))


# The final files are written beside those they replace, so even the run's own size is too little.
@pytest.mark.parametrize("percent", [30, 100], ids=["while measuring", "at the end"])
def test_a_full_disk_stops_the_run_until_there_is_room(cuassay, disk, percent):
    expected = cuassay.run(*SWEEP).folder
    disk.resize(sum(map(len, contents(expected).values())) * percent // 100)
    for command in ["run", *SWEEP, "-o"], ["resume"]:
        result = cuassay(*command, "disk/run", code=1)
        check_stopped(cuassay, result, "No space left on device", "disk/run", disk.folder)
    disk.resize("16m")
    cuassay("resume", "disk/run")
    assert (results(disk.folder), keys(disk.folder)) == (results(expected), keys(expected))


def resume_with_room(cuassay, disk, stopped):
    assert "No space left on device" in stopped.err
    disk.resize("128m")
    return cuassay("resume", "disk/run")


def sizes(disk, name):
    return sorted(path.stat().st_size for path in disk.folder.rglob(name))


def test_an_artifact_that_a_full_disk_cut_short_is_written_again(cuassay, disk):
    disk.resize("12m")
    result = cuassay("run", "faults", "artifact=big", "size=[1, 15M]", "-o", "disk/run", code=1)
    resume_with_room(cuassay, disk, result)
    assert sizes(disk, "big") == [1, 15_000_000]


def mount_ext4(disk, mebibytes, *options):
    image = disk.mount_point.with_name("image")
    subprocess.run([tool("mkfs.ext4"), "-q", "-b", "4096", *options, image, f"{mebibytes}m"],
                   check=True)
    needs([*disk.prefix, "mount", "-o", "loop", image, disk.mount_point], "mount an image")


@pytest.mark.parametrize("mebibytes", [40, 41])
def test_ext4_hides_no_short_write_by_the_room_that_it_leaves(cuassay, disk, mebibytes):
    mount_ext4(disk, mebibytes)
    result = cuassay("run", "faults", "artifact=big", "size=50M", "-o", "disk/run", code=1)
    assert "That point is not recorded" in result.err


def test_the_blocks_kept_for_root_do_not_count_as_room(cuassay, disk):
    mount_ext4(disk, 40, "-m", "50")
    result = cuassay("run", "faults", "artifact=big", "size=12M", "-o", "disk/run", code=1)
    assert sizes(disk, "big") == [12_000_000] and "That point is not recorded" in result.err


def link_artifacts(cuassay, disk, size, moved="artifacts"):
    """A run whose second point, with 15 MB to write, is still to do."""
    folder = cuassay.run("faults", "artifact=big", "size=[1, 15M]").folder
    keep_records(folder, [1])
    shutil.rmtree(folder / moved)
    (folder / moved).symlink_to(disk.mount_point)
    disk.resize(size)
    return folder


@pytest.mark.parametrize("moved", ["artifacts", "artifacts/faults"])
def test_artifacts_that_were_moved_to_another_disk_are_guarded_too(cuassay, disk, moved):
    folder = link_artifacts(cuassay, disk, "12m", moved)
    assert "No space left on device" in cuassay("resume", folder, code=1).err
    assert len(records(folder)) == 1


def test_an_artifact_cut_short_on_a_disk_that_turned_read_only_is_not_kept(cuassay, disk):
    folder = link_artifacts(cuassay, disk, "12m")
    cuassay("resume", folder, code=1)
    disk.resize("64m,ro")
    assert "Read-only file system" in cuassay("resume", folder, code=1).err
    assert len(records(folder)) == 1


def test_a_linked_disk_with_no_room_for_a_folder_stops_the_run(cuassay, disk):
    folder = link_artifacts(cuassay, disk, "32m,nr_inodes=1")
    assert "That point is not recorded" in cuassay("resume", folder, code=1).err
    assert len(records(folder)) == 1


def test_a_file_in_place_of_a_points_folder_is_not_a_full_disk(cuassay):
    result = cuassay.run("faults", "artifact=a", "x=1,2")
    keep_records(result.folder, [1])
    place = result.folder / result.column("artifacts")[1]
    shutil.rmtree(place)
    place.touch()
    cuassay("resume", result.folder, code=1)
    assert result.column("status") == ["ok", "error"]


def test_read_only_artifacts_are_not_a_full_disk(cuassay):
    obey_permissions(cuassay)
    folder = cuassay.run("fixture", "method=fast,error", code=1).folder
    keep_records(folder, [1])
    (folder / "artifacts").mkdir(mode=0o555)
    cuassay("resume", folder, code=1)
    assert len(records(folder)) == 2


def test_a_little_room_is_no_proof_that_a_write_succeeded(cuassay, disk):
    disk.resize("7m")
    result = cuassay("run", "faults", "artifact=small", "x=1,2", "-o", "disk/run", code=1)
    assert "faults x=1 ended (ok). That point is not recorded." in result.err
    assert records(disk.folder) == []
    assert "Passed: 2 ok" in resume_with_room(cuassay, disk, result).out


def test_a_full_disk_is_not_recorded_as_a_wrong_result(cuassay, disk):
    disk.resize("12m")
    result = cuassay("run", "early_artifact", "x=1", "size=[1, 15M]", "-o", "disk/run", code=1)
    assert "Passed: 2 ok" in resume_with_room(cuassay, disk, result).out


def statuses_after_a_runaway(cuassay, disk, step):
    scenario = cuassay.write(f"measure: {{timeout: 1s}}\nsteps: [{{id: runaway, {step}}}]")
    disk.resize("12m")
    stopped = cuassay("run", scenario, "-o", "disk/run", code=1)
    assert "No space left on device" in stopped.err
    # Both too little for the runaway, which can fill the disk before the point ahead is recorded.
    for size in "24m", "36m":
        disk.resize(size)
        cuassay("resume", "disk/run", code=1)
    return [row["status"] for row in read_csv(disk.folder / "runaway.csv")]


@pytest.mark.parametrize("before", [0, 1], ids=["first", "second"])
@pytest.mark.parametrize("fault, status", [("segfault", "crashed"), ("hang", "timeout")])
def test_a_runaway_that_fills_the_disk_does_not_hold_up_the_rest(cuassay, disk, fault, status,
                                                                 before):
    step = f"""plugin: faults, params: {{artifact: big, phase: destroy}},
        zip: {{fault: {["none"] * before + [fault, "print"]}, size: {[1] * before + ["40M", 1]}}}"""
    assert statuses_after_a_runaway(cuassay, disk, step) == ["ok"] * before + [status, "ok"]


def test_the_run_stops_at_the_first_crash_on_a_full_disk(cuassay, disk):
    disk.resize("12m")
    result = cuassay("run", "faults", "artifact=big", "size=20M", "fault=segfault", "phase=destroy",
                     "x=1,2,3", "-o", "disk/run", code=1)
    assert "faults x=1 ended (crashed" in result.err and "--retry" in result.err
    assert len(records(disk.folder)) == 1
    [row] = read_csv(disk.folder / "faults.csv")
    assert row["status"] == "crashed"
    assert row["reason"].endswith("by then the disk was full: No space left on device")


@pytest.mark.parametrize("hanging", [1, 2])
def test_recording_one_lanes_timeout_does_not_hide_a_full_disk_from_another(cuassay, disk, hanging):
    use_substitute_devices(cuassay, here="1.0 A A")
    scenario = cuassay.write(f"""
        measure: {{devices: together, timeout: 1s}}
        steps: [{{plugin: early_artifact,
                  params: {{x: 1, size: 15M, hang: $(device.sm_count == {hanging})}}}}]""")
    disk.resize("12m")
    cuassay("run", scenario, "--devices", "all", "-o", "disk/run", code=1)
    assert {entry["record"]["status"] for entry in records(disk.folder)} <= {"timeout"}
    disk.resize("128m")
    cuassay("resume", "disk/run", code=1)
    rows = read_csv(disk.folder / "early_artifact.csv")
    assert sorted(row["status"] for row in rows) == ["ok", "timeout"]
    assert sizes(disk, "last") == [15_000_000]


def test_a_full_disk_does_not_lose_a_profilers_failure(cuassay, disk):
    scenario = cuassay.write("""
        steps: [{plugin: faults, params: {phase: destroy}, tolerate: [crashed],
                 cases: [{fault: none}, {artifact: big, size: 15M, fault: segfault}]}]""")
    disk.resize("12m")
    cuassay("run", scenario, "--profile", "env", "-o", "disk/run", code=1)
    disk.resize("32m")
    assert "lost its worker before judging" in cuassay("resume", "disk/run", code=1).out


def test_a_runaway_beside_a_baselines_files_does_not_hold_up_the_rest(cuassay, disk):
    step = """plugin: early_artifact, baseline: {x: 1, size: 0, hang: false},
        zip: {x: [1, 2, 3], size: [0, 40M, 0], hang: [false, true, false]}"""
    assert statuses_after_a_runaway(cuassay, disk, step) == ["ok", "timeout", "ok"]


def test_removing_a_baselines_files_does_not_hide_a_full_disk(cuassay, disk):
    scenario = cuassay.write("""
        steps: [{plugin: early_artifact, params: {size: 10M}, sweep: {x: [1, 2]},
                 baseline: {x: 1}}]""")
    disk.resize("45000000")  # Four files and a half.
    resume_with_room(cuassay, disk, cuassay("run", scenario, "-o", "disk/run", code=1))
    assert sizes(disk, "last") == [10_000_000] * 2


def test_a_baseline_that_fills_the_disk_does_not_cost_a_point_its_speedup(cuassay, disk):
    scenario = cuassay.write("""
        steps: [{plugin: early_artifact, params: {x: 1, size: 20M}, sweep: {bare: [false, true]},
                 baseline: {bare: false}}]""")
    disk.resize("55000000")  # The baseline's two files, and not a third.
    stopped = cuassay("run", scenario, "-o", "disk/run", code=1)
    assert "bare=true ended (ok; no speedup" in stopped.err
    resume_with_room(cuassay, disk, stopped)
    assert float(read_csv(disk.folder / "early_artifact.csv")[1]["speedup"]) > 0


def test_resume_removes_the_files_that_a_baseline_left(cuassay):
    folder = cuassay.run("faults", "artifact=kept.scratch").folder
    [point] = folder.glob("artifacts/faults/*")
    for lane in "", "-0-1":
        (point.with_name(f"{point.name}{lane}.scratch") / "baseline").mkdir(parents=True)
    cuassay("resume", folder)
    assert sorted(folder.glob("artifacts/faults/**/*")) == [point, point / "kept.scratch"]


def test_resume_leaves_the_users_own_scratch_files(cuassay):
    folder = cuassay.run("faults", "artifact=a").folder
    [point] = folder.glob("artifacts/faults/*")
    (cuassay.cwd / "other").mkdir()
    (folder / "artifacts/reference").symlink_to(cuassay.cwd / "other")
    own = [point.with_name("plot.scratch"), point.with_name(f"{point.name}-copy.scratch"),
           cuassay.cwd / "other" / f"{point.name}.scratch"]
    for path in own:
        path.write_text("mine")
    cuassay("resume", folder)
    assert [path.read_text() for path in own] == ["mine"] * 3


def test_removing_the_files_of_a_load_does_not_hide_a_full_disk(cuassay, disk):
    use_substitute_devices(cuassay, here="1.0 A A")
    cuassay("run", "early_artifact", "x=1", "size=10M", "measure.devices=together",
            "--devices", "all", "-o", "disk/run")
    keep_records(disk.folder, [0, 1])
    disk.resize("55000000")  # Five files and a half.
    resume_with_room(cuassay, disk, cuassay("resume", "disk/run", code=1))
    assert sizes(disk, "last") == [10_000_000] * 2


def test_a_disk_with_no_room_to_begin_leaves_the_folder_usable(cuassay, disk):
    disk.resize("4k")
    assert "No space left" in cuassay("run", "fixture", "-o", "disk/run", code=2).err
    disk.resize("16m")
    cuassay("run", "fixture", "-o", "disk/run")


def test_a_file_size_limit_stops_the_run_until_it_is_lifted(cuassay):
    expected = cuassay.run(*SWEEP).folder
    cuassay.prefix = [tool("prlimit"), "--fsize=20000"]
    result = cuassay.run(*SWEEP, code=1)
    check_stopped(cuassay, result, "File too large", result.folder, result.folder)
    cuassay.prefix = []
    cuassay("resume", result.folder)
    assert (results(result.folder), keys(result.folder)) == (results(expected), keys(expected))


def test_a_file_size_limit_is_not_the_plugins_fault(cuassay):
    cuassay.prefix = [tool("prlimit"), "--fsize=100000"]
    result = cuassay.run("faults", "artifact=big", "size=1,300k,2", code=1)
    assert "the plugin cannot write a file: File too large" in result.err
    cuassay.prefix = []
    cuassay("resume", result.folder)
    assert result.column("status") == ["ok"] * 3


def test_an_unwritable_folder_is_refused(cuassay):
    obey_permissions(cuassay)
    (cuassay.cwd / "locked").mkdir(mode=0o555)
    for folder in "locked", "locked/inner":
        message = cuassay("run", "fixture", "-o", folder, code=2).err
        assert f"cannot write to {folder}: Permission denied" in message


def test_a_run_that_became_unwritable_stays_readable(cuassay):
    obey_permissions(cuassay)
    folder = cuassay.run("fixture", "method=fast,error", code=1).folder
    before = contents(folder)
    subprocess.run(["chmod", "-R", "a-w", folder], check=True)
    assert "Permission denied" in cuassay("resume", folder, "--retry", code=1).err
    assert ",ok," in cuassay("collect", folder, code=None).out
    assert contents(folder) == before
    subprocess.run(["chmod", "-R", "u+w", folder], check=True)


def test_results_are_never_overwritten(cuassay):
    run = cuassay.run("fixture").folder
    notes = cuassay.write("mine", "notes.txt")
    before = contents(cuassay.cwd)
    assert "use `cuassay resume`" in cuassay("run", "fixture", "-o", run, code=2).err
    assert "is not empty" in cuassay("run", "fixture", "-o", ".", code=2).err
    assert "cannot write to" in cuassay("run", "fixture", "-o", notes, code=2).err
    assert contents(cuassay.cwd) == before


def test_runs_begun_together_get_folders_of_their_own(cuassay):
    for process in [cuassay.start("run", "fixture") for _ in range(3)]:
        _, err = process.communicate(timeout=60)
        assert process.returncode == 0, err
    assert len(list(cuassay.cwd.glob("results/fixture/*/fixture.csv"))) == 3


@pytest.mark.parametrize("name", ["../up", "..", "{cwd}/absolute", "a/b", "é" * 200])
def test_a_scenario_name_is_one_folder(cuassay, name):
    name = json.dumps(name.format(cwd=cuassay.cwd))
    cuassay("run", cuassay.write(f"name: {name}\nsteps: [{{plugin: fixture}}]"))
    assert len(list(cuassay.cwd.glob("results/*/*/run.json"))) == 1
    assert sorted(os.listdir(cuassay.cwd)) == ["results", "scenario.yaml"]


@pytest.mark.parametrize("step", ["../up", "a/b", "..", "a" * 300])
def test_a_step_id_is_a_plain_name(cuassay, step):
    cuassay.scenario(f"steps: [{{id: '{step}', plugin: fixture}}]", code=2)
    assert os.listdir(cuassay.cwd) == ["scenario.yaml"]


def test_an_artifact_is_a_plain_file_name(cuassay):
    result = cuassay.run("faults", f"artifact=../../../../up,{cuassay.cwd}/absolute,a/b,..", code=1)
    assert all(reason.endswith("is not a plain file name") for reason in result.column("reason"))
    assert os.listdir(cuassay.cwd) == [result.folder.name]


def test_a_folder_whose_name_is_not_utf8_is_refused(cuassay):
    result = cuassay("run", "fixture", "save=true", "-o", os.fsdecode(b"caf\xe9"), code=2)
    assert "is not valid UTF-8" in result.err
    assert not os.listdir(cuassay.cwd)
