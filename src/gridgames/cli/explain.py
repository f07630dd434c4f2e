"""`gridgames explain`."""

import argparse
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path

from gridgames._errors import LimitError, printable
from gridgames._formats.saving import replacing
from gridgames._play.limits import GAME_LIMIT, PICTURE_LIMIT
from gridgames._spec import Spec
from gridgames.cli._games import GAMES
from gridgames.cli._instances import add_instance_options, chosen_instances
from gridgames.cli._screen import Screen
from gridgames.cli._status import UsageError
from gridgames.cli._streams import input_name, write_lines


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        default="-",
        metavar="FILE",
        help="the file to read; standard input if there is none, or for -",
    )
    parser.add_argument(
        "--svg", metavar="OUT", help="draw one instance to this .svg file, or print it for -"
    )
    add_instance_options(parser)


def _check_picture_name(out: str, source: str) -> None:
    with suppress(OSError):  # a file that is not there is not the input
        read = os.stat(source) if source != "-" else sys.stdin and os.fstat(sys.stdin.fileno())
        if read and stat.S_ISREG(read.st_mode) and os.path.samestat(read, os.stat(out)):
            raise UsageError(f"--svg would overwrite the input, '{printable(out)}'")
    if not out or Path(out).suffix.lower() not in ("", ".svg"):
        raise UsageError(f"--svg writes SVG: expected a name like out.svg, not '{printable(out)}'")


def run(spec: Spec, args: argparse.Namespace) -> int:
    screen, name, draws = Screen(), input_name(args.file), args.svg is not None
    if draws and args.svg != "-":
        _check_picture_name(args.svg, args.file)
    instances = chosen_instances(spec, args, PICTURE_LIMIT if draws else GAME_LIMIT, only_one=draws)
    for count, (index, grid) in enumerate(instances):
        try:
            explanation = GAMES[spec.name].start(grid, args.memory).explain()
            explanation.title = f"{Path(name).name}, instance {index + 1}: {explanation.title}"
            if args.svg == "-":
                write_lines(explanation.svg().encode())
                break
            if draws:  # first, since a closed pipe ends the command quietly
                picture = explanation.svg().encode()
                with replacing(args.svg) as file:
                    file.write(picture)
            if count:
                screen.print()
            screen.print(explanation)
        except LimitError as error:
            error.file, error.index = name, index
            raise
    return 0
