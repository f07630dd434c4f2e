"""A game of chase in progress."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridgames._batch.run import DEFAULT_MEMORY, checked_memory
from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Cell, Grid
from gridgames._play.game import BaseGame
from gridgames._play.moves import Move, Player, cell_text
from gridgames._play.picture import EMPTY, WALL, Picture, characters_of
from gridgames._play.rules import Rules
from gridgames.chase._explain import map_picture, why_at_once, why_pairing_wins
from gridgames.chase._solve import win_map
from gridgames.chase._spec import SPEC
from gridgames.chase._tracker import Position, Tracker, Trail, distance


def _after(position: Position, move: Move) -> Position:
    other = position[position[0] == move.source]
    return (other, move.target) if other < move.target else (move.target, other)


class ChaseRules(Rules[Trail]):
    wraps = False
    forbidden_because = "it would repeat a position"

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

    def _steps(self, trail: Trail) -> dict[Move, Position]:
        """Each step to a free cell, forbidden or not, and the position that it leads to."""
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
        return {move: _after(trail.position, move) for move in steps}

    def _options(self, trail: Trail) -> dict[Move, Position]:
        options = self._steps(trail)
        visited = self._tracker.visited(trail, options.values())
        return {move: position for move, position in options.items() if position not in visited}

    def _winning(self, trail: Trail, options: Iterable[tuple[Move, Position]]) -> Iterator[Move]:
        return (move for move, position in options if not self._tracker.mover_wins(trail, position))

    def legal_moves(self, state: Trail) -> tuple[Move, ...]:
        return tuple(self._options(state))

    def forbidden_moves(self, state: Trail) -> tuple[Move, ...]:
        legal = self._options(state)
        return tuple(move for move in self._steps(state) if move not in legal)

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

    def _cells(self, pieces: Iterable[Cell]) -> NDArray[np.uint8]:
        cells = characters_of(self._grid.replace("P", chr(EMPTY)), self.shape[1]).copy()
        for cell in pieces:
            cells[cell] = SPEC.mark
        return cells

    def picture(self, state: Trail) -> Picture:
        return Picture(self._cells(state.position), "P", "piece", "wall", focus=state.position)

    def map(self) -> Picture:
        stays = self.start.position[0]
        return map_picture(self._cells([stays]), stays, win_map(self._grid, memory=self.memory))

    def reasons(self, state: Trail, mover: Player, winner: Player, line: Sequence[Move]) -> str:
        if distance(state.position) <= 1 or not line:
            return why_at_once(state, mover)
        return why_pairing_wins(self._cells(()) != WALL, state, mover, winner)


class Game(BaseGame[Trail]):
    """A game of chase in progress. It is immutable, hashable and picklable.

    Nothing is solved until a winner or a good move is asked for. After that, going on by a move
    costs one repair of the matching, and any other jump at most about twice a fresh start.

    Parameters
    ----------
    grid : str, sequence of str or array of characters
        A board of ``.``, ``#`` and two ``P``: one multi-line string, its rows, or a 2-D array.
    moves : iterable of Move, optional
        The moves played so far.
    memory : int, optional
        The most bytes that solving may take.

    Raises
    ------
    InputError
        If the grid is not a chase board.
    LimitError
        If the board is too large; or later, from a member that solves, if it is past the budget.
    ValueError
        If a move is illegal.

    Examples
    --------
    >>> from gridgames import chase
    >>> game = chase.Game(["P..", "#.P"])
    >>> game.winner
    <Player.ALICE: 'Alice'>
    >>> print(game.play(game.best_move()))
    .P.
    #.P
    Bob to move
    Forbidden (it would repeat a position): 1,2 -> 1,1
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
