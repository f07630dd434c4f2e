"""`gridgames generate`."""

import argparse
import re

from gridgames._errors import InputError
from gridgames._formats.writer import file_text
from gridgames._spec import Spec
from gridgames._testdata.generate import WINNERS, Request
from gridgames.cli._games import GAMES
from gridgames.cli._options import SIZE_SIGN, add_seed, positive
from gridgames.cli._progress import Progress
from gridgames.cli._status import UsageError
from gridgames.cli._streams import write_lines


def _sizes(text: str) -> tuple[range, range]:
    side = r"(\d+)(?:(?:-|\.\.)(\d+))?"
    if found := re.fullmatch(rf"\s*{side}{SIZE_SIGN}{side}\s*", text):
        rows, columns = (range(int(found[i]), int(found[i + 1] or found[i]) + 1) for i in (1, 3))
        if rows and columns:
            return rows, columns
    raise argparse.ArgumentTypeError(
        f"expected rows and columns, like 8x8, or rising ranges, like 1-8x2-8; not {text!r}"
    )


def _share(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"expected a share like 0.2, not {text!r}") from None


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--size",
        type=_sizes,
        required=True,
        metavar="RxC",
        help="rows and columns, such as 8x8; either may be a range, as in 1-8x2-8",
    )
    parser.add_argument(
        "--count", type=positive, default=1, metavar="N", help="how many instances (default: 1)"
    )
    add_seed(parser)
    parser.add_argument(
        "--walls",
        type=_share,
        metavar="P",
        help="the share of walls, from 0 to 1 (default: the family's own)",
    )
    parser.add_argument(
        "--beans",
        type=_share,
        metavar="P",
        help="the share of dishes with a bean, from 0 to 1; for beans only",
    )
    families = "; ".join(f"{name}: {', '.join(game.families())}" for name, game in GAMES.items())
    parser.add_argument(
        "--family", default="random", metavar="F", help=f"{families} (default: random)"
    )
    parser.add_argument(
        "--winner",
        type=str.lower,
        choices=WINNERS,
        help="who wins; balanced gives each one win in every two",
    )


def run(spec: Spec, args: argparse.Namespace) -> int:
    options = args.count, args.seed, args.family, args.winner, args.walls, args.beans
    try:
        request = Request(spec, GAMES[args.game].families(), args.size, *options)
    except InputError as error:
        raise UsageError(str(error)) from None
    with Progress("generated") as progress:
        for text, count in file_text(spec, request.chunks()):
            progress.make_way()
            write_lines(text)
            progress.advance(count)
    return 0
