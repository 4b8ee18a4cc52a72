"""Every scenario that ships, in scenarios/ or in the docs, plans and suits the JSON Schema."""

import json
import re
import shlex
import textwrap

import pytest

from harness import BUILD, SOURCE, module

BLOCK = re.compile(r"^ *```ya?ml\n(.*?)^ *```", re.M | re.S)
SCENARIOS = {path.name: path.read_text(encoding="utf-8")
             for path in sorted((SOURCE / "scenarios").glob("*.yaml"))}
for page in sorted([*SOURCE.glob("README.md"), *(SOURCE / "docs").rglob("*.md")]):
    for number, block in enumerate(BLOCK.findall(page.read_text(encoding="utf-8")), 1):
        text = textwrap.dedent(block)
        is_steps = text.startswith("- ")
        SCENARIOS[f"{page.relative_to(SOURCE)}-{number}"] = "steps:\n" + text if is_steps else text


def test_both_kinds_are_found():
    assert {"tune.yaml", "docs/scenarios.md-1"} <= set(SCENARIOS)


@pytest.mark.parametrize("name", SCENARIOS)
def test_it_plans(cuassay, name):
    (cuassay.cwd / "build").symlink_to(BUILD / "tests" / "authors")  # The example plugin.
    listing = cuassay("plan", cuassay.write(SCENARIOS[name])).out
    assert re.search(r"\d+ steps?, \d+ points?", listing)


@pytest.mark.parametrize("page", ["scenarios.md", "commands.md"])
def test_the_command_lines_plan(cuassay, page):
    text = (SOURCE / "docs" / page).read_text(encoding="utf-8")
    lines = re.findall(r"^    cuassay (?:run|plan) (.*?)(?: -o .*)?$", text, re.M)
    assert lines
    for line in lines:
        cuassay("plan", *shlex.split(line, comments=True))


@pytest.fixture
def schema_errors(cuassay):
    jsonschema, yaml = module("jsonschema"), module("yaml")
    del cuassay.env["CUASSAY_PLUGIN_PATH"]
    schema = json.loads(cuassay("schema").out)
    jsonschema.Draft7Validator.check_schema(schema)
    validator = jsonschema.Draft7Validator(schema)
    return lambda text: [error.message for error in validator.iter_errors(yaml.safe_load(text))]


def test_the_schema_accepts_them_all(schema_errors):
    assert {name: errors for name, text in SCENARIOS.items()
            if (errors := schema_errors(text))} == {}


def test_the_schema_refuses_what_the_runner_does(schema_errors):
    step = "steps: [{plugin: occupancy, %s}]"
    assert not schema_errors(step % "params: {kernel: Vector, elements: 16 Mi}")
    for wrong in ("sweeps: {}", "params: {blok_size: 1}", "params: {kernel: vectr}",
                  "params: {elements: 0}", "params: {elements: [1]}", "sweep: {elements: []}",
                  "sweep: {elements: {form: 1}}", "select: {min: tmie}", "measure: {cache: hot}"):
        assert schema_errors(step % wrong), wrong
    assert schema_errors("steps: [{plugin: ocupancy}]")
