"""Ctrl-C and progress. How soon Ctrl-C acts is measured in bench/."""

import os
import signal
import subprocess
import time

import pytest
from helpers import COMMAND, posix_only, sample
from oracles.file_format import clean

pytestmark = posix_only


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    """Boards that are answered at once, then minutes of work."""
    folder = tmp_path_factory.mktemp("boards")
    (folder / "quick").write_bytes(b"1 2\nPP\n" * 100_000)
    boards = sample("chase", (100, 100), 20, family="split", walls=0.15)
    (folder / "slow").write_bytes(clean(boards * 20))
    return folder / "quick", *[folder / "slow"] * 50


def start(*args, **pipes):
    return subprocess.Popen(
        [*COMMAND, *map(str, args)],
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "bufsize": 0, **pipes},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )


def interrupted_output(process, after):
    """All that is printed if Ctrl-C comes a little after `after` bytes have been read."""
    out = b""
    while len(out) < after:
        out += process.stdout.read(1 << 16) or pytest.fail("the output ended")
    time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    rest, errors = process.communicate(timeout=60)
    assert (process.returncode, errors) == (-signal.SIGINT, b"")
    return out + rest


@pytest.mark.parametrize("workers", [1, 2])
@pytest.mark.parametrize("lines_read", [1, 100_000])
def test_ctrl_c_leaves_whole_lines(files, workers, lines_read):
    """After one line the command is stuck on a full pipe; after all, deep in a search."""
    with start("solve", "chase", *files, "--workers", workers) as process:
        out = interrupted_output(process, 12 * lines_read)
    assert set(out.splitlines(keepends=True)) <= {b"Alice wins.\n", b"Bob wins.\n"}


def test_ctrl_c_waits_for_the_end_of_a_line_longer_than_the_pipe():
    with start("generate", "beans", "--size", "5x1000000") as process:
        out = interrupted_output(process, 100)
    assert [len(line) for line in out.split(b"\n")] == [9, 1_000_000, 0]


def test_a_second_ctrl_c_does_not_wait():
    with start("generate", "beans", "--size", "5x1000000") as process:
        process.stdout.read(100)
        for _ in range(600):
            process.send_signal(signal.SIGINT)
            time.sleep(0.05)
            if process.poll() is not None:
                break
        assert process.returncode == -signal.SIGINT


def test_progress_shows_on_a_terminal(files):
    screen, terminal = os.openpty()
    with start("solve", "chase", *files, stdout=subprocess.DEVNULL, stderr=terminal) as process:
        os.close(terminal)
        shown = b""
        while shown.count(b"\r") < 2:  # one at each end of the line
            shown += os.read(screen, 100)
        process.kill()
    os.close(screen)
    assert b" solved in " in shown
