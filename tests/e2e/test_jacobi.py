"""The Jacobi experiment without a GPU: the `cpu` method, and what its check catches."""

import pytest

from harness import SOURCE

FAULTS = {
    "element": "x[20] is",
    "nan": "x[39] is",
    "count": "x[0] is",
    "residual": "residual is",
    "early": "stopped early",
    "late": "stopped late",
}


def solve(cuassay, plugin="jacobi", code=0, seed=1, **sweep):
    sweep = {"method": "cpu", **sweep}
    axes = ", ".join(f"{name}: [{values}]" for name, values in sweep.items())
    return cuassay.scenario(f"""
        name: solve
        seed: {seed}
        measure: {{min_samples: 1, max_samples: 1}}
        steps:
          - plugin: {plugin}
            sweep: {{{axes}}}
        """, code=code).rows()


def test_the_default_problem_takes_2954_iterations(cuassay):
    (row,) = solve(cuassay)
    assert (row["status"], row["n"], row["iterations"]) == ("ok", "512", "2954")
    assert row["solved"] == "true"
    assert f"{float(row['solution_error']):.3e}" == "4.988e-03"
    assert 0.0099 < float(row["residual"]) <= 0.01


def test_rates_count_the_matrix_once_an_iteration(cuassay):
    (row,) = solve(cuassay, n=50)
    each = float(row["iteration_time"])
    assert each == pytest.approx(float(row["time"]) / int(row["iterations"]))
    assert float(row["bandwidth"]) == pytest.approx(50 * 50 * 4 / each)
    assert float(row["flops"]) == pytest.approx(50 * 50 * 2 / each)


def test_both_systems_reach_their_known_solution_at_odd_sizes(cuassay):
    rows = solve(cuassay, system="uniform, random", n="1, 2, 17, 33", tolerance=1e-9)
    assert [row["solved"] for row in rows] == ["true"] * 8
    assert all(float(row["solution_error"]) < 1e-8 for row in rows)


def test_max_iterations_ends_the_solve_with_a_verified_vector(cuassay):
    for row in solve(cuassay, system="uniform, random", n=40, max_iterations="1, 2, 7"):
        assert (row["status"], row["solved"]) == ("ok", "false")
        assert row["iterations"] == row["max_iterations"]


def test_a_tolerance_below_rounding_is_not_called_wrong(cuassay):
    rows = solve(cuassay, system="uniform, random", n=33, tolerance=0, max_iterations=3000)
    assert [float(row["solution_error"]) < 1e-11 for row in rows] == [True, True]


def test_the_seed_decides_the_random_system(cuassay):
    first, again, other = (
        solve(cuassay, seed=seed, system="random", n=40)[0]["solution_error"] for seed in (5, 5, 6))
    assert first == again != other


@pytest.mark.parametrize("system", ["uniform", "random"])
def test_each_fault_is_wrong_and_has_no_timings(cuassay, system):
    clean, *faulty = solve(
        cuassay, "jacobi_fixture", code=1, system=system, n=40, fault=", ".join(["none", *FAULTS]))
    assert clean["status"] == "ok"
    for row, cause in zip(faulty, FAULTS.values(), strict=True):
        assert row["status"] == "wrong"
        assert cause in row["reason"]
        assert row["time"] == row["iteration_time"] == row["bandwidth"] == ""


def test_faults_are_caught_when_max_iterations_ends_the_solve(cuassay):
    rows = solve(cuassay, "jacobi_fixture", code=1, system="uniform, random", n=40,
                 max_iterations=5, fault="element, count, overrun")
    assert [row["status"] for row in rows] == ["wrong"] * 6


def test_the_solution_of_another_system_is_wrong(cuassay):
    (row,) = solve(cuassay, "jacobi_fixture", code=1, system="random", n=40, fault="seed")
    assert row["status"] == "wrong"


def test_sizes_beyond_memory_are_skipped_with_numbers(cuassay):
    small, large, absurd = solve(cuassay, n="4, 1e7, 1e18")
    assert [row["status"] for row in (small, large, absurd)] == ["ok", "skipped", "skipped"]
    assert "400000000000000 bytes" in large["reason"]


def test_gpu_methods_are_skipped_beside_the_cpu(cuassay):
    rows = solve(cuassay, code=3, method="cpu, stream, persistent", n=8)
    assert [row["status"] for row in rows] == ["ok", "skipped", "skipped"]


def test_the_study_is_a_valid_scenario(cuassay):
    assert "graph_while" in cuassay("plan", SOURCE / "scenarios" / "jacobi.yaml", "--csv").out
