"""Kills at seeded random moments. CUASSAY_TEST_KILLS sets how many."""

import contextlib
import os
import random
import signal
import time

from recovery import CHAINED, keys, records, results, wait_until, workers

KILLS = int(os.environ.get("CUASSAY_TEST_KILLS", 20))


def kill_worker(cuassay):
    """False if there is none just now."""
    for worker in workers(cuassay):
        with contextlib.suppress(ProcessLookupError):
            os.kill(worker, signal.SIGKILL)
            return True
    return False


def disturb(cuassay, command, folder, chance, total):
    """Kills the supervisor or a worker, just after a record. False if the run ended first."""
    after, pause = chance.randint(len(records(folder)), total), chance.uniform(0, 0.004)
    of_worker = chance.random() < 0.5
    with cuassay.start(*command) as process:
        wait_until(lambda: process.poll() is not None
                   or (folder / "run.json").exists() and len(records(folder)) >= after)
        time.sleep(pause)
        if not of_worker:
            process.kill()
        landed = of_worker and kill_worker(cuassay)
        _, err = process.communicate(timeout=60)
    wait_until(lambda: not workers(cuassay), seconds=5)
    if process.returncode == -signal.SIGKILL:
        return True
    assert process.returncode == 0 or (landed and "cannot list the GPUs" in err), err
    return landed


def test_kills_lose_and_duplicate_nothing(cuassay):
    undisturbed = cuassay.scenario(CHAINED).folder
    expected = results(undisturbed), keys(undisturbed)
    chance = random.Random(6)
    kills = 0
    for attempt in range(10 * KILLS):
        folder = cuassay.cwd / f"killed{attempt}"
        command = ["run", "scenario.yaml", "-o", folder]
        kept = []
        # Some resumes are killed too.
        for _ in range(chance.randint(1, 3)):
            kills += disturb(cuassay, command, folder, chance, len(expected[1]))
            assert records(folder)[:len(kept)] == kept
            kept = records(folder)
            command = ["resume", folder]
            if len(kept) == len(expected[1]):
                break
        cuassay("resume", folder)
        assert records(folder)[:len(kept)] == kept
        assert (results(folder), keys(folder)) == expected, folder
        assert not list(folder.rglob(".draft-*"))
        if kills >= KILLS:
            break
    assert kills >= KILLS
