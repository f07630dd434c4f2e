"""Brings each form of a grid or a batch to one that the reader takes directly."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from gridgames._errors import InputError
from gridgames._formats.arrays import (
    cell_bytes as cell_bytes,
    check_holds_text,
    has_masked,
    holds_codes,
    is_array,
    unmasked,
)
from gridgames._formats.grids import Grids
from gridgames._formats.naming import named
from gridgames._formats.types import Batch

CheckSize = Callable[[int, int], None]  # raises if no grid may have these rows and columns

ITEMS_AT_ONCE = 1 << 10  # taken out of an array of strings: enough to hide the cost of the call
MANY_GRIDS = "for many grids, use alice_wins_batch"


def has_size_line(text: str) -> bool:
    """Whether a line after the first starts like a size."""
    return re.search(r"[\r\n][^\S\r\n]*\d+[\sxX,×]+\d", text) is not None


@lru_cache(32)
def code_size(dtype: np.dtype[Any]) -> int:
    """The size of an item, if it is a character's code in the machine's byte order; else 0."""
    return dtype.itemsize if holds_codes(dtype) and dtype.isnative else 0


def _check_shape(array: object, rank: int, check_size: CheckSize) -> None:
    """Check the size of the cells that an array claims, before a lazy one is worked out."""
    shape = getattr(array, "shape", ())
    if len(shape) == rank and all(isinstance(side, int) for side in shape[-2:]):
        check_size(*shape[-2:])


def _items(value: object) -> Sequence[Any]:
    """The rows of a grid, or the characters of a row."""
    if is_array(value) and (array := unmasked(value)).ndim:
        return list(array.tolist())
    # What `read` returns is a sequence of strings too, but each is a whole grid.
    if isinstance(value, Sequence) and not isinstance(value, Grids):
        return value
    raise InputError(
        "a grid is a string, a sequence of rows or a 2-D array, and a row is a string or a "
        f"sequence of characters; this {type(value).__name__} is none of them"
    )


def _text(value: str | bytes) -> str:
    return value.decode(errors="replace") if isinstance(value, bytes) else str.__str__(value)


def _row_text(row: object) -> str:
    if isinstance(row, str | bytes):
        return _text(row)
    cells = _items(row)
    for cell in cells:
        if not isinstance(cell, str | bytes) or len(cell) != 1:
            many = f"; {MANY_GRIDS}" if isinstance(cell, str) and cell else ""
            raise InputError(f"a cell must be one character, not {cell!r:.40}{many}")
    text = "".join(map(_text, cells))
    # Text may have spaces between its cells and lines between its rows, but here each is a cell.
    if unknown := re.search(r"[^!-/:-~]", text):
        raise InputError(f"unknown character {named(ord(unknown[0]))} in a row of characters")
    if not text:
        raise InputError("a row has no cells")
    return text


def _joined(rows: Sequence[Any]) -> str:
    try:
        text = "\n".join(rows)
    except TypeError:
        rows = [_row_text(row) for row in rows]
        text = "\n".join(rows)
    if ("\n" in "".join(rows) or "\r" in text) and any(
        "\n" in row or "\r" in row for row in map(str.strip, rows)
    ):
        raise InputError(f"a row has several lines; {MANY_GRIDS}")
    return text


def plain_grid(grid: object, check_size: CheckSize) -> str | NDArray[Any]:
    """The grid as a string, or as a 2-D array of character codes."""
    if is_array(grid):
        _check_shape(grid, 2, check_size)
        array = unmasked(grid)
        check_holds_text(array.dtype)
        if array.ndim == 2 and holds_codes(array.dtype):
            return array
        if array.ndim > 2 or array.dtype.kind in "iu":
            many = f"; {MANY_GRIDS}" if array.ndim == 3 else ""
            raise InputError(f"expected an array of 2 dimensions, not of {array.ndim}{many}")
        grid = array.tolist()
    return _text(grid) if isinstance(grid, str | bytes) else _joined(_items(grid))


def plain_batch(grids: Batch, check_size: CheckSize) -> Iterable[Any]:
    """The batch as `Grids`, as a 3-D array of character codes, or else as no array at all."""
    if isinstance(grids, str | bytes):
        raise InputError("a batch is many grids, not one string: put a single grid in a list")
    if not is_array(grids):
        return cast(Iterable[Any], grids)
    _check_shape(grids, 3, check_size)
    array = np.asanyarray(grids)
    if array.size or array.ndim != 1:  # an empty list becomes an array of floats
        check_holds_text(array.dtype)
    if array.ndim == 3:
        is_plain = holds_codes(array.dtype) and not has_masked(array)
        return cast(Iterable[Any], np.asarray(array) if is_plain else iter(array))
    # Two dimensions are grids by rows if the strings are longer than a cell, and else one grid.
    if array.ndim == 2 and not holds_codes(array.dtype):
        first = array.flat[0] if array.size else ""
        if isinstance(first, str | bytes) and len(first) > 1:
            return iter(array)
    if array.ndim != 1 or array.dtype.kind in "iu":
        raise InputError(
            f"expected an array of 3 dimensions or a 1-D array of grids, not {array.ndim} "
            f"dimensions of {array.dtype}; put a single grid in a list"
        )
    if has_masked(array):
        return (array[index : index + 1].reshape(()) for index in range(len(array)))
    starts = range(0, len(array), ITEMS_AT_ONCE)
    return chain.from_iterable(array[start : start + ITEMS_AT_ONCE].tolist() for start in starts)
