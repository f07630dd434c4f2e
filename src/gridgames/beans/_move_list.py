"""A sequence of moves that may be millions long."""

from __future__ import annotations

from collections.abc import Sequence
from typing import overload

import numpy as np
from numpy.typing import NDArray

from gridgames._play.moves import Move

SHOWN = 12


class MoveList(Sequence[Move]):
    """Immutable. Holds rows of (source cell, target cell, bean), and makes moves on demand."""

    __slots__ = ("_columns", "_table")

    def __init__(self, table: NDArray[np.int64], columns: int) -> None:
        self._table, self._columns = table, columns

    def __len__(self) -> int:
        return len(self._table)

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> MoveList: ...
    def __getitem__(self, index: int | slice) -> Move | MoveList:
        if isinstance(index, slice):
            return MoveList(self._table[index], self._columns)
        source, target, bean = self._table[index].tolist()
        return Move(divmod(source, self._columns), divmod(target, self._columns), bean)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __reduce__(self) -> tuple[type[tuple[Move, ...]], tuple[list[Move]]]:
        return tuple, (list(self),)

    def __repr__(self) -> str:
        more = [f"... {len(self) - SHOWN:,} more"] if len(self) > SHOWN else []
        return f"[{', '.join([*map(repr, self[:SHOWN]), *more])}]"
