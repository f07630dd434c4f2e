"""`stress` with real processes, which do what contestants' programs do."""

import itertools
import os
import re
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest
from helpers import COMMAND, call, each_game, posix_only, run
from solutions import beans, chase

from gridgames._testdata import program, stress
from gridgames._testdata.program import OUTPUT_LIMIT, run_program
from gridgames.beans import _cases

PYTHON = [sys.executable, "-I", "-S"]  # which starts quickly
PATIENT = ["--seconds", 300, "--time-limit", 60]  # so that a busy machine changes no outcome
SOLUTIONS = {"chase": chase, "beans": beans}


@pytest.fixture
def _no_shrinking(monkeypatch):
    monkeypatch.setattr(stress, "SHRINK_SECONDS", (0, 0))


def run_stress(script, *arguments, options=()):
    return call("stress", "beans", *PATIENT, *options, "--", *PYTHON, "-c", script, *arguments)


def with_child(lock, then, child_options=""):
    """A script whose child holds the pipes, and a lock on a file for as long as it lives."""
    child = (
        f"import fcntl, os, time; lock = open({str(lock) + '.new'!r}, 'w');"
        f"fcntl.flock(lock, fcntl.LOCK_EX); os.rename(lock.name, {str(lock)!r}); time.sleep(60)"
    )
    return (
        f"import os, subprocess, time\n"
        f"subprocess.Popen({[*PYTHON, '-c', child]!r}, {child_options})\n"
        f"while not os.path.exists({str(lock)!r}): time.sleep(0.01)\n{then}"
    )


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.01)
    return condition()


def is_released(lock):
    import fcntl

    with lock.open() as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
    return True


def test_a_fault_after_an_earlier_instance_is_reported_with_both(monkeypatch):
    monkeypatch.setattr(stress, "SHRINK_SECONDS", (300, 300))
    command = *PYTHON, chase.__file__, "does not clear the board"
    done = call("stress", "chase", *PATIENT, "--", *command)
    _, first, second, expected, actual, line, hint = done.stdout.decode().split("\n\n")
    assert done.returncode == 1
    solved = call("solve", "chase", stdin=f"{first}\n{second}".removeprefix("Input:").encode())
    assert expected.splitlines()[1:] == solved.stdout.decode().splitlines()
    assert expected.splitlines()[2] != actual.splitlines()[2]
    assert line == "The outputs first differ on line 2."
    assert "fewer instances" in hint


def test_white_space_debugging_text_and_arguments_do_no_harm():
    script = (
        "import runpy, sys\n"
        "assert sys.argv[2:] == ['--seconds', '--', '-h', '$HOME; *', '']\n"
        "(answer,) = runpy.run_path(sys.argv[1])['answers'](sys.stdin.read())\n"
        "sys.stderr.write('debug' * 1_000_000)\n"
        "sys.stdout.buffer.write(answer.encode() + b' \\t\\r\\n\\r\\n')"
    )
    arguments = beans.__file__, "--seconds", "--", "-h", "$HOME; *", ""
    done = run_stress(script, *arguments, options=["--seconds", 0.1])
    assert (done.returncode, done.stderr) == (0, b"")
    assert b" prepared cases; to try all, raise --seconds." in done.stdout


@pytest.mark.usefixtures("_no_shrinking")
@pytest.mark.parametrize(
    ("script", "said"),
    [
        ("", ["Wrong answer", "Actual output:\n(nothing)"]),
        ("print('Alice', 'Bob', sep='\\n')", ["Wrong answer"]),
        ("while True: print('y' * 999)", ["Too much output", "(the first 30 lines)", "y...\n"]),
        ("import os; os.write(1, b'\\x1b[2J\\xff\\xc2\\x9b')", [r"\x1b[2J\xff\x9b"]),
        ("import sys; sys.exit('\\a oops')", ["Crash (status 1)", "Standard error:\n\\x07 oops"]),
        pytest.param(
            "import os; os.kill(os.getpid(), 15)", ["Crash (killed by SIGTERM)"], marks=posix_only
        ),
    ],
)
def test_each_failure_is_named_and_shown_as_text(script, said):
    done = run_stress(script)
    text = done.stdout.decode()
    assert (done.returncode, [part for part in said if part not in text]) == (1, [])
    assert text.replace("\n", "").isprintable()
    assert len(text) < 10_000


def test_a_time_out():
    done = run_stress("import time; time.sleep(60)", options=["--time-limit", 0.1])
    assert done.returncode == 1
    assert done.stdout.startswith(b"Time-out (still running after 0.1 s")


def test_a_long_input_need_not_be_read_and_a_flood_of_errors_is_capped():
    script = "import sys; sys.stderr.write('x' * 5_000_000 + 'end'); print(end='ok')"
    done = run_program([*PYTHON, "-c", script], bytes(2_000_000), 60)
    assert (done.status, done.output, done.errors[-4:]) == (0, b"ok", b"xend")
    assert len(done.errors) == OUTPUT_LIMIT


