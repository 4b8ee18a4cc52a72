"""Builds plugins as their authors do: outside the checkout, against a prefix."""

import shutil
import subprocess

from harness import SOURCE, tool


def shell(*command, cwd=None, env=None):
    """The standard output of a command that must succeed."""
    done = subprocess.run(list(map(str, command)), cwd=cwd, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def build_project(cuassay, project, *options):
    """Builds a CMake project against the runner's own prefix, and returns its plugin."""
    prefix = f"-DCMAKE_PREFIX_PATH={cuassay.binary.parents[1]}"
    shell("cmake", "-S", project, "-B", project / "build", prefix, *options, env=cuassay.env)
    shell("cmake", "--build", project / "build", env=cuassay.env)
    (plugin,) = (project / "build").glob("*.so")
    return plugin


def copy_example(name, folder, examples=SOURCE / "examples"):
    return shutil.copytree(examples / name, folder / name, ignore=shutil.ignore_patterns("build"))


def follow_instructions(cuassay, printed):
    """Types the indented commands into a shell, and returns the exit code of the last."""
    *builds, run = [line for line in printed.splitlines() if line.startswith("  ")]
    for command in builds:
        shell("sh", "-c", command, cwd=cuassay.cwd, env=cuassay.env)
    return subprocess.run(["sh", "-c", run], cwd=cuassay.cwd, env=cuassay.env).returncode


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))


def symbols(library, which):
    """The names of the dynamic symbols that are "defined" or "undefined"."""
    listing = shell(tool("nm"), "--dynamic", f"--{which}-only", library)
    return [line.split()[-1] for line in listing.splitlines()]
