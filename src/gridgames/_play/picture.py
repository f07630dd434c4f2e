"""A grid as it is to be shown, in text or in SVG."""

import enum
from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridgames._formats.types import Cell
from gridgames._play.moves import Move

# Tints of Okabe and Ito's sky blue, orange, bluish green and yellow, which stay apart under the
# common kinds of colour blindness. A value is always shown by a symbol as well.
PALETTE = ("#9ad2f2", "#f0b84d", "#4dbb9d", "#f7f0a0")
WALL, EMPTY = b"#."


class Mark(enum.StrEnum):
    """Why a step is drawn."""

    LAST = "last move"
    FORBIDDEN = "forbidden step"
    WINNING = "winning move"


class Area(NamedTuple):
    """A rectangle of the grid."""

    rows: range
    columns: range

    def has(self, cell: Cell) -> bool:
        return cell[0] in self.rows and cell[1] in self.columns

    @property
    def slices(self) -> tuple[slice, slice]:
        return slice(self.rows[0], self.rows.stop), slice(self.columns[0], self.columns.stop)


class Picture(NamedTuple):
    cells: NDArray[np.uint8]  # WALL, EMPTY, or the character for what stands on the cell
    letter: str  # the usual such character
    token: str  # what it stands for
    wall: str  # what a WALL is called
    wraps: bool = False  # whether the left and right edges are joined
    caption: str = ""
    values: NDArray[np.int8] | None = None  # a map: an index into `legend`, or -1
    legend: Sequence[tuple[str, str]] = ()  # a symbol and its meaning
    focus: Sequence[Cell] = ()  # what to keep in view if the whole does not fit
    last: Sequence[Move] = ()
    forbidden: Sequence[Move] = ()
    # At least those that start in an area. The whole grid may have millions.
    winning: Callable[[Area], Iterable[Move]] = lambda area: ()

    @property
    def whole(self) -> Area:
        return Area(*map(range, self.cells.shape))

    def marks(self, area: Area) -> dict[Mark, list[Move]]:
        """The steps to draw in an area."""
        kinds = zip(Mark, (self.last, self.forbidden, self.winning(area)), strict=True)
        found = {mark: [move for move in moves if area.has(move.source)] for mark, moves in kinds}
        return {mark: moves for mark, moves in found.items() if moves}

    def windows(self, rows: int, columns: int) -> list[Area]:
        """One area of this size that holds all of the focus, or else a lower one for each cell."""
        middle = np.mean(self.focus, axis=0).round().astype(int).tolist()
        window = self._around(middle, rows, columns)
        if all(map(window.has, self.focus)):
            return [window]
        lower = max(rows // len(self.focus) - 1, 1)
        return [self._around(cell, lower, columns) for cell in self.focus]

    def _around(self, cell: Sequence[int], *size: int) -> Area:
        spans = []
        for middle, wanted, side in zip(cell, size, self.cells.shape, strict=True):
            first = max(min(middle - wanted // 2, side - wanted), 0)
            spans.append(range(first, min(first + wanted, side)))
        return Area(*spans)

    def describe(self, area: Area) -> str:
        """Which part of the grid an area is; nothing for the whole."""
        parts = [
            f"{name} {span[0] + 1} to {span.stop} of {len(side)}"
            for name, span, side in zip(("rows", "columns"), area, self.whole, strict=True)
            if span != side
        ]
        return f"Showing {', '.join(parts)}." if parts else ""


def characters_of(grid: str, columns: int) -> NDArray[np.uint8]:
    """A grid's text as a read-only array."""
    return np.frombuffer(f"{grid}\n".encode(), np.uint8).reshape(-1, columns + 1)[:, :-1]


def heading(move: Move) -> tuple[int, int]:
    """A move's step down and to the right, each -1, 0 or 1, even across joined edges."""
    down, right = move.target[0] - move.source[0], move.target[1] - move.source[1]
    return down, right if abs(right) <= 1 else -1 if right > 0 else 1
