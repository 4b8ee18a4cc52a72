"""The scenario language at work: chaining, expectations, and plans."""

import csv
import io

import pytest

QUICK = "measure: {max_samples: 3}\n"
SCAN = QUICK + """steps:
  - id: scan
    plugin: fixture
    sweep: {y: [0, 10], x: {from: 1, to: 5}}
"""


def planned(cuassay, *args):
    return list(csv.DictReader(io.StringIO(cuassay("plan", *args, "--csv").out)))


def test_a_later_step_uses_the_winner(cuassay):
    result = cuassay.scenario(SCAN + """    select: {min: score}
  - id: confirm
    plugin: fixture
    params: {x: $(scan.x)}
    sweep: {y: [1, 2]}
    expect: score == scan.score + y
""")
    assert [(row["x"], row["y"]) for row in result.rows("scan")
            if row["selected"] == "true"] == [("3", "0")]
    assert result.column("x", "confirm") == ["3", "3"]
    assert result.column("score", "confirm") == ["1", "2"]


def test_each_winner_is_held_to_its_own_row(cuassay):
    result = cuassay.scenario(SCAN + """    select: {min: score, per: y}
  - {id: again, plugin: fixture, inherit: scan, expect: score == scan.score}
""")
    assert result.column("score", "again") == ["0", "10"]
    assert result.column("status", "again") == ["ok", "ok"]


def test_a_file_is_handed_to_a_later_step(cuassay):
    result = cuassay.scenario(QUICK + """steps:
  - {id: make, plugin: fixture, params: {save: true}, sweep: {x: [5, 6]}}
  - {id: use, plugin: fixture, params: {x: 3, input: $(make.artifacts)/score.txt}}
""")
    assert result.column("score", "use") == ["4", "9"]


def test_an_artifact_is_found_anywhere_in_a_value(cuassay):
    result = cuassay.scenario(QUICK + """steps:
  - {id: make, plugin: fixture, params: {save: true}}
  - id: use
    plugin: fixture
    params: {x: 3, input: ./$(make.artifacts)/score.txt}
    sweep: {label: ["-I$(make.artifacts) --in=$(make.artifacts)/a"]}
""")
    made = result.folder / result.column("artifacts", "make")[0]
    assert result.column("score", "use") == ["9"]
    assert result.column("echo", "use") == [f"'-I{made} --in={made}/a"]


@pytest.mark.parametrize("path", ["artifacts/in.txt", "old/artifacts/a/p0123456789abcdef/in.txt"])
def test_a_users_own_path_keeps_its_meaning_when_inherited(cuassay, path):
    (cuassay.cwd / path).parent.mkdir(parents=True)
    cuassay.write("7", path)
    result = cuassay.scenario(QUICK + """steps:
  - {id: scan, plugin: fixture, params: {x: 3, input: %s}}
  - {id: confirm, plugin: fixture, inherit: scan}
""" % path)
    assert result.column("score", "confirm") == ["7"]


def test_selecting_on_a_column_that_is_empty_is_inconclusive(cuassay):
    text = QUICK + "steps: {plugin: fixture, sweep: {size: [0, 1]}, select: {max: %s}}"
    result = cuassay.scenario(text % "flops", code=3)
    remark = "nothing is selected: flops is empty in every ok row"
    assert result.column("reason") == [remark] * 2
    assert f"2 ok: {remark}" in result.out
    assert "Inconclusive, as a step selects on a column that is empty" in result.out

    result = cuassay.scenario(text % "bandwidth")  # Only the first row lacks it.
    assert result.column("selected") == ["false", "true"]
    assert result.column("reason") == ["", ""]


def test_an_unmet_expectation_fails_the_run_and_keeps_the_timings(cuassay):
    text = QUICK + "steps: {plugin: fixture, sweep: {x: [3, 5]}, expect: score < 1%s}"
    ok, unmet = cuassay.scenario(text % "", code=1).rows()
    assert (ok["status"], unmet["status"]) == ("ok", "unmet")
    assert unmet["reason"] == "expected score < 1, but score = 4"
    assert unmet["time"] and unmet["selected"] == "false"
    cuassay.scenario(text % ", tolerate: unmet")


@pytest.mark.parametrize("methods, tolerated, code", [
    ("fast, error", "error", 0), ("error", "error", 3),
    ("fast, skip", "skipped", 0), ("skip", "skipped", 3), ("fast, skip", "error", 3)])
def test_tolerated_holes_must_leave_a_row_to_test(cuassay, methods, tolerated, code):
    result = cuassay.scenario(QUICK + f"""steps:
  - {{plugin: fixture, sweep: {{method: [{methods}]}}, tolerate: {tolerated}, expect: score > 0}}
  - {{id: free, plugin: fixture}}
""", code=code)
    assert ("never evaluated" in result.out) == (code == 3)


@pytest.mark.parametrize("method, status, code", [("wrong", "blocked", 1), ("skip", "skipped", 0)])
def test_a_step_with_no_row_stops_only_those_that_need_it(cuassay, method, status, code):
    result = cuassay.scenario(QUICK + f"""steps:
  - {{id: first, plugin: fixture, params: {{method: {method}}}}}
  - {{id: second, plugin: fixture, inherit: first}}
  - {{id: free, plugin: fixture}}
""", code=code)
    assert result.column("status", "second") == [status]
    assert result.column("status", "free") == ["ok"]


