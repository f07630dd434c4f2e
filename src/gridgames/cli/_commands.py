"""Picks the command and parses its arguments.

Each command is a module with `configure(parser)` and `run(spec, args)`. Only the one asked for is
imported, because on a judge's file start-up takes longer than solving.
"""

from __future__ import annotations

import argparse

from gridgames.cli._games import GAMES
from gridgames.cli._status import UsageError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType

COMMANDS = {
    "solve": "print who wins each instance, as the judge expects",
    "explain": "show who wins, why, and with which moves",
    "play": "play against the perfect player",
    "generate": "write seeded instances in the judge's format",
    "suite": "write a whole test set, as numbered .in and .ans files",
    "stress": "find a small input on which a program fails",
    "validate": "check files byte by byte against the judge's format and ranges",
}
# Put ahead of each word after `--`, so that argparse cannot take it for an option, which it does
# when options and operands are intermixed. No real argument can hold this character.
OPERAND = "\0"


def _import_command(name: str) -> ModuleType:
    """By import statements, which tools that freeze an application can follow."""
    command: ModuleType
    if name == "solve":
        from gridgames.cli import solve as command
    elif name == "explain":
        from gridgames.cli import explain as command
    elif name == "play":
        from gridgames.cli import play as command
    elif name == "generate":
        from gridgames.cli import generate as command
    elif name == "suite":
        from gridgames.cli import suite as command
    elif name == "stress":
        from gridgames.cli import stress as command
    else:
        from gridgames.cli import validate as command
    return command


def _parser(prog: str, description: str, epilog: str = "") -> argparse.ArgumentParser:
    def formatter(prog: str) -> argparse.HelpFormatter:
        # A fixed width, or argparse imports shutil and every compressor to ask the terminal.
        return argparse.RawDescriptionHelpFormatter(prog, width=80)

    return argparse.ArgumentParser(
        prog, description=description, epilog=epilog, formatter_class=formatter
    )


def _choose_command(argv: list[str]) -> str:
    if argv and argv[0] in COMMANDS:
        return argv[0]
    from gridgames import __version__
    from gridgames._native.cpu import VECTOR_PATH

    listing = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = _parser("gridgames", "Solve chase and beans exactly.", f"commands:\n{listing}")
    parser.add_argument(
        "command", choices=COMMANDS, metavar="COMMAND", help="see below; each has its own --help"
    )
    version = f"gridgames {__version__} (vector path: {VECTOR_PATH})"
    parser.add_argument("--version", action="version", version=version)
    return str(parser.parse_args(argv[:1]).command)


def _parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    if "--" in words:
        end = words.index("--")
        words = words[:end] + [OPERAND + word for word in words[end + 1 :]]
        parser.register("type", None, lambda word: word.removeprefix(OPERAND))
    args, extra = parser.parse_known_args(words)
    if extra:  # only now, since it lays out the usage line, which slows start-up
        args, extra = parser.parse_known_intermixed_args(words)
    if extra:
        parser.error(f"unrecognized arguments: {' '.join(extra).replace(OPERAND, '')}")
    return args


def run_command(argv: list[str]) -> int:
    name = _choose_command(argv)
    command = _import_command(name)
    parser = _parser(f"gridgames {name}", COMMANDS[name])
    parser.add_argument("game", choices=GAMES, metavar="GAME", help=" or ".join(GAMES))
    command.configure(parser)
    args = _parse(parser, argv[1:])
    try:
        return int(command.run(GAMES[args.game].spec(), args))
    except UsageError as error:
        parser.error(str(error))
