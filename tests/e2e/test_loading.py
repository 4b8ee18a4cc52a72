"""Finding plugins, and refusing what is not one."""

import os
import shutil

import pytest

from harness import BUILD, TEST_PLUGINS

BROKEN = BUILD / "tests" / "broken"
FIXTURE = TEST_PLUGINS / "fixture.so"

CAUSES = {
    "no_entry": "it is not a plugin: it does not export cuassay_plugin_entry",
    "no_table": "returned no table",
    "missing_symbol": "undefined symbol: absent_function",
    "missing_library": "libcuassay_absent.so: cannot open shared object file",
    "other_abi": "it has ABI version 2, and this runner loads version 1",
    "short_table": "its table has 40 bytes, and needs at least 64",
    "no_verify": "its table lacks one of",
    "bad_name": "its name must match",
    "takes_column": "metric 'time': the runner has a column of that name",
    "takes_keyword": "parameter 'not': that name is reserved",
    "declares_twice": "metric 'n': that name is declared twice",
    "scaled_unit": "metric 'm': its unit 'GB/s' is scaled; declare 'B/s'",
    "bad_default": "parameter 'n': the value is not of its declared type",
}


def refusal(cuassay, plugin):
    """Its step comes second, and the first must not run either."""
    result = cuassay.scenario(f"steps: [{{plugin: fixture}}, {{id: b, plugin: '{plugin}'}}]",
                              code=2)
    assert not result.folder.exists()
    return result.err


def copy_of_fixture(folder):
    folder.mkdir(exist_ok=True)
    return shutil.copy(FIXTURE, folder)


@pytest.mark.parametrize("defect", CAUSES)
def test_a_broken_library_is_named_with_its_cause(cuassay, defect):
    file = (BROKEN / f"{defect}.so").resolve()
    message = refusal(cuassay, file)
    assert f"cannot use {file}: " in message and CAUSES[defect] in message


@pytest.mark.parametrize("content, cause", [
    (lambda: b"", "file too short"),
    (lambda: b"This is a page of text.\n" * 10, "invalid ELF header"),
    (lambda: FIXTURE.read_bytes()[:5000], "load"),
], ids=["empty", "text", "cut short"])
def test_a_file_that_is_no_library_is_named(cuassay, content, cause):
    file = cuassay.cwd / "odd.so"
    file.write_bytes(content())
    assert cause in refusal(cuassay, "odd.so").partition(f"cannot use {file}: ")[2]


def test_a_plugin_that_is_not_there(cuassay):
    assert "did you mean 'fixture'?" in refusal(cuassay, "fixtrue")
    assert "has it been built?" in refusal(cuassay, "build/fixture.so")
    assert "nowhere is not a folder" in cuassay("list", "--plugin-path", "nowhere", code=2).err


def test_list_warns_of_each_broken_file_and_goes_on(cuassay):
    cuassay.env["FAULTS_AT_START"] = "load:exit"
    result = cuassay("list", "--plugin-path", BROKEN)
    assert "Computes a score" in result.out and "Misbehaves" not in result.out
    for name in [*CAUSES, "faults"]:
        assert f"/{name}.so: " in result.err


def test_two_plugins_of_one_name_are_both_named(cuassay):
    other = copy_of_fixture(cuassay.cwd / "more")
    for command, code in (["run", "fixture"], 2), (["describe", "fixture"], 2), (["list"], 0):
        message = cuassay(*command, "--plugin-path", "more", code=code).err
        assert "two plugins are named 'fixture'" in message
        assert str(FIXTURE) in message and other in message
    assert cuassay.run(other, "--plugin-path", "more").column("status") == ["ok"]


def test_one_file_reached_twice_is_one_plugin(cuassay):
    (cuassay.cwd / "fixture.so").symlink_to(FIXTURE)
    cuassay("describe", "fixture", "--plugin-path", TEST_PLUGINS, "--plugin-path", ".")


def test_the_current_folder_is_never_searched(cuassay):
    copy_of_fixture(cuassay.cwd)
    cuassay.env["CUASSAY_PLUGIN_PATH"] = ":"
    assert "unknown plugin 'fixture'" in cuassay("describe", "fixture", code=2).err
    cuassay("describe", "./fixture.so")


def test_a_path_is_relative_to_the_scenario(cuassay):
    copy_of_fixture(cuassay.cwd / "study")
    scenario = cuassay.write("steps: [{plugin: fixture.so}]", "study/s.yaml")
    assert cuassay.run(scenario.relative_to(cuassay.cwd)).column("status") == ["ok"]


def test_a_path_that_is_not_utf8_is_refused(cuassay):
    folder = cuassay.cwd / os.fsdecode(b"caf\xe9")
    cuassay.env["CUASSAY_PLUGIN_PATH"] = os.path.dirname(copy_of_fixture(folder))
    assert r"caf\xe9/fixture.so is not valid UTF-8" in cuassay.run("fixture", code=2).err
