"""Lets workers read and pack their own parts of a regular file.

Where grids are quick to solve, one reader cannot keep two workers busy. So the file is cut at size
lines, and each part is read as a file of its own. That goes on only while nothing is amiss. From
the first part with an error or a slow grid, and for the last part, the file's own reader takes
over, so all errors and their places come from it.
"""

from __future__ import annotations

import os
import re
from collections import deque

from gridgames._batch.run import run_jobs
from gridgames._errors import GridError
from gridgames._formats.reader import FileReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterator
    from typing import IO, Any

    from gridgames._batch.run import Poll
    from gridgames._native.solver import Answers, Solver
    from gridgames._spec import Spec

PART_SIZE = 1 << 21  # about a millisecond of work, against some tens of microseconds to hand it out
# How far to look for a size line, in turn. With larger grids it costs more than it saves.
WINDOWS = (1 << 12, 1 << 15, 1 << 18, 1 << 20)
SIZE_LINE = re.compile(rb"\n[0-9]{1,9} [0-9]")


def _read_part(reader: FileReader, text: bytes) -> bool:
    """Whether the text is whole instances with no fault, given that a size line follows it."""
    try:
        reader.feed(text)
        return reader.end_part()
    except GridError:
        return False


class _Readers:
    """Readers that stand before a size line, for any thread. Reuse saves growing their memory."""

    def __init__(self, spec: Spec) -> None:
        self._spec = spec
        self._spare: deque[FileReader] = deque()

    def take(self) -> FileReader:
        try:
            return self._spare.pop()
        except IndexError:
            return FileReader(self._spec, None)

    def give_back(self, reader: FileReader) -> None:
        reader.drop()
        self._spare.append(reader)


class _Part:
    """The job of reading and solving the bytes from one size line to another."""

    def __init__(self, readers: _Readers, descriptor: int, start: int, stop: int) -> None:
        self._readers, self._descriptor, self._start = readers, descriptor, start
        self.stop = stop
        self.lines = 0  # stays so unless the part is solved

    def __call__(self, solver: Solver) -> Answers:
        reader, size = self._readers.take(), self.stop - self._start
        text = os.pread(self._descriptor, size, self._start)
        packed, earlier_lines = reader.packed, reader.lines
        if not (
            len(text) == size
            and _read_part(reader, text)
            and solver.chunk_end(packed, 0) == len(packed) > 0
            and solver.chunk_size(*packed.shape(0)) > 1
        ):
            return solver.solve(packed, 0, 0)
        answers = solver.solve(packed, 0, len(packed))
        self.lines = 0 if answers.error else reader.lines - earlier_lines
        self._readers.give_back(reader)
        return answers


def _next_size_line(descriptor: int, offset: int) -> int | None:
    for size in WINDOWS:
        window = os.pread(descriptor, size, offset)
        space = window.find(b" ")  # far quicker than the pattern, and clean rows have none
        if space >= 0 and (found := SIZE_LINE.search(window, max(space - 10, 0))):
            return offset + found.start() + 1
        offset += size
    return None


def solve_parts(
    spec: Spec,
    kernel: type[Solver],
    reader: FileReader,
    file: IO[Any],
    workers: int,
    memory: int,
    poll: Poll | None,
) -> Generator[Answers, None, int]:
    """The answers for as many parts as can be taken so; returns the number of instances.

    `reader`, which is new, and `file` are left ready for the rest.
    """
    if not hasattr(os, "pread"):
        return 0
    # A title or a count may stand above the first size line, and only `reader` can take those.
    descriptor = file.fileno()
    start = os.lseek(descriptor, 0, os.SEEK_CUR)
    head = os.pread(descriptor, WINDOWS[0], start)
    found, trial = SIZE_LINE.search(b"\n" + head), FileReader(spec, None)
    if not found or not _read_part(trial, head[: found.start()]) or trial.packed:
        return 0
    reader.feed(head[: found.start()])
    start, done = start + found.start(), 0
    given: deque[_Part] = deque()
    readers = _Readers(spec)

    def parts(start: int) -> Iterator[_Part]:
        while stop := _next_size_line(descriptor, start + PART_SIZE):
            given.append(_Part(readers, descriptor, start, stop))
            yield given[-1]
            start = stop

    results = run_jobs(kernel, parts(start), workers, memory, poll)
    try:
        for answers in results:
            part = given.popleft()
            if not (part.lines and reader.skip_part(part.lines, len(answers.verdicts))):
                break
            start, done = part.stop, done + len(answers.verdicts)
            yield answers
    finally:
        results.close()
    os.lseek(descriptor, start, os.SEEK_SET)
    return done
