"""Drives the reader over a file."""

from __future__ import annotations

import io
import os
import stat

from gridgames._errors import GridError
from gridgames._formats.reader import FileReader, strict_reader
from gridgames._formats.waiting import read_some

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any

    from gridgames._native.packed import Packed
    from gridgames._spec import Spec

READ_SIZE = 1 << 17  # small enough to be packed while it is still in the cache
# Bytes of text in a run of grids: enough to hide the Python around it, and for a thread's while.
RUN_SIZE = 1 << 20


def size_on_disk(file: IO[Any]) -> int:
    """The length of a regular file that is read with no buffer; 0 for any other."""
    try:
        status = os.fstat(file.fileno()) if isinstance(file, io.RawIOBase) else None
    except OSError:
        return 0
    return status.st_size if status and stat.S_ISREG(status.st_mode) else 0


def feed_file(reader: FileReader, file: IO[Any]) -> Iterator[int]:
    """Feed `reader` the rest of an open file, yielding the size of each piece once it is taken."""
    while piece := read_some(file, READ_SIZE):
        reader.feed(piece)
        yield len(piece)
    reader.finish()


def stream_runs(reader: FileReader, file: IO[Any], *, keep: bool = False) -> Iterator[Packed]:
    """The rest of the file's grids. A bad instance raises only after all those before it.

    Each run of grids is overwritten by the next, unless `keep` asks for runs that may be kept.
    """
    # A pipe's grids go out as they come, since its writer may be waiting for their answers.
    least = RUN_SIZE if keep or size_on_disk(file) else 0
    gathered = 0
    try:
        for size in feed_file(reader, file):
            gathered += size
            if reader.packed and gathered >= least:
                gathered = 0
                yield reader.take() if keep else reader.packed
                reader.drop()
    except (GridError, OSError):
        yield reader.packed
        raise
    yield reader.packed


def read_runs(spec: Spec, file: IO[Any], name: str) -> list[Packed]:
    """All of a file's grids."""
    return list(stream_runs(FileReader(spec, name, size=size_on_disk(file)), file, keep=True))


def validate_file(
    spec: Spec, file: IO[Any], name: str, largest: tuple[int, int] | None = None
) -> Iterator[int]:
    """Hold a file to the judge's format, yielding how many more instances have passed."""
    return map(len, stream_runs(strict_reader(spec, name, largest), file))
