"""An optional member of a plugin's class is called, or fails to compile; it is never ignored."""

import subprocess

import pytest

from harness import BUILD, tool

STALE = """
    #include <cuassay/plugin.hpp>
    #include <vector>
    struct Stale SPECIFIER {
      static void describe(cuassay::Description&) {}
      explicit Stale(cuassay::Setup&) {}
      void run(cuassay::Run&) { if (runs++ == 0) out[0] = 1; }
      void verify(cuassay::Check& check) { check.equal(out, [](std::size_t) { return 1; }); }
      std::vector<int> out{0};
      int runs = 0;
      MEMBERS
    };
    CUASSAY_PLUGIN("stale", Stale)
"""
OVERLOADED = "void reset(cuassay::Run&) { reset(); } void reset() { cuassay::poison(out); }"


def compiled(cuassay, members, specifier=""):
    source = cuassay.write(STALE.replace("MEMBERS", members).replace("SPECIFIER", specifier),
                           "stale.cpp")
    return subprocess.run([tool("g++"), "-std=c++20", "-shared", "-fPIC", f"-I{BUILD / 'include'}",
                           source, "-o", cuassay.cwd / "stale.so"], capture_output=True, text=True)


@pytest.mark.parametrize("members, specifier", [
    (OVERLOADED, ""), (OVERLOADED, "final"), ("void reset(auto&) { cuassay::poison(out); }", "")])
def test_an_overloaded_or_generic_reset_is_called(cuassay, members, specifier):
    assert compiled(cuassay, members, specifier).stderr == ""
    assert cuassay.run("./stale.so", code=1).column("status") == ["wrong"]


def test_a_private_reset_does_not_compile(cuassay):
    result = compiled(cuassay, "private: void reset(cuassay::Run&) {}")
    assert result.returncode != 0 and "private" in result.stderr
