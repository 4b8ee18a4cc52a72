"""Timing on a real GPU, with a kernel of known length that misbehaves on request."""

import json
import time

from harness import tool

SPIN = 200e-6


def test_each_misuse_gets_its_status_and_the_sweep_goes_on(cuassay):
    expected = {
        "none": ("ok", "gated", ""),
        "block": ("ok", "ungated", ""),
        "escape": ("error", "", "escaped"),
        "trap": ("error", "", "run: "),
        "default_stream": ("ok", "gated", ""),
        "bad_launch": ("error", "", "launch"),
        "short": ("wrong", "", "output[31]"),
        "wall": ("ok", "wall", ""),
    }
    rows = cuassay.run("gpu_fixture", "fault=" + ",".join(expected), code=1).rows()
    assert [row["fault"] for row in rows] == list(expected)
    for row in rows:
        status, timing, reason = expected[row["fault"]]
        assert (row["status"], row["timing"]) == (status, timing), row
        assert reason in row["reason"]
        assert float(row["time"]) >= SPIN if status == "ok" else row["time"] == ""


def test_many_joined_streams_are_no_escape_and_hide_none(cuassay):
    result = cuassay.scenario("""
        steps:
          - plugin: gpu_fixture
            params: {streams: 2048}
            cases: [{fault: none}, {fault: escape, duration: 10us}, {fault: escape, duration: 5ms}]
            measure: {max_samples: 3}""", code=1)
    assert result.column("status") == ["ok", "ok", "error"]
    # The short escape cannot be told from the wait for the streams, so the time must include it.
    assert result.column("timing") == ["wall", "wall", ""]
    assert "timed by the wall clock" in result.rows()[0]["reason"]
    assert "escaped" in result.rows()[2]["reason"]


def test_streams_that_a_plugin_keeps_do_not_change_how_the_next_point_is_timed(cuassay):
    result = cuassay.run("gpu_fixture", "kept_streams=4096,0")
    assert result.column("timing") == ["wall", "gated"]
    assert result.rows()[1]["reason"] == ""


def test_a_spent_worker_leaves_the_points_sent_ahead_to_the_next(cuassay):
    # Under a profiler, a worker is left to end by itself.
    result = cuassay.run("gpu_fixture", "fault=trap,none", "announce=true", "--profile", "env",
                         code=1)
    assert result.column("status") == ["error", "ok"]
    assert result.err.count("setting up none") == 1


def test_a_long_escape_is_named_within_the_timeout(cuassay):
    result = cuassay.scenario("""
        steps:
          - plugin: gpu_fixture
            params: {fault: escape, duration: 500ms}
            measure: {timeout: 900ms}""", code=1)
    assert "escaped" in result.rows()[0]["reason"]


def test_a_pair_is_never_timed_in_two_ways(cuassay):
    result = cuassay.scenario("""
        steps:
          - plugin: gpu_fixture
            sweep: {fault: [none, default_stream, block, wall, trap]}
            baseline: {fault: none}
            tolerate: [error]
            measure: {verify: every, cache: warm, max_samples: 20}""")
    assert result.column("timing") == ["gated", "gated", "wall", "wall", ""]
    assert [cell != "" for cell in result.column("speedup")] == [True] * 4 + [False]


def test_a_pair_too_large_for_memory_runs_alone(cuassay):
    result = cuassay.scenario("""
        steps:
          - plugin: gpu_fixture
            sweep:
              memory: [$(floor(0.55 * device.memory)), $(2 * device.memory)]
              copy: [0, 1]
            baseline: {copy: 0}""")
    assert result.column("status") == ["ok", "ok", "skipped", "skipped"]
    assert "no speedup" in result.rows()[1]["reason"]
    assert "bytes of device memory" in result.rows()[2]["reason"]


def test_a_worker_has_the_gpu_and_the_memory_of_the_one_before(cuassay):
    result = cuassay.scenario("""
        x-step: &step {plugin: gpu_fixture, params: {memory: $(floor(0.55 * device.memory))}}
        measure: {repeats: 2, max_samples: 3}
        steps: [{<<: *step, id: first}, {<<: *step, id: second}]""")
    assert result.column("status", "first") == result.column("status", "second") == ["ok"]
    assert "another cuassay run" not in result.err


def test_a_kernel_that_outlasts_the_timeout_costs_only_its_point(cuassay):
    result = cuassay.scenario("""
        steps: [{plugin: gpu_fixture, sweep: {duration: [1s, 10us]}, measure: {timeout: 300ms}}]
        """, code=1)
    assert result.column("status") == ["timeout", "ok"]


def test_a_second_run_waits_for_the_gpu_and_says_so(cuassay):
    scenario = cuassay.write("""
        steps:
          - plugin: gpu_fixture
            params: {duration: 100ms}
            sweep: {copy: [0, 1, 2, 3]}
            measure: {max_samples: 3}""")
    with cuassay.start("run", scenario, "-o", "first") as first:
        first.stderr.readline()
        second = cuassay.run("gpu_fixture")
        ended = time.time()
        first.communicate()
    assert "another cuassay run is measuring" in second.err
    assert max(path.stat().st_mtime for path in cuassay.cwd.glob("first/journal/*.records")) < ended


def test_provenance_names_the_gpu(cuassay):
    result = cuassay.run("gpu_fixture")
    machine = json.loads((result.folder / "run.json").read_text())["sites"][0]["machine"]
    (row,) = result.rows()
    device = machine["devices"][0]
    assert machine["driver"] and device["max_sm_clock"] > 0 and device["pcie_max_width"] > 0
    assert (row["gpu_name"], row["gpu_uuid"]) == (device["name"], device["uuid"])
    assert device["name"] in cuassay("devices").out


def test_compute_sanitizer_runs_one_ungated_sample(cuassay):
    (row,) = cuassay.sanitize("gpu_fixture").rows()
    assert (row["samples"], row["timing"]) == ("1", "ungated")


def test_ncu_sees_only_the_sample_inside_the_nvtx_range(cuassay):
    options = "--clock-control none --nvtx --nvtx-include cuassay/ --metrics gpu__time_duration.sum"
    result = cuassay.run("gpu_fixture", "--profile", f"{tool('ncu')} {options}")
    assert result.column("status") == ["ok"]
    assert result.err.count("gpu__time_duration.sum") == 1
    assert "spin_then_write" in result.err
