"""Text from users and plugins stays text, wherever it is written."""

import csv
import io
import json
import os
import re
from xml.etree import ElementTree

import pytest

from recovery import journals, records, results

# Each text, and the CSV cell that holds it.
CELLS = {text: text for text in ['a,b', '"a" \'b\'', "a\nb", "a\r\nb", " a\t", "<a>&amp;]]>",
                                 "{0} %s \\n", "żółw 亀 🐢"]}
CELLS |= {text: "'" + text for text in ["=1+1", "+1", "-a", "@a", "\t=1"]}
CELLS |= {"\x1b[31mred\x07": r"\x1b[31mred\x07", "a\u009bb": r"a\u009bb"}


def has_controls(text):
    return re.search(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]", text)


@pytest.fixture
def labelled(cuassay):
    labels = [json.dumps(text, ensure_ascii=False).replace("\u009b", r"\u009b") for text in CELLS]
    return cuassay.scenario(f"""
        name: "\\e[31m,\\n\\"name"
        measure: {{min_samples: 2, max_samples: 2}}
        steps: [{{plugin: fixture, sweep: {{label: [{", ".join(labels)}]}}}}]
    """)


def test_csv_holds_each_text_in_one_inert_cell(cuassay, labelled):
    assert labelled.column("label") == labelled.column("echo") == list(CELLS.values())
    cuassay("collect", labelled.folder, "-o", "all.csv")
    with open(cuassay.cwd / "all.csv", newline="", encoding="utf-8") as file:
        assert [row["echo"] for row in csv.DictReader(file)] == list(CELLS.values())


def test_the_journal_holds_each_text_exactly(cuassay, labelled):
    assert [entry["record"]["metrics"][1] for entry in records(labelled.folder)] == list(CELLS)
    expected = results(labelled.folder)
    cuassay("resume", labelled.folder)
    assert results(labelled.folder) == expected and len(journals(labelled.folder)) == 1


def test_the_terminal_gets_no_control_characters(cuassay, labelled):
    for result in labelled, cuassay("plan", "scenario.yaml"):
        assert r"\x1b[31mred" in result.out
        assert not has_controls(result.out + result.err)


def test_a_plugins_cause_stays_text_everywhere(cuassay):
    cuassay.env["FAULTS_OFF"] = "1"
    before = cuassay.run("faults", "fault=throw_bytes")
    del cuassay.env["FAULTS_OFF"]
    after = cuassay.run("faults", "fault=throw_bytes", code=1)
    assert after.column("reason") == ['run: =a,"b"\n\\x1b[31m<c>&\ufffd']

    compared = cuassay("compare", before.folder, after.folder, "--junit", "junit.xml", code=1)
    junit = ElementTree.parse(cuassay.cwd / "junit.xml").getroot()
    (failure,) = junit.iterfind(".//testcase/*[@message]")
    assert "<c>&\ufffd" in failure.get("message") + "".join(failure.itertext())
    log = (after.folder / "run.log").read_text(encoding="utf-8")
    for text in after.out, compared.out, log:
        assert "<c>&" in text
    assert not has_controls(after.out + after.err + compared.out + log)


def test_what_a_plugin_prints_goes_to_the_log_as_text(cuassay):
    result = cuassay.run("faults", "fault=print", "phase=destroy")
    assert "printed with" not in result.out + result.err
    log = (result.folder / "run.log").read_text(encoding="utf-8")
    assert r"\x1b[31m\xff printed with no end of line" in log


@pytest.mark.parametrize("arguments", [["fixture", "label=a\udcff"],
                                       ["scenario.yaml", "--set", "label=a\udcff"]])
def test_an_argument_that_is_not_utf8_is_refused(cuassay, arguments):
    cuassay.write("vars: {label: a}\nsteps: [{plugin: fixture, params: {label: $(vars.label)}}]")
    assert "UTF-8" in cuassay.run(*arguments, code=2).err


def test_odd_file_names_stay_text(cuassay):
    scenario = cuassay.write("steps: [{plugin: fixture}]", os.fsdecode(b'"\x1b[31m\xff.yaml'))
    folder = cuassay.cwd / 'a,"b"\n\x1b[31m'
    result = cuassay("run", scenario, "-o", folder)
    assert not has_controls(result.out + result.err)
    manifest = json.loads((folder / "run.json").read_text(encoding="utf-8"))
    assert manifest["command"][-1] == str(folder)
    rows = csv.DictReader(io.StringIO(cuassay("collect", folder).out))
    assert [row["status"] for row in rows] == ["ok"]
