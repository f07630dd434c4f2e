"""Writes a file so that a failure leaves the old one whole."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

# Names for files that are open already. Replacing one would cut it off from its other writers.
DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/")


@contextmanager
def _beside(target: str, draft: str, old: os.stat_result | None) -> Iterator[IO[bytes]]:
    if old:
        os.close(os.open(target, os.O_WRONLY))  # a rename would ignore that it is read-only
    try:
        with open(draft, "xb") as file:
            if old:
                if hasattr(os, "chown"):
                    with suppress(PermissionError):
                        os.chown(draft, old.st_uid, old.st_gid)
                os.chmod(draft, stat.S_IMODE(old.st_mode))
            yield file
        os.replace(draft, target)
    finally:
        with suppress(OSError):
            os.remove(draft)


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[IO[bytes]]:
    """A binary file that takes the place of `path` only if the block ends without an error.

    Permissions are kept and symbolic links followed. A device or a pipe is written directly.
    """
    path = os.fsdecode(path)
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".gridgames-{os.urandom(8).hex()}.tmp")
    try:
        old = os.stat(path) if os.path.exists(path) else None
        is_special = old and not stat.S_ISREG(old.st_mode)
        direct = is_special or path.endswith(os.sep) or path.startswith(DESCRIPTORS)
        with open(path, "wb") if direct else _beside(target, draft, old) as file:
            yield file
    except OSError as error:
        if error.errno and error.filename in (None, target, draft):
            raise OSError(error.errno, error.strerror, path) from None
        raise
