"""Sampling, baselines and repeats, by the wall clock."""

import statistics

import pytest

from harness import read_csv


def samples_of(result, step="fixture"):
    return read_csv(result.folder / "samples" / f"{step}.csv")


def test_the_row_is_the_median_of_the_saved_samples(cuassay):
    result = cuassay.run("fixture", "delay=200us", "size=1MiB")
    (row,) = result.rows()
    times = [float(sample["time"]) for sample in samples_of(result)]
    assert len(times) == int(row["samples"]) >= 3
    assert min(times) >= 200e-6
    assert abs(float(row["time"]) - statistics.median(times)) < 1e-15
    assert float(row["bandwidth"]) == 2**20 / float(row["time"])
    assert row["timing"] == "wall"


def test_few_samples_give_no_interval_and_do_not_converge(cuassay):
    (row,) = cuassay.scenario("steps: [{plugin: fixture, measure: {max_samples: 5}}]").rows()
    assert (row["samples"], row["time_low"], row["converged"]) == ("5", "", "false")


def test_max_time_still_takes_three_samples(cuassay):
    (row,) = cuassay.scenario("""
        steps: [{plugin: fixture, params: {delay: 2ms}, measure: {max_time: 1ms}}]""").rows()
    assert (row["samples"], row["converged"]) == ("3", "false")


def test_each_candidate_is_paired_with_its_own_baseline(cuassay):
    result = cuassay.scenario("""
        steps:
          - plugin: fixture
            sweep: {delay: [50us, 200us], method: [fast, slow]}
            baseline: {method: slow}""")
    for row in result.rows():
        if row["method"] == "slow":
            assert row["speedup"] == "1"
            continue
        pairs = [sample for sample in samples_of(result) if sample["point"] == row["point"]]
        assert min(float(pair["baseline_time"]) for pair in pairs) >= 2 * float(row["delay"])
        ratio = statistics.median(float(p["baseline_time"]) / float(p["time"]) for p in pairs)
        assert abs(float(row["speedup"]) - ratio) < 1e-9
        assert float(row["speedup_low"]) <= ratio <= float(row["speedup_high"])


def test_a_pair_swaps_places_halfway_so_that_a_place_is_no_speedup(cuassay):
    alone, paired = cuassay.scenario("""
        steps:
          - plugin: placed
            sweep: {copy: [0, 1]}
            baseline: {copy: 0}
            measure: {min_samples: 20, max_samples: 20, max_time: 60s, precision: 20%}""").rows()
    assert (alone["place"], paired["place"], paired["samples"]) == ("1", "1.5", "20")
    assert float(paired["speedup_low"]) < 1 < float(paired["speedup_high"])


def test_a_baseline_has_files_of_its_own_and_leaves_none(cuassay):
    result = cuassay.scenario("""
        steps: [{plugin: early_artifact, sweep: {x: [1, 2]}, baseline: {x: 1}}]""")
    assert result.column("reason") == ["", ""] and all(result.column("speedup"))
    folders = [result.folder / folder for folder in result.column("artifacts")]
    assert [(folder / "x.txt").read_text() for folder in folders] == ["1", "2"]
    assert set(folders[0].parent.iterdir()) == set(folders)


def test_a_wrong_baseline_gives_no_speedup_and_blames_only_itself(cuassay):
    result = cuassay.scenario("""
        steps: [{plugin: fixture, sweep: {method: [fast, wrong]}, baseline: {method: wrong}}]
        """, code=1)
    assert result.column("status") == ["ok", "wrong"]
    assert result.column("speedup") == ["", ""]


def test_a_failing_candidate_leaves_its_baseline_alone(cuassay):
    result = cuassay.scenario("""
        steps:
          - {plugin: fixture, sweep: {method: [fast, wrong, error, slow]}, baseline: {method: fast}}
        """, code=1)
    assert result.column("status") == ["ok", "wrong", "error", "ok"]
    assert [cell != "" for cell in result.column("speedup")] == [True, False, False, True]


@pytest.mark.parametrize("samples, majority", [(9, "false"), (19, "true")])
def test_a_sampled_boolean_is_that_of_most_samples(cuassay, samples, majority):
    result = cuassay.run("staged", f"measure.min_samples={samples}",
                         f"measure.max_samples={samples}")
    assert result.column("is_late") == [majority]


def test_repeats_give_one_row_from_their_medians(cuassay):
    result = cuassay.scenario("""
        steps: [{plugin: fixture, params: {delay: 20us}, measure: {repeats: 3, max_samples: 4}}]""")
    (row,) = result.rows()
    repeats = {}
    for sample in samples_of(result):
        repeats.setdefault(sample["repeat"], []).append(float(sample["time"]))
    assert [len(times) for times in repeats.values()] == [4, 4, 4]
    assert abs(float(row["time"]) - statistics.median(map(statistics.median, repeats.values()))) \
        < 1e-15
    assert float(row["time_low"]) < float(row["time"]) < float(row["time_high"])


def test_the_seed_decides_the_inputs(cuassay):
    draws = [cuassay.scenario(f"{{seed: {seed}, steps: [{{plugin: fixture}}]}}").column("draw")
             for seed in (1, 1, 2)]
    assert draws[0] == draws[1] != draws[2]


def test_a_profiled_worker_runs_under_the_tool_and_takes_one_sample(cuassay):
    tool = cuassay.write('#!/bin/sh\necho "tool says $1"\nshift\n"$@"\nexit $STATUS\n', "tool")
    tool.chmod(0o755)
    for status, code in (("0", 0), ("7", 1)):
        cuassay.env["STATUS"] = status
        result = cuassay.run("fixture", "x=1,2", "--profile", f"{tool} '$HOME b'", code=code)
        assert "tool says $HOME b" in result.err
        assert result.column("samples") == ["1", "1"]
    assert "exited with code 7" in result.err
