"""The concurrent_kernels experiment on the GPU."""

import json

import pytest
from harness import read_csv
from sweeps import all_ok, fault_reasons, sanitized, skip_reasons, sweep, verified

PLUGIN = "concurrent_kernels"
METHODS = ["serial", "streams", "graph"]


def test_every_method_is_right_at_any_shape(cuassay):
    verified(cuassay, PLUGIN, [
        {"kernels": 1, "duration": 0},
        {"kernels": 7, "duration": "33us", "streams": 3, "layers": 5},
        {"kernels": 3, "duration": "20us", "blocks": 1001, "threads": 333, "layers": 2},
        {"kernels": 1000, "duration": "5us"}], method=METHODS)


def test_concurrency_is_measured_and_bounds_the_time(cuassay):
    rows = verified(cuassay, PLUGIN, streams=[0, 3], method=METHODS)
    assert [int(row["peak_concurrency"]) for row in rows] == [1, 8, 8, 1, 3, 3]
    assert [float(row["ideal_time"]) for row in rows] == [0.08, 0.01, 0.01, 0.08, 0.03, 0.03]
    for row in rows:
        overhead = float(row["time"]) - float(row["ideal_time"])
        assert 0 < float(row["overhead"]) == pytest.approx(overhead)


def test_the_timeline_is_saved_as_csv_and_as_a_trace(cuassay):
    result = cuassay.scenario(sweep(PLUGIN, kernels=3, layers=2, duration="1ms"))
    all_ok(result)
    (table,) = result.folder.rglob("timeline.csv")
    spans = read_csv(table)
    assert [span["track"] for span in spans] == ["stream 0", "stream 1", "stream 2", "join"] * 2
    assert float(spans[0]["end"]) - float(spans[0]["start"]) >= 0.999e-3
    assert float(spans[4]["start"]) >= float(spans[3]["end"]) >= 1e-3
    trace = json.loads(table.with_name("trace.json").read_text())
    events = [event for event in trace["traceEvents"] if event["ph"] == "X"]
    for span, event in zip(spans, events, strict=True):
        assert (event["name"], event["args"]["sm"]) == (span["label"], int(span["sm"]))
        assert event["ts"] == pytest.approx(float(span["start"]) * 1e6)


def test_what_the_device_cannot_run_is_skipped_with_numbers(cuassay):
    threads, blocks = skip_reasons(cuassay, PLUGIN, [{"threads": 1025}, {"blocks": 2**31}])
    assert "1025" in threads and "1024" in threads
    assert str(2**31) in blocks


def test_planted_faults_are_found(cuassay):
    wait, stale, total = fault_reasons(
        cuassay, PLUGIN,
        [{"fault": fault} for fault in ("missing_wait", "skipped_run", "last_element")],
        method="streams", kernels=4, layers=2, duration="1ms")
    assert "ns before" in wait
    assert "did not run" in stale
    assert "sum of layer 1" in total


def test_compute_sanitizer_finds_nothing(cuassay):
    sanitized(cuassay, PLUGIN, method=METHODS, kernels=[1, 5], layers=2, duration="10us", blocks=3,
              threads=33)
