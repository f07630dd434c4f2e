"""Workers share the machine's memory, and work wherever one worker does."""

import itertools
import subprocess
import sys
import threading
import weakref
from types import SimpleNamespace

import pytest
from helpers import measures_memory, run_capped

from gridgames import LimitError, chase
from gridgames._batch import machine, pool
from gridgames._batch.run import run_jobs


def corridor(cells):
    """Alice wins if `cells` is even. The search takes some tens of bytes per cell."""
    return "P" + "." * (cells - 2) + "P"


@pytest.mark.parametrize("workers", [2, 7])
def test_a_small_machine_solves_what_one_worker_does(monkeypatch, workers):
    boards = [corridor(cells) for cells in [2, 30_001, 30_000, 5, 30_003, 4] * 4]
    expected = chase.alice_wins_batch(boards).tolist()
    with pytest.raises(LimitError):
        chase.alice_wins(boards[1], memory=100_000)
    monkeypatch.setattr(pool, "machine_memory", lambda: 100_000)
    assert chase.alice_wins_batch(boards, workers=workers).tolist() == expected
    with pytest.raises(LimitError) as alone:
        chase.alice_wins_batch(boards, memory=200_000)
    with pytest.raises(LimitError) as together:
        chase.alice_wins_batch(boards, memory=200_000, workers=workers)
    assert str(together.value) == str(alone.value)


@pytest.mark.parametrize(("machine_memory", "reruns"), [(1000, 20), (1_000_000, 0)])
def test_budgets_in_use_fit_the_machine(monkeypatch, machine_memory, reruns):
    monkeypatch.setattr(pool, "machine_memory", lambda: machine_memory)
    solvers, tries, lock = weakref.WeakSet(), [], threading.Lock()

    class Solver:
        cell_bytes = 0

        def __init__(self, memory=0, poll=None):
            self.memory = memory
            with lock:
                solvers.add(self)

    def job(number):
        def solve(solver):
            with lock:
                tries.append(sum(other.memory for other in solvers))
            if number % 5 == 0 and solver.memory < 900:
                return SimpleNamespace(verdicts=b"", error=LimitError("past the budget"))
            return SimpleNamespace(verdicts=bytes([number]), error=None)

        return solve

    runs = run_jobs(Solver, map(job, range(100)), 4, 900)
    assert b"".join(run.verdicts for run in runs) == bytes(range(100))
    assert len(tries) == 100 + reruns
    assert max(tries) <= machine_memory


@pytest.mark.parametrize(
    ("files", "limits"),
    [
        ({}, []),
        ({"proc/meminfo": "MemTotal: 9 kB\nMemAvailable:   2 kB\n"}, [2048]),
        (
            {
                "proc/self/cgroup": "0::/user/job\n",
                "sys/fs/cgroup/user/memory.max": "700\n",
                "sys/fs/cgroup/user/job/memory.max": "max\n",
                "sys/fs/cgroup/other/memory.max": "1\n",
            },
            [700],
        ),
        ({"proc/self/cgroup": "0::/\n", "sys/fs/cgroup/memory.max": "800\n"}, [800]),
        (
            {
                "proc/self/cgroup": "3:cpu:/\n4:memory:/docker/abc\n",
                "sys/fs/cgroup/memory/memory.limit_in_bytes": "900\n",
            },
            [900],
        ),
    ],
    ids=["nothing", "free", "a parent group", "a container", "a container on version 1"],
)
def test_linux_limits(tmp_path, files, limits):
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(machine.linux_limits(str(tmp_path))) == limits


def test_this_machine_has_a_plausible_memory():
    assert 1 << 26 < machine.machine_memory() < 1 << 48


@pytest.mark.parametrize("allowed", [0, 1])
def test_threads_that_cannot_start_are_done_without(monkeypatch, allowed):
    start, started = threading.Thread.start, itertools.count()

    def start_a_few(thread):
        if next(started) >= allowed:
            raise RuntimeError("can't start new thread")
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_a_few)
    boards = [corridor(cells) for cells in range(20_000, 20_030)]
    assert chase.alice_wins_batch(boards, workers=4).tolist() == [True, False] * 15
    assert next(started) == allowed + 1


@measures_memory
@pytest.mark.long
def test_many_workers_leave_a_limited_address_space_to_the_search():
    board = b"1500 1500\nP.P" + b"." * 1497 + (b"\n" + b"." * 1500) * 1499 + b"\n"
    for workers in (1, 6):
        done = run_capped("solve", "chase", "--workers", workers, stdin=board * 6, cap=300 << 20)
        assert (done.stdout, done.stderr) == (b"Bob wins.\n" * 6, b"")


def test_no_thread_outlives_a_failed_call():
    def boards():
        yield from [corridor(20_000)] * 200
        raise ZeroDivisionError

    before = threading.enumerate()
    with pytest.raises(ZeroDivisionError):
        chase.alice_wins_batch(boards(), workers=3)
    assert threading.enumerate() == before


def test_workers_after_the_main_thread_has_ended():
    script = """
import atexit, threading
from gridgames.chase import alice_wins_batch
def solve():
    print(alice_wins_batch(["P.P", "PP"], workers=2).tolist())
def solve_late():
    threading.main_thread().join()
    solve()
atexit.register(solve)
threading.Thread(target=solve_late).start()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.stdout.splitlines(), done.stderr) == ([b"[False, True]"] * 2, b"")
