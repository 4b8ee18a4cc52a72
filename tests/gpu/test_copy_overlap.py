"""The copy_overlap experiment on the GPU."""

import pytest
from sweeps import fault_reasons, sanitized, skip_reasons, sweep, trials, verified

PLUGIN = "copy_overlap"
METHODS = ["upload", "download", "duplex", "kernel", "serial", "streams", "pipeline"]
ODD = [{"frame_size": 1, "frames": 1},
       {"frame_size": 1001, "frames": 7, "streams": 3, "chunk_size": 333}]


def test_every_method_is_right_at_any_size(cuassay):
    cases = [*ODD, {"frame_size": 3_000_001, "frames": 13, "streams": 1, "work": 256},
             {"frame_size": 20_011, "frames": 3, "chunk_size": 50},  # More chunks than slots.
             {"frame_size": 17, "frames": 600, "streams": 64, "chunk_size": "1GiB"}]
    verified(cuassay, PLUGIN, cases, host_memory=["pinned", "pageable"], method=METHODS)


def test_tapered_chunks_reuse_their_slots(cuassay):
    verified(cuassay, PLUGIN, frame_size=70_000_001, frames=5)


def test_only_what_changes_the_pipeline_gets_new_trials(cuassay):
    result = cuassay.scenario(sweep(PLUGIN, work=[1, 2], streams=[2, 3, 4]))
    assert set(trials(result).values()) == {2}


def test_many_streams_do_not_change_how_the_next_point_is_timed(cuassay):
    cases = [{"method": "streams", "frames": 1024, "streams": 1024}, {"method": "kernel"}]
    _, after = verified(cuassay, PLUGIN, cases, frame_size=16)
    assert after["timing"] == "gated"


def test_bandwidth_counts_both_directions_at_the_default_size(cuassay):
    for row in verified(cuassay, PLUGIN, method=METHODS):
        directions = 1 if row["method"] in ("upload", "download") else 2
        moved = float(row["bandwidth"]) * float(row["time"])
        assert moved == pytest.approx(directions * 10 * 2**24)
        assert int(row["copy_engines"]) >= 1


def test_work_is_not_optimised_away(cuassay):
    few, many = verified(cuassay, PLUGIN, method="kernel", frames=1, work=[1000, 10_000])
    assert float(many["time"]) > 5 * float(few["time"])


def test_frames_that_do_not_fit_are_skipped_with_numbers(cuassay):
    device, host, overflow = skip_reasons(cuassay, PLUGIN, [
        {"method": "serial", "frame_size": 2**42}, {"method": "serial", "frames": 2**20},
        {"frame_size": 2**40, "frames": 2**40}])
    assert f"{2**42} more bytes of device memory" in device
    assert f"{2**45} bytes of host memory" in host
    assert str(2**40) in overflow


def test_planted_faults_are_found(cuassay):
    small = [
        {"method": "pipeline", "fault": "swapped_frame", "chunk_size": 4096},
        {"method": "streams", "fault": "swapped_frame"},
        {"method": "download", "fault": "swapped_frame"},
        {"method": "pipeline", "fault": "stale_input"},
        {"method": "duplex", "fault": "stale_input"},
        {"method": "duplex", "fault": "stale_output"},
        {"method": "serial", "fault": "stale_output"},
        {"method": "upload", "fault": "skipped_run"},
        {"method": "kernel", "fault": "skipped_run"},
        {"method": "pipeline", "fault": "last_element"}]
    cases = [{**case, "frame_size": 4096} for case in small]
    *_, element, _ = fault_reasons(cuassay, PLUGIN, [*cases, {"fault": "missing_wait"}])
    assert "output[40958]" in element


def test_compute_sanitizer_finds_nothing(cuassay):
    sanitized(cuassay, PLUGIN, ODD, method=METHODS)
