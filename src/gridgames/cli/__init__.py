"""The command: runs it, and turns whatever stops it into one line and an exit status."""

from __future__ import annotations

import gc
import sys

from gridgames._errors import InputError, LimitError
from gridgames.cli._commands import run_command
from gridgames.cli._status import BAD_INPUT, INTERRUPTED, PAST_LIMIT, complain, describe
from gridgames.cli._streams import text_output


def exit_status(argv: list[str]) -> int:
    """Run the command with these arguments."""
    streams = sys.stdout, sys.stderr
    sys.stdout, sys.stderr = text_output(sys.stdout), text_output(sys.stderr)
    try:
        return run_command(argv)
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
    finally:
        sys.stdout, sys.stderr = streams


def main() -> int:
    gc.freeze()  # what is loaded by now lives until exit, and need not be searched for garbage then
    try:
        return exit_status(sys.argv[1:])
    except KeyboardInterrupt:
        pass  # leaving this block drops the traceback, and so cleans up what its frames held
    if sys.platform != "win32":
        import signal

        # A shell stops its loop or script only if the command died of the signal.
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        signal.raise_signal(signal.SIGINT)
    return INTERRUPTED
