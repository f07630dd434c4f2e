"""The command: runs it, and turns whatever stops it into one line and an exit status."""

from __future__ import annotations

import gc
import sys

from gridgames._errors import InputError, LimitError
from gridgames.cli._commands import run_command
from gridgames.cli._shared import BAD_INPUT, INTERRUPTED, PAST_LIMIT, complain, describe


def main() -> int:
    gc.freeze()  # what is loaded by now lives until exit, and need not be searched for garbage then
    try:
        return run_command(sys.argv[1:])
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
