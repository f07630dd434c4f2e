"""Writes stacks of grids in the judge's format."""

from collections.abc import Iterable, Iterator

import numpy as np

from gridgames._types import Characters

BAND_CELLS = 1 << 22  # of a large grid, turned into text at a time


def _lines(grids: Characters, head: bytes) -> bytes:
    count, rows, columns = grids.shape
    text = np.full((count, len(head) + rows * (columns + 1)), ord("\n"), np.uint8)
    text[:, : len(head)] = np.frombuffer(head, np.uint8)
    text[:, len(head) :].reshape(count, rows, columns + 1)[:, :, :-1] = grids.view(np.uint8)
    return text.tobytes()


def file_text(stacks: Iterable[Characters]) -> Iterator[tuple[bytes, int]]:
    """Pieces of the file, each whole lines, with the number of instances that end in it."""
    skip = 1  # the empty line ahead of every instance but the first
    for stack in stacks:
        count, rows, columns = stack.shape
        band = rows if count > 1 else 1 + BAND_CELLS // columns
        for top in range(0, rows, band):
            head = b"" if top else b"\n%d %d\n" % (rows, columns)
            yield _lines(stack[:, top : top + band], head)[skip:], count * (top + band >= rows)
            skip = 0
