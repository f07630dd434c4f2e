"""Runs jobs on several threads, in order and within the machine's memory."""

from __future__ import annotations

import threading
from collections import deque
from queue import SimpleQueue

from gridgames._batch.machine import address_space, machine_memory
from gridgames._errors import LimitError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterable, Iterator

    from gridgames._native.solver import Answers, Solver

    Job = Callable[[Solver], Answers]  # may be run more than once
    Poll = Callable[[float], None]  # is given the share done of a long grid, or 0

WAKE_SECONDS = 0.05  # between polls while waiting; on Windows, also between looks for Ctrl-C
# An unfinished job holds its grids. A few per thread are enough to keep every thread busy.
UNFINISHED_PER_THREAD = 3
# A finished job holds only its answers. If they are a byte per grid and no maps, many such jobs may
# wait behind a slow one while the other threads go on.
MAX_WAITING_VERDICTS = 1024
# The searches get this part of the machine's memory. The rest is for grids, results and others.
SEARCH_SHARE = 0.5
# With glibc a thread takes about 72 MiB of address space for its stack and heap, and keeps it even
# after it ends. Where that space is limited, threads get no more than an eighth of it.
ADDRESS_SPACE_PER_THREAD = 8 * 72 << 20


class _StoppedError(Exception):
    """Ends a search whose answer is no longer wanted."""


class _Task:
    """A job, and what came of it."""

    def __init__(self, job: Job) -> None:
        self.unsolved: Job | None = job
        self.outcome: Answers | BaseException | None = None
        self.finished = threading.Event()
        self.done = 0.0  # of the grid in hand

    def run(self, solver: Solver) -> None:
        assert self.unsolved
        try:
            self.outcome = self.unsolved(solver)
            if not self.outcome.error:
                self.unsolved = None
        except BaseException as error:
            self.outcome = error
        self.finished.set()

    def met_a_limit(self) -> bool:
        error = getattr(self.outcome, "error", self.outcome)
        return isinstance(error, LimitError | MemoryError)


class Pool:
    """Threads for one batch, each with a solver of its own.

    If the machine has no room for a whole budget per thread, each gets an equal share. A job that
    needs more is then run again alone, with the whole budget.

    These are plain threads because `concurrent.futures` takes no work once the main thread ends.
    """

    def __init__(self, kernel: type[Solver], size: int, budget: int, poll: Poll | None) -> None:
        self._kernel, self._budget, self._poll = kernel, budget, poll
        self._size = min(size, address_space() // ADDRESS_SPACE_PER_THREAD)
        room = int(machine_memory() * SEARCH_SHARE)
        self._share = min(budget, room // self._size) if self._size else budget
        unfinished = UNFINISHED_PER_THREAD * size
        self._max_waiting = unfinished if kernel().cell_bytes else MAX_WAITING_VERDICTS
        self._room = threading.Semaphore(unfinished)
        self._waiting: deque[_Task] = deque()  # given out, and not yet handed back
        self._queue: SimpleQueue[_Task | None] = SimpleQueue()  # None ends a thread
        self._threads: list[threading.Thread] = []
        self._stopped = False

    def run(self, jobs: Iterable[Job]) -> Generator[Answers, None, None]:
        """Each job's answers, in order. Closing the generator, or an error, stops every thread."""
        try:
            for job in _error_last(jobs):
                while not self._room.acquire(timeout=WAKE_SECONDS):
                    yield from self._hand_back(self._max_waiting)
                    self._run_poll()
                self._submit(_Task(job))
                yield from self._hand_back(self._max_waiting)
            yield from self._hand_back(0)
        finally:
            self._stopped = True
            self._end_threads()

    def _submit(self, task: _Task) -> None:
        self._waiting.append(task)
        if len(self._threads) < self._size:
            self._threads.append(threading.Thread(target=self._work, name="gridgames"))
            try:
                self._threads[-1].start()
            except RuntimeError:  # the system has no more threads, or Python is shutting down
                self._threads.pop()
                self._size = len(self._threads)
        if self._threads:
            self._queue.put(task)
        else:
            self._run_alone(task)
            self._room.release()

    def _work(self) -> None:
        def poll(done: float) -> None:
            if self._stopped or not task:
                raise _StoppedError
            task.done = done

        solver = self._kernel(self._share, poll)
        while (task := self._queue.get()) and not self._stopped:
            task.run(solver)
            self._room.release()

    def _run_poll(self) -> None:
        if self._poll:
            self._poll(self._waiting[0].done if self._waiting else 0)

    def _wait_for(self, task: _Task) -> None:
        while not task.finished.wait(WAKE_SECONDS):
            self._run_poll()

    def _hand_back(self, keep: int) -> Iterator[Answers]:
        """The answers that are ready, and more until only `keep` jobs are left waiting."""
        waiting = self._waiting
        while waiting and (len(waiting) > keep or waiting[0].finished.is_set()):
            self._wait_for(waiting[0])
            task = waiting.popleft()
            if task.met_a_limit() and self._share < self._budget:
                for other in waiting:
                    self._wait_for(other)
                self._end_threads()  # which frees their solvers' scratch
                self._run_alone(task)
            if isinstance(task.outcome, BaseException):
                raise task.outcome
            assert task.outcome
            yield task.outcome

    def _run_alone(self, task: _Task) -> None:
        task.run(self._kernel(self._budget, self._poll))

    def _end_threads(self) -> None:
        for _ in self._threads:
            self._queue.put(None)
        for thread in self._threads:
            if thread.is_alive():  # Ctrl-C may have come before it was started
                thread.join()
        self._threads.clear()


def _error_last(jobs: Iterable[Job]) -> Iterator[Job]:
    """Turn a failure to make a job into a job that fails, so that it waits its turn."""
    try:
        yield from jobs
    except Exception as error:

        def fail(_: Solver, error: Exception = error) -> Answers:
            raise error

        yield fail
