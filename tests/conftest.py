"""Fixtures for the end-to-end tests, and the rules for skipping those that need a GPU."""

import functools
import os
import subprocess

import pytest

pytest.register_assert_rewrite("harness")

from harness import BINARY, Cuassay  # noqa: E402

ALL_SKIPPED = 77
NO_GPU = 3


@functools.cache
def has_gpu():
    return subprocess.run([BINARY, "devices"], capture_output=True).returncode != NO_GPU


@pytest.fixture
def cuassay(tmp_path, request):
    """The runner, working in an empty folder. Tests under e2e/ never see a GPU."""
    runner = Cuassay(tmp_path)
    if request.path.parent.name == "e2e":
        runner.env["CUDA_VISIBLE_DEVICES"] = ""
    return runner


def pytest_runtest_setup(item):
    folder = item.path.parent.name
    if folder == "managed" and os.environ.get("CUASSAY_TEST_MANAGED") != "1":
        pytest.skip("allocates managed memory: ask for it with scripts/test --managed")
    if folder in ("gpu", "managed") and not has_gpu():
        pytest.skip("needs a GPU")


def pytest_sessionfinish(session, exitstatus):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if exitstatus == 0 and not reporter.stats.get("passed"):
        session.exitstatus = ALL_SKIPPED
