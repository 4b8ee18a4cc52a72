"""`cuassay submit` on a real Slurm."""

import shutil

import pytest
from harness import TEST_PLUGINS, Result
from recovery import Hold
from slurm import NODES, private_slurm, wait_for
from substitute import use_substitute_devices

CHAIN = """
    vars: {label: plain}
    measure: {max_samples: 3}
    steps:
      - id: scan
        plugin: fixture
        params: {label: $(vars.label), save: true}
        sweep: {x: {from: 0, to: 7, step: 1}, method: [fast, slow]}
        baseline: {method: slow}
        select: {min: score, per: [method]}
      - id: confirm
        plugin: fixture
        params: {x: $(scan.x), method: $(scan.method), input: $(scan.artifacts)/score.txt}
        sweep: {y: [1, 2, 3]}
        expect: [score == y]"""
DETERMINED = ["point", "x", "y", "method", "status", "selected", "score", "echo", "artifacts"]


@pytest.fixture(scope="module")
def cluster():
    with private_slurm() as slurm:
        yield slurm


@pytest.fixture
def slurm(cluster, cuassay):
    cuassay.env.update(cluster.env)
    yield cluster
    cluster("scancel", "--partition=test")
    cluster.drain()


def submit(cuassay, *args, code=0, folder="out"):
    result = cuassay("submit", cuassay.write(CHAIN), "-o", folder, *args, code=code)
    return Result(result.code, result.out, result.err, cuassay.cwd / folder)


def assert_same_as_local(cuassay, result, *args):
    local = cuassay.scenario(CHAIN, *args)
    for step in ("scan", "confirm"):
        for name in DETERMINED:
            assert result.column(name, step) == local.column(name, step), (step, name)


def held_task(slurm, hold):
    """The first task of the first array, once it has recorded x = 0 and come to x = 4."""
    hold.wait()
    return min(slurm("squeue", "-h", "-t", "R", "-o", "%i"))


def test_four_shards_give_the_rows_of_a_local_run(cuassay, slurm):
    label = ["--set", "label=`touch hit`; \"it's\" $HOME"]
    result = submit(cuassay, "--shards", 4, "--wait", *label, "--", "--time=5",
                    folder="100%j 'of' $(touch hit)")
    assert "Passed: 22 ok" in result.out and "recorded" in result.err
    assert_same_as_local(cuassay, result, *label)
    assert not list(cuassay.cwd.rglob("hit"))
    assert len(list(result.folder.glob("slurm/*.log"))) == 4 + 4 + 1
    scan = result.rows("scan")
    assert all(row["speedup"] for row in scan)
    assert [row["host"] for row in scan[::2]] == [row["host"] for row in scan[1::2]]
    assert len(list(result.folder.glob("journal/*.records"))) == 8


def test_a_backslash_in_the_folder_or_a_slash_in_the_name_loses_no_output(cuassay, slurm):
    folder = cuassay.cwd / r"a\b%j"
    cuassay("submit", "fixture", "--shards", 1, "--wait", "-o", folder, "--", "--job-name=a/b")
    assert "Passed: 1 ok" in (folder / "slurm" / "results.log").read_text()


def test_a_partition_that_takes_no_lesser_job_gets_the_last_one_in_full(cuassay, slurm):
    picky = cuassay.write("""\
        #!/bin/sh
        case " $* " in *" --exclusive "*) PATH=${PATH#*:} exec sbatch "$@" ;; esac
        exit 1""", "sbatch")
    picky.chmod(0o755)
    cuassay.env["PATH"] = f"{cuassay.cwd}:{cuassay.env['PATH']}"
    cuassay("submit", "fixture", "--shards", 1, "--wait", "-o", "out", "--", "--exclusive")
    assert "Passed: 1 ok" in next(cuassay.cwd.glob("out/slurm/results-*.log")).read_text()


