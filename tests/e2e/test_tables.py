"""What a run writes of its rows: the CSV files and the terminal's tables."""

import json
import statistics

import pytest

from harness import read_csv
from synthetic import AWKWARD


def test_every_sample_is_kept_with_its_repeat_and_its_baseline(cuassay):
    result = cuassay.scenario("""
        steps:
          - plugin: fixture
            params: {delay: 20us}
            sweep: {method: [fast, slow, skip]}
            baseline: {method: fast}
            measure: {repeats: 2, min_samples: 7, max_samples: 7}
        """)
    _, slow, skipped = result.rows()
    samples = read_csv(result.folder / "samples" / "fixture.csv")
    own = [row for row in samples if row["point"] == slow["point"]]
    assert [(row["repeat"], row["sample"]) for row in own] == [
        (repeat, sample) for repeat in "12" for sample in "1234567"]
    medians = [statistics.median(float(row["time"]) for row in half) for half in (own[:7], own[7:])]
    assert float(slow["time"]) == pytest.approx(statistics.median(medians))
    assert all(float(row["baseline_time"]) >= 20e-6 for row in own)
    assert skipped["point"] not in {row["point"] for row in samples}


def test_text_stays_text(cuassay):
    step = {"plugin": "fixture", "sweep": {"label": [AWKWARD, "plain"]}}
    result = cuassay.scenario(json.dumps({"steps": [step]}))
    visible = AWKWARD.replace("\x1b", "\\x1b")
    assert result.column("label") == result.column("echo") == ["'" + visible, "plain"]
    assert visible.replace("\n", "\\n") in result.out


def test_a_long_step_is_cut_and_its_failures_are_grouped(cuassay):
    result = cuassay.scenario("""
        steps:
          - plugin: fixture
            sweep:
              method: [fast, error]
              x: {from: -100, to: 99, step: 1}
            select: {min: score}
            measure: {max_samples: 10}
        """, code=1)
    lines = [line.split() for line in result.out.splitlines()]
    assert len(result.rows()) == 400 and len(lines) < 50
    assert [line[1:3] for line in lines if line[:2] == ["*", "fast"]] == [["fast", "3"]]
    (group,) = [line for line in lines if line[:2] == ["200", "error:"]]
    assert "asked to fail" in " ".join(group)
