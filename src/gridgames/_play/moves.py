"""Players and moves, for both games."""

from __future__ import annotations

import enum
import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

_CELL = r"\(?\s*(\d{1,9})\s*[,\s]\s*(\d{1,9})\s*\)?"
_SOURCE = rf"(?:bean\s*(\d{{1,10}})\s*[:\s]\s*)?{_CELL}\s*"
DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}
MOVES_SHOWN = 12  # of a longer list; more than a chase position can have


class Player(enum.StrEnum):
    """``Player.ALICE``, who moves first, or ``Player.BOB``. Each is a string: the player's name.

    Examples
    --------
    >>> from gridgames import Player, chase
    >>> chase.Game("P..P").winner
    <Player.ALICE: 'Alice'>
    >>> Player.ALICE == "Alice"
    True
    """

    __module__ = "gridgames"

    ALICE = "Alice"
    BOB = "Bob"

    @property
    def opponent(self) -> Player:
        """The other player."""
        return Player.BOB if self is Player.ALICE else Player.ALICE


def cell_text(cell: tuple[int, int]) -> str:
    """A cell as people count: from 1."""
    return f"{cell[0] + 1},{cell[1] + 1}"


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(items: Iterable[object], count: int, most: int = MOVES_SHOWN) -> list[str]:
    """The first few of `count` items as text, then how many more there are."""
    shown = list(map(str, islice(items, most)))
    return shown + [f"and {count - len(shown):,} more"] * (count > len(shown))


def _match(pattern: str, text: str) -> re.Match[str] | None:
    if not isinstance(text, str):
        raise TypeError(f"expected text such as '1,1 -> 2,1', not {type(text).__name__}")
    return re.fullmatch(pattern, " ".join(text.lower().split()))


class Move(NamedTuple):
    """One step of a piece or a bean. As text, which `parse` reads back, it counts from 1.

    Attributes
    ----------
    source, target : tuple of int
        The cells that it leaves and reaches, each (row, column) counted from 0.
    bean : int or None
        In beans, the bean's number in the starting grid's reading order, counted from 0. The moves
        that a game gives always have it. `Game.play` needs it only if beans with different paths
        could make the step.

    Examples
    --------
    >>> from gridgames import Move
    >>> print(Move((0, 0), (1, 0)))
    1,1 -> 2,1
    >>> print(Move((0, 0), (1, 0), bean=2))
    bean 3: 1,1 -> 2,1
    """

    source: tuple[int, int]
    target: tuple[int, int]
    bean: int | None = None

    def __str__(self) -> str:
        step = f"{cell_text(self.source)} -> {cell_text(self.target)}"
        return step if self.bean is None else f"bean {self.bean + 1}: {step}"

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read a move from text that counts from 1.

        Parameters
        ----------
        text : str
            Such as ``1,1 -> 2,1``, ``1 1 2 1`` or ``bean 3: 1,1 -> 2,1``.

        Raises
        ------
        ValueError
            If the text is not a move.

        Examples
        --------
        >>> from gridgames import Move
        >>> Move.parse("1,1 -> 2,1")
        Move(source=(0, 0), target=(1, 0), bean=None)
        """
        found = _match(rf"{_SOURCE}(?:->|to|\s)\s*{_CELL}", text)
        if not found:
            raise ValueError(f"{text!r} is not a move such as '1,1 -> 2,1'")
        row, column, to_row, to_column = (int(number) - 1 for number in found.groups()[1:])
        return cls((row, column), (to_row, to_column), int(found[1]) - 1 if found[1] else None)


Move.__module__ = "gridgames"  # where pickles will look for it


def parse_step(text: str, joined_at: int | None) -> Move | None:
    """Read a cell and a direction, or the start of one. A row may wrap at a number of columns."""
    found = _match(rf"{_SOURCE}([a-z]+)", text)
    for name, (down, right) in DIRECTIONS.items():
        if found and name.startswith(found[4]):
            row, column = int(found[2]) - 1, int(found[3]) - 1
            across = (column + right) % joined_at if joined_at else column + right
            bean = int(found[1]) - 1 if found[1] else None
            return Move((row, column), (row + down, across), bean)
    return None
