"""The scripts, with stand-ins for the programs that would change the machine or take minutes."""

import os
import subprocess

import pytest

from harness import SOURCE, tool


class Machine:
    def __init__(self, folder):
        self.folder = folder
        self.env = {**os.environ, "PATH": f"{folder / 'bin'}:{os.environ['PATH']}",
                    "CUASSAY_BUILD": str(folder)}
        (folder / "bin").mkdir()
        self.stand_in("sudo", 'exec "$@"')
        self.stand_in("apt-get", 'echo "apt-get $*"')

    def stand_in(self, name, script):
        path = self.folder / "bin" / name
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)
        return path

    def age_boost(self):
        """Makes Boost look too old, until the returned file is emptied."""
        toolchain = self.folder / "toolchain.cmake"
        (self.folder / "boost").mkdir()
        (self.folder / "boost/version.hpp").write_text("#define BOOST_VERSION 107100\n")
        toolchain.write_text(f'set(CUASSAY_BOOST_INCLUDE "{self.folder}")\n')
        self.env["CMAKE_TOOLCHAIN_FILE"] = str(toolchain)
        return toolchain

    def pretend_configured(self):
        (self.folder / "build.ninja").touch()
        (self.folder / "CMakeCache.txt").write_text("CUASSAY_BUILD_TESTS:BOOL=ON\n")
        self.stand_in("cmake", 'echo "cmake $*"')

    def __call__(self, script, *args, code=0):
        done = subprocess.run([SOURCE / "scripts" / script, *args], cwd=self.folder, env=self.env,
                              capture_output=True, text=True)
        assert done.returncode == code, done.stdout + done.stderr
        return done


@pytest.fixture
def machine(tmp_path):
    return Machine(tmp_path)


def test_setup_does_nothing_when_all_is_there(machine):
    done = machine("setup", "--tests")
    assert done.stdout + done.stderr == ""


def test_setup_says_what_it_will_install_and_installs_only_that(machine):
    toolchain = machine.age_boost()
    machine.stand_in("gnuplot", "")
    machine.stand_in("apt-get", f'echo "apt-get $*"; : >"{toolchain}"')
    notice, update, install = machine("setup").stdout.splitlines()
    assert notice == "Installing with apt: libboost-dev"
    assert update.startswith("apt-get update")
    assert [word for word in install.split() if word[0] != "-"] == [
        "apt-get", "install", "libboost-dev"]


@pytest.mark.parametrize("apt, message", [
    ("exit 100", "apt could not install: libboost-dev"),
    ("exit 0", "later versions than this system has of: libboost-dev")])
def test_setup_offers_conda_when_apt_does_not_help(machine, apt, message):
    machine.age_boost()
    machine.stand_in("apt-get", apt)
    errors = machine("setup", code=1).stderr
    assert message in errors and "environment.yml" in errors


def test_run_says_how_to_get_a_toolkit(machine):
    machine.env["CUDACXX"] = "/no/such/nvcc"
    errors = machine("run", "quickstart", code=1).stderr
    assert "no CUDA compiler" in errors and "cuda-downloads" in errors and "apt-get" not in errors


def test_setup_refuses_an_old_toolkit(machine):
    nvcc = machine.stand_in("nvcc", "echo 'Cuda compilation tools, release 12.0, V12.0.140'")
    machine.env["CUDACXX"] = str(nvcc)
    assert "is CUDA 12.0" in machine("setup", code=1).stderr


def test_setup_refuses_an_old_cmake(machine):
    machine.stand_in("cmake", "echo 'cmake version 3.25.1'")
    errors = machine("setup", code=1).stderr
    assert "CMake 4.4" in errors and "is 3.25.1" in errors and "environment.yml" in errors


def test_setup_refuses_an_old_gcc(machine):
    machine.env["CXX"] = tool("g++-12")
    errors = machine("setup", code=1).stderr
    assert "needs GCC 16" in errors and "environment.yml" in errors


def test_setup_installs_a_compiler_that_nvcc_supports(machine):
    machine.stand_in("gnuplot", "")
    machine.stand_in("apt-get", "touch installed")
    machine.env.pop("CUDAHOSTCXX", None)
    machine.env["CUDACXX"] = str(machine.stand_in("nvcc", f"""
        echo 'Cuda compilation tools, release 13.0, V13.0.88'
        [ -e '{machine.folder}/installed' ] || echo 'error: unsupported GNU version!' >&2"""))
    assert machine("setup").stdout == "Installing with apt: g++-12\n"


def test_run_keeps_the_callers_folder_arguments_and_exit_code(machine):
    machine.pretend_configured()
    machine.stand_in("cuassay", 'pwd; printf "%s\\n" "$@"; exit 3')
    done = machine("run", "my file.yaml", "--set", "n=*", code=3)
    assert done.stdout.splitlines() == [str(machine.folder), "run", "my file.yaml", "--set", "n=*"]
    assert "--target cuassay-product" in done.stderr


def test_managed_memory_is_tested_only_on_request(machine):
    machine.pretend_configured()
    machine.stand_in("ctest", 'echo "managed=$CUASSAY_TEST_MANAGED $*"')
    machine.env["CUASSAY_TEST_MANAGED"] = "1"
    plain = machine("test", "-R", "stats").stdout
    assert "managed=0" in plain and plain.endswith("-R stats\n")
    machine.env["CUASSAY_TEST_MANAGED"] = "0"
    asked = machine("test", "--managed").stdout
    assert "managed=1" in asked and asked.endswith("-L ^managed$\n")
