"""`gridgames generate`."""

import argparse
import re

from gridgames._errors import InputError
from gridgames._formats.writer import file_text
from gridgames._spec import Spec
from gridgames._testdata.sampling import WINNERS
from gridgames.cli._progress import Progress
from gridgames.cli._shared import UsageError, positive, write_lines


def _size(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"\s*(\d+)\s*[xX, ]\s*(\d+)\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f"expected rows and columns, like 8x8, not {text!r}")
    return int(found[1]), int(found[2])


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=_size, required=True, metavar="RxC", help="rows x columns")
    parser.add_argument("--count", type=positive, default=1, metavar="N", help="default: 1")
    parser.add_argument("--seed", type=int, default=0, metavar="S", help="default: 0")
    parser.add_argument(
        "--walls", type=float, metavar="P", help="a share from 0 to 1 (default: the family's own)"
    )
    parser.add_argument(
        "--family",
        default="random",
        metavar="F",
        help="chase: random, maze, comb, rooms, split or tricky; beans: random, rings or runs",
    )
    parser.add_argument("--winner", choices=WINNERS, help="keep only such grids")


def run(spec: Spec, args: argparse.Namespace) -> int:
    try:
        chunks = spec.api.generate_chunks(
            args.size,
            args.count,
            seed=args.seed,
            walls=args.walls,
            family=args.family,
            winner=args.winner,
        )
    except InputError as error:
        raise UsageError(str(error)) from None
    with Progress("generated") as progress:
        for text, count in file_text(chunks):
            progress.make_way()
            write_lines(text)
            progress.advance(count)
    return 0
