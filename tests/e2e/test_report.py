"""`cuassay report`: the page, its SVG files, and what it does with bad input."""

import json
import os
import re
import shutil
import subprocess
import zlib
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest

from harness import tool

SWEEPS = """
    name: shapes
    measure: {min_samples: 6, max_samples: 6}
    steps:
      - id: lines
        plugin: plotted
        sweep: {method: [forward, backward], size: [1KiB, 16KiB, 256KiB]}
      - id: bars
        plugin: plotted
        sweep: {method: [forward, backward]}
        baseline: {method: forward}
      - id: map
        plugin: plotted
        sweep: {passes: [1, 2, 3], size: [1KiB, 2KiB, 4KiB]}
        select: {min: time}
      - id: stages
        plugin: staged
        sweep: {n: [1000, 2000]}
"""

# Each means something to HTML, XML, gnuplot or a shell.
AWKWARD = ["`touch ran`", "'\"@a %s $1 ~0~", "a_{b}^c &#x41; \\U+41", "</text><script>a()</script>",
           "one\ntwo", " id='x' url(#y) µ"]


class Page(HTMLParser):
    """The tags, attributes and texts of a report."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.texts = [], [], []
        self.source = path.read_text(encoding="utf-8")
        self.feed(self.source)
        self.text = " ".join(self.texts)

    def handle_starttag(self, tag, attrs):
        self.tags.append(tag)
        self.attributes += attrs

    def handle_data(self, data):
        self.texts.append(data)

    def values(self, *names):
        return [value for name, value in self.attributes if name in names]


def report(cuassay, *folders):
    tool("gnuplot")
    assert cuassay("report", *folders).err == ""
    return Page(folders[0] / "report.html")


def svg_texts(path):
    texts = ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")
    return ["".join(text.itertext()).strip("\n\t") for text in texts]


def run_awkward(cuassay):
    labels = json.dumps(AWKWARD)
    return cuassay.scenario(f"""
        name: "</title><script>a()</script>"
        measure: {{min_samples: 6, max_samples: 6}}
        steps:
          - {{id: bars, plugin: plotted, sweep: {{label: {labels}}}, chart: {{y: copied}}}}
          - {{id: lines, plugin: plotted, sweep: {{label: {labels}, passes: [1, 2, 3]}}}}
          - {{id: broken, plugin: plotted, params: {{fault: wrong}}, sweep: {{label: {labels}}}}}
    """, code=1)


def test_each_step_gets_the_chart_that_suits_it(cuassay):
    run = cuassay.scenario(SWEEPS)
    page = report(cuassay, run.folder)
    expected = {
        "report-lines.svg": {"time by size and method", "forward", "backward", "16KiB"},
        "report-lines-2.svg": {"bandwidth by size and method"},
        "report-bars.svg": {"time by method", "forward", "backward"},
        "report-map.svg": {"time by size and passes", "4KiB", "3"},
        "report-map-2.svg": {"bandwidth by size and passes"},
        "report-stages.svg": {"phases by n", "fill_time", "sort_time"},
        "report-stages-2.svg": {"timeline: n=1000", "maker", 'sorter, "<b>"'},
        "report-stages-3.svg": {"timeline: n=2000"},
    }
    assert {path.name for path in run.folder.glob("*.svg")} == set(expected)
    for name, texts in expected.items():
        assert texts <= set(svg_texts(run.folder / name))
        assert (run.folder / name).read_text(encoding="utf-8") in page.source
    assert page.text.index("Passed: 19 ok") < page.text.index("time by size and method")
    assert page.values("class").count("selected") == 1
    assert run.column("run", "lines")[0] in page.text


def test_the_page_stands_alone(cuassay):
    page = report(cuassay, cuassay.scenario(SWEEPS).folder)
    assert not {"script", "link", "img", "iframe", "object"} & set(page.tags)
    ids = page.values("id")
    assert len(ids) == len(set(ids))
    links = set(page.values("href", "xlink:href", "src"))
    assert links and links <= {f"#{name}" for name in ids}


def test_failures_come_first(cuassay):
    run = cuassay.scenario("""
        steps:
          - {id: good, plugin: plotted}
          - {id: bad, plugin: plotted, params: {fault: wrong, label: off by one}}
          - {id: excused, plugin: plotted, params: {fault: wrong, label: known}, tolerate: [wrong]}
    """, code=1)
    text = report(cuassay, run.folder).text
    assert text.index("Failed: 1 ok, 2 wrong") < text.index("off by one") < text.index("good")
    assert text.index("good") < text.index("known")


def test_a_run_with_nothing_measured_says_why(cuassay):
    run = cuassay.run("plotted", "fault=skip", "label=unlucky", "passes=1,2,3", code=3)
    page = report(cuassay, run.folder)
    assert "Inconclusive" in page.text and "unlucky" in page.text
    assert "svg" not in page.tags


def test_runs_overlay(cuassay):
    first = cuassay.run("plotted", "size=1KiB,2KiB,4KiB")
    second = cuassay.run("plotted", "size=2KiB,4KiB,8KiB")
    page = report(cuassay, first.folder, second.folder)
    assert {"run1", "run2", "1KiB", "8KiB"} <= set(svg_texts(first.folder / "report-plotted.svg"))
    assert page.text.count("Passed: 3 ok") == 2
    assert not list(second.folder.glob("report*"))


def as_if_on(host, folder, seconds):
    """A copy of a run, moved to another host where each sample took so long."""
    copy = shutil.copytree(folder, folder.parent / "fleet" / host)
    manifest = json.loads((copy / "run.json").read_text())
    manifest["sites"][0]["machine"]["host"] = host
    (copy / "run.json").write_text(json.dumps(manifest))
    (journal,) = copy.glob("journal/*.records")
    origin, *entries = [json.loads(line[9:]) for line in journal.read_text().splitlines()]
    origin["host"] = host
    for entry in entries:
        entry["record"].update(samples=[seconds] * 10, converged=True)
    lines = map(json.dumps, [origin, *entries])
    journal.write_text("".join(f"{zlib.crc32(line.encode()):08x} {line}\n" for line in lines))
    return copy


def test_lanes_are_ranked_as_compare_ranks_them(cuassay):
    run = cuassay.run("plotted", "passes=1,2,3")
    assert "lanes" not in report(cuassay, run.folder).values("id")
    times = {"node1": 1.00, "node2": 1.01, "node3": 1.50, "node4": 0.99, "node5": 1.20}
    page = report(cuassay, *(as_if_on(host, run.folder, time) for host, time in times.items()))
    assert "2 of 5 lanes are slow or broken: node3; node5" in page.text

    def order(text):
        return list(dict.fromkeys(re.findall(r"node\d", text)))

    compared = cuassay("compare", "fleet", "--across", "host,device", code=1).out
    assert order(page.text[page.text.index("worst point"):]) == order(compared)
    assert "+48.5%" in compared
    assert "+48.5%" in svg_texts(cuassay.cwd / "fleet/node1/report-Lanes.svg")


def test_text_stays_text(cuassay):
    run = run_awkward(cuassay)
    page = report(cuassay, run.folder)
    on_one_line = {text.replace("\n", "\\n") for text in AWKWARD}
    assert on_one_line <= set(svg_texts(run.folder / "report-lines.svg"))
    assert on_one_line | {"copied (</text>`id`)"} <= set(svg_texts(run.folder / "report-bars.svg"))
    assert set(AWKWARD) <= set(page.texts)
    assert not {"script", "b"} & set(page.tags)
    assert not list(cuassay.cwd.rglob("ran"))


def test_a_long_table_is_cut_and_says_so(cuassay):
    run = cuassay.scenario("""
        measure: {min_samples: 1, max_samples: 1}
        steps:
          - plugin: plotted
            sweep: {size: {from: 1, to: 3000, step: 1}}
    """)
    page = report(cuassay, run.folder)
    assert re.search(r"cut to \d+ of 3000 rows", page.text)
    assert len(page.source) < 300_000


def test_without_gnuplot_the_tables_remain(cuassay):
    run = cuassay.scenario(SWEEPS)
    cuassay.env["PATH"] = str(cuassay.cwd)
    assert "install gnuplot" in cuassay("report", run.folder).err
    page = Page(run.folder / "report.html")
    assert "install gnuplot" in page.text and "256KiB" in page.text
    assert "svg" not in page.tags and not list(run.folder.glob("*.svg"))


def test_a_failing_gnuplot_costs_only_the_charts(cuassay):
    run = cuassay.run("plotted", "passes=1,2")
    cuassay.write("#!/bin/sh\necho no svg terminal >&2\nexit 1\n", "gnuplot").chmod(0o755)
    cuassay.env["PATH"] = str(cuassay.cwd)
    assert "no svg terminal" in cuassay("report", run.folder).err
    assert "Passed: 2 ok" in Page(run.folder / "report.html").text


def test_a_lost_timeline_costs_only_its_chart(cuassay):
    tool("gnuplot")
    run = cuassay.run("staged")
    shutil.rmtree(run.folder / "artifacts")
    assert "stages.csv cannot be drawn" in cuassay("report", run.folder).err
    assert Page(run.folder / "report.html").tags.count("svg") == 1


def test_charts_are_saved_beside_the_page(cuassay):
    tool("gnuplot")
    run = cuassay.run("plotted", "passes=1,2")
    assert "my page.html" in cuassay("report", run.folder, "-o", "my page.html").out
    assert (cuassay.cwd / "my page-plotted.svg").exists()
    assert not list(run.folder.glob("report*"))


@pytest.mark.parametrize("arguments, cause", [
    (["nowhere"], "no such folder"),
    (["run1", "-o", "run1/plotted.csv"], "must end in .html"),
    (["run1", "-o", "nowhere/page.html"], "does not exist"),
])
def test_bad_input_is_refused(cuassay, arguments, cause):
    run = cuassay.run("plotted")
    assert cause in cuassay("report", *arguments, code=2).err
    assert run.column("status") == ["ok"]


MEASURE_LAYOUT = """<script>
const inside = (a, b) => a.left >= b.left - 1 && a.right <= b.right + 1 &&
                         a.top >= b.top - 1 && a.bottom <= b.bottom + 1;
