"""Version 1 of the run folder and of the plugin interface, as they were released."""

import json
import shutil

import pytest

from harness import BUILD, SOURCE, read_csv
from recovery import contents, journals

RECORDED = SOURCE / "tests" / "data" / "run_v1"
STEPS = ["scan", "holes", "confirm"]


@pytest.fixture
def old_run(cuassay):
    """Without the files that derive from the journal."""
    return shutil.copytree(RECORDED, cuassay.cwd / "old", ignore=shutil.ignore_patterns("*.csv"))


def assert_same(recorded, derived):
    """Columns may have been added. The last digit of a derived real can depend on the processor."""
    for then, now in zip(recorded, derived, strict=True):
        for name, cell in then.items():
            assert now[name] == cell or float(now[name]) == pytest.approx(float(cell), 1e-12, 0)


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_the_recorded_run_opens_whole(cuassay, old_run, line_end):
    for path, content in contents(old_run).items():
        path.write_bytes(content.replace(b"\n", line_end))
    cuassay("collect", old_run, "-o", "all.csv")
    recorded = [row for step in STEPS for row in read_csv(RECORDED / f"{step}.csv")]
    assert len(recorded) == 11
    assert_same(recorded, read_csv(cuassay.cwd / "all.csv"))


def test_the_recorded_run_resumes_with_nothing_left_to_measure(cuassay, old_run):
    cuassay("resume", old_run)
    for file in RECORDED.rglob("*.csv"):
        assert_same(read_csv(file), read_csv(old_run / file.relative_to(RECORDED)))
    assert len(journals(old_run)) == len(journals(RECORDED))


@pytest.mark.parametrize("command", [["resume"], ["collect"], ["report"], ["compare", "old"]])
def test_a_newer_folder_is_refused_by_name(cuassay, old_run, command):
    (old_run / "run.json").write_text('{"format_version": 2, "sites": "of a new kind"}')
    before = contents(old_run)
    message = cuassay(*command, "old", code=2).err
    assert "old/run.json: it has format version 2, and this cuassay reads version 1" in message
    assert contents(old_run) == before


@pytest.mark.parametrize("name, optional_calls", [
    ("abi_v1", "4"), ("abi_v1_longer", "4"), ("abi_v1_shortest", "0")])
def test_a_plugin_built_for_version_1_runs(cuassay, name, optional_calls):
    result = cuassay.scenario(f"""
        seed: 77
        measure: {{warmup: 1, min_samples: 3, max_samples: 3}}
        steps:
          - plugin: {name}
            params: {{flag: false, count: 42, ratio: 0.25}}
            sweep: {{word: [ok, skip, wrong, error]}}
    """, "--plugin-path", BUILD / "tests" / "abi_v1", code=1)
    assert result.column("status") == ["ok", "skipped", "wrong", "error"]
    assert result.column("reason") == ["", "as asked", "as asked", "verify: as asked"]
    row = result.rows()[0]
    expected = {"got_flag": "false", "got_count": "42", "got_ratio": "0.25", "got_word": "ok",
                "got_seed": "77", "runs": "4", "resets": optional_calls,
                "after_samples": optional_calls, "timing": "wall"}
    assert {column: row[column] for column in expected} == expected
    assert [float(row["bandwidth"]), float(row["flops"])] == pytest.approx([2, 3])
    assert read_csv(result.folder / row["artifacts"] / "spans.csv")[0]["track"] == "host"
    assert "logged through version 1" in (result.folder / "run.log").read_text()

    description = json.loads((result.folder / "run.json").read_text())["plugins"][0]["description"]
    assert description["parameters"][1].items() >= {
        "name": "count", "help": "An input", "unit": "B", "type": "integer", "default": 1,
        "min": 1, "max": 99}.items()
    assert description["metrics"][0]["better"] == "higher"
    assert description.items() >= {"summary": "Built for version 1", "needs": 1, "gpu_timed": True,
                                   "timeline": "spans.csv"}.items()


def test_the_shipped_tour_can_be_collected_compared_and_reported(cuassay):
    tour = SOURCE / "examples" / "tour-h200"
    cuassay("collect", tour, "-o", "all.csv")
    assert [row["status"] for row in read_csv(cuassay.cwd / "all.csv")] == ["ok"] * 21
    assert "21 same" in cuassay("compare", tour, tour).out
    cuassay("report", tour, "-o", "tour.html")
    assert "NVIDIA H200" in (cuassay.cwd / "tour.html").read_text(encoding="utf-8")
