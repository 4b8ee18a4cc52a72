"""The strategies of unified_memory that allocate no managed memory, on the GPU."""

import re

import pytest
from sweeps import all_ok, fault_reasons, sanitized, skip_reasons, sweep, trials, verified

PLUGIN = "unified_memory"
STRATEGIES = ["zero_copy", "pageable", "pageable_async", "pinned", "pinned_async",
              "pinned_pipelined"]
KERNELS = ["tiled", "cublas"]


def test_every_strategy_is_right_at_any_size(cuassay):
    rows = verified(cuassay, PLUGIN, n=[1, 33, 515, 1024], kernel=KERNELS, strategy=STRATEGIES)
    for row in rows:
        # The median of two samples is their mean, so the phases add up.
        write, upload, kernel, download, read, device = (
            float(row[f"{phase}_time"])
            for phase in ("host_write", "upload", "kernel", "download", "host_read", "device"))
        assert min(write, kernel, read) > 0 and min(upload, download) >= 0
        assert upload + kernel + download == pytest.approx(device)
        assert write + device + read <= float(row["time"])


def test_the_pipeline_is_right_at_each_range_of_sizes(cuassay):
    verified(cuassay, PLUGIN, n=[255, 300, 769, 1500, 2048, 3001, 3333], kernel=KERNELS)


@pytest.mark.parametrize("kernel", KERNELS)
def test_the_pipelines_that_lose_their_trial_are_right_too(cuassay, kernel):
    # The fixture runs each for two samples in turn.
    sizes = [1, 4, 31, 68, 191, 515, 1000, 1501, 2052]
    result = cuassay.scenario(sweep("every_pipeline", samples=16, kernel=kernel, n=sizes,
                                    measure={"max_time": "60s", "verify": "every"}))
    all_ok(result)
    log = (result.folder / "run.log").read_text()
    for n in sizes:
        ran = dict(re.findall(rf"running at {n}: (.*) \(one of (\d+)\)", log))
        assert set(ran.values()) == {str(len(ran))}
        assert ("one kernel" in ran) == (kernel == "tiled")


def test_a_point_with_a_baseline_keeps_the_pipeline_that_it_chose(cuassay):
    result = cuassay.scenario("""
        measure: {min_samples: 4, max_samples: 4}
        steps:
          - plugin: unified_memory
            sweep: {n: [1020, 1024], kernel: [cublas, tiled]}
            baseline: {kernel: cublas}""")
    all_ok(result)
    # All four points try the same cuts, and only tiled has the one kernel.
    held = trials(result)
    assert held.pop("one kernel") == 2
    assert set(held.values()) == {4}


def test_cublas_stays_fp32_when_the_environment_asks_for_tf32(cuassay):
    cuassay.env["NVIDIA_TF32_OVERRIDE"] = "1"
    verified(cuassay, PLUGIN, strategy=["pinned_async", "pinned_pipelined"])


def test_managed_strategies_are_skipped_when_switched_off(cuassay):
    cuassay.env["CUASSAY_WITHOUT"] = "managed-memory"
    managed = ["managed", "managed_prefetch", "managed_prefetch_async", "managed_attach"]
    text = sweep(PLUGIN, n=8, kernel="tiled", strategy=[*managed, "pinned"])
    assert cuassay.scenario(text).column("status") == ["skipped"] * 4 + ["ok"]


def test_matrices_that_do_not_fit_are_skipped_with_numbers(cuassay):
    large, overflow = skip_reasons(cuassay, PLUGIN, [{"n": 2**20}, {"n": 2**40}])
    assert f"{24 * 2**40} bytes" in large
    assert str(2**40) in overflow


def test_planted_faults_are_found(cuassay):
    small = [
        {"strategy": "pinned_pipelined", "fault": "last_element"},
        {"strategy": "pinned_pipelined", "fault": "skipped_run"},
        {"strategy": "zero_copy", "fault": "skipped_run"},
        {"strategy": "pinned_async", "fault": "stale_input"},
        {"strategy": "pageable", "fault": "stale_output"}]
    # Up to n = 3200 the one kernel may win, and it has no wait between streams to leave out.
    cases = [*({**case, "n": 100} for case in small), {"n": 3333, "fault": "missing_wait"}]
    element, *_ = fault_reasons(cuassay, PLUGIN, cases, kernel="tiled")
    assert "c[9999]" in element


def test_a_missing_wait_in_the_one_kernel_is_found(cuassay):
    text = sweep("early_tiles", [{}, {"skip_a": True}, {"skip_b": True}], n=1024, kernel="tiled")
    assert cuassay.scenario(text, code=1).column("status") == ["ok", "wrong", "wrong"]


@pytest.mark.parametrize("check", ["memcheck", "racecheck"])
def test_compute_sanitizer_finds_nothing(cuassay, check):
    cases = [{"strategy": strategy, "n": 33, "kernel": "tiled"} for strategy in STRATEGIES]
    cases.append({"n": 132, "kernel": "tiled"})
    if check == "memcheck":
        cases += [{"n": 515, "kernel": kernel} for kernel in KERNELS]
    sanitized(cuassay, PLUGIN, cases, check=check)
