"""Ctrl-C, closed pipes and progress. How soon Ctrl-C acts is measured in bench/."""

import os
import signal
import subprocess
import time

import pytest
from helpers import COMMAND, posix_only, sample
from oracles.file_format import clean

pytestmark = posix_only


@pytest.fixture(scope="module")
def slow_file(tmp_path_factory):
    """A board that is answered at once, then minutes of work."""
    path = tmp_path_factory.mktemp("slow") / "slow.txt"
    boards = sample("chase", (100, 100), 20, family="split", walls=0.15)
    path.write_bytes(clean([["PP"]] * 200_000 + boards))
    return path


def start(*args, **pipes):
    return subprocess.Popen(
        [*COMMAND, *map(str, args)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0, **pipes},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("lines_read", [1, 190_000])
def test_ctrl_c_leaves_whole_lines(slow_file, workers, lines_read):
    """After one line the command is stuck on a full pipe; after many, deep in a search."""
    with start("solve", "chase", slow_file, "--workers", workers) as process:
        out = b""
        while len(out) < 12 * lines_read:
            out += process.stdout.read(1 << 16)
        time.sleep(0.5)
        process.send_signal(signal.SIGINT)
        rest, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (-signal.SIGINT, b"")
    assert set((out + rest).splitlines(keepends=True)) == {b"Alice wins.\n"}


@pytest.mark.parametrize("command", ["solve", "generate", "explain"])
def test_a_closed_pipe_ends_quietly(slow_file, command):
    args = ("--size", "8x8", "--count", 10**9) if command == "generate" else (slow_file,)
    with start(command, "chase", *args) as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.stderr.read(), process.wait(60)) == (b"", 0)


def test_progress_shows_on_a_terminal(slow_file):
    screen, terminal = os.openpty()
    with start("solve", "chase", slow_file, stdout=subprocess.DEVNULL, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while b" s\r" not in shown:
            shown += os.read(screen, 100)
        process.kill()
    os.close(screen)
    assert b" solved in " in shown
