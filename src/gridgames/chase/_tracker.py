"""Keeps one matching in step with whichever game is being asked about."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable

from gridgames._formats.types import Cell
from gridgames._native.packed import Packed
from gridgames.chase._kernel.solvers import ChaseSolver

Position = tuple[Cell, Cell]  # in reading order; after a capture, one cell twice


def distance(position: Position) -> int:
    (row, column), (other_row, other_column) = position
    return abs(row - other_row) + abs(column - other_column)


class Trail:
    """A position and the trail that led to it."""

    __slots__ = ("before", "position")

    def __init__(self, position: Position, before: Trail | None = None) -> None:
        self.position, self.before = position, before


def _retrace(
    path: dict[Position, Trail],
    trail: Trail,
    leave: Callable[[Position], None] | None = None,
    enter: Callable[[Position], None] | None = None,
) -> None:
    """Make `path` hold `trail`'s positions, oldest first, changing only where the two part."""
    fork: Trail | None = trail
    fresh = []
    while fork and path.get(fork.position) is not fork:
        fresh.append(fork)
        fork = fork.before
    while path and next(reversed(path.values())) is not fork:
        position, _ = path.popitem()
        if leave and distance(position) > 1:
            leave(position)
    for step in reversed(fresh):
        path[step.position] = step
        if enter and distance(step.position) > 1:  # adjacent pairs are not in the graph
            enter(step.position)


class Tracker:
    """A cache shared by all the games from one start. Going on from the last game asked about
    costs one repair a move; any other game is reached by taking moves back first.
    """

    def __init__(self, packed: Packed, memory: int) -> None:
        self._packed, self._memory = packed, memory
        self._lock = threading.Lock()
        self._visited: dict[Position, Trail] = {}
        self._banned: dict[Position, Trail] = {}  # lags behind until a winner is wanted
        self._solver: ChaseSolver | None = None

    def visited(self, trail: Trail, positions: Iterable[Position]) -> set[Position]:
        """Those of `positions` that are on the trail."""
        with self._lock:
            _retrace(self._visited, trail)
            return {position for position in positions if position in self._visited}

    def mover_wins(self, trail: Trail, position: Position) -> bool:
        """Whether the player to move would win at `position`, a new one that follows the trail."""
        if distance(position) <= 1:
            return distance(position) == 1
        with self._lock:
            # Out of its place while in use: if Ctrl-C or a limit stops it, it is never used again.
            solver, self._solver = self._solver, None
            if solver is None:
                solver, self._banned = ChaseSolver(self._memory), {}
                solver.load(self._packed)
            _retrace(self._banned, trail, solver.unban, solver.ban)
            wins = solver.mover_wins(position)
            self._solver = solver
            return wins