@pytest.mark.usefixtures("_no_shrinking")
def test_a_long_input_is_saved(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    tall = np.full((99, 1), ord("B"), np.uint8)
    monkeypatch.setattr(_cases, "draw_groups", lambda _: {"tiny": [], "tall": [tall]})
    said = run_stress("").stdout.decode()
    (path,) = tmp_path.iterdir()
    assert path.read_bytes() == b"99 1\n" + b"B\n" * 99
    assert re.search(rf"Input: a grid of 99x1, saved as .*{path.name}\n", said)
    assert said.endswith("a smaller input may fail too.\n")


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (("--", "no-such-program"), b"cannot start 'no-such-program'"),
        (("--", "python3 solution.py"), b"as separate words"),
        (("--", "notes.txt"), b"put its interpreter before it"),
        pytest.param(("--", "built"), b"write './built'", marks=posix_only),
        (("--",), b"required: -- PROGRAM"),
        (("--seconds", "nan", "--", "x"), b"positive number of seconds"),
        (("--time-limit", "0", "--", "x"), b"positive number of seconds"),
    ],
)
def test_usage_errors(args, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("notes.txt").write_text("no program")
    Path("built").touch(0o700)
    done = call("stress", "beans", *args)
    assert (done.returncode, done.stdout) == (2, b"")
    assert cause in done.stderr


def test_a_failure_counts_even_if_no_one_reads_why():
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "stress", "beans", "--", *PYTHON, "-c", ""], stdout=writer)
    os.close(writer)
    assert done.returncode == 1


@posix_only
@pytest.mark.parametrize(
    ("then", "child_options", "status"),
    [
        ("", "", 0),
        ("while True: print('y' * 999)", "", None),
        pytest.param(
            "",
            "start_new_session=True",
            0,
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux can adopt it"),
        ),
    ],
)
def test_no_child_outlives_a_run(then, child_options, status, tmp_path):
    script = with_child(tmp_path / "lock", then, child_options)
    with subprocess.Popen([*PYTHON, "-c", "input()"], stdin=subprocess.PIPE) as bystander:
        done = run_program([*PYTHON, "-c", script], b"", 50)
        bystander.communicate(b"\n")
    assert (done.status == 0, bystander.returncode) == (status == 0, 0)
    assert eventually(lambda: is_released(tmp_path / "lock"))


@posix_only
@pytest.mark.long
def test_no_child_outlives_a_time_out(tmp_path):
    script = with_child(tmp_path / "lock", "time.sleep(60)")
    assert run_program([*PYTHON, "-c", script], b"", 5).status is None
    assert eventually(lambda: is_released(tmp_path / "lock"))


@posix_only
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_no_child_outlives_a_signal(name, tmp_path):
    lock, number = tmp_path / "lock", signal.Signals[name]
    command = [*PYTHON, "-c", with_child(lock, "time.sleep(60)")]
    with subprocess.Popen(
        [*COMMAND, "stress", "beans", "--time-limit", "50", "--", *command],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),  # a background job ignores SIGINT
    ) as process:
        assert eventually(lock.exists)
        process.send_signal(number)
        assert (process.communicate(timeout=30)[0], process.returncode) == (b"", -number)
    assert eventually(lambda: is_released(lock))


@posix_only
def test_ctrl_c_while_shrinking_shows_the_failure_so_far(tmp_path):
    script = (
        "import os, sys\n"
        "if os.path.exists(sys.argv[1]): os.kill(os.getppid(), 2)\n"
        "if len(sys.stdin.read()) > 6: open(sys.argv[1], 'w'); print('oops')\n"
        "else: print('Bob')"
    )
    done = run(
        *("stress", "beans", "--", *PYTHON, "-c", script, tmp_path / "failed"),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert (done.returncode, done.stderr) == (-signal.SIGINT, b"")
    assert b"Actual output:\noops\n\nShrinking did not finish" in done.stdout


def test_a_pause_is_no_time_out(monkeypatch):
    clock = itertools.count(step=3600)
    monkeypatch.setattr(program, "time", SimpleNamespace(monotonic=lambda: next(clock)))
    assert run_program([*PYTHON, "-c", ""], b"", 60).status == 0


@pytest.mark.long
@each_game
def test_the_solutions_as_programs(game):
    solution = SOLUTIONS[game]
    command = "--", *PYTHON, solution.__file__
    assert call("stress", game, *PATIENT, "--seconds", 1, *command).returncode == 0
    for mistake in list(solution.MISTAKES)[2:4]:
        assert call("stress", game, *PATIENT, *command, mistake).stdout.startswith(b"Wrong answer")
