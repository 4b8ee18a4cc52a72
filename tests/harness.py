"""Drives the built runner as a user does, and reads what it wrote."""

import csv
import importlib.util
import itertools
import os
import shutil
import subprocess
import textwrap
from dataclasses import dataclass
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("CUASSAY_BUILD", SOURCE / "build"))
BINARY = Path(os.environ.get("CUASSAY_BINARY", BUILD / "bin" / "cuassay"))
TEST_PLUGINS = BUILD / "tests" / "plugins"


def read_csv(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file, strict=True))


def lacking(name):
    """Skips the test. CI installs every tool, so there a skip would only hide a gap."""
    stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
    stop(f"needs {name}, which `scripts/setup --all` installs")


def tool(name):
    """The path of a program that the test needs."""
    return shutil.which(name) or lacking(name)


def module(name):
    """A Python package that the test needs."""
    return importlib.import_module(name) if importlib.util.find_spec(name) else lacking(name)


@dataclass
class Result:
    code: int
    out: str
    err: str
    folder: Path | None = None

    def rows(self, step=None):
        """The rows of a step's CSV, or of the only step's."""
        (path,) = [self.folder / f"{step}.csv"] if step else self.folder.glob("*.csv")
        return read_csv(path)

    def column(self, name, step=None):
        return [row[name] for row in self.rows(step)]


class Cuassay:
    def __init__(self, cwd):
        self.cwd = cwd
        self.binary = BINARY
        self.prefix = []  # A command to start it under.
        self.env = {**os.environ, "CUASSAY_PLUGIN_PATH": str(TEST_PLUGINS)}
        self._numbers = itertools.count(1)

    def start(self, *args):
        return subprocess.Popen(
            [*self.prefix, self.binary, *map(str, args)], cwd=self.cwd, env=self.env,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE,
            encoding="utf-8")

    def __call__(self, *args, code=0):
        """Runs any command and asserts its exit code, unless `code` is None."""
        with self.start(*args) as process:
            try:
                out, err = process.communicate(timeout=600)
            finally:
                process.kill()
        assert code is None or process.returncode == code, out + err
        return Result(process.returncode, out, err)

    def run(self, *args, code=0):
        """`cuassay run` into a new folder."""
        folder = self.cwd / f"run{next(self._numbers)}"
        result = self("run", *args, "-o", folder, code=code)
        result.folder = folder
        return result

    def write(self, text, name="scenario.yaml"):
        path = self.cwd / name
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def scenario(self, text, *args, code=0):
        """`cuassay run` of a scenario given as text."""
        return self.run(self.write(text), *args, code=code)

    def sanitize(self, *args, check="memcheck"):
        """`cuassay run` under compute-sanitizer, which must find nothing."""
        command = f"{tool('compute-sanitizer')} --tool {check} --error-exitcode 9"
        result = self.run(*args, "--profile", command)
        assert "0 errors" in result.err
        return result
