"""`cuassay collect`, on made-up runs whose every cell is known."""

import csv
import io
import re

import pytest

from harness import SOURCE, read_csv
from synthetic import AWKWARD, gpu, write_fleet, write_run


@pytest.fixture
def results(tmp_path):
    """Two runs with different parameters, metrics and variables, in one tree."""
    write_run(tmp_path / "results/first/1",
              [{"n": 1, "time": 2.0, "share": 1.0, "limiter": "warps"},
               {"n": 2, "time": 1.0, "share": 1.0, "limiter": "blocks"}],
              {"n": 1, "method": "a"}, metrics={"share": "real", "limiter": "text"},
              variables={"n": "16Mi"}, driver="580.1.2")
    write_run(tmp_path / "results/second/1",
              [{"n": 3, "time": 0.5}, {"n": 4, "status": "wrong", "reason": AWKWARD}],
              {"block": 32, "n": 1}, driver="590.1.2")
    return tmp_path / "results"


def collected(cuassay, *args):
    cuassay("collect", *args, "-o", "all.csv")
    return read_csv(cuassay.cwd / "all.csv")


def test_runs_line_up_by_name(cuassay, results):
    names = ("n", "method", "block", "time", "limiter", "vars.n", "driver", "status")
    assert [[row[name] for name in names] for row in collected(cuassay, results)] == [
        ["1", "a", "", "2.0", "warps", "16777216", "580.1.2", "ok"],
        ["2", "a", "", "1.0", "blocks", "16777216", "580.1.2", "ok"],
        ["3", "", "32", "0.5", "", "", "590.1.2", "ok"],
        ["4", "", "32", "", "", "", "590.1.2", "wrong"]]


def test_standard_output_is_the_default_and_a_run_is_taken_once(cuassay, results):
    out = cuassay("collect", results / "first/1", results, "results/first").out
    assert [row["n"] for row in csv.DictReader(io.StringIO(out))] == ["1", "2", "3", "4"]
    assert cuassay("collect", results, "-o", "-").out == cuassay("collect", results).out


def test_a_large_integer_is_exact_in_the_long_form(cuassay, tmp_path):
    run = write_run(tmp_path / "run", [{"n": 1, "time": 1, "sum": 2**53 + 1}],
                    metrics={"sum": "integer"})
    values = {row["metric"]: row["value"] for row in collected(cuassay, run, "--long")}
    assert values["sum"] == str(2**53 + 1)


def test_text_stays_text(cuassay, results):
    assert collected(cuassay, results)[3]["reason"] == "'" + AWKWARD.replace("\x1b", "\\x1b")


def test_the_long_form_has_a_row_a_metric_and_keeps_failures(cuassay, results):
    rows = collected(cuassay, results, "--long")
    assert "time" not in rows[0]
    cells = {(row["n"], row["metric"]): (row["value"], row["unit"], row["text"]) for row in rows}
    assert len(cells) == len(rows)
    assert cells["1", "time"] == ("2.0", "s", "")
    assert cells["1", "limiter"] == ("", "", "warps")
    assert (float(cells["3", "bandwidth"][0]), cells["3", "bandwidth"][1]) == (2e6, "B/s")
    assert [(row["metric"], row["status"]) for row in rows if row["n"] == "4"] == [
        ("time", "wrong")]


@pytest.mark.parametrize("shape", [[], ["--long"]])
def test_no_two_columns_share_a_name(cuassay, tmp_path, shape):
    run = write_run(tmp_path / "run", [{"value": 7, "time": 1, "started": 3.5}],
                    {"value": 1, "driver": "mine"}, metrics={"started": "real"})
    row = collected(cuassay, run, *shape)[0]
    header = (tmp_path / "all.csv").read_text().splitlines()[0].split(",")
    assert len(header) == len(set(header))
    assert (row["params.value"], row["params.driver"]) == ("7", "mine")
    assert (row["driver"], row["started"]) == ("1.2.3", "2030-01-02T03:04:05Z")
    assert shape or row["metrics.started"] == "3.5"


def test_every_lane_is_collected(cuassay, tmp_path):
    hosts = {name: [gpu([{"time": 1}])] * 2 for name in ("alpha", "beta")}
    rows = collected(cuassay, write_fleet(tmp_path / "fleet", hosts, [{}], {"n": 1}))
    assert [(row["host"], row["device"], row["driver"]) for row in rows] == [
        (host, device, "1.2.3") for host in hosts for device in "01"]


@pytest.mark.parametrize("output", ["run.json", "scan.csv", "journal/new", "../1/scenario.yaml"])
def test_an_input_is_never_overwritten(cuassay, results, output):
    def contents():
        return {path: path.read_bytes() for path in results.rglob("*") if path.is_file()}

    before = contents()
    (cuassay.cwd / "link").symlink_to(results / "first/1")
    assert "part of the run" in cuassay("collect", results, "-o", f"link/{output}", code=2).err
    assert contents() == before


def test_bad_input_leaves_an_earlier_output_alone(cuassay, results):
    rows = collected(cuassay, results)
    (cuassay.cwd / "empty").mkdir()
    assert "no run in" in cuassay("collect", results, "empty", "-o", "all.csv", code=2).err
    (results / "second/1/run.json").write_text("{")
    assert "second/1" in cuassay("collect", results, "-o", "all.csv", code=2).err
    assert read_csv(cuassay.cwd / "all.csv") == rows


def test_pandas_needs_no_options(cuassay, results):
    pandas = pytest.importorskip("pandas")
    collected(cuassay, results / "first")
    types = pandas.read_csv(cuassay.cwd / "all.csv").dtypes
    assert {name: types[name].kind for name in
            ("n", "device", "samples", "time", "share", "converged", "selected", "point")} == {
        "n": "i", "device": "i", "samples": "i", "time": "f", "share": "f", "converged": "b",
        "selected": "b", "point": "O"}
    collected(cuassay, results, "--long")
    assert pandas.read_csv(cuassay.cwd / "all.csv").dtypes["value"].kind == "f"


def test_the_pandas_example_in_the_docs(cuassay, results, monkeypatch):
    pytest.importorskip("pandas")
    page = (SOURCE / "docs" / "results.md").read_text(encoding="utf-8")
    cuassay(*re.search(r"After `cuassay (collect .*?)`", page)[1].split())
    monkeypatch.chdir(cuassay.cwd)
    names = {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert [(str(day), best) for day, best in names["best"]["scan"].items()] == [
        ("2030-01-02", 0.5)]
