"""`gridgames suite`."""

import argparse
from pathlib import Path

from gridgames._errors import printable
from gridgames._spec import Spec
from gridgames._testdata.signals import signals_deferred
from gridgames._testdata.suite import suite_files, write_new_files
from gridgames.cli._games import GAMES
from gridgames.cli._options import add_seed
from gridgames.cli._status import UsageError


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "folder", metavar="FOLDER", help="made if it is missing; no file in it is overwritten"
    )
    add_seed(parser)


def run(spec: Spec, args: argparse.Namespace) -> int:
    if not args.folder:  # as from an unset shell variable; Path would take it for this folder
        raise UsageError("FOLDER cannot be an empty name; for the current folder, write .")
    folder = Path(args.folder)
    files = suite_files(spec, GAMES[args.game].cases(), args.seed)
    with signals_deferred():
        write_new_files(folder, files)
    print(f"Wrote {len(files) // 2} tests to {printable(str(folder))}")
    return 0
