"""`cuassay compare`, on made-up runs whose right verdicts are known."""

from xml.etree import ElementTree

import pytest

from harness import read_csv
from recovery import records
from synthetic import AWKWARD, gpu, write_fleet, write_run


@pytest.fixture
def timed(tmp_path):
    """A run in which n = 1, 2, ... took these milliseconds."""
    def make(name, *times, **options):
        rows = [{"n": n, "time": each / 1000} for n, each in enumerate(times, 1)]
        return write_run(tmp_path / name, rows, **options)
    return make


def compared(cuassay, *args, code):
    result = cuassay("compare", *args, "--csv", "verdicts.csv", code=code)
    return result, read_csv(cuassay.cwd / "verdicts.csv")


def verdicts(cuassay, *args, code):
    return [row["verdict"] for row in compared(cuassay, *args, code=code)[1]]


def test_a_regression_fails_and_is_shown_with_what_changed_around_it(cuassay, timed):
    old = timed("old", 1, 1, 1, variables={"size": "16Mi"})
    new = timed("new", 1.01, 1.2, 0.5, 1, variables={"size": "32Mi"}, host="beta", driver="1.2.4")
    result, rows = compared(cuassay, old, new, code=1)

    assert [(row["n"], row["verdict"]) for row in rows] == [
        ("1", "same"), ("2", "worse"), ("3", "better"), ("4", "added")]
    assert [float(rows[1][name]) for name in ("old", "new", "change")] == pytest.approx(
        [1e-3, 1.2e-3, 0.2])
    lines = [line.split() for line in result.out.splitlines()]
    for expected in ("host alpha beta", "driver 1.2.3 1.2.4", "vars.size 16Mi 32Mi",
                     "n=2 1.00 ms 1.20 ms +20.0% worse"):
        assert expected.split() in lines
    assert result.out.splitlines()[-1].startswith("Failed: 1 worse, 1 better, 1 added, 1 same")


def test_a_changed_list_or_range_is_among_the_differences(cuassay, timed):
    old = timed("old", 1, variables={"sizes": [1, "4Mi"]})
    new = timed("new", 1, variables={"sizes": {"from": 1, "to": 8}})
    out = cuassay("compare", old, new).out
    assert "vars.sizes [1, 4Mi] {from: 1, to: 8}" in " ".join(out.split())


def test_long_values_are_shown_where_they_differ(cuassay, timed):
    old, new = (timed(last, 1, variables={"sizes": [*range(20), last]}) for last in ("1Gi", "2Gi"))
    line = next(line for line in cuassay("compare", old, new).out.splitlines() if "sizes" in line)
    assert "19, 1Gi]" in line and "19, 2Gi]" in line


def test_a_run_is_the_same_as_itself(cuassay, timed):
    run = timed("run", 1, 2)
    result, rows = compared(cuassay, run, run, code=0)
    assert [row["verdict"] for row in rows] == ["same", "same"]
    assert "are the same run" in result.out


def test_an_old_row_with_no_partner_is_inconclusive(cuassay, timed):
    assert verdicts(cuassay, timed("old", 1, 2), timed("new", 1), code=3) == ["same", "removed"]


def test_the_metric_and_the_threshold_can_be_chosen(cuassay, timed):
    old, new = timed("old", 1), timed("new", 1.1)
    assert verdicts(cuassay, old, new, "--threshold", "15%", code=0) == ["same"]
    _, (row,) = compared(cuassay, old, new, "--metric", "bandwidth", code=1)
    assert (row["verdict"], row["unit"]) == ("worse", "B/s")
    assert float(row["change"]) == pytest.approx(1 / 1.1 - 1)


@pytest.mark.parametrize("samples", [2, 6])
def test_a_phase_has_the_interval_of_its_own_samples(cuassay, samples):
    run = cuassay.run("staged", f"measure.min_samples={samples}", f"measure.max_samples={samples}")
    _, own = records(run.folder)[0]["record"]["sampled_metrics"]
    _, (row,) = compared(cuassay, run.folder, run.folder, "--metric", "sort_time", code=0)
    if samples == 2:
        assert row["new_low"] == row["new_high"] == ""
    else:
        assert own["low"] == float(row["new_low"]) <= float(row["new"])
        assert own["high"] == float(row["new_high"]) >= float(row["new"])


def test_a_new_parameter_hides_no_regression(cuassay, timed):
    new = timed("new", 2, parameters={"verdict": 4, "n": 1})
    _, (row,) = compared(cuassay, timed("old", 1), new, code=1)
    assert (row["verdict"], row["params.verdict"]) == ("worse", "4")


@pytest.mark.parametrize("chain", [{"inherit": "scan"}, {"params": {"block": "$(scan.block)"}}])
def test_another_winner_hides_no_regression(cuassay, tmp_path, chain):
    steps = [{"sweep": {"block": [1, 2]}, "select": {"min": "time"}}, {"id": "confirm", **chain}]

    def run(name, winner, confirmed):
        rows = [{"block": block, "time": 1 if block == winner else 1.01} for block in (1, 2)]
        rows.append({"step": "confirm", "block": winner, "time": confirmed})
        return write_run(tmp_path / name, rows, {"block": 1}, steps)

    assert verdicts(cuassay, run("old", 1, 1), run("new", 2, 2), code=1) == [
        "same", "same", "worse"]


