"""The commands that run and look, on a machine without a GPU."""

import json
import os
import pty
import re
import statistics
import subprocess

import pytest

from harness import read_csv

COMMANDS = ["run", "resume", "plan", "submit", "list", "describe", "devices", "schema", "new",
            "collect", "compare", "report"]
NEEDS_GPU = "steps: [{plugin: fixture, sweep: {method: [fast, gpu]}}]"


def test_a_scenario_gives_a_row_for_each_point_in_plan_order(cuassay):
    result = cuassay.scenario("""
        steps:
          - id: scan
            plugin: fixture
            params: {y: 0.5, size: 1MiB}
            sweep: {x: [4, 1], method: [fast, slow]}
    """)
    rows = result.rows("scan")
    assert list(rows[0])[:5] == ["run", "step", "point", "host", "device"]
    assert [(row["x"], row["method"], row["score"]) for row in rows] == [
        ("4", "fast", "1.5"), ("4", "slow", "1.5"), ("1", "fast", "4.5"), ("1", "slow", "4.5")]
    samples = read_csv(result.folder / "samples" / "scan.csv")
    for row in rows:
        times = [float(sample["time"]) for sample in samples if sample["point"] == row["point"]]
        assert (row["status"], row["timing"], row["samples"]) == ("ok", "wall", str(len(times)))
        assert float(row["time"]) == pytest.approx(statistics.median(times), rel=1e-12, abs=0)
        assert float(row["bandwidth"]) == pytest.approx(2**20 / float(row["time"]))
    assert "Passed: 4 ok" in result.out and f"Results: {result.folder}" in result.out
    assert (result.folder / "scenario.yaml").read_text() == (
        cuassay.cwd / "scenario.yaml").read_text()


def test_a_sweep_needs_no_file_and_leaves_one(cuassay):
    first = cuassay.run("fixture", "x=1,2", "y=10")
    assert first.column("score") == ["14", "11"]
    assert cuassay.run(first.folder / "scenario.yaml").column("point") == first.column("point")


def test_a_sweep_with_no_file_can_have_a_baseline(cuassay):
    result = cuassay.run("fixture", "x=1,2", "baseline.x=2", "measure.max_samples=3")
    first, second = result.column("speedup")
    assert float(first) > 0 and second == "1"
    assert result.column("samples") == ["3", "3"]


def test_the_users_file_comes_before_an_installed_one(cuassay):
    assert "jacobi (jacobi)" in cuassay("plan", "quickstart").out
    cuassay.write("steps: {id: mine, plugin: fixture}", "quickstart.yaml")
    for name in "quickstart", "quickstart.yaml":
        assert "mine (fixture)" in cuassay("plan", name).out


def test_results_go_under_the_scenarios_name(cuassay):
    out = cuassay("run", cuassay.write("name: study\nsteps: [{plugin: fixture}]")).out
    (folder,) = cuassay.cwd.glob("results/study/*")
    assert f"Results: results/study/{folder.name}" in out
    assert read_csv(folder / "fixture.csv")[0]["run"] == folder.name


def test_the_seed_decides_the_inputs(cuassay):
    one, again, two = (
        cuassay.scenario(f"seed: {seed}\nsteps: [{{plugin: fixture}}]").column("draw")
        for seed in (1, 1, 2))
    assert one == again != two


@pytest.mark.parametrize("method, status, code", [
    ("wrong", "wrong", 1), ("error", "error", 1), ("skip", "skipped", 3), ("gpu", "skipped", 3)])
def test_an_unproven_point_has_no_numbers(cuassay, method, status, code):
    result = cuassay.run("fixture", f"method={method}", code=code)
    (row,) = result.rows()
    assert row["status"] == status and row["reason"] and row["reason"][:20] in result.out
    assert not any(row[name] for name in ("time", "time_low", "first_time", "bandwidth", "score"))
    assert read_csv(result.folder / "samples" / "fixture.csv") == []


def test_without_a_gpu_the_rest_runs_and_the_run_is_inconclusive(cuassay):
    result = cuassay.scenario(NEEDS_GPU, code=3)
    assert result.column("status") == ["ok", "skipped"]
    assert re.match("needs a GPU: .+", result.column("reason")[1])
    assert "no usable GPU" in result.out
    assert cuassay.scenario("gpu: optional\n" + NEEDS_GPU).column("status") == ["ok", "skipped"]


def test_features_are_switched_off_by_option_and_by_variable(cuassay):
    cuassay.env.pop("CUASSAY_WITHOUT", None)
    by_option = cuassay.scenario(NEEDS_GPU, "--without", "gpu", code=3)
    cuassay.env["CUASSAY_WITHOUT"] = "gpu"
    by_variable = cuassay.scenario(NEEDS_GPU, "--without", "managed-memory", code=3)
    for result in by_option, by_variable:
        assert result.column("reason") == ["", "needs a GPU: it is switched off"]
    assert json.loads((by_variable.folder / "run.json").read_text())["without"] == 3


def test_managed_memory_is_refused_before_a_gpu_is_looked_for(cuassay):
    cuassay.env["CUASSAY_WITHOUT"] = "managed-memory"
    result = cuassay.run("faults", "fault=managed", "phase=setup", code=3)
    assert result.column("reason") == ["managed memory is switched off"]


def test_a_mistyped_feature_is_never_ignored(cuassay):
    cuassay.env["CUASSAY_WITHOUT"] = "managed_memory"
    assert "did you mean 'managed-memory'?" in cuassay.run("fixture", code=2).err


