"""Tries a program on a game's cases until it fails, and then looks for a smaller failure."""

import enum
import itertools
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from gridgames._spec import Spec
from gridgames._testdata.cases import (
    TINY,
    Case,
    DrawGroups,
    distinct,
    judge_input,
    judge_output,
    select,
)
from gridgames._testdata.dice import Dice
from gridgames._testdata.program import OUTPUT_LIMIT, Run
from gridgames._testdata.shrink import Fails, fewer_cases, shrink

# Where a run takes many cases, each counts as its cells squared, which is how a solution's work
# grows. A full run is thirty 8x8 boards: light enough for a solution in plain Python.
RUN_WORK, RUN_CASES = 30 * 64**2, 1000
# A sample of each group goes first, so that even a slow program soon meets every kind of case.
SAMPLE_IN_ONE_RUN, SAMPLE_IN_MANY_RUNS = 24, 4
# Shrinking gets time for this many of the program's quickest runs, within these bounds.
SHRINK_RUNS, SHRINK_SECONDS = 300, (10, 60)
SMALLER_RUNS = 100  # spent on prepared cases that are smaller than a shrunk one
JITTER_SECONDS = 0.1  # by which a busy machine may delay a run


class Fault(enum.Enum):
    WRONG = enum.auto()
    CRASH = enum.auto()
    TIME_OUT = enum.auto()
    FLOOD = enum.auto()


class Failure(NamedTuple):
    fault: Fault
    cases: list[Case]
    input: bytes
    expected: bytes
    run: Run


class _OutOfTimeError(Exception):
    pass


def output_lines(text: bytes) -> list[bytes]:
    """Without the white space that judges overlook: at the end of a line, and of the text."""
    return [line.rstrip() for line in text.rstrip().splitlines()]


def _cells(cases: list[Case]) -> int:
    return sum(case.size for case in cases)


def _fault(run: Run, expected: bytes) -> Fault | None:
    if len(run.output) > OUTPUT_LIMIT:
        return Fault.FLOOD
    if run.status != 0:
        return Fault.TIME_OUT if run.status is None else Fault.CRASH
    return None if output_lines(run.output) == output_lines(expected) else Fault.WRONG


class Stress:
    """One program under test. `run_program` takes its input and a time limit."""

    def __init__(
        self,
        spec: Spec,
        draw_groups: DrawGroups,
        run_program: Callable[[bytes, float], Run],
        seed: int,
        time_limit: float,
    ) -> None:
        self._spec, self._draw_groups, self._run_program = spec, draw_groups, run_program
        self._dice, self._time_limit = Dice(seed), time_limit
        groups = draw_groups(self._dice)
        most = SAMPLE_IN_ONE_RUN if spec.judge_takes_many else SAMPLE_IN_MANY_RUNS
        seen: set[tuple[int, bytes]] = set()
        self._sample, self._others = (
            sorted(distinct(itertools.chain(*part.values()), seen), key=np.size)
            for part in (select(spec, groups, self._dice, most), groups)
        )
        self.prepared = len(seen)  # cases, which come before the fresh ones
        self.passed = 0
        self._seconds: list[float] = []  # of each run that `search` saw pass

    def _inputs(self, cases: Iterable[Case]) -> Iterator[list[Case]]:
        """The cases of each run. The first runs are short, and each is in a random order."""
        taken: list[Case] = []
        work = allowed = 0
        for case in cases:
            work += case.size**2
            if taken and (work > allowed or len(taken) == RUN_CASES):
                yield self._dice.shuffled(taken)
                taken, work = [], case.size**2
                allowed = min(4 * (allowed + work), RUN_WORK) if self._spec.judge_takes_many else 0
            taken.append(case)
        if taken:
            yield self._dice.shuffled(taken)

    def _fresh(self) -> Iterator[Case]:
        while True:
            groups = self._draw_groups(self._dice)
            del groups[TINY]
            yield from self._dice.shuffled(list(itertools.chain(*groups.values())))

    def _try(self, cases: list[Case], time_limit: float) -> Failure | Run:
        text, expected = judge_input(self._spec, cases), judge_output(self._spec, cases)
        run = self._run_program(text, time_limit)
        fault = _fault(run, expected)
        return Failure(fault, cases, text, expected, run) if fault else run

    def search(self, seconds: float, advance: Callable[[int], None]) -> Failure | None:
        """The first failure, or None once the time is up. `advance` hears of cases that pass."""
        deadline = time.monotonic() + seconds
        for cases in self._inputs(itertools.chain(self._sample, self._others, self._fresh())):
            result = self._try(cases, self._time_limit)
            if isinstance(result, Failure):
                return result
            self.passed += len(cases)
            self._seconds.append(result.seconds)
            advance(len(cases))
            if time.monotonic() >= deadline:
                break
        return None

    def _short_limit(self, share: float) -> float:
        """Twice what a run should take, if it has this share of a full run's cases."""
        quickest = min(self._seconds, default=self._time_limit / 20)
        expected = quickest + share * (max(self._seconds, default=quickest) - quickest)
        return min(2 * expected + JITTER_SECONDS, self._time_limit)

    def _shrink_with(self, cases: list[Case], fails: Fails) -> None:
        """Edits can miss a smaller failure, so the smaller prepared cases are tried after them."""
        cells = _cells(shrink(self._spec, cases, fails))
        prepared = sorted(self._sample + self._others, key=np.size)
        smaller = self._inputs(case for case in prepared if case.size < cells)
        if found := next(filter(fails, itertools.islice(smaller, SMALLER_RUNS)), None):
            shrink(self._spec, found, fails)

    def shrink(self, first: Failure, report: Callable[[Failure], None]) -> bool:
        """Report ever smaller failures of the same kind. False if a smaller one may remain.

        To wait out every time-out would be too slow, so those are tried under a shorter limit,
        and only the results under the real one.
        """
        timed_out = first.fault is Fault.TIME_OUT
        seconds = np.clip(SHRINK_RUNS * min(self._seconds, default=0), *SHRINK_SECONDS)
        deadline = time.monotonic() + seconds
        best, fewest, passing, finished = first, first, set(), False

        def failure_on(cases: list[Case], time_limit: float) -> Failure | None:
            result = self._try(cases, time_limit)
            return result if isinstance(result, Failure) and result.fault is first.fault else None

        def fails(cases: list[Case]) -> bool:
            nonlocal best
            if time.monotonic() >= deadline:
                raise _OutOfTimeError
            if (key := hash(judge_input(self._spec, cases))) in passing:
                return False
            share = len(cases) / len(first.cases)
            found = failure_on(cases, self._short_limit(share) if timed_out else self._time_limit)
            if not found:
                passing.add(key)
            elif _cells(cases) <= _cells(best.cases):
                best = found
                if not timed_out:
                    report(found)
            return bool(found)

        with suppress(_OutOfTimeError):
            fewer_cases(first.cases, fails)
            fewest = best
            self._shrink_with(best.cases, fails)
            finished = True
        if timed_out and best is not first:
            found = failure_on(best.cases, self._time_limit)
            finished &= bool(found)
            if not found and fewest is not best and fewest is not first:
                found = failure_on(fewest.cases, self._time_limit)
            report(found or first)
        return finished
