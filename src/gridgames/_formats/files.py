"""Drives the reader over a file."""

from __future__ import annotations

from gridgames._errors import GridError
from gridgames._formats.reader import Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any

    from gridgames._native.packed import Packed
    from gridgames._spec import Spec

READ_SIZE = 1 << 17  # small enough to be packed while it is still in the cache
GATHER_SIZE = 1 << 21


def feed_file(reader: Reader, file: IO[Any]) -> Iterator[int]:
    """Feed `reader` all of an open file, yielding the size of each piece once it is taken."""
    while piece := file.read(READ_SIZE):
        reader.feed(piece.encode(errors="replace") if isinstance(piece, str) else piece)
        yield len(piece)
    reader.finish()


def stream_file(
    spec: Spec,
    file: IO[Any],
    name: str,
    *,
    strict: bool = False,
    largest: tuple[int, int] | None = None,
    keep: bool = False,
) -> Iterator[Packed]:
    """The file's grids as they come. A bad instance raises only after all those before it.

    Each run of grids is overwritten by the next, unless `keep` asks for runs that may be kept,
    and that are long enough to be worth another thread's while.
    """
    reader = Reader(spec, name, strict, 0, None, largest)
    gathered, failure = 0, None
    try:
        for size in feed_file(reader, file):
            gathered += size
            if reader.packed and not keep:
                yield reader.packed
                reader.drop()
            elif reader.packed and gathered >= GATHER_SIZE:
                gathered = 0
                yield reader.take()
    except GridError as error:
        failure = error
    yield reader.packed
    if failure:
        raise failure
