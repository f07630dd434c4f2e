"""A sequence of moves that may be millions long."""

from __future__ import annotations

import operator
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any, NamedTuple, overload

import numpy as np

from gridgames._play.moves import MOVES_SHOWN, Move

GROUP = 1024  # beans; a move copies one group and shares the rest
WAYS = 3  # down, left and right


class Chosen(NamedTuple):
    """Some of one group's moves. A move's *slot* is WAYS * its bean's place in the group + way."""

    slots: bytes  # 1 for a chosen slot, else 0
    total: int


class MoveList(Sequence[Move]):
    """Immutable. Looks at a group of beans, and makes a move, only when it is needed."""

    def __init__(
        self,
        groups: int,
        chosen: Callable[[int], Chosen],
        move: Callable[[int, int], Move],
        part: range | None = None,
    ) -> None:
        """`chosen` takes a group, `move` a group and a slot. `part` is the indices of a slice."""
        self._groups, self._chosen, self._move, self._part = groups, chosen, move, part

    @cached_property
    def _firsts(self) -> list[int]:
        """The index of each group's first move, and then the number of moves."""
        return [0, *accumulate(self._chosen(group).total for group in range(self._groups))]

    @property
    def _indices(self) -> range:
        return range(self._firsts[-1]) if self._part is None else self._part

    def _slots(self, group: int) -> Any:
        return np.frombuffer(self._chosen(group).slots, np.bool_).nonzero()[0]

    def of_bean(self, bean: int) -> dict[Move, int]:
        """One bean's moves in the unsliced list, with their slots."""
        group, place = divmod(bean, GROUP)
        chosen = self._chosen(group).slots if 0 <= group < self._groups else b""
        slots = range(WAYS * place, min(WAYS * (place + 1), len(chosen)))
        return {self._move(group, slot): slot for slot in slots if chosen[slot]}

    def _find(self, move: object) -> tuple[int, int] | None:
        """A move's group and slot, if it is in the unsliced list."""
        if isinstance(move, tuple) and len(move) == 3 and hasattr(move[2], "__index__"):
            bean = operator.index(move[2])
            for found, slot in self.of_bean(bean).items():
                if found == move:
                    return bean // GROUP, slot
        return None

    def _unsliced_index(self, group: int, slot: int) -> int:
        return self._firsts[group] + self._chosen(group).slots.count(1, 0, slot)

    def __contains__(self, move: object) -> bool:
        found = self._find(move)
        return bool(found and (self._part is None or self._unsliced_index(*found) in self._part))

    def count(self, move: object) -> int:
        return int(move in self)

    def index(self, move: object, start: int = 0, stop: int | None = None) -> int:
        found = self._find(move)
        if not found or (index := self._unsliced_index(*found)) not in self._indices[start:stop]:
            raise ValueError(f"{move!r} is not in the list")
        return self._indices.index(index)

    def __len__(self) -> int:
        return len(self._indices)

    def __bool__(self) -> bool:
        return next(iter(self), None) is not None

    def __iter__(self) -> Iterator[Move]:
        if self._part is not None:
            return super().__iter__()
        groups = range(self._groups)
        return (self._move(group, slot) for group in groups for slot in self._slots(group).tolist())

    @overload
    def __getitem__(self, index: int) -> Move: ...
    @overload
    def __getitem__(self, index: slice) -> MoveList: ...
    def __getitem__(self, index: int | slice) -> Move | MoveList:
        if isinstance(index, slice):
            return MoveList(self._groups, self._chosen, self._move, self._indices[index])
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError("move index out of range")
        index = self._indices[index]
        group = bisect_right(self._firsts, index) - 1
        return self._move(group, int(self._slots(group)[index - self._firsts[group]]))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def __reduce__(self) -> tuple[type[tuple[Move, ...]], tuple[list[Move]]]:
        return tuple, (list(self),)

    def __repr__(self) -> str:
        more = [f"... {len(self) - MOVES_SHOWN:,} more"] if len(self) > MOVES_SHOWN else []
        return f"[{', '.join([*map(repr, self[:MOVES_SHOWN]), *more])}]"
