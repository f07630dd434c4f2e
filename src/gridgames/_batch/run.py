"""Runs jobs in order, on one thread or several."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Iterable

    from gridgames._batch.pool import Job as Job, Poll as Poll
    from gridgames._native.solver import Answers, Solver

DEFAULT_MEMORY = 2 << 30  # what nearly any machine can spare
MAX_THREADS = 256  # one thread hands out the jobs, and cannot keep more than this busy


def checked_memory(memory: int) -> int:
    if not hasattr(memory, "__float__") or not memory >= 1:
        raise ValueError(f"memory must be a positive number of bytes, like 8 << 30, not {memory!r}")
    return int(min(memory, 1 << 62))


def thread_count(workers: int) -> int:
    if workers == -1:
        affinity = getattr(os, "sched_getaffinity", None)  # not on macOS or Windows
        workers = len(affinity(0)) if affinity else os.cpu_count() or 1
    if not hasattr(workers, "__index__") or workers < 1:
        raise ValueError(f"workers must be a count, or -1 for every core, not {workers!r}")
    return min(int(workers), MAX_THREADS)


def run_jobs(
    kernel: type[Solver], jobs: Iterable[Job], workers: int, memory: int, poll: Poll | None = None
) -> Generator[Answers, None, None]:
    """The jobs' answers in order. An error is raised after all the answers before it."""
    threads, budget = thread_count(workers), checked_memory(memory)
    if threads == 1:
        solver = kernel(budget, poll)
        results = (job(solver) for job in jobs)
    else:
        from gridgames._batch.pool import Pool

        results = Pool(kernel, threads, budget, poll).run(jobs)
    done = 0
    try:
        for answers in results:
            yield answers
            done += len(answers.verdicts)
            if answers.error:
                answers.error.index = done
                raise answers.error
    finally:
        results.close()
