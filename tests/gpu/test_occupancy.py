"""The occupancy experiment on the GPU."""

import pytest
from sweeps import fault_reasons, sanitized, skip_reasons, sweep, verified

KERNELS = ["scalar", "vector"]


def test_both_kernels_are_right_at_any_size_and_shape(cuassay):
    rows = verified(cuassay, "occupancy", elements=[1, 7, 1002, 8192, 8193, 1_000_000, 1_000_003],
                    block_size=[0, 1, 33, 1024], kernel=KERNELS)
    for row in rows:
        assert row["block_size"] in ("0", row["chosen_block_size"])
        moved = float(row["bandwidth"]) * float(row["time"])
        assert moved == pytest.approx(8 * int(row["elements"]))


def test_more_than_2_to_the_32_elements(cuassay):
    rows = cuassay.scenario(sweep("occupancy", elements=2**32 + 3, kernel=KERNELS),
                            code=None).rows()
    if "device memory" in rows[0]["reason"]:
        pytest.skip(rows[0]["reason"])
    assert [row["status"] for row in rows] == ["ok", "ok"]


def test_the_limiter_and_occupancy_follow_the_shape(cuassay):
    chosen, small, hungry = verified(cuassay, "occupancy", [
        {"block_size": 0}, {"block_size": 32}, {"block_size": 64, "shared_memory": "60KiB"}])
    assert (chosen["limiter"], float(chosen["occupancy"])) == ("warps", 1)
    assert (small["limiter"], hungry["limiter"]) == ("blocks", "shared_memory")
    sm_threads = int(chosen["blocks_per_sm"]) * int(chosen["chosen_block_size"])
    sm_count = int(chosen["min_grid_size"]) // int(chosen["blocks_per_sm"])
    for row in (small, hungry):
        blocks = int(row["blocks_per_sm"])
        assert float(row["occupancy"]) == pytest.approx(
            blocks * int(row["block_size"]) / sm_threads)
        assert int(row["min_grid_size"]) == blocks * sm_count
        assert int(row["registers"]) > 0


def test_what_the_device_cannot_run_is_skipped_with_numbers(cuassay):
    threads, shared, memory = skip_reasons(cuassay, "occupancy", [
        {"block_size": 2048}, {"shared_memory": "1MiB"}, {"elements": 2**40}])
    assert "2048" in threads and "1024" in threads
    assert str(2**20) in shared
    assert str(4 * 2**40) in memory


def test_planted_faults_are_found(cuassay):
    element, stale = fault_reasons(
        cuassay, "occupancy", [{"fault": "last_element"}, {"fault": "skipped_run"}])
    assert "array[999999]" in element
    assert "array[0]" in stale


def test_compute_sanitizer_finds_nothing(cuassay):
    sanitized(cuassay, "occupancy", elements=[1, 1002, 8193], block_size=[0, 33], kernel=KERNELS)
