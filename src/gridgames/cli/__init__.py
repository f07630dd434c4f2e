"""Picks the command, and turns whatever stops it into one line and an exit status.

Each command is a module with `USAGE`, `configure(parser)` and `run(spec, args)`. Only the one
asked for is imported, because on a judge's file start-up takes longer than solving.
"""

from __future__ import annotations

import argparse
import gc
import sys

from gridgames._errors import InputError, LimitError
from gridgames._lazy import load
from gridgames.cli._shared import BAD_INPUT, INTERRUPTED, PAST_LIMIT, UsageError, complain, describe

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
    from gridgames._core import VECTOR_PATH

    listing = "\n".join(f"  {name:10}{summary}" for name, summary in COMMANDS.items())
    parser = _parser(
        "gridgames", "COMMAND GAME ...", "Solve chase and beans exactly.", f"commands:\n{listing}"
    )
    parser.add_argument("command", choices=COMMANDS, metavar="COMMAND", help="see below")
    version = f"gridgames {__version__} (vector path: {VECTOR_PATH})"
    parser.add_argument("--version", action="version", version=version)
    return str(parser.parse_args(argv[:1]).command)


def _run(argv: list[str]) -> int:
    name = _choose_command(argv)
    command = load(f"gridgames.cli.{name}")
    parser = _parser(f"gridgames {name}", command.USAGE, COMMANDS[name])
    parser.add_argument("game", choices=("chase", "beans"), metavar="GAME", help="chase or beans")
    command.configure(parser)
    args = parser.parse_intermixed_args(argv[1:])
    try:
        return int(command.run(load(f"gridgames.{args.game}._spec").SPEC, args))
    except UsageError as error:
        parser.error(str(error))


def main() -> int:
    gc.freeze()  # what is loaded by now lives until exit, and need not be searched for garbage then
    try:
        return _run(sys.argv[1:])
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        return 0
    except InputError as error:
        return complain(str(error), BAD_INPUT)
    except LimitError as error:
        return complain(str(error), PAST_LIMIT)
    except MemoryError:
        return complain("out of memory", PAST_LIMIT)
    except OSError as error:
        return complain(describe(error), BAD_INPUT)
