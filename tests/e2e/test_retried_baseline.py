"""A baseline that fails, and passes when it is retried."""

import pytest

from recovery import Hold, journals, keys

SCENARIO = """
    measure: {{min_samples: 3, max_samples: 3, repeats: {repeats}}}
    steps:
      - id: scan
        plugin: fixture
        cases: [{{method: fast}}, {{method: slow, input: number.txt}}]
        baseline: {{method: slow, input: number.txt}}
        select: {{max: speedup, top: 2}}
      - {{id: next, plugin: fixture, params: {{method: $(scan.method)}}}}
"""


def fail_baseline(cuassay, repeats=1):
    result = cuassay.scenario(SCENARIO.format(repeats=repeats), code=1)
    assert result.column("status", "scan") == ["ok", "error"]
    assert result.column("speedup", "scan") == ["", ""]
    return result


def assert_paired(result, repeats=1):
    assert result.column("status", "scan") == ["ok", "ok"]
    assert result.column("selected", "scan") == ["true", "true"]
    assert sorted(result.column("method", "next")) == ["fast", "slow"]
    paired = [row for row in result.rows("samples/scan") if row["baseline_time"]]
    assert len(paired) == 3 * repeats


@pytest.mark.parametrize("repeats", [1, 3])
def test_its_candidates_gain_their_speedups(cuassay, repeats):
    result = fail_baseline(cuassay, repeats)
    cuassay.write("0", "number.txt")
    cuassay("resume", result.folder, "--retry")
    assert_paired(result, repeats)
    finished = keys(result.folder)
    cuassay("resume", result.folder, "--retry")
    assert keys(result.folder) == finished


def test_its_candidates_are_kept_while_it_still_fails(cuassay):
    result = fail_baseline(cuassay)
    candidate = result.rows("scan")[0]
    cuassay("resume", result.folder, "--retry", code=1)
    assert result.rows("scan")[0] == candidate
    assert len(keys(result.folder)) == 3


@pytest.mark.parametrize("kept", range(1, 4))
def test_a_plain_resume_finishes_a_retry_that_was_stopped(cuassay, kept):
    result = fail_baseline(cuassay, repeats=2)
    cuassay.write("0", "number.txt")
    cuassay("resume", result.folder, "--retry")
    retried = journals(result.folder)[-1]
    retried.write_text("".join(retried.read_text().splitlines(keepends=True)[:1 + kept]))
    cuassay("resume", result.folder)
    assert_paired(result, repeats=2)


def test_the_csv_of_a_stopped_retry_holds_no_row_that_was_replaced(cuassay):
    own = cuassay.write("0", "own.txt")
    result = cuassay.scenario("""
        measure: {min_samples: 3, max_samples: 3, repeats: 2}
        steps:
          - plugin: fixture
            cases: [{x: 1, input: number.txt}, {x: 2, input: own.txt}, {x: 4}]
            baseline: {x: 1, input: number.txt}
    """, code=1)
    cuassay.write("0", "number.txt")
    own.unlink()
    hold = Hold(cuassay)
    with cuassay.start("resume", result.folder, "--retry") as process:
        hold.wait()
        process.terminate()
    assert list(zip(result.column("x"), result.column("status"))) == [("2", "error")]
