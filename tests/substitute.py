"""A copy of the runner whose worker reports made-up devices."""

import shutil
import socket

from harness import BINARY, BUILD


def use_substitute_devices(cuassay, **hosts):
    """Each keyword is a host, or `here`, with a driver's version and then its devices' models."""
    tree = cuassay.cwd / "substitute"
    if not tree.exists():
        for folder in ("bin", "libexec/cuassay", "devices"):
            (tree / folder).mkdir(parents=True)
        shutil.copy(BUILD / "tests/bin/substitute_worker", tree / "libexec/cuassay/cuassay-worker")
        cuassay.binary = shutil.copy(BINARY, tree / "bin")
        cuassay.env["SUBSTITUTE_DEVICES"] = str(tree / "devices")
    for host, devices in hosts.items():
        (tree / "devices" / (socket.gethostname() if host == "here" else host)).write_text(devices)
