"""What an author starts from gives verified rows, and its checks catch real bugs."""

from authoring import build_project, copy_example, edit


def test_a_new_project(cuassay):
    cuassay("new", "mine")
    project = cuassay.cwd / "mine"
    build_project(cuassay, project)
    result = cuassay.run(project / "scenario.yaml")
    assert result.column("status") == ["ok"] * 10
    assert result.column("selected").count("true") == 2

    edit(project / "mine.cu", "i < n", "i + 1 < n")
    build_project(cuassay, project)
    (row,) = cuassay.run("mine", "elements=1000", "--plugin-path", project / "build", code=1).rows()
    assert row["status"] == "wrong" and "output[999]" in row["reason"]


def test_the_tuning_example(cuassay):
    project = copy_example("matmul", cuassay.cwd)
    path = ["--plugin-path", build_project(cuassay, project).parent]
    result = cuassay.run(project / "scenario.yaml")
    assert result.column("status", "tune") == ["ok"] * 24

    def tilings(rows):
        return sorted((row["m"], row["tile"], row["patch"]) for row in rows)

    best = [row for row in result.rows("tune") if row["selected"] == "true"]
    tuned = [row for row in result.rows("versus") if row["method"] == "tiled"]
    assert len(best) == 3 and tilings(tuned) == tilings(best)
    assert all(float(row["speedup"]) > 0 for row in tuned)

    holes = cuassay.run("matmul", "m=1", "n=33", "k=1", "tile=48,64,128", "patch=2", *path)
    assert holes.column("status") == ["skipped", "ok", "skipped"]

    edit(project / "tiled.cuh", "start < a.columns", "start + depth <= a.columns")
    build_project(cuassay, project)
    assert cuassay.run("matmul", "k=1024,1025", *path, code=1).column("status") == ["ok", "wrong"]
