"""The solvers that gridgames is timed beside, and its own path from a file to verdicts."""

import os
import subprocess
import sys
import time
from functools import cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from gridgames._batch.jobs import solve_file
from gridgames._formats.writer import file_text
from gridgames._native.solver import verdict_lines
from gridgames.cli._games import GAMES

BENCH = Path(__file__).parent
COMMAND = [sys.executable, "-m", "gridgames"]
# A child inherits its parent's peak until it execs, so a small go-between does the measuring.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
MODES = {"chase": [[], ["pf"]], "beans": [[]]}


class Timed(NamedTuple):
    seconds: float
    verdicts: bytes
    building: float = 0  # seconds that SciPy's graphs took besides


def write_file(path, stacks):
    first = next(stacks := iter(stacks))
    spec = GAMES["chase" if b"P" in first[0] else "beans"].spec()
    with open(path, "wb") as file:
        file.writelines(text for text, _ in file_text(spec, chain([first], stacks)))
    return path


def fastest(function, seconds=1.0, rounds=2):
    """The least time of at least `rounds` calls, and of as many more as fit in `seconds`."""
    times = []
    while len(times) < rounds or sum(times) < seconds:
        began = time.perf_counter()
        function()
        times.append(time.perf_counter() - began)
    return min(times)


def ours(game, path):
    """What `gridgames solve` does between opening the file and writing."""
    spec = GAMES[game].spec()
    with open(path, "rb", buffering=0) as file:
        runs = solve_file(spec, spec.solver, file, "bench")
        return b"".join(verdict_lines(run.verdicts, *spec.verdicts) for run in runs)


def command_cost(game, path):
    """The seconds and the peak megabytes of `gridgames solve`."""
    began = time.perf_counter()
    peak = subprocess.check_output([sys.executable, "-c", PEAK, *COMMAND, "solve", game, path])
    return time.perf_counter() - began, int(peak) * (1 if sys.platform == "darwin" else 1024) / 1e6


@cache
def _program(game):
    program = BENCH.parent / "build" / f"baseline-{game}"
    program.parent.mkdir(exist_ok=True)
    source = BENCH / "baselines" / f"{game}.cpp"
    compiler = os.environ.get("CXX", "c++")
    subprocess.run(
        [compiler, "-O3", "-march=native", "-std=c++17", source, "-o", program], check=True
    )
    return program


def _run(command, path, patience):
    """What a peer prints and how long it says it took; None if it is not done in time."""
    try:
        with open(path, "rb") as file:
            done = subprocess.run(command, stdin=file, capture_output=True, timeout=patience)
    except subprocess.TimeoutExpired:
        return None
    seconds, *building = map(float, done.stderr.split())
    return Timed(seconds, done.stdout, *building)


def baseline(game, path, seconds=2.0):
    """The baseline's best time, by its own clock, over its modes and over `seconds` of repeats."""
    best, began = None, time.perf_counter()
    while best is None or time.perf_counter() - began < seconds:
        for mode in MODES[game]:
            # A mode that has lost already need not finish.
            timed = _run([_program(game), *mode], path, best and best.seconds + 1)
            best = min(filter(None, [best, timed]))
    return best


def scipy_matching(path, patience=20):
    return _run([sys.executable, BENCH / "scipy_peer.py"], path, patience)
