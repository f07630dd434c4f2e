"""`gridgames validate`."""

from __future__ import annotations

import argparse

from gridgames._errors import InputError
from gridgames._formats.files import validate_file
from gridgames._spec import Spec
from gridgames.cli._progress import Progress
from gridgames.cli._shared import (
    BAD_INPUT,
    add_files,
    complain,
    describe,
    grid_size,
    input_name,
    open_input,
)

KATTIS_VALID, KATTIS_INVALID = 42, 43


def configure(parser: argparse.ArgumentParser) -> None:
    add_files(parser)
    parser.add_argument(
        "--max-size",
        type=grid_size,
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
