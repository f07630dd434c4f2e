"""Each game's `generate` and `generate_chunks`: checks their arguments, and counts out grids."""

import operator
import reprlib
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any, TypeAlias

import numpy as np

from gridgames._errors import InputError, LimitError
from gridgames._formats.reader import check_size
from gridgames._formats.types import Characters
from gridgames._play.moves import Player
from gridgames._spec import Spec
from gridgames._testdata.sampling import Family, Order, Stack, of_many_sizes, of_one_size

Sizes: TypeAlias = tuple[int | range, int | range]

WINNERS = ("alice", "bob", "balanced")
MAX_ARRAY_CELLS = 1_000_000_000  # a byte each, all in memory at once


def _whole_number(name: str, value: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        raise TypeError(f"{name} must be a whole number, not {reprlib.repr(value)}") from None
    if number < 0:
        raise InputError(f"the {name} cannot be negative")
    return number


def _share(name: str, value: float | None, default: float) -> float:
    if value is None:
        return default
    expected = f"{name} is a share from 0 to 1, such as 0.2; not "
    try:
        valid = bool(0 <= value <= 1)
    except (TypeError, ValueError):
        raise TypeError(expected + reprlib.repr(value)) from None
    if not valid:
        raise InputError(expected + str(value))
    return float(value)


def _size(size: Any) -> Sizes:
    if not isinstance(size, range | bytes):  # these would unpack, but not as they were meant
        with suppress(TypeError, ValueError):
            rows, columns = (s if isinstance(s, range) else operator.index(s) for s in size)
            return rows, columns
    raise TypeError(
        "size must be (rows, columns), each a whole number or a range, such as (8, 8); "
        f"not {reprlib.repr(size)}"
    )


def _rising_range(side: int | range) -> range:
    if not isinstance(side, range):
        return range(side, side + 1)
    if not side:
        raise InputError(f"a range of sizes cannot be empty, as {side} is")
    return side if side.step > 0 else side[::-1]


def _check_array_size(cells: int, advice: str) -> None:
    if cells > MAX_ARRAY_CELLS:
        raise LimitError(f"past the limit of {MAX_ARRAY_CELLS:,} generated cells {advice}")


class Request:
    """Checked arguments. Nothing is drawn until the grids are asked for."""

    def __init__(
        self,
        spec: Spec,
        families: Mapping[str, Family],
        size: Sizes,
        count: int,
        seed: int,
        family: str,
        winner: Player | str | None,
        walls: float | None,
        beans: float | None = None,
    ) -> None:
        size = _size(size)
        self._rows, self._columns = map(_rising_range, size)
        self._ranged = any(isinstance(side, range) for side in size)
        self._count, self._seed = _whole_number("count", count), _whole_number("seed", seed)
        if not isinstance(family, str) or family not in families:
            names = ", ".join(families)
            raise InputError(f"the families of {spec.name} are {names}; not {reprlib.repr(family)}")
        wish = None if winner is None else str(winner).lower()
        if wish is not None and wish not in WINNERS:
            names = ", ".join(WINNERS)
            raise InputError(f"winner must be one of {names}; not {reprlib.repr(winner)}")
        chosen = families[family]
        if beans is not None and not chosen.beans:
            raise InputError(f"{spec.name} has no beans")
        chosen = chosen._replace(
            walls=_share("walls", walls, chosen.walls), beans=_share("beans", beans, chosen.beans)
        )
        self._order = Order(spec, chosen, wish)

        rows, columns = self._rows[-1], self._columns[-1]
        check_size(spec, self._rows[0], self._columns[0])
        check_size(spec, rows, columns)
        _check_array_size(rows * columns, "in one grid")
        if not self._order.fits(rows, columns):
            sizes = " or ".join("{}x{}".format(*shape) for shape in chosen.smallest)
            needs = (
                f"the family {family}, which needs {sizes}" if sizes else f"{spec.pieces} pieces"
            )
            raise InputError(f"a {rows}x{columns} board has no room for {needs}")

    def _stacks(self) -> Iterator[Stack]:
        rows, columns = self._rows, self._columns
        if len(rows) == len(columns) == 1:
            return of_one_size(self._order, (rows[0], columns[0]), self._seed)
        return of_many_sizes(self._order, rows, columns, self._seed)

    def chunks(self) -> Iterator[Characters]:
        """The grids as 3-D arrays, in constant memory."""
        stacks, left = self._stacks(), self._count
        while left:
            stack = next(stacks)[:left]
            left -= len(stack)
            yield stack.view("S1")

    def whole(self) -> Characters | list[Characters]:
        """The grids as one 3-D array or, for a range of sizes, as a list of 2-D ones."""
        rows, columns = self._rows[-1], self._columns[-1]
        _check_array_size(self._count * rows * columns, "at once; use generate_chunks")
        if self._ranged:
            return [grid for chunk in self.chunks() for grid in chunk]
        grids, done = np.empty((self._count, rows, columns), "S1"), 0
        for chunk in self.chunks():
            grids[done : done + len(chunk)] = chunk
            done += len(chunk)
        return grids
