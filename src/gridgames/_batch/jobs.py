"""Cuts packed grids and files into jobs."""

from __future__ import annotations

from gridgames._batch.run import DEFAULT_MEMORY, run_jobs, thread_count
from gridgames._errors import LimitError
from gridgames._formats.files import stream_file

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
    runs = stream_file(spec, file, name, keep=thread_count(workers) > 1)
    jobs = (job for packed in runs for job in packed_jobs(kernel, packed, 0, len(packed)))
    try:
        yield from run_jobs(kernel, jobs, workers, memory, poll)
    except LimitError as error:
        error.file = name
        raise
