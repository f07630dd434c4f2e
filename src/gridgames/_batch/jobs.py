"""Cuts packed grids and files into jobs."""

from __future__ import annotations

from gridgames._batch.run import DEFAULT_MEMORY, run_jobs, thread_count
from gridgames._errors import LimitError
from gridgames._formats.files import size_on_disk, stream_runs
from gridgames._formats.reader import FileReader

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import IO, Any

    from gridgames._batch.run import Job, Poll
    from gridgames._native.packed import Packed
    from gridgames._native.solver import Answers, Solver
    from gridgames._spec import Spec


def packed_jobs(kernel: type[Solver], packed: Packed, start: int, stop: int) -> Iterator[Job]:
    def job(start: int, end: int) -> Job:
        return lambda solver: solver.solve(packed, start, end)

    planner = kernel()
    while start < stop:
        end = min(planner.chunk_end(packed, start), stop)
        yield job(start, end)
        start = end


def solve_file(
    spec: Spec,
    kernel: type[Solver],
    file: IO[Any],
    name: str,
    workers: int = 1,
    memory: int = DEFAULT_MEMORY,
    poll: Poll | None = None,
) -> Iterator[Answers]:
    """An open file's answers as they come, in constant memory."""
    threaded, size = thread_count(workers) > 1, size_on_disk(file)
    reader, done = FileReader(spec, name, size=size), 0
    if threaded and size:
        from gridgames._batch.parts import solve_parts

        done = yield from solve_parts(spec, kernel, reader, file, workers, memory, poll)
    runs = stream_runs(reader, file, keep=threaded)
    jobs = (job for packed in runs for job in packed_jobs(kernel, packed, 0, len(packed)))
    try:
        yield from run_jobs(kernel, jobs, workers, memory, poll)
    except LimitError as error:
        if error.file is None:  # a kernel's, which knows nothing of the file
            error.file, error.index = name, done + (error.index or 0)
        raise
