"""A copy of the runner with another worker, such as one that reports made-up devices."""

import shutil
import socket

from harness import BINARY, BUILD


def copy_runner(cuassay, tree):
    """Goes over to a copy of the runner in `tree`, and gives the path for its worker."""
    for folder in ("bin", "libexec/cuassay"):
        (tree / folder).mkdir(parents=True)
    cuassay.binary = shutil.copy(BINARY, tree / "bin")
    return tree / "libexec/cuassay/cuassay-worker"


def use_substitute_devices(cuassay, **hosts):
    """Each keyword is a host, or `here`, with a driver's version and then its devices' models."""
    tree = cuassay.cwd / "substitute"
    if not tree.exists():
        shutil.copy(BUILD / "tests/bin/substitute_worker", copy_runner(cuassay, tree))
        (tree / "devices").mkdir()
        cuassay.env["SUBSTITUTE_DEVICES"] = str(tree / "devices")
    for host, devices in hosts.items():
        (tree / "devices" / (socket.gethostname() if host == "here" else host)).write_text(devices)
