"""How a command fails: its exit status, and one line that says why."""

import sys

from gridgames._errors import printable

BAD_INPUT = 1
PAST_LIMIT = 3
INTERRUPTED = 130


class UsageError(Exception):
    """Arguments that parse but make no sense together."""


def complain(message: str, status: int) -> int:
    """Say why on standard error. The status stands even if no one is there to read it."""
    from contextlib import suppress

    with suppress(OSError):
        sys.stderr.write(f"gridgames: {message}\n")
    return status


def describe(error: OSError) -> str:
    place = "" if error.filename is None else f"{printable(str(error.filename))}: "
    return f"{place}{error.strerror or error}"
