"""`gridgames validate`."""

from __future__ import annotations

import argparse
import re

from gridgames._errors import InputError
from gridgames._formats.files import validate_file
from gridgames._spec import Spec
from gridgames.cli._options import SIZE_SIGN, add_files, positive
from gridgames.cli._progress import Progress
from gridgames.cli._status import BAD_INPUT, complain, describe
from gridgames.cli._streams import input_name, open_input

KATTIS_VALID, KATTIS_INVALID = 42, 43


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(rf"\s*(\d+){SIZE_SIGN}(\d+)\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f"expected rows and columns, like 8x8, not {text!r}")
    return positive(found[1]), positive(found[2])


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "--max-size",
        type=_size,
        metavar="RxC",
        help="also refuse a grid of more than R rows or C columns, as for a subtask",
    )
    parser.add_argument("--kattis", action="store_true", help="exit 42 if valid and 43 if not")


def run(spec: Spec, args: argparse.Namespace) -> int:
    valid, invalid = (KATTIS_VALID, KATTIS_INVALID) if args.kattis else (0, BAD_INPUT)
    status = valid
    for path in args.files:
        try:
            with open_input(path) as file, Progress("checked") as progress:
                for count in validate_file(spec, file, input_name(path), args.max_size):
                    progress.advance(count)
        except InputError as error:
            status = complain(str(error), invalid)
        except OSError as error:
            status = complain(describe(error), invalid)
    return status
