"""A game of chase in progress."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from gridgames._batch.run import DEFAULT_MEMORY, checked_memory
from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Cell, Grid
from gridgames._play.game import BaseGame, Rules
from gridgames._play.moves import Move, cell_text
from gridgames._play.picture import Picture
from gridgames.chase._spec import SPEC
from gridgames.chase._tracker import Position, Tracker, Trail, distance


def _after(position: Position, move: Move) -> Position:
    other = position[position[0] == move.source]
    return (other, move.target) if other < move.target else (move.target, other)


class ChaseRules(Rules[Trail]):
    def __init__(self, grid: Grid, memory: int) -> None:
        packed = pack_grid(SPEC, grid)
        self.shape = packed.shape(0)
        self._grid = packed.text(0, SPEC.mark)
        self._pitch = self.shape[1] + 1
        first, second = self._grid.index("P"), self._grid.rindex("P")
        self.start = Trail((divmod(first, self._pitch), divmod(second, self._pitch)))
        self.memory, self._tracker = memory, Tracker(packed, memory)

    def grid(self) -> str:
        return self._grid

    def _is_free(self, row: int, column: int) -> bool:
        inside = 0 <= row < self.shape[0] and 0 <= column < self.shape[1]
        return inside and self._grid[row * self._pitch + column] != "#"

    def _options(self, trail: Trail) -> dict[Move, Position]:
        steps = [
            Move((row, column), target)
            for row, column in (trail.position if distance(trail.position) else ())
            for target in (
                (row - 1, column),
                (row, column - 1),
                (row, column + 1),
                (row + 1, column),
            )
            if self._is_free(*target)
        ]
        options = {move: _after(trail.position, move) for move in steps}
        visited = self._tracker.visited(trail, options.values())
        return {move: position for move, position in options.items() if position not in visited}

    def _winning(self, trail: Trail, options: Iterable[tuple[Move, Position]]) -> Iterator[Move]:
        return (move for move, position in options if not self._tracker.mover_wins(trail, position))

    def legal_moves(self, state: Trail) -> tuple[Move, ...]:
        return tuple(self._options(state))

    def winning_moves(self, state: Trail) -> tuple[Move, ...]:
        return tuple(self._winning(state, self._options(state).items()))

    def mover_wins(self, state: Trail) -> bool:
        return distance(state.position) == 1 or any(
            self._winning(state, self._options(state).items())
        )

    def is_over(self, state: Trail) -> bool:
        return not self._options(state)

    def best_move(self, state: Trail) -> Move | None:
        # A winner closes in, which starts with any capture. A loser keeps as far off as it can.
        options = sorted(self._options(state).items(), key=lambda option: distance(option[1]))
        return next(self._winning(state, options), options[-1][0] if options else None)

    def play(self, state: Trail, move: Move) -> tuple[Trail, Move]:
        source, target = cell_text(move.source), cell_text(move.target)
        if distance(state.position) == 0:
            raise ValueError("the game is over: a piece has been captured")
        if move.bean is not None:
            raise ValueError("there are no beans in chase")
        if move.source not in state.position:
            pieces = " and ".join(map(cell_text, state.position))
            raise ValueError(f"there is no piece on {source}; they are on {pieces}")
        if distance((move.source, move.target)) != 1:
            raise ValueError(f"{target} is not one step up, down, left or right of {source}")
        if not self._is_free(*move.target):
            raise ValueError(f"{target} is a wall")
        position = _after(state.position, move)
        if self._tracker.visited(state, [position]):
            raise ValueError(f"{move} would bring back an earlier position")
        return Trail(position, state), move

    def picture(self, state: Trail) -> Picture:
        rows = self._grid.replace("P", ".").split("\n")
        for row, column in state.position:
            rows[row] = f"{rows[row][:column]}P{rows[row][column + 1 :]}"
        return Picture(rows, "piece")


class Game(BaseGame[Trail]):
    """A game of chase on `grid`, after `moves`. Immutable: `play` returns a new one.

    Nothing is solved until a winner or a good move is asked for, within `memory` bytes.
    """

    __module__ = "gridgames.chase"
    __slots__ = ()
    _rules: ChaseRules

    def __init__(
        self, grid: Grid, moves: Iterable[Move] = (), *, memory: int = DEFAULT_MEMORY
    ) -> None:
        super().__init__(ChaseRules(grid, checked_memory(memory)), moves)

    @property
    def pieces(self) -> tuple[Cell, Cell]:
        """Where the two pieces stand, in reading order; one cell twice after a capture."""
        return self._state.position

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(type(self), memory=self._rules.memory), super().__reduce__()[1]
