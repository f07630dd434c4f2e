"""Drives the reader over a file."""

from __future__ import annotations

from gridgames._errors import GridError
from gridgames._text._reader import Reader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any

    from gridgames._core import Packed
    from gridgames._spec import Spec

READ_SIZE = 1 << 17  # small enough to be packed while it is still in the cache


def feed_file(reader: Reader, file: IO[Any]) -> Iterator[int]:
    """Feed `reader` all of an open file, yielding the size of each piece once it is taken."""
    while piece := file.read(READ_SIZE):
        reader.feed(piece.encode(errors="replace") if isinstance(piece, str) else piece)
        yield len(piece)
    reader.finish()


def stream_file(
    spec: Spec, file: IO[Any], name: str, *, strict: bool = False, gather: int = 0
) -> Iterator[Packed]:
    """The file's grids as they come, `gather` bytes of text or more at a time.

    A bad instance raises only after all those before it have been yielded.
    """
    reader = Reader(spec, name, strict, 0)
    gathered, failure = 0, None
    try:
        for size in feed_file(reader, file):
            gathered += size
            if gathered >= gather and (packed := reader.take()):
                gathered = 0
                yield packed
    except GridError as error:
        failure = error
    if packed := reader.take():
        yield packed
    if failure:
        raise failure
