"""Every Jacobi method, and each kernel of `persistent`, on the GPU."""

import pytest

GPU_METHODS = "stream, graph_set_params, graph_update, graph_while, persistent"


def study(plugin="jacobi", **sweep):
    axes = ", ".join(f"{name}: [{values}]" for name, values in sweep.items())
    return f"""
        name: study
        measure: {{min_samples: 1, max_samples: 1}}
        steps:
          - plugin: {plugin}
            sweep: {{{axes}}}
        """


def solve(cuassay, plugin="jacobi", **sweep):
    rows = cuassay.scenario(study(plugin, **sweep)).rows()
    assert {row["status"] for row in rows} == {"ok"}
    return rows


def assert_agreement(rows):
    """Among the rows of each size."""
    first = {}
    for row in rows:
        reference = first.setdefault(row["n"], row)
        assert row["iterations"] == reference["iterations"]
        for name in ("solution_error", "residual"):
            assert float(row[name]) == pytest.approx(float(reference[name]), rel=1e-8, abs=1e-12)


def test_every_method_takes_2954_iterations_at_512(cuassay):
    rows = solve(cuassay, method=f"cpu, {GPU_METHODS}")
    assert [row["iterations"] for row in rows] == ["2954"] * 6
    assert {f"{float(row['solution_error']):.3e}" for row in rows} == {"4.988e-03"}


def test_every_gpu_method_takes_13234_iterations_at_2048(cuassay):
    rows = solve(cuassay, n=2048, method=GPU_METHODS)
    assert [row["iterations"] for row in rows] == ["13234"] * 5


def test_every_method_agrees_with_the_cpu_on_the_random_system(cuassay):
    assert_agreement(
        solve(cuassay, system="random", n="1, 33, 500, 1000", method=f"cpu, {GPU_METHODS}"))


def test_max_iterations_ends_every_method_exactly(cuassay):
    rows = solve(cuassay, system="random", n="200, 700", max_iterations="1, 2, 3, 8, 9",
                 method=GPU_METHODS)
    assert all(row["iterations"] == row["max_iterations"] for row in rows)
    assert {row["solved"] for row in rows} == {"false"}


def test_persistent_is_right_wherever_it_keeps_the_matrix(cuassay):
    # On an H100: each cluster size, then registers, shared memory, L2 and device memory.
    sizes = "32, 128, 129, 257, 385, 512, 513, 2049, 3001, 4100, 6001, 12001"
    assert {row["solved"] for row in solve(cuassay, system="random", n=sizes)} == {"true"}


def test_the_fallbacks_of_persistent_agree_with_it(cuassay):
    assert_agreement(solve(cuassay, "jacobi_fixture", system="random", n="1, 33, 512, 5001",
                           kernel="method, resident, streaming, old_ptx"))


def test_a_vector_too_long_for_shared_memory_is_solved(cuassay):
    (row,) = cuassay.scenario(study(n=30001, max_iterations=3), code=None).rows()
    if row["status"] == "skipped":
        pytest.skip(row["reason"])
    assert (row["status"], row["iterations"]) == ("ok", "3")


def test_a_solve_gives_the_same_bits_every_time(cuassay):
    first, second = (
        [row["residual"] for row in solve(
            cuassay, system="random", n="500, 5000", method="graph_while, persistent")]
        for _ in range(2))
    assert first == second


def test_a_matrix_beyond_memory_is_skipped_with_numbers(cuassay):
    large, small = cuassay.scenario(study(n="1Mi, 8")).rows()
    assert (large["status"], small["status"]) == ("skipped", "ok")
    assert f"{4 << 40} more bytes" in large["reason"]


def test_compute_sanitizer_finds_nothing_in_any_method(cuassay):
    scenario = study(system="random", n="33, 515", max_iterations=5, method=GPU_METHODS)
    assert set(cuassay.sanitize(cuassay.write(scenario)).column("status")) == {"ok"}


@pytest.mark.parametrize("check", ["memcheck", "racecheck"])
def test_compute_sanitizer_finds_nothing_in_the_persistent_kernels(cuassay, check):
    sizes = "70, 4100" if check == "memcheck" else "70"
    scenario = study("jacobi_fixture", system="random", n=sizes, max_iterations=4,
                     kernel="method, resident, streaming")
    assert set(cuassay.sanitize(cuassay.write(scenario), check=check).column("status")) == {"ok"}
