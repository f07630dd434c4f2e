"""Makes a failing input smaller, by trying edits and keeping those after which it still fails."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import TypeAlias, TypeVar

import numpy as np

from gridgames._spec import Spec
from gridgames._testdata.cases import Case
from gridgames._testdata.dice import FREE, WALL

Item = TypeVar("Item")
Fails: TypeAlias = Callable[[list[Case]], bool]

# Of the spans of one length, about this many are tried: every cell of the largest chase board, but
# not every row of a thousand.
MOST_SPANS = 64


def _sweep(
    item: Item,
    length: Callable[[Item], int],
    edits: Callable[[Item, slice], Iterator[Item]],
    fails: Callable[[Item], bool],
) -> Item:
    """Edit spans of the item: the whole, then halves, and so on down to single parts."""
    span = 1 << (length(item) - 1).bit_length()
    while span:
        start = 0
        while start < length(item):
            edited = next(filter(fails, edits(item, slice(start, start + span))), None)
            if edited is None:
                start += max(span, length(item) // MOST_SPANS)
            else:
                item = edited
        span //= 2
    return item


def _without_cases(cases: list[Case], span: slice) -> Iterator[list[Case]]:
    if rest := cases[: span.start] + cases[span.stop :]:
        yield rest


def _without_rows(spec: Spec, grid: Case, span: slice) -> Iterator[Case]:
    """As they are, or else with their marks moved to the next row above or below."""
    rest = np.delete(grid, span, axis=0)
    if not len(rest):
        return
    yield rest
    if (marked := (grid[span] == spec.mark).any(axis=0)).any():
        for row in {max(span.start - 1, 0), min(span.start, len(rest) - 1)}:
            moved = rest.copy()
            moved[row, marked] = spec.mark
            yield moved


def _without_columns(spec: Spec, grid: Case, span: slice) -> Iterator[Case]:
    return (rest.T for rest in _without_rows(spec, grid.T, span))


def _replaced(old: int, new: int, grid: Case, span: slice) -> Iterator[Case]:
    edited = grid.copy()
    cells = edited.reshape(-1)[span]
    if (found := cells == old).any():
        cells[found] = new
        yield edited


def fewer_cases(cases: list[Case], fails: Fails) -> list[Case]:
    return _sweep(cases, len, _without_cases, fails)


def _simpler_case(spec: Spec, cases: list[Case], index: int, fails: Fails) -> Case:
    def still_fails(grid: Case) -> bool:
        valid = not spec.pieces or np.count_nonzero(grid == spec.mark) == spec.pieces
        return valid and fails([*cases[:index], grid, *cases[index + 1 :]])

    grid = _sweep(cases[index], len, partial(_without_rows, spec), still_fails)
    grid = _sweep(grid, lambda g: g.shape[1], partial(_without_columns, spec), still_fails)
    if grid.size < cases[index].size:
        return grid  # cutting gains the most for a run, so cells wait until it is done
    for old, new in ((spec.mark, FREE), (FREE, WALL)):
        grid = _sweep(grid, np.size, partial(_replaced, old, new), still_fails)
    return grid


def shrink(spec: Spec, cases: list[Case], fails: Fails) -> list[Case]:
    """An input that still fails, and from which no case, row, column or cell could be taken."""
    while True:
        before, cases = cases, list(fewer_cases(cases, fails))
        for index in range(len(cases)):
            cases[index] = _simpler_case(spec, cases, index, fails)
        if len(cases) == len(before) and all(map(np.array_equal, cases, before)):
            return cases
