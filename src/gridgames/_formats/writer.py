"""Writes grids in the judge's format."""

import os
from collections.abc import Iterable, Iterator
from typing import IO, Any

import numpy as np

from gridgames._formats.runs import checked_batch, packed_runs
from gridgames._formats.saving import replacing
from gridgames._formats.types import Batch, Characters, File
from gridgames._formats.waiting import write_all
from gridgames._spec import Spec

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


def _takes_text(file: IO[Any]) -> bool:
    try:
        file.write(b"")
    except TypeError:
        return True
    return False


def write_grids(spec: Spec, grids: Batch, file: File) -> None:
    if isinstance(file, str | os.PathLike):
        with replacing(file) as opened:
            return write_grids(spec, grids, opened)
    if not hasattr(file, "write"):
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
    as_text, skip = _takes_text(file), 1  # the empty line ahead of the first instance
    for packed, start, stop in packed_runs(spec, checked_batch(spec, grids)):
        for piece in packed.instances(start, stop, spec.mark):
            write_all(file, piece[skip:].decode() if as_text else piece[skip:])
            skip = 0
    return None