@pytest.mark.parametrize("arguments, message", [
    (["rnu"], "did you mean 'run'?"),
    (["run"], "See `cuassay run --help`"),
    (["run", "fixtrue"], "did you mean 'fixture'?"),
    (["run", "absent.yaml"], "there is no file named 'absent.yaml'"),
    (["run", "./absent.yaml"], "No such file or directory"),
    (["run", "./"], "Is a directory"),
    (["run", "./any.yaml", "x=1"], "use --set"),
    (["run", "fixture", "metod=fast"], "did you mean 'method'?"),
    (["run", "fixture", "--device=0"], "unknown option '--device'; did you mean '--devices'?"),
    (["--verison"], "did you mean '--version'?"),
    (["please", "run"], "unknown command 'please'"),
    (["run", "quickstart.yml"], "there is no file named 'quickstart.yml'"),
    (["run", "fixture", "y=0,01"], "'0,01' is ambiguous"),
    (["run", "fixture", "--without", "cpu"], "unknown feature 'cpu'"),
    (["run", "fixture", "--devices", "0,0"], "distinct GPU numbers"),
    (["run", "fixture", "--profile", "absent-tool"], "cannot find the program 'absent-tool'"),
])
def test_bad_usage_is_explained_and_nothing_runs(cuassay, arguments, message):
    result = cuassay(*arguments, code=2)
    assert message in result.err and not result.out
    assert not os.listdir(cuassay.cwd)


def test_a_profiler_wraps_the_worker_and_its_failure_counts(cuassay):
    result = cuassay.run("fixture", "--profile", "env FIXTURE_SLOWDOWN=0", "delay=1000s")
    assert result.column("samples") == ["1"]
    result = cuassay.run("fixture", "--profile", "sh -c '$0; echo found faults; exit 9'", code=1)
    assert "found faults" in result.err and "sh exited with code 9" in result.err


def test_a_profiler_s_failure_stays_with_the_run_and_names_its_step(cuassay):
    text = "steps: [{id: first, plugin: fixture}, {id: second, plugin: fixture}]"
    fails_once = "sh -c '$0; test -e seen || { touch seen; exit 9; }'"
    result = cuassay.scenario(text, "--profile", fails_once, code=1)
    cause = "the profiler sh exited with code 9"
    verdict = f"Failed, as {cause}: 2 ok"
    assert verdict in result.out
    for options in [], ["--retry"]:
        assert verdict in cuassay("resume", result.folder, *options, code=1).out
    cuassay("collect", result.folder, "-o", "all.csv")
    assert [row["reason"] for row in read_csv(cuassay.cwd / "all.csv")] == [cause, ""]
    cuassay("report", result.folder)
    assert verdict in (result.folder / "report.html").read_text(encoding="utf-8")
    clean = cuassay.scenario(text, "--profile", fails_once)
    assert cause in cuassay("compare", clean.folder, result.folder, code=None).out


def test_a_crash_cannot_hide_a_profiler_s_verdict_on_earlier_points(cuassay):
    text = "steps: {plugin: faults, sweep: {fault: [%s]}, tolerate: [crashed]}"
    result = cuassay.scenario(text % "none, segfault", "--profile", "env", code=1)
    assert "the profiler env lost its worker before judging its points" in result.out
    assert "Passed" in cuassay.scenario(text % "segfault, none", "--profile", "env").out


def test_a_worker_inherits_no_journal(cuassay):
    lists_files = "sh -c 'ls -l /proc/$$/fd >open.txt; exec $0'"
    text = "steps: [{id: first, plugin: fixture}, {id: second, plugin: fixture}]"
    cuassay.scenario(text, "--profile", lists_files)
    listing = (cuassay.cwd / "open.txt").read_text(encoding="utf-8")
    assert "open.txt" in listing and ".records" not in listing


def test_help_has_examples_for_every_command(cuassay):
    overview = cuassay("--help").out
    assert overview == cuassay().out == cuassay("help").out and "Exit codes" in overview
    for command in COMMANDS:
        assert re.search(rf"^ +{command} ", overview, re.MULTILINE)
        assert f"cuassay {command}" in cuassay(command, "--help").out.partition("Examples:")[2]
    assert cuassay("help", "run").out == cuassay("run", "--help").out


def test_version(cuassay):
    assert re.fullmatch(r"cuassay \d+\.\d+\.\d+\n", cuassay("--version").out)


def test_list_and_describe(cuassay):
    assert re.search(r"^ *fixture +Computes a score", cuassay("list").out, re.MULTILINE)
    text = cuassay("describe", "fixture").out
    for line in r"size +1KiB +Reported", r"\[fast, slow, wrong", r"score +real +lower", "no GPU":
        assert re.search(line, text)


def test_devices_says_why_there_is_none(cuassay):
    assert re.search("has no usable GPU: .+", cuassay("devices", code=3).out)


def test_progress_is_plain_lines_off_a_terminal(cuassay):
    lines = cuassay.run("fixture", "x=1,2").err.splitlines()
    assert [line.partition(",")[0] for line in lines] == ["fixture 1/2 x=1: ok",
                                                          "fixture 2/2 x=2: ok"]


def test_progress_is_one_line_on_a_terminal(cuassay):
    ours, theirs = pty.openpty()
    subprocess.run([cuassay.binary, "run", "fixture", "method=error,fast,slow"], cwd=cuassay.cwd,
                   env=cuassay.env, stdout=subprocess.DEVNULL, stderr=theirs, timeout=60)
    os.write(theirs, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert re.search(rb"fixture \[#+\.+\] 2/3, 1 failed, \d+ s left", shown)
    assert b"\n" not in shown and shown.endswith(b"\r\x1b[KEND")


def test_closed_standard_streams_do_not_disturb_a_run(cuassay):
    cuassay.prefix = ["sh", "-c", '"$@" <&- >&- 2>&-', "sh"]
    assert cuassay.run("fixture", "x=1,2,3").column("status") == ["ok"] * 3
