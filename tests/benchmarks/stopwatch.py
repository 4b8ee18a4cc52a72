"""stopwatch.py FILE COMMAND...: writes the command's exit code, seconds and peak bytes to FILE.

It is a small process of its own because Linux starts a child's peak memory at its parent's.
"""

import os
import signal
import sys
import time

LIMIT_SECONDS = 120


def main() -> None:
    start = time.perf_counter()
    child = os.posix_spawnp(sys.argv[2], sys.argv[2:], os.environ)
    signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
    signal.alarm(LIMIT_SECONDS)
    _, status, usage = os.wait4(child, 0)
    seconds = time.perf_counter() - start
    with open(sys.argv[1], "w", encoding="utf-8") as file:
        print(os.waitstatus_to_exitcode(status), seconds, usage.ru_maxrss * 1024, file=file)


if __name__ == "__main__":
    main()
