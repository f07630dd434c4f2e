"""What each game must provide for a game in progress."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Generic, TypeVar

from gridgames._play.moves import Move, Player
from gridgames._play.picture import Area, Picture

State = TypeVar("State")


class Rules(ABC, Generic[State]):
    """One starting grid, and how play goes on it. A state is immutable, and means all that the
    rules need to remember of a history. Every game that descends from one start shares its rules.
    """

    shape: tuple[int, int]
    start: State
    wraps: bool  # whether the left and right edges are joined
    forbidden_because: str

    @abstractmethod
    def grid(self) -> str:
        """The starting grid."""

    @cached_property
    def digest(self) -> bytes:
        """Stands for the starting grid in comparisons, so that each takes constant time."""
        return hashlib.sha256(self.grid().encode()).digest()

    @abstractmethod
    def legal_moves(self, state: State) -> Sequence[Move]: ...

    @abstractmethod
    def forbidden_moves(self, state: State) -> tuple[Move, ...]: ...

    @abstractmethod
    def winning_moves(self, state: State) -> Sequence[Move]: ...

    def winning_near(self, state: State, winning: Sequence[Move], area: Area) -> Iterable[Move]:
        """Of the state's winning moves, at least those that start in `area`."""
        return winning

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
    def picture(self, state: State) -> Picture:
        """The grid as it stands. Its focus is left empty if the moves should decide it."""

    @abstractmethod
    def map(self) -> Picture:
        """The starting grid, with what would follow from a start on each cell."""

    @abstractmethod
    def reasons(self, state: State, mover: Player, winner: Player, line: Sequence[Move]) -> str:
        """Why `winner` wins. `line` is the next moves of best play."""
