"""What the shipped experiments and their scenarios do without a GPU."""

import subprocess

import pytest
from harness import BUILD, SOURCE, tool

EXPERIMENTS = ["concurrent_kernels", "copy_overlap", "occupancy", "unified_memory"]


@pytest.mark.parametrize("name", [*EXPERIMENTS, "tour"])
def test_a_shipped_scenario_is_valid_and_needs_a_gpu(cuassay, name):
    result = cuassay.run(SOURCE / "scenarios" / f"{name}.yaml", code=3)
    steps = [path.stem for path in result.folder.glob("*.csv")]
    assert {status for step in steps for status in result.column("status", step)} == {"skipped"}


@pytest.mark.parametrize("name", EXPERIMENTS)
def test_an_experiment_links_no_cuda_library(name):
    plugin = BUILD / "lib" / "cuassay" / "plugins" / f"{name}.so"
    libraries = subprocess.check_output([tool("ldd"), plugin], text=True)
    assert "libc.so" in libraries and "libcu" not in libraries
