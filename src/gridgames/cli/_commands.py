"""Picks the command and parses its arguments.

Each command is a module with `USAGE`, `configure(parser)` and `run(spec, args)`. Only the one
asked for is imported, because on a judge's file start-up takes longer than solving.
"""

from __future__ import annotations

import argparse

from gridgames.cli._games import GAMES
from gridgames.cli._shared import UsageError

COMMANDS = {
    "solve": "print who wins each instance, as the judge expects",
    "explain": "show who wins, why, and with which moves",
    "play": "play against the perfect player",
    "generate": "write seeded instances in the judge's format",
    "validate": "check files byte by byte against the judge's format and ranges",
}


def _parser(prog: str, usage: str, description: str, epilog: str = "") -> argparse.ArgumentParser:
    def formatter(prog: str) -> argparse.HelpFormatter:
        # A fixed width, or argparse imports shutil and every compressor to ask the terminal.
        return argparse.RawDescriptionHelpFormatter(prog, width=80)

    return argparse.ArgumentParser(
        prog, f"{prog} {usage}", description, epilog, formatter_class=formatter
    )


def _choose_command(argv: list[str]) -> str:
    if argv and argv[0] in COMMANDS:
        return argv[0]
    from gridgames import __version__
    from gridgames._native.cpu import VECTOR_PATH

    listing = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = _parser(
        "gridgames", "COMMAND GAME ...", "Solve chase and beans exactly.", f"commands:\n{listing}"
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="see below")
    version = f"gridgames {__version__} (vector path: {VECTOR_PATH})"
    parser.add_argument("--version", action="version", version=version)
    return str(parser.parse_args(argv[:1]).command)


def run_command(argv: list[str]) -> int:
    name = _choose_command(argv)
    command = __import__(f"gridgames.cli.{name}", fromlist=["run"])
    parser = _parser(f"gridgames {name}", command.USAGE, COMMANDS[name])
    parser.add_argument("game", choices=GAMES, metavar="GAME", help=" or ".join(GAMES))
    command.configure(parser)
    args = parser.parse_intermixed_args(argv[1:])
    try:
        return int(command.run(GAMES[args.game].spec(), args))
    except UsageError as error:
        parser.error(str(error))