PER_SIZE = [{"sweep": {"block": [1, 2], "n": [1, 2]}, "select": {"min": "time", "per": ["n"]}},
            {"id": "confirm", "inherit": "scan"}, {"id": "again", "inherit": "confirm"}]


def rows_per_size(winners, times):
    """For n = 1 and 2: the winning block, and what it takes in each later step."""
    rows = []
    for n, winner, time in zip((1, 2), winners, times):
        rows += [{"n": n, "block": block, "time": 1 if block == winner else 1.01}
                 for block in (1, 2)]
        rows += [{"step": step, "n": n, "block": winner, "time": time}
                 for step in ("confirm", "again")]
    return rows


def test_winners_that_trade_places_hide_no_regression(cuassay, tmp_path):
    def run(name, winners, times):
        return write_run(tmp_path / name, rows_per_size(winners, times), {"n": 1, "block": 1},
                         PER_SIZE)

    _, rows = compared(cuassay, run("old", (1, 2), (2, 3)), run("new", (2, 1), (3, 2)),
                       "--junit", "junit.xml", code=1)
    assert {(row["step"], row["n"], row["verdict"]) for row in rows[4:]} == {
        ("confirm", "1", "worse"), ("confirm", "2", "better"),
        ("again", "1", "worse"), ("again", "2", "better")}
    cases = ElementTree.parse(tmp_path / "junit.xml").findall("testsuite[@name='again']/testcase")
    assert {case.get("name"): case[0].tag for case in cases} == {
        "n=1": "failure", "n=2": "system-out"}


@pytest.mark.parametrize("old, new, scan, expected, code", [
    ([1, 2], [1, 8], {}, ["same", "added", "removed"], 3),
    ([2], [8], {}, ["added", "removed"], 3),
    ([1, 2], [1, 8], {"key": ["block"]}, ["same", "worse"], 1)])
def test_winners_pair_across_sizes_only_if_their_scan_does(cuassay, tmp_path, old, new, scan,
                                                           expected, code):
    def run(name, sizes):
        steps = [{**PER_SIZE[0], "sweep": {"block": [1], "n": sizes}, **scan}, PER_SIZE[1]]
        rows = [{"step": step, "n": n, "time": n} for step in ("scan", "confirm") for n in sizes]
        return write_run(tmp_path / name, rows, {"n": 1, "block": 1}, steps)

    assert verdicts(cuassay, run("old", old), run("new", new), code=code) == expected * 2


def test_with_a_winner_for_each_size_peers_have_one_size(cuassay, tmp_path):
    usual, odd = gpu(rows_per_size((1, 2), (2, 3))), gpu(rows_per_size((2, 1), (3, 2)))
    fleet = write_fleet(tmp_path / "fleet", {"a": [usual, usual, odd]}, PER_SIZE,
                        {"n": 1, "block": 1})
    _, rows = compared(cuassay, fleet, "--across", "device", code=1)
    assert {(row["device"], row["n"]) for row in rows if row["verdict"] == "worse"} == {("2", "1")}


def test_a_long_value_hides_no_other_parameter(cuassay, tmp_path):
    def run(name, slowest):
        rows = [{"path": letter * 80, "n": n, "time": slowest if n == 2 else 1}
                for letter in "ab" for n in (1, 2)]
        return write_run(tmp_path / name, rows, {"path": "", "n": 1})

    lines = cuassay("compare", run("old", 1), run("new", 2), code=1).out.splitlines()
    assert [line.split()[1] for line in lines if line.endswith("worse") and "=" in line] == [
        "n=2", "n=2"]


def test_a_key_pairs_rows_across_a_changed_parameter(cuassay, tmp_path):
    def run(name, block, seconds, **step):
        return write_run(tmp_path / name, [{"block": block, "time": seconds}], {"n": 1, "block": 1},
                         [{"params": {"block": block}, **step}])

    old = run("old", 256, 1)
    result, rows = compared(cuassay, old, run("plain", 512, 2), code=3)
    assert [row["verdict"] for row in rows] == ["added", "removed"]
    assert "block was 256 and is 512" in result.out
    assert verdicts(cuassay, old, run("keyed", 512, 2, key=["n"]), code=1) == ["worse"]


