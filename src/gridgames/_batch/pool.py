"""Runs jobs on a pool of threads, keeping their order."""

from __future__ import annotations

import threading
from collections import deque
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, wait

from gridgames._errors import GridError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator

    from gridgames._batch.run import Job, Poll
    from gridgames._native.solver import Answers, Solver

WAKE_SECONDS = 0.05
# Finished jobs hold only a byte a grid, so many may wait behind a slow one while the other
# threads go on. Unfinished ones hold their grids, and are kept to a few a thread.
MAX_WAITING = 1024
UNFINISHED_PER_THREAD = 3


def _error_last(jobs: Iterable[Job]) -> Iterator[Job]:
    """Turn a failure to make a job into a job that fails, so that it waits its turn."""
    try:
        yield from jobs
    except (GridError, OSError) as error:

        def fail(_: Solver, error: Exception = error) -> Answers:
            raise error

        yield fail


def run_pooled(
    make_solver: Callable[[Poll], Solver], jobs: Iterable[Job], threads: int, poll: Poll | None
) -> Generator[Answers, None, None]:
    """Each job's result, in order. Closing the generator, or an error, stops every thread."""
    stopped = threading.Event()
    room = threading.Semaphore(UNFINISHED_PER_THREAD * threads)
    local = threading.local()
    waiting: deque[Future[Answers]] = deque()

    def check_stopped() -> None:
        if stopped.is_set():
            raise CancelledError

    def work(job: Job) -> Answers:
        try:
            if not hasattr(local, "solver"):
                local.solver = make_solver(check_stopped)
            return job(local.solver)
        finally:
            room.release()

    def results(keep: int) -> Iterator[Answers]:
        """Those that are ready, and more until only `keep` are left."""
        while waiting and (len(waiting) > keep or waiting[0].done()):
            if wait([waiting[0]], WAKE_SECONDS).done:
                yield waiting.popleft().result()
            elif poll:
                poll()

    pool = ThreadPoolExecutor(threads, "gridgames")
    try:
        for job in _error_last(jobs):
            while not room.acquire(timeout=WAKE_SECONDS):
                yield from results(MAX_WAITING)
                if poll:
                    poll()
            waiting.append(pool.submit(work, job))
            yield from results(MAX_WAITING)
        yield from results(0)
    finally:
        stopped.set()
        pool.shutdown(cancel_futures=True)