@pytest.mark.parametrize("gpu, code", [("required", 3), ("optional", 0)])
def test_a_step_that_names_the_device_is_skipped_without_one(cuassay, gpu, code):
    result = cuassay.scenario(QUICK + f"""gpu: {gpu}
steps:
  - {{id: sized, plugin: fixture, params: {{size: $(device.l2_size)}}}}
  - {{id: free, plugin: fixture}}
""", code=code)
    assert result.column("status", "sized") == ["skipped"]


def test_set_and_step_choose_what_runs(cuassay):
    result = cuassay.scenario(QUICK + """vars: {xs: [1]}
steps:
  - {id: other, plugin: fixture}
  - {id: scan, plugin: fixture, sweep: {x: $(vars.xs)}, select: {max: score}}
  - {id: confirm, plugin: fixture, inherit: scan}
""", "--set", "xs=2,7", "--step", "confirm")
    assert sorted(path.stem for path in result.folder.glob("*.csv")) == ["confirm", "scan"]
    assert result.column("x", "confirm") == ["7"]


def test_step_takes_several(cuassay):
    steps = ", ".join(f"{{id: {name}, plugin: fixture}}" for name in "abcd")
    rows = planned(cuassay, cuassay.write(f"steps: [{steps}]"), "--step", "d,a", "--step", "b")
    assert [row["step"] for row in rows] == ["a", "b", "d"]


def test_plan_lists_the_points_that_run(cuassay):
    path = cuassay.write(SCAN + "  - {id: later, plugin: fixture, params: {x: $(scan.x + 1)}}\n")
    *known, later = planned(cuassay, path)
    assert [row["point"] for row in known] == cuassay.run(path).column("point", "scan")
    assert (later["step"], later["point"], later["x"]) == ("later", "deferred", "$(scan.x + 1)")
    assert "later (fixture): deferred" in cuassay("plan", path).out


def test_the_listing_of_a_million_points_is_short(cuassay):
    out = cuassay("plan", "fixture", "x={from: 1, to: 1k}", "size={from: 1, to: 1k}").out
    assert "1000000 points" in out
    assert len(out.splitlines()) < 70


def test_mistakes_are_listed_together_and_nothing_runs(cuassay):
    result = cuassay.scenario("""\
        steps:
          - plugin: fixture
            params: {method: fsat}
          - plugin: fixtrue
        """, code=2)
    assert "yaml:3:22: unknown choice 'fsat' for method; did you mean 'fast'?" in result.err
    assert "scenario.yaml:4:13: " in result.err and "'fixture'" in result.err
    assert not result.folder.exists()


CLEAN = """\
name: größe
steps:
  - plugin: fixture
    params:
      size: 16777216
      label: 试验 é
    sweep:
      x: [1000000, 10]
      method: [slow]
"""
ANCHORED = """\
x-common: &common {size: 1, label: 试验 é}
x-step: &step {plugin: fixture}
steps:
  - <<: *step
    params: {<<: *common, size: 16MiB}
    sweep: {x: [1M, 10], method: slow}
"""
AS_SAVED = {
    "crlf": CLEAN.replace("\n", "\r\n").encode(),
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 with the byte of a CR": f"# 不 č\n{CLEAN}".encode("utf-16"),
    "no last newline": CLEAN.rstrip().encode(),
    "comments and blanks": CLEAN.replace("\n", "  # примечание\n\n").encode(),
    "document marks": f"---\n{CLEAN}---\n".encode(),
    "quoted numbers": CLEAN.replace("16777216", "'16777216'").replace("10]", '"10"]').encode(),
    "quantities": CLEAN.replace("16777216", "16 MiB").replace("1000000, 10", "1e6, 010").encode(),
    "lone choice in capitals": CLEAN.replace("[slow]", "Slow").encode(),
    "anchors": ANCHORED.encode(),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_gives_the_same_plan(cuassay, form):
    path = cuassay.cwd / "saved.yaml"
    path.write_bytes(AS_SAVED[form])
    rows = planned(cuassay, path)
    assert rows == planned(cuassay, cuassay.write(CLEAN))
    assert [(row["x"], row["size"], row["label"]) for row in rows] == [
        ("1000000", "16777216", "试验 é"), ("10", "16777216", "试验 é")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_unclosed_quote_is_found_in_any_encoding(cuassay, encoding):
    path = cuassay.cwd / "open.yaml"
    path.write_text('steps: {plugin: fixture}\nname: "open\nseed: 1\n', encoding=encoding)
    error = cuassay("plan", path, code=2).err
    assert 'open.yaml:2:7: this quote is never closed\n    name: "open\n' in error


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_exclamation_mark_is_never_dropped(cuassay, encoding):
    path = cuassay.cwd / "not.yaml"
    text = ("# ! first\nsteps:\n- plugin: fixture\n  params: {label: '! 両'}\n"
            "  sweep: {x: [1, 2]}\n  where: %s\n")
    path.write_text(text % "x\n    != 1", encoding=encoding)
    assert [(row["x"], row["label"]) for row in planned(cuassay, path)] == [("2", "! 両")]
    path.write_text(text % "! (x == 1)", encoding=encoding)
    assert "not.yaml:6:10: tags are not allowed" in cuassay("plan", path, code=2).err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("hidden", ["seed: 1", "上"])  # In UTF-16 this has the byte of a line feed.
def test_a_bare_carriage_return_is_found_in_any_encoding(cuassay, encoding, hidden):
    path = cuassay.cwd / "bare.yaml"
    text = f"\ufeff# {hidden}\nsteps: {{plugin: fixture}}\r\n# a\r{hidden}\r\n"
    path.write_bytes(text.encode(encoding))
    assert "bare.yaml:3:4: this is a bare carriage return" in cuassay("plan", path, code=2).err
