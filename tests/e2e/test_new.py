"""`cuassay new`, from the command to a row."""

import pytest

from authoring import build_project, edit, follow_instructions, symbols
from harness import read_csv


def rows_written(cuassay, name):
    (path,) = cuassay.cwd.glob(f"results/{name}/*/{name}.csv")
    return read_csv(path)


@pytest.mark.parametrize("options, source", [([], "blur.cu"), (["--cpu"], "blur.cpp")])
def test_a_project_is_one_short_source_under_its_own_name(cuassay, options, source):
    cuassay("new", "blur", *options)
    files = {path.name: path.read_text() for path in (cuassay.cwd / "blur").iterdir()}
    assert set(files) == {source, "CMakeLists.txt", "scenario.yaml", ".gitignore"}
    assert len(files[source].splitlines()) <= 60
    assert not any("my_plugin" in text for text in files.values())


def test_the_name_may_contain_the_templates_own(cuassay):
    cuassay("new", "my_plugin_2")
    assert '"my_plugin_2"' in (cuassay.cwd / "my_plugin_2/my_plugin_2.cu").read_text()


def test_a_cpu_project_runs_without_cuda_and_its_check_catches_a_bug(cuassay):
    cuassay.env["CUDACXX"] = "/no/such/nvcc"
    assert follow_instructions(cuassay, cuassay("new", "test", "--cpu").out) == 0
    rows = rows_written(cuassay, "test")
    assert [row["status"] for row in rows] == ["ok"] * 4
    assert all(float(row["bandwidth"]) > 0 for row in rows)

    project = cuassay.cwd / "test"
    edit(project / "test.cpp", "top < n;", "top + tile < n;")
    build_project(cuassay, project)
    result = cuassay.run(project / "scenario.yaml", code=1)
    assert set(result.column("status")) == {"wrong"}

    edit(project / "test.cpp", "check.equal(out_,", "check.equal(std::vector<float>(),")
    build_project(cuassay, project)
    result = cuassay.run(project / "scenario.yaml", code=1)
    assert all("nothing was checked" in reason for reason in result.column("reason"))


def test_a_cuda_project_builds_and_is_skipped_without_a_gpu(cuassay):
    assert follow_instructions(cuassay, cuassay("new", "blur").out) == 3
    assert {row["status"] for row in rows_written(cuassay, "blur")} == {"skipped"}
    assert symbols(cuassay.cwd / "blur/build/blur.so", "defined") == ["cuassay_plugin_entry"]


@pytest.mark.parametrize("make", [
    lambda path: path.mkdir(),
    lambda path: path.write_text("mine"),
    lambda path: path.symlink_to("nowhere")], ids=["folder", "file", "link"])
def test_nothing_is_overwritten(cuassay, make):
    path = cuassay.cwd / "blur"
    make(path)
    before = path.lstat()
    assert "./blur already exists" in cuassay("new", "blur", code=2).err
    after = path.lstat()  # Looking through a link changes its time of access.
    assert (after.st_ino, after.st_ctime_ns) == (before.st_ino, before.st_ctime_ns)
    assert list(cuassay.cwd.rglob("*")) == [path]


@pytest.mark.parametrize("name, cause", [
    ("my-kernel", "lower-case letters"), ("Blur", "lower-case letters"), ("", "lower-case letters"),
    ("a/b", "lower-case letters"), ("a" * 300, "short"), ("all", "reserved"), ("vars", "reserved")])
def test_a_name_that_would_not_work_is_refused(cuassay, name, cause):
    assert cause in cuassay("new", name, code=2).err
    assert not list(cuassay.cwd.iterdir())
