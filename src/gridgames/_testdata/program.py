"""Runs someone's program once, within limits of time and output."""

import queue
import tempfile
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, NamedTuple

from gridgames._testdata.process_tree import process_tree
from gridgames._testdata.signals import signals_deferred

OUTPUT_LIMIT = 1 << 20  # bytes; a right answer to the longest input has 12,000
WAKE_SECONDS = 0.1  # Windows heeds Ctrl-C only between waits
PIPE_SECONDS = 1.0  # the wait for a pipe that is held open by a process which could not be ended


class Run(NamedTuple):
    output: bytes  # its start, which is longer than OUTPUT_LIMIT if the program passed that
    errors: bytes  # the end of standard error
    status: int | None  # negative for a signal, and None if the program had to be stopped
    seconds: float


def run_program(command: Sequence[str], text: bytes, time_limit: float) -> Run:
    """The run is over when the program itself exits, whatever its children still do."""
    ends: queue.SimpleQueue[int | None] = queue.SimpleQueue()  # safe in a signal handler too
    output, errors = bytearray(), bytearray()

    def read_output(pipe: IO[bytes]) -> None:
        with pipe:
            while len(output) <= OUTPUT_LIMIT and (piece := pipe.read(OUTPUT_LIMIT)):
                output.extend(piece)
            if len(output) > OUTPUT_LIMIT:
                ends.put(None)

    def read_errors(pipe: IO[bytes]) -> None:
        with pipe:
            while piece := pipe.read(OUTPUT_LIMIT):
                errors.extend(piece)
                del errors[:-OUTPUT_LIMIT]

    # A file, as on a judge: the program may read all of it, or none, or seek in it.
    with tempfile.TemporaryFile() as stdin:
        stdin.write(text)
        stdin.seek(0)
        with signals_deferred(lambda: ends.put(None)), process_tree(command, stdin) as process:
            began, status = time.monotonic(), None
            threads = [
                threading.Thread(target=read_output, args=[process.stdout], daemon=True),
                threading.Thread(target=read_errors, args=[process.stderr], daemon=True),
                threading.Thread(target=lambda: ends.put(process.wait()), daemon=True),
            ]
            for thread in threads:
                thread.start()
            # The waits are counted, not the clock, so that a pause by Ctrl-Z is no time-out.
            left = time_limit
            while left > 0:
                with suppress(queue.Empty):
                    status = ends.get(timeout=min(left, WAKE_SECONDS))
                    break
                left -= WAKE_SECONDS
            seconds = time.monotonic() - began
    for thread in threads:
        thread.join(PIPE_SECONDS)
    return Run(bytes(output), bytes(errors), status, seconds)
