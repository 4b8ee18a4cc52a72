"""A private two-node Slurm, on loopback in a network namespace of its own."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import lacking, tool
from recovery import wait_until

NODES = ["node1", "node2"]

CONFIGURATION = """\
ClusterName=test
SlurmctldHost=control(127.0.0.1)
SlurmUser=root
StateSaveLocation={home}/state
SlurmdSpoolDir={home}/spool-%n
SlurmctldPidFile={home}/control.pid
SlurmdPidFile={home}/%n.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=sched_interval=1,batch_sched_delay=0,sched_min_interval=0
AuthInfo=socket={home}/munge.sock,cred_expire=10
MessageTimeout=30
NodeName=node1 NodeAddr=127.0.0.1 Port=6821 CPUs=2
NodeName=node2 NodeAddr=127.0.0.1 Port=6822 CPUs=2
PartitionName=test Nodes=ALL Default=YES State=UP
"""

# The first process of a PID namespace, so that every daemon and job ends with it. It ends with its
# input, and so with the test's process, even if that is killed.
# Without 127.0.0.2, the resolver takes the namespace to have no IPv4.
START = """\
set -e
ip link set lo up
ip address add 127.0.0.2/8 dev lo
head -c 128 /dev/urandom >munge.key
chmod 600 munge.key
munged -F -f --key-file=munge.key -S "$PWD/munge.sock" --pid-file=munge.pid \
  --seed-file=munge.seed --log-file=munge.log &
until [ -S munge.sock ]; do kill -0 $!; sleep 0.1; done
on() { unshare --uts sh -c 'hostname "$0" && exec "$@"' "$@" & }
on control slurmctld -D
for node in "$@"; do on "$node" slurmd -D -N "$node"; done
read -r _
"""


def wait_for(condition):
    return wait_until(condition, seconds=180, pause=0.2)


class Slurm:
    """`env` makes Slurm's commands reach this cluster and no other."""

    def __init__(self, home, namespace_of):
        clients = home / "bin"
        clients.mkdir()
        for name in ("sbatch", "scancel", "scontrol", "sinfo", "squeue"):
            (clients / name).write_text(
                f'#!/bin/sh\nexec nsenter --net=/proc/{namespace_of}/ns/net {tool(name)} "$@"\n')
            (clients / name).chmod(0o755)
        self.env = {"PATH": f"{clients}:{os.environ['PATH']}", "SLURM_CONF": f"{home}/slurm.conf"}

    def __call__(self, *command):
        return subprocess.run(command, env={**os.environ, **self.env}, stdout=subprocess.PIPE,
                              text=True, timeout=120, check=True).stdout.split()

    def drain(self):
        wait_for(lambda: not self("squeue", "--noheader"))


@contextlib.contextmanager
def private_slurm():
    for name in ("munged", "slurmctld", "slurmd", "sbatch", "ip", "unshare", "nsenter"):
        tool(name)
    isolate = ["unshare", "--net", "--pid", "--mount-proc", "--kill-child"]
    if os.geteuid() != 0 or subprocess.run([*isolate, "true"]).returncode != 0:
        lacking("root and namespaces, for a private Slurm")
    home = Path(tempfile.mkdtemp(prefix="slurm"))  # A socket's path must be short.
    (home / "slurm.conf").write_text(CONFIGURATION.format(home=home))
    with open(home / "log", "w") as log:
        daemons = subprocess.Popen(
            [*isolate, "sh", "-c", START, "start", *NODES], cwd=home, stdin=subprocess.PIPE,
            stdout=log, stderr=log, env={**os.environ, "SLURM_CONF": f"{home}/slurm.conf"})
    try:
        wait_for((home / "control.pid").exists)
        slurm = Slurm(home, daemons.pid)
        wait_for(lambda: slurm("sinfo", "-h", "-N", "-o", "%T") == ["idle"] * len(NODES))
        yield slurm
    finally:
        daemons.stdin.close()
        daemons.wait(timeout=180)
        print((home / "log").read_text()[-3000:])
        shutil.rmtree(home, ignore_errors=True)
