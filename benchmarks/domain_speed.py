"""The rules and the bots with no socket and no store, in CPU time. The builds take turns, game by game."""

import os
import resource
import subprocess
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.builds import Build
from benchmarks.load import GAMES

RULES_ALONE = "the rules alone, per command, µs"
SIMULATE = "`simulate`, per game, ms"

_SIMULATED = 40
_WORKER = str(Path(__file__).with_name("rules_worker.py"))


def rules_alone(builds: dict[str, Build], runs: int) -> Iterator[tuple[str, float]]:
    """Each referees the games that its own tactician played."""
    with ExitStack() as stack:
        workers = {name: stack.enter_context(_worker(build)) for name, build in builds.items()}
        # The first round has the games played, which leaves their tables' caches warm: it is not counted.
        for run in range(runs + 1):
            seconds, commands = dict.fromkeys(builds, 0.0), dict.fromkeys(builds, 0)
            for seed in range(GAMES):
                for name, worker in workers.items():
                    assert worker.stdin and worker.stdout
                    print(seed, file=worker.stdin, flush=True)
                    taken, count = worker.stdout.readline().split()
                    seconds[name] += float(taken)
                    commands[name] += int(count)
            if run:
                yield from ((name, 1e6 * seconds[name] / commands[name]) for name in builds)


def _worker(build: Build) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [*build.python, _WORKER],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | build.variables,
    )


def simulate(builds: dict[str, Build], runs: int) -> Iterator[tuple[str, float]]:
    """The whole command, start-up included, between tacticians."""
    for _ in range(runs):
        for name, build in builds.items():
            before = _children_cpu_seconds()
            command = [*build.python, "-m", "escarmouche_api", "simulate", f"-n{_SIMULATED}", "-j1", "--json"]
            subprocess.run(command, capture_output=True, check=True, env=os.environ | build.variables)
            yield name, 1000 * (_children_cpu_seconds() - before) / _SIMULATED


def _children_cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime
