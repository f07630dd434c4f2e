"""`gridgames stress`."""

import argparse
import itertools
import math
import os
import signal
import tempfile
from collections import deque
from contextlib import suppress
from functools import partial

from gridgames._errors import printable
from gridgames._play.moves import counted
from gridgames._spec import Spec
from gridgames._testdata.process_tree import StartError
from gridgames._testdata.program import OUTPUT_LIMIT, run_program
from gridgames._testdata.stress import Failure, Fault, Stress, output_lines
from gridgames.cli._games import GAMES
from gridgames.cli._options import add_seed
from gridgames.cli._progress import Progress
from gridgames.cli._status import UsageError

FAILED = 1
# What fits on a screen or two. A longer input goes to a file.
SHOWN_LINES, SHOWN_WIDTH = 30, 200
SHOWN_INPUT_LINES, SHOWN_INPUT_BYTES = 60, 4000


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0 < float(text) < math.inf:
            return float(text)
    raise argparse.ArgumentTypeError(f"expected a positive number of seconds, not {text!r}")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "program", metavar="-- PROGRAM", help="what to run, as in: -- python3 solution.py"
    )
    parser.add_argument(
        "arguments", nargs="*", default=[], metavar="ARG", help="passed on as is, with no shell"
    )
    parser.add_argument(
        "--seconds",
        type=_seconds,
        default=30,
        metavar="S",
        help="how long to look for a failure (default: %(default)s)",
    )
    add_seed(parser)
    parser.add_argument(
        "--time-limit",
        type=_seconds,
        default=5,
        metavar="S",
        help="the seconds allowed for each run, start-up included (default: %(default)s)",
    )


def _block(title: str, text: bytes, *, end: bool = False) -> str:
    """The first lines of a program's output, or the last, with nothing that a terminal obeys."""
    lines = output_lines(text)
    shown = [
        printable(line[:SHOWN_WIDTH].decode(errors="backslashreplace").expandtabs())
        + "..." * (len(line) > SHOWN_WIDTH)
        for line in (lines[-SHOWN_LINES:] if end else lines[:SHOWN_LINES])
    ]
    if len(shown) < len(lines):
        title += f" (the {'last' if end else 'first'} {len(shown)} lines)"
    return "\n".join([f"{title}:", *(shown or ["(nothing)"])])


def _input_block(failure: Failure) -> str:
    text, cases = failure.input, failure.cases
    if len(text) <= SHOWN_INPUT_BYTES and text.count(b"\n") <= SHOWN_INPUT_LINES:
        return f"Input:\n{text.decode().rstrip()}"
    with tempfile.NamedTemporaryFile(prefix="gridgames-", suffix=".in", delete=False) as file:
        file.write(text)
    what = f"{len(cases):,} instances" if cases[1:] else "a grid of {}x{}".format(*cases[0].shape)
    return f"Input: {what}, saved as {printable(file.name)}"


def _cause(failure: Failure, time_limit: float) -> str:
    status = failure.run.status
    if failure.fault is Fault.TIME_OUT:
        return f"Time-out (still running after {time_limit:g} s; see --time-limit)"
    if failure.fault is Fault.FLOOD:
        return f"Too much output (over {OUTPUT_LIMIT >> 20} MiB)"
    if not status:
        return "Wrong answer"
    names = {-number: number.name for number in signal.Signals}
    return f"Crash (killed by {names[status]})" if status in names else f"Crash (status {status})"


def _report(failure: Failure, shrunk: bool) -> str:
    blocks = [
        _input_block(failure),
        _block("Expected output", failure.expected),
        _block("Actual output", failure.run.output),
    ]
    if failure.run.errors.strip():
        blocks.append(_block("Standard error", failure.run.errors, end=True))
    if failure.fault is Fault.WRONG and len(failure.cases) > 1:
        pairs = itertools.zip_longest(*map(output_lines, (failure.expected, failure.run.output)))
        line = next(n for n, (expected, actual) in enumerate(pairs, 1) if expected != actual)
        blocks.append(f"The outputs first differ on line {line}.")
    if not shrunk:
        blocks.append("Shrinking did not finish, so a smaller input may fail too.")
    elif len(failure.cases) > 1 and failure.fault is not Fault.TIME_OUT:
        blocks.append(
            "No failure was found with fewer instances. "
            "Does the program read them all,\nand clear what each one leaves behind?"
        )
    return "\n" + "\n\n".join(blocks)


def _test(spec: Spec, args: argparse.Namespace) -> int:
    program = partial(run_program, [args.program, *args.arguments])
    stress = Stress(spec, GAMES[args.game].cases(), program, args.seed, args.time_limit)
    with Progress("passed") as progress:
        failure = stress.search(args.seconds, progress.advance)
    passed = f"{counted(stress.passed, 'case')} passed"
    if failure is None:
        print(f"{passed}.")
        if stress.passed < stress.prepared:
            print(f"There are {stress.prepared:,} prepared cases; to try all, raise --seconds.")
        return 0
    with suppress(BrokenPipeError):  # the status stands even if no one reads why
        print(f"{_cause(failure, args.time_limit)}, after {passed}. Shrinking the input...")
        failures, shrunk = deque([failure], maxlen=1), False
        try:
            shrunk = stress.shrink(failure, failures.append)
        finally:  # after Ctrl-C too
            print(_report(failures[-1], shrunk))
    return FAILED


def _advice(program: str) -> str:
    if not os.path.isfile(program):
        return "; give the program and its arguments as separate words" * (" " in program)
    if os.name == "posix" and os.access(program, os.X_OK) and not os.path.dirname(program):
        return f"; for the file in this folder, write {os.path.join(os.curdir, program)!r}"
    return "; compile it first, or put its interpreter before it, as in: -- python3 solution.py"


def run(spec: Spec, args: argparse.Namespace) -> int:
    try:
        return _test(spec, args)
    except StartError as error:
        raise UsageError(f"cannot start {args.program!r}: {error}{_advice(args.program)}") from None
