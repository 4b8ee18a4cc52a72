"""Scenarios that cover many points of one experiment in a single, briefly sampled run."""

import json
import re
from collections import Counter


def sweep(plugin, cases=None, samples=2, measure=None, **axes):
    """A scenario's text. An axis is a list of values, or one value."""
    step = {"plugin": plugin}
    if axes:
        step["sweep"] = {name: v if isinstance(v, list) else [v] for name, v in axes.items()}
    if cases:
        step["cases"] = cases
    measure = {"min_samples": samples, "max_samples": samples, **(measure or {})}
    return json.dumps({"name": "sweep", "measure": measure, "steps": [step]})


def all_ok(result):
    rows = result.rows()
    assert rows and [row for row in rows if row["status"] != "ok"] == []
    return rows


def verified(cuassay, plugin, cases=None, **axes):
    """The rows of a sweep, all of which must be `ok`."""
    return all_ok(cuassay.scenario(sweep(plugin, cases, **axes)))


def trials(result):
    """How often setup timed each candidate, by name."""
    return Counter(re.findall(r"trial of (.*): \d+ us", (result.folder / "run.log").read_text()))


def sanitized(cuassay, plugin, cases=None, check="memcheck", **axes):
    return all_ok(cuassay.sanitize(cuassay.write(sweep(plugin, cases, **axes)), check=check))


def skip_reasons(cuassay, plugin, cases):
    """Why each case is skipped. A last point with the defaults must still run."""
    *skipped, last = cuassay.scenario(sweep(plugin, [*cases, {}])).rows()
    assert [row["status"] for row in (*skipped, last)] == ["skipped"] * len(cases) + ["ok"]
    return [row["reason"] for row in skipped]


def fault_reasons(cuassay, plugin, cases, **axes):
    """Why each planted fault makes its point `wrong`. The first case is `ok` without its fault."""
    control = {**cases[0], "fault": "none"}
    text = sweep(f"faulty_{plugin}", [control, *cases], **axes)
    sound, *faulty = cuassay.scenario(text, code=1).rows()
    assert sound["status"] == "ok"
    assert [(row["status"], row["time"]) for row in faulty] == [("wrong", "")] * len(cases)
    return [row["reason"] for row in faulty]
