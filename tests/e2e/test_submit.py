"""What `cuassay submit` does before it needs Slurm."""

import shlex

import pytest

LEVELS = """
    steps:
      - {id: a, plugin: fixture, sweep: {x: [1, 2]}, select: {min: score}}
      - {id: b, plugin: fixture, params: {x: $(a.x)}}
      - {id: c, plugin: fixture}"""


def test_a_dry_run_prints_an_array_for_each_level_and_writes_nothing(cuassay):
    scenario = cuassay.write(LEVELS)
    out = cuassay("submit", scenario, "--shards", 4, "--dry-run", "--",
                  "--gres", "gpu:1", "--comment=it's", "--exclusive", "-G2", "-p", "big").out
    first, second, last = [shlex.split(line, comments=True) for line in out.splitlines()]
    assert {"--array=0-3", "gpu:1", "--comment=it's", "--level=0"} <= set(first)
    assert {"--array=0-3", "--dependency=afterany:JOB1", "--level=1"} <= set(second)
    assert {"--dependency=afterany:JOB2", "-p", "big"} <= set(last)
    assert not {"--gres", "gpu:1", "-G2", "--exclusive", "--array=0-3"} & set(last)
    assert list(cuassay.cwd.iterdir()) == [scenario]


def test_a_gpu_plugin_without_a_gpu_request_gets_a_note(cuassay):
    command = ["submit", "gpu_fixture", "--shards", 2, "--dry-run"]
    assert "--gpus=1" in cuassay(*command).err
    assert cuassay(*command, "--", "--gpus=1").err == ""


@pytest.mark.parametrize("options, cause", [
    ([], "either --shards"),
    (["--shards", 2, "--nodes", "a"], "either --shards"),
    (["--shards", 0], "--shards"),
    (["--shards", 2, "--devices", "all"], "one GPU"),
    (["--shards", 2, "--", "--array=1-2"], "--array"),
    (["--shards", 2, "--", "--quiet"], "hides the jobs' numbers"),
    (["--shards", 2, "--", "-M", "other"], "SLURM_CLUSTERS"),
    (["--shards", 2], "needs Slurm"),
])
def test_bad_usage_writes_nothing(cuassay, options, cause):
    cuassay.env["PATH"] = ""
    assert cause in cuassay("submit", "fixture", *options, code=2).err
    assert not list(cuassay.cwd.iterdir())


def test_a_local_run_is_not_submitted(cuassay):
    assert "cuassay resume" in cuassay("submit", cuassay.run("fixture").folder, code=2).err
