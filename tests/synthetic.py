"""Run folders of made-up machines and times, so that what reads them has an exact answer."""

import json
import subprocess

from harness import BUILD

AWKWARD = '=a,"b"\n<c>&\x1b[2J é'


def gpu(rows, width=16):
    """A row gives `time`, or `status` and `reason`; and `step`, parameters and metrics."""
    return {"rows": rows, "width": width}


def write_fleet(folder, hosts, steps, parameters, metrics=None, variables=None, driver="1.2.3"):
    """`hosts` maps names to GPUs, `parameters` names to defaults, and `metrics` names to types."""
    scenario = {"name": "synthetic",
                "steps": [{"id": "scan", "plugin": "synthetic", **step} for step in steps]}
    if variables:
        scenario["vars"] = variables
    spec = {"scenario": json.dumps(scenario), "parameters": parameters, "metrics": metrics or {},
            "driver": driver,
            "hosts": [{"name": name, "gpus": gpus} for name, gpus in hosts.items()]}
    subprocess.run([BUILD / "tests" / "synthetic_run", folder], input=json.dumps(spec),
                   encoding="utf-8", check=True)
    return folder


def write_run(folder, rows, parameters=None, steps=None, host="alpha", **options):
    """One GPU's rows. Without `steps`, there is one step with a case for each row."""
    parameters = parameters or {"n": 1}
    cases = [{name: row[name] for name in parameters if name in row} for row in rows]
    return write_fleet(folder, {host: [gpu(rows)]}, steps or [{"cases": cases}], parameters,
                       **options)
