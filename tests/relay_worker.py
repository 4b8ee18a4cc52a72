"""Stands between the supervisor and $REAL_WORKER, and claims that the worker holds a GPU.

It notes in $RELAY_NOTES each driver start, and each load with the number of earlier relays that
still exist. $RELAY_FAULT is `spent`, after every point, or what happens at a driver start: `crash`,
`refused` by a worker that sees no GPU, `rebuilt`, which changes the file $RELAY_PLUGIN, or
`reinstalled`, which takes that file away for the next load and then puts an equal one in its place.
"""

import os
import select
import shutil
import socket
import subprocess
from pathlib import Path

LOAD, START_DRIVER = b"[0,", b"[5,"
notes = Path(os.environ["RELAY_NOTES"])
fault = os.environ["RELAY_FAULT"]
plugin = Path(os.environ["RELAY_PLUGIN"])
aside = notes.with_name("aside")


def note(text):
    with notes.open("a") as file:
        print(os.getpid(), text, file=file)


def observe(request):
    if request.startswith(START_DRIVER):
        note("driver")
        if fault == "crash":
            os._exit(7)
        if fault == "rebuilt":
            rebuilt = Path(shutil.copy(plugin, notes.with_name("rebuilt")))
            with rebuilt.open("ab") as file:
                file.write(b"\0")
            rebuilt.replace(plugin)
        if fault != "refused":
            return b""
    if request.startswith(LOAD):
        if fault == "reinstalled" and f"{os.getpid()} driver" in notes.read_text():
            plugin.rename(aside)
        earlier = {line.split()[0] for line in notes.read_text().splitlines()} - {str(os.getpid())}
        note(f"load beside {sum(Path('/proc', pid).exists() for pid in earlier)}")
    return request


def embellish(reply):
    if aside.exists():
        shutil.copy(aside, plugin)
        aside.unlink()
    if fault == "spent":
        reply = reply.replace(b'"worker_spent":false', b'"worker_spent":true')
    return reply.replace(b'"holds_gpu":false', b'"holds_gpu":true')


supervisor = socket.socket(fileno=os.dup(3))
worker, theirs = socket.socketpair()
with theirs:
    os.dup2(theirs.fileno(), 3)
subprocess.Popen([os.environ["REAL_WORKER"]], pass_fds=(3, 4))
os.close(3)  # Or the worker's end would go unnoticed.
routes = {supervisor: (worker, observe), worker: (supervisor, embellish)}
unfinished = dict.fromkeys(routes, b"")
while True:
    source = select.select(list(routes), [], [])[0][0]
    if not (received := source.recv(65536)):
        break
    *lines, unfinished[source] = (unfinished[source] + received).split(b"\n")
    target, change = routes[source]
    for line in lines:
        target.sendall(change(line + b"\n"))
