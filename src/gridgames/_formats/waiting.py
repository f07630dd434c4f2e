"""Reads and writes that wait on a non-blocking file, as they would on any other."""

from __future__ import annotations

import io
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import IO, Any

PAUSE_SECONDS = 0.005  # between tries at a file that the system cannot watch


def wait_for(file: IO[Any], *, to_write: bool) -> None:
    import selectors

    # Only `poll` takes any descriptor on Linux, and only `select` takes a terminal on macOS.
    watcher = selectors.PollSelector if sys.platform == "linux" else selectors.SelectSelector
    try:
        with watcher() as selector:
            selector.register(file, selectors.EVENT_WRITE if to_write else selectors.EVENT_READ)
            selector.select()
    except (OSError, ValueError):
        time.sleep(PAUSE_SECONDS)


def _is_non_blocking(file: IO[Any]) -> bool:
    try:
        return not os.get_blocking(file.fileno())
    except (AttributeError, OSError):
        return False


def read_some(file: IO[Any], size: int) -> bytes:
    """Up to `size` bytes or characters, as bytes. It is empty only at the end of the file."""
    waited = False
    while True:
        try:
            piece: bytes | str | None = file.read(size)
        except BlockingIOError:
            piece = None
        # A text file gives "" also when nothing has come yet. Only a wait tells that from its end.
        if piece is None or (
            isinstance(piece, str) and not piece and not waited and _is_non_blocking(file)
        ):
            wait_for(file, to_write=False)
            waited = True
        else:
            return piece.encode(errors="surrogatepass") if isinstance(piece, str) else piece


def write_all(file: IO[Any], data: bytes | str) -> None:
    """Write all of it, though the file may take only a part at a time."""
    rest = memoryview(data) if isinstance(data, bytes) and isinstance(file, io.IOBase) else data
    while rest:
        try:
            taken: int | None = file.write(rest)
        except BlockingIOError as error:
            if isinstance(rest, str):
                raise  # a text file cannot say how much of it was lost
            taken = getattr(error, "characters_written", 0)
        if taken is None and not isinstance(file, io.RawIOBase):
            return  # a plain object with a `write` method need not count
        rest = rest[taken or 0 :]
        if not taken:
            wait_for(file, to_write=True)
