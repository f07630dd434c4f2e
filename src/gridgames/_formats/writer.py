"""Writes grids in the judge's format."""

import os
from collections.abc import Iterable, Iterator
from typing import IO, Any

from gridgames._formats.runs import Run, checked_batch, packed_runs, stack_runs
from gridgames._formats.saving import replacing
from gridgames._formats.types import Batch, Characters, File
from gridgames._formats.waiting import write_all
from gridgames._spec import Spec


def _pieces(spec: Spec, runs: Iterable[Run]) -> Iterator[tuple[bytes, int]]:
    skip = 1  # the empty line ahead of the first instance
    for packed, start, stop in runs:
        for piece, ended in packed.instances(start, stop, spec.mark):
            yield piece[skip:], ended
            skip = 0


def file_text(spec: Spec, stacks: Iterable[Characters]) -> Iterator[tuple[bytes, int]]:
    """Pieces of the file, each whole lines, with the number of instances that end in it.

    Each stack's text comes before the next stack is asked for.
    """
    return _pieces(spec, stack_runs(spec, stacks))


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
    as_text = _takes_text(file)
    for piece, _ in _pieces(spec, packed_runs(spec, checked_batch(spec, grids))):
        write_all(file, piece.decode() if as_text else piece)
    return None
