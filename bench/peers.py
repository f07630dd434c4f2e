"""The solvers that gridgames is timed beside, and its own path from a file to verdicts."""

import os
import subprocess
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from gridgames._core import verdict_lines
from gridgames._jobs import solve_file
from gridgames._lazy import load
from gridgames._text._writer import file_text

BENCH = Path(__file__).parent
MODES = {"chase": [[], ["pf"]], "beans": [[]]}


class Timed(NamedTuple):
    seconds: float
    verdicts: bytes


def write_file(path, stacks):
    with open(path, "wb") as file:
        file.writelines(text for text, _ in file_text(stacks))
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
    spec = load(f"gridgames.{game}._spec").SPEC
    with open(path, "rb", buffering=0) as file:
        return b"".join(verdict_lines(a, *spec.verdicts) for a in solve_file(spec, file, "bench"))


@cache
def _program(game):
    program = BENCH.parent / "build" / f"baseline-{game}"
    program.parent.mkdir(exist_ok=True)
    source = BENCH / "baselines" / f"{game}.cpp"
    compiler = os.environ.get("CXX", "c++")
    subprocess.run([compiler, "-O3", "-march=native", "-std=c++17", source, "-o", program], check=True)
    return program


def baseline(game, path, seconds=2.0):
    """The baseline's best time, by its own clock, over its modes and over `seconds` of repeats."""
    best, began = Timed(float("inf"), b""), time.perf_counter()
    while True:
        for mode in MODES[game]:
            # A mode that has lost already need not finish.
            patience = None if not best.verdicts else best.seconds + 1
            try:
                with open(path, "rb") as file:
                    done = subprocess.run(
                        [_program(game), *mode], stdin=file, capture_output=True, timeout=patience
                    )
                best = min(best, Timed(float(done.stderr), done.stdout))
            except subprocess.TimeoutExpired:
                pass
        if time.perf_counter() - began > seconds:
            return best
