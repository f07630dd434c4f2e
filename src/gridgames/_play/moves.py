"""Players and moves, for both games."""

from __future__ import annotations

import enum
import re
from typing import NamedTuple

_CELL = r"\(?\s*(\d{1,9})\s*[,\s]\s*(\d{1,9})\s*\)?"
_MOVE = rf"(?:bean\s*(\d{{1,10}})\s*[:\s]\s*)?{_CELL}\s*(?:->|to|\s)\s*{_CELL}"


class Player(enum.Enum):
    """Alice moves first."""

    __module__ = "gridgames"

    ALICE = "Alice"
    BOB = "Bob"

    @property
    def opponent(self) -> Player:
        return Player.BOB if self is Player.ALICE else Player.ALICE

    def __str__(self) -> str:
        return self.value


def cell_text(cell: tuple[int, int]) -> str:
    """A cell as people count: from 1."""
    return f"{cell[0] + 1},{cell[1] + 1}"


class Move(NamedTuple):
    """One step from `source` to `target`, each a (row, column) counted from 0.

    In beans, `bean` is the mover's number in the starting grid's reading order. As text, which
    `parse` reads back, everything counts from 1: `Move((0, 0), (1, 0))` is `1,1 -> 2,1`.
    """

    source: tuple[int, int]
    target: tuple[int, int]
    bean: int | None = None

    def __str__(self) -> str:
        step = f"{cell_text(self.source)} -> {cell_text(self.target)}"
        return step if self.bean is None else f"bean {self.bean + 1}: {step}"

    @classmethod
    def parse(cls, text: str) -> Move:
        """Read `1,1 -> 2,1`, `1 1 2 1` or `bean 3: 1,1 -> 2,1`."""
        found = re.fullmatch(_MOVE, " ".join(text.lower().split()))
        if not found:
            raise ValueError(f"{text!r} is not a move such as '1,1 -> 2,1'")
        row, column, to_row, to_column = (int(number) - 1 for number in found.groups()[1:])
        return cls((row, column), (to_row, to_column), int(found[1]) - 1 if found[1] else None)


Move.__module__ = "gridgames"  # where pickles will look for it