@pytest.mark.parametrize("again", [("submit", "out", "--wait"), ("resume", "out")])
def test_a_cancelled_task_is_missing_until_it_is_run_again(cuassay, slurm, again):
    hold = Hold(cuassay)
    result = submit(cuassay, "--shards", 4)
    task = held_task(slurm, hold)
    assert "is in use" in cuassay(*again, code=2).err
    slurm("scancel", task)
    slurm.drain()
    hold.release()
    assert [row["x"] for row in result.rows("scan") if row["status"] != "ok"] == ["4", "4"]
    assert set(result.column("status", "scan")) == {"ok", "missing"}
    assert "cuassay submit" in next(result.folder.glob("slurm/results-*.log")).read_text()
    assert "true" not in result.column("selected", "scan")
    assert result.column("status", "confirm") == ["missing"]
    kept = {row["point"]: row["time"] for row in result.rows("scan") if row["time"]}

    cuassay(*again)
    assert kept.items() <= {row["point"]: row["time"] for row in result.rows("scan")}.items()
    assert_same_as_local(cuassay, result)
    assert "--array" not in cuassay("submit", "out", "--dry-run").out


def test_a_requeued_task_resumes(cuassay, slurm):
    hold = Hold(cuassay)
    result = submit(cuassay, "--shards", 1)
    task = held_task(slurm, hold)
    slurm("scontrol", "requeue", task)
    wait_for(lambda: slurm("squeue", "-h", "-j", task, "-t", "PD"))
    hold.release()
    slurm.drain()
    assert result.column("status", "confirm") == ["ok"] * 6
    journals = [path.read_text() for path in result.folder.glob("journal/*.records")]
    assert len(journals) == 3
    assert sum(journal.count('"record"') for journal in journals) == 22


def test_nodes_each_run_everything_on_all_their_gpus(cuassay, slurm):
    use_substitute_devices(cuassay, node1="1.0 A A", node2="1.0 B")
    result = submit(cuassay, "--nodes", "node[1-2]", "--devices", "all", "--wait")
    lanes = [(row["host"], row["gpu_name"], row["device"]) for row in result.rows("confirm")]
    expected = [("node1", "A", "4"), ("node1", "A", "5"), ("node2", "B", "4")]
    assert lanes == [lane for lane in expected for _ in range(6)]
    assert set(result.column("status", "confirm")) == {"ok"}

    rows = result.rows("confirm")
    (result.folder / "confirm.csv").unlink()
    cuassay("resume", result.folder)  # On a host that is neither node.
    assert result.rows("confirm") == rows


def test_a_node_that_never_reports_is_missing_and_alone_is_submitted_again(cuassay, slurm):
    result = submit(cuassay, "--nodes", ",".join(NODES), "--", "--hold")
    first, second, last = slurm("squeue", "-h", "-S", "i", "-o", "%i")
    slurm("scancel", second)
    slurm("scontrol", "release", f"{first},{last}")
    slurm.drain()
    assert {(row["host"], row["status"]) for row in result.rows("scan")} == {
        ("node1", "ok"), ("node2", "missing")}
    plan = cuassay("submit", "out", "--dry-run").out
    assert "--nodelist=node2" in plan and "node1" not in plan


def test_shards_on_another_gpu_model_are_refused(cuassay, slurm):
    use_substitute_devices(cuassay, node1="1.0 A", node2="1.0 B")
    hold = Hold(cuassay)  # Each shard has an x = 4, so the first two cannot make room for others.
    with cuassay.start("submit", "fixture", "x=4", "y=1,2,3,4", "--shards", 4, "--wait",
                       "-o", "out") as process:
        try:
            wait_for((cuassay.cwd / "out/slurm/refused").exists)
            hold.release()
            result = Result(1, *process.communicate(timeout=180), cuassay.cwd / "out")
        finally:
            process.kill()
    assert process.returncode == 1 and "it began on" in result.err
    assert len({row["gpu_name"] for row in result.rows() if row["status"] == "ok"}) == 1
    assert "missing" in result.column("status")


def test_what_resume_would_refuse_is_not_queued_again(cuassay, slurm):
    plugin = cuassay.cwd / "fixture.so"
    shutil.copy(TEST_PLUGINS / plugin.name, plugin)
    cuassay("submit", plugin, "--shards", 1, "-o", "out", "--", "--no-such-option", code=2)
    plugin.write_bytes(b"rebuilt")
    assert "fixture.so has changed" in cuassay("submit", "out", code=2).err
    cuassay.write("steps: []", "out/scenario.yaml")
    assert "has been edited" in cuassay("submit", "out", code=2).err
    assert not slurm("squeue", "--noheader")


def test_a_refused_job_leaves_no_other_queued(cuassay, slurm):
    result = submit(cuassay, "--nodes", "node1,node9", "--", "--hold", code=2)
    assert "Invalid node name" in result.err
    assert not slurm("squeue", "--noheader")