def test_junit_has_each_verdict_and_text_stays_text(cuassay, tmp_path):
    parameters = {"n": 1, "label": "plain"}
    old = write_run(tmp_path / "old", [{"n": n, "label": f"<{n}&>", "time": 1} for n in range(4)],
                    parameters)
    new = write_run(tmp_path / "new", [
        {"n": 0, "label": "<0&>", "time": 1}, {"n": 1, "label": "<1&>", "time": 2},
        {"n": 2, "label": "<2&>", "status": "wrong", "reason": AWKWARD}], parameters)
    result, rows = compared(cuassay, old, new, "--junit", "junit.xml", code=1)

    root = ElementTree.parse(tmp_path / "junit.xml").getroot()
    assert [root.get(name) for name in ("tests", "failures", "errors")] == ["4", "2", "1"]
    cases = root.findall("testsuite/testcase")
    assert [case[0].tag for case in cases] == ["system-out", "failure", "failure", "error"]
    assert cases[1].get("name") == "n=1 label=<1&>"
    note = "wrong: " + AWKWARD.replace("\x1b", "\\x1b")
    assert cases[2][0].get("message") == "broken; " + note
    assert rows[2]["note"] == note
    assert note.replace("\n", "\\n") in result.out


def test_junit_does_not_pass_when_nothing_was_compared(cuassay, tmp_path):
    run = write_run(tmp_path / "run", [{"n": 1, "status": "skipped", "reason": "no GPU"}])
    assert "no point was measured" in cuassay("compare", run, run, "--junit", "j.xml", code=3).out
    assert ElementTree.parse(tmp_path / "j.xml").getroot().get("errors") == "1"


def test_a_long_comparison_is_cut_but_not_its_regression(cuassay, timed):
    times = [1] * 500
    old, new = timed("old", *times), timed("new", *times[:300], 2, *times[301:])
    out = cuassay("compare", old, new, code=1).out
    assert "n=301" in out and len(out.splitlines()) < 20


@pytest.mark.parametrize("args, cause", [
    (["runs/old"], "two runs"),
    (["runs/old", "absent"], "absent: there is no such folder"),
    (["runs/old", "runs"], "runs holds 2 runs"),
    (["runs/old", "runs/new/run.json"], "give the run's folder"),
    (["runs/old", "runs/new", "--metric", "tme"], "did you mean 'time'"),
    (["runs/old", "runs/new", "--metric", "n"], "lower or higher"),
    (["runs/old", "runs/new", "--threshold", "5"], "percentage"),
    (["runs/old", "runs/new", "--threshold=-1%"], "negative"),
    (["runs/old", "runs/new", "--csv", "runs/new/run.json"], "part of the run"),
    (["runs/old", "runs/new", "--junit", "absent/j.xml"], "does not exist"),
    (["runs/old", "runs/new", "--csv", "x", "--junit", "./x"], "same file"),
    (["runs/old", "--across", "hosts"], "did you mean 'host'")])
def test_bad_usage_names_its_cause(cuassay, timed, args, cause):
    timed("runs/old", 1)
    timed("runs/new", 1)
    assert cause in cuassay("compare", *args, code=2).err


def test_one_slow_link_is_found_among_64_nodes_of_8_gpus(cuassay, tmp_path):
    sweep = {"method": ["upload", "download", "kernel"], "size": [1, 2, 4, 8]}

    def lane(node, number):
        slow = (node, number) == (41, 5)
        scatter = 1 + (node * 8 + number) * 37 % 101 / 10_000
        return gpu([{"method": method, "size": size,
                     "time": size * 1e-3 * scatter * (2 if slow and method != "kernel" else 1)}
                    for method in sweep["method"] for size in sweep["size"]], 8 if slow else 16)

    hosts = {f"node{node:02}": [lane(node, number) for number in range(8)] for node in range(64)}
    fleet = write_fleet(tmp_path / "fleet", hosts, [{"sweep": sweep}], {"method": "", "size": 1})
    result, rows = compared(cuassay, fleet, "--across", "host,device", code=1)

    assert len(rows) == 512 * 12
    assert {(row["host"], row["device"], row["pci_bus_id"], row["method"], row["verdict"])
            for row in rows if row["verdict"] != "same"} == {
        ("node41", "5", "0000:60:00.0", method, "worse") for method in ("upload", "download")}
    lines = result.out.splitlines()
    assert lines[2].split()[:4] == ["node41", "GPU", "5", "0000:60:00.0"]
    assert "node41 GPU 5 (0000:60:00.0, PCIe x8 of x16)" in result.out
    assert len(lines) < 30


def test_lanes_may_come_from_separate_runs(cuassay, timed):
    for host, milliseconds in {"alpha": 1, "beta": 1.5, "gamma": 1}.items():
        timed(f"runs/{host}", milliseconds, host=host)
    assert verdicts(cuassay, "runs", "--across", "host", code=1) == ["same", "worse", "same"]
    assert verdicts(cuassay, "runs/alpha", "runs/gamma", "--across", "host", code=0) == [
        "same", "same"]
    assert "on two lanes" in cuassay("compare", "runs/beta", "--across", "host", code=3).out


def test_a_lane_that_never_reported_is_named(cuassay, tmp_path):
    hosts = {"alpha": [gpu([{"time": 1}])] * 2, "beta": [gpu([{"time": 1}]), gpu([])]}
    fleet = write_fleet(tmp_path / "fleet", hosts, [{}], {"n": 1})
    result, rows = compared(cuassay, fleet, "--across", "host,device", code=1)
    assert [row["verdict"] for row in rows] == ["same", "same", "same", "broken"]
    assert "beta GPU 1 (0000:20:00.0" in result.out
