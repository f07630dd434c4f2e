"""What a game in progress is like, whichever game it is."""

from __future__ import annotations

import operator
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, Generic, Self, TypeVar

from gridgames._formats.types import Cell
from gridgames._play.moves import Move, Player, cell_text
from gridgames._play.picture import Picture
from gridgames._play.svg import MAX_CELLS, draw_svg

State = TypeVar("State")


class Rules(ABC, Generic[State]):
    """One starting grid, and how play goes on it. A state is immutable, and means all that the
    rules need to remember of a history. Every game that descends from one start shares its rules.
    """

    shape: tuple[int, int]
    start: State

    @abstractmethod
    def grid(self) -> str:
        """The starting grid."""

    @abstractmethod
    def legal_moves(self, state: State) -> Sequence[Move]: ...

    @abstractmethod
    def winning_moves(self, state: State) -> Sequence[Move]: ...

    @abstractmethod
    def mover_wins(self, state: State) -> bool: ...

    @abstractmethod
    def is_over(self, state: State) -> bool: ...

    @abstractmethod
    def best_move(self, state: State) -> Move | None: ...

    @abstractmethod
    def play(self, state: State, move: Move) -> tuple[State, Move]:
        """The next state, and the move in full. Only its cells' range has been checked."""

    @abstractmethod
    def picture(self, state: State) -> Picture: ...


# The latest move and the history before it. Games that share a past share these links.
History = tuple[Move, "History"] | None


class BaseGame(Generic[State]):
    __slots__ = ("_count", "_history", "_rules", "_state")

    def __init__(self, rules: Rules[State], moves: Iterable[Move]) -> None:
        self._rules, self._state = rules, rules.start
        self._history: History = None
        self._count = 0
        for move in moves:
            self._follow(self, move)

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far."""
        moves, history = [], self._history
        while history:
            move, history = history
            moves.append(move)
        return tuple(reversed(moves))

    @property
    def to_move(self) -> Player:
        """Whose turn it is."""
        return Player.BOB if self._count % 2 else Player.ALICE

    @property
    def winner(self) -> Player:
        """Who wins with best play from here; who has won, if the game is over."""
        return self.to_move if self._rules.mover_wins(self._state) else self.to_move.opponent

    @property
    def is_over(self) -> bool:
        """Whether the player to move has no legal move, and so has lost."""
        return self._rules.is_over(self._state)

    def legal_moves(self) -> Sequence[Move]:
        """Every move that the rules allow."""
        return self._rules.legal_moves(self._state)

    def winning_moves(self) -> Sequence[Move]:
        """The legal moves after which the player who made them wins with best play."""
        return self._rules.winning_moves(self._state)

    def best_move(self) -> Move:
        """A winning move if there is one, else a legal one; `ValueError` if the game is over."""
        move = self._rules.best_move(self._state)
        if move is None:
            raise ValueError("the game is over")
        return move

    def play(self, move: Move) -> Self:
        """The game after `move`. An illegal move raises `ValueError` and says why."""
        after = object.__new__(type(self))
        after._follow(self, move)
        return after

    def _follow(self, game: Self, move: Move) -> None:
        """Become `game` after `move`. Only for a game that no caller has seen yet."""
        if not isinstance(move, Move):
            raise TypeError(f"expected a Move, not {type(move).__name__}; Move.parse reads text")
        bean = None if move.bean is None else operator.index(move.bean)
        move = Move(game._on_grid(move.source), game._on_grid(move.target), bean)
        self._rules = game._rules
        self._state, move = game._rules.play(game._state, move)
        self._history, self._count = (move, game._history), game._count + 1

    def _on_grid(self, cell: Cell) -> Cell:
        row, column = map(operator.index, cell)
        rows, columns = self._rules.shape
        if not (0 <= row < rows and 0 <= column < columns):
            raise ValueError(f"{cell_text(cell)} is off the grid")
        return row, column

    def _picture(self) -> Picture:
        return self._rules.picture(self._state)

    def _status(self) -> str:
        return f"{self.to_move.opponent} has won" if self.is_over else f"{self.to_move} to move"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        same_start = self._rules is other._rules or self._rules.grid() == other._rules.grid()
        return same_start and self.moves == other.moves

    def __hash__(self) -> int:
        return hash((self._rules.shape, self._count, self._history and self._history[0]))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._rules.grid(), self.moves)

    def __repr__(self) -> str:
        rows, columns = self._rules.shape
        played = f"{self._count} move{'' if self._count == 1 else 's'}"
        return f"<{type(self).__module__}.Game {rows}x{columns} after {played}: {self._status()}>"

    def __str__(self) -> str:
        return "\n".join([*self._picture().rows, self._status()])

    def _repr_svg_(self) -> str | None:
        rows, columns = self._rules.shape
        if rows * columns > MAX_CELLS:
            return None
        last = self._history[:1] if self._history else ()
        picture = self._picture()._replace(arrows=last, arrow_meaning="last move")
        return draw_svg(picture, self._status())
