"""Keeps one matching in step with whichever game is being asked about."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from time import perf_counter

from gridgames._formats.types import Cell
from gridgames._native.packed import Packed
from gridgames.chase._kernel.solvers import ChaseSolver

Position = tuple[Cell, Cell]  # in reading order; after a capture, one cell twice


def distance(position: Position) -> int:
    (row, column), (other_row, other_column) = position
    return abs(row - other_row) + abs(column - other_column)


class Trail:
    """A position and the trail that led to it."""

    __slots__ = ("before", "length", "position")

    def __init__(self, position: Position, before: Trail | None = None) -> None:
        self.position, self.before = position, before
        self.length: int = before.length + 1 if before else 1


Path = dict[Position, Trail]  # one trail's positions, oldest first


def _compare(path: Path, trail: Trail) -> tuple[int, list[Trail]]:
    """How many of `path`'s positions start `trail` too, and the rest of `trail`, oldest first."""
    fork: Trail | None = trail
    rest = []
    while fork and path.get(fork.position) is not fork:
        rest.append(fork)
        fork = fork.before
    return trail.length - len(rest), rest[::-1]


class Matching:
    """A solver, with one trail's positions banned.

    It times its own work to choose between going back and starting again. No answer depends on
    that choice.
    """

    def __init__(self, packed: Packed, memory: int) -> None:
        began = perf_counter()
        self.solver = ChaseSolver(memory)
        self.solver.load(packed)
        self._banned: Path = {}
        self._seconds = [perf_counter() - began]  # to load, then to get as far as each ban

    def go_to(self, trail: Trail) -> bool:
        """Ban just the trail's positions, or give up if a new matching would get there sooner."""
        shared, rest = _compare(self._banned, trail)
        if shared < len(self._banned) and not self._go_back(shared):
            return False
        for step in rest:
            began = perf_counter()
            if distance(step.position) > 1:  # adjacent pairs are not in the graph
                self.solver.ban(step.position)
            self._banned[step.position] = step
            self._seconds.append(self._seconds[-1] + perf_counter() - began)
        return True

    def _go_back(self, length: int) -> bool:
        afresh, steps = self._seconds[length], len(self._banned) - length
        # Lifting a ban seldom costs less than making it did, and can cost far more.
        forecast, began = self._seconds[-1] - afresh, perf_counter()
        for done in range(1, steps + 1):
            if forecast > afresh:
                return False
            position, _ = self._banned.popitem()
            self._seconds.pop()
            if distance(position) > 1:
                self.solver.unban(position)
            forecast = (perf_counter() - began) * steps / done
        return True


class Tracker:
    """A cache shared by all the games from one start. Going on from the last game asked about
    costs one repair a move. Any other is reached by taking moves back, or from the start.
    """

    def __init__(self, packed: Packed, memory: int) -> None:
        self._packed, self._memory = packed, memory
        self._lock = threading.Lock()
        self._visited: Path = {}
        self._matching: Matching | None = None  # lags behind until a winner is wanted

    def visited(self, trail: Trail, positions: Iterable[Position]) -> set[Position]:
        """Those of `positions` that are on the trail."""
        with self._lock:
            path = self._visited
            if len(path) > 2 * trail.length:  # more to take back than to put in again
                path.clear()
            shared, rest = _compare(path, trail)
            while len(path) > shared:
                path.popitem()
            for step in rest:
                path[step.position] = step
            return {position for position in positions if position in path}

    def mover_wins(self, trail: Trail, position: Position) -> bool:
        """Whether the player to move would win at `position`, a new one that follows the trail."""
        if distance(position) <= 1:
            return distance(position) == 1
        with self._lock:
            # Out of its place while in use: if Ctrl-C or a limit stops it, it is never used again.
            matching, self._matching = self._matching, None
            if matching is None or not matching.go_to(trail):
                del matching  # first, so that the two never hold memory at once
                matching = Matching(self._packed, self._memory)
                matching.go_to(trail)
            wins = matching.solver.mover_wins(position)
            self._matching = matching
            return wins