const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 &&
                       a.top < b.bottom - 2 && b.top < a.bottom - 2;
const found = {widths: [], cropped: [], overlapping: [], scripts: document.scripts.length,
               scrolls: document.documentElement.scrollWidth > innerWidth};
for (const svg of document.querySelectorAll("svg")) {
  const frame = svg.getBoundingClientRect(), texts = [...svg.querySelectorAll("text")];
  found.widths.push(frame.width);
  for (const text of texts) {
    const box = text.getBoundingClientRect();
    if (!inside(box, frame)) found.cropped.push(text.textContent);
    if (texts.some(other => other != text && meet(box, other.getBoundingClientRect())))
      found.overlapping.push(text.textContent);
  }
}
document.body.textContent = "FOUND" + JSON.stringify(found) + "END";
</script>"""


def test_in_a_browser_every_chart_is_laid_out_and_legible(cuassay):
    chromium = tool("chromium")
    page = report(cuassay, cuassay.scenario(SWEEPS).folder, run_awkward(cuassay).folder)
    # The page forbids scripts, so the one that measures it goes into a copy that does not.
    source = re.sub("<meta http-equiv[^>]*>", "", page.source, count=1)
    copy = cuassay.write(source + MEASURE_LAYOUT, "measured.html")
    command = [chromium, "--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
               "--disable-background-networking", "--disable-component-update", "--disable-sync",
               f"--user-data-dir={cuassay.cwd / 'profile'}", "--window-size=1300,900", "--dump-dom"]
    if os.geteuid() == 0:
        command.append("--no-sandbox")
    dom = subprocess.run([*command, copy.as_uri()], capture_output=True, encoding="utf-8",
                         timeout=300, check=True).stdout
    found = json.loads(re.search(r"FOUND(\{.*\})END", dom)[1])
    assert found.pop("widths") == [600] * page.tags.count("svg") != []
    assert found == {"cropped": [], "overlapping": [], "scripts": 1, "scrolls": False}
