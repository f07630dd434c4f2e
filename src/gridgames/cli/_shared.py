"""What several commands have in common: statuses, options, and the way in and out."""

from __future__ import annotations

import argparse
import re
import sys

from gridgames._batch.run import DEFAULT_MEMORY
from gridgames._errors import printable
from gridgames.cli._streams import Input

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import BinaryIO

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


def positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"expected a positive whole number, not {text!r}")
    return int(text)


def grid_size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d+)\s*[xX, ]\s*(\d+)\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f"expected rows and columns, like 8x8, not {text!r}")
    return positive(found[1]), positive(found[2])


def _byte_count(text: str) -> int:
    number = text.upper().removesuffix("B").removesuffix("I")
    shift = {"K": 10, "M": 20, "G": 30, "T": 40}.get(number[-1:], 0)
    number = number[:-1] if shift else number
    if not number.replace(".", "", 1).isdecimal() or not 1 <= float(number) * 2**shift < 2**80:
        raise argparse.ArgumentTypeError(f"expected a size like 512M or 1.5G, not {text!r}")
    return int(float(number) * 2**shift)


def add_files(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        nargs="*",
        default=["-"],
        metavar="FILE",
        help="files to read; standard input if there is none, or for -",
    )


def add_memory(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--memory",
        type=_byte_count,
        default=DEFAULT_MEMORY,
        metavar="SIZE",
        help=f"memory allowed for one search, such as 512M (default: {DEFAULT_MEMORY >> 30}G)",
    )


def open_input(path: str) -> BinaryIO:
    """A file, or standard input for -. It has no buffer, so it reads no more than is asked for."""
    return Input(sys.stdin) if path == "-" else open(path, "rb", buffering=0)  # type: ignore[return-value]


def input_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def write_lines(text: bytes | bytearray) -> None:
    """Write to standard output at once, with no change to the line ends."""
    sys.stdout.buffer.write(text)
