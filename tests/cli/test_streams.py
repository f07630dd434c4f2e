"""Standard streams that are non-blocking, closed, full or not UTF-8."""

import errno
import io
import os
import subprocess
import sys
import threading

import pytest
from helpers import COMMAND, call, posix_only, run

from gridgames.cli import _streams, exit_status


@pytest.fixture
def waits(monkeypatch):
    """A semaphore that counts the times that the command has begun to wait for a stream."""
    begun, wait = threading.Semaphore(0), _streams.wait_for
    monkeypatch.setattr(_streams, "wait_for", lambda *a, **k: begun.release() or wait(*a, **k))
    return begun


def call_with_pauses(monkeypatch, capsys, waits, args, pieces):
    """Send each piece down a non-blocking pipe only once the command has found it empty."""
    reader, writer = os.pipe()
    os.set_blocking(reader, False)

    def send():
        for piece in pieces:
            if waits.acquire(timeout=10):
                os.write(writer, piece)
        os.close(writer)

    sender = threading.Thread(target=send)
    with open(reader) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        sender.start()
        status = exit_status(args)
        sender.join()
    return status, capsys.readouterr().out.encode()


@pytest.mark.skipif(not hasattr(os, "set_blocking"), reason="needs non-blocking pipes")
@pytest.mark.parametrize(
    ("args", "pieces", "status"),
    [
        ("solve chase", [b"1 2\nPP\n\n", b"1 5\nP...P\n"], 0),
        ("solve chase --workers 2", [b"1 2\nPP\n\n", b"1 5\nP.", b"..P\n"], 0),
        ("explain chase", [b"1 2\nPP\n\n", b"1 5\nP...P\n"], 0),
        ("validate chase --kattis", [b"1 2\nPP\n", b"rubbish\n"], 43),
        ("play chase board.txt", [b"hi", b"nt\n", b"1,1 right\n", b"quit\n"], 0),
    ],
)
def test_a_non_blocking_input_is_read_to_its_end(
    monkeypatch, capsys, tmp_path, waits, args, pieces, status
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "board.txt").write_text("1 8\nP......P\n")
    expected = call(*args.split(), stdin=b"".join(pieces)).stdout
    assert call_with_pauses(monkeypatch, capsys, waits, args.split(), pieces) == (status, expected)


@posix_only
@pytest.mark.parametrize(
    ("stream", "args"),
    [
        ("stdout", "solve beans --json grid.txt"),
        ("stdout", "generate beans --size 3x9000"),
        ("stdout", "explain beans grid.txt"),
        ("stderr", "solve beans missing.txt"),
    ],
)
def test_a_full_non_blocking_output_is_waited_for(monkeypatch, tmp_path, waits, stream, args):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "grid.txt").write_text("1 2\nB.\n")
    expected = getattr(call(*args.split()), stream)
    reader, writer = os.pipe()
    os.set_blocking(writer, False)
    received = []

    def receive():
        received.append(waits.acquire(timeout=10))
        received.append(waits.acquire(timeout=0.05))  # again only if it spins
        with open(reader, "rb") as pipe:
            received.append(pipe.read().lstrip(b"\0"))

    receiver = threading.Thread(target=receive)
    with open(writer, "w", encoding="utf-8") as pipe:
        while pipe.buffer.raw.write(bytes(512)):
            pass
        monkeypatch.setattr(sys, stream, pipe)
        receiver.start()
        exit_status(args.split())
    receiver.join()
    assert received == [True, False, expected]


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "many.txt").write_text("1 2\nPP\n" * 100_000)
    for args in (
        ["solve", "chase", "many.txt"],
        ["explain", "chase", "many.txt"],
        ["generate", "chase", "--size", "8x8", "--count", "1000000000"],
    ):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        with subprocess.Popen([*COMMAND, *args], cwd=tmp_path, **pipes) as process:
            process.stdout.read(1)
            process.stdout.close()
            assert (process.stderr.read(), process.wait(60)) == (b"", 0), args


@pytest.mark.parametrize(("platform", "status"), [("win32", 0), ("linux", 1)])
def test_an_invalid_argument_is_a_closed_pipe_only_on_windows(monkeypatch, platform, status):
    class Refusing(io.BytesIO):
        def write(self, data):
            raise OSError(errno.EINVAL, "Invalid argument")

    call("solve", "beans", stdin=b"1 1\nB\n")  # so that nothing is imported under the false name
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"1 1\nB\n")))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Refusing()))
    monkeypatch.setattr(sys, "platform", platform)
    assert exit_status(["solve", "beans"]) == status


@pytest.mark.parametrize("encoding", ["utf-8", "cp866"])
def test_errors_are_in_the_encoding_of_standard_error(encoding):
    name = "доска é.txt"
    done = run("solve", "chase", name, env={**os.environ, "PYTHONIOENCODING": encoding})
    assert done.stderr.startswith(f"gridgames: {name}: ".encode(encoding, "backslashreplace"))


@pytest.mark.parametrize(("stream", "status"), [("stdin", 1), ("stdout", 1), ("stderr", 0)])
def test_a_missing_stream_fails_only_if_it_is_needed(monkeypatch, capsys, stream, status):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"1 1\nB\n")))
    monkeypatch.setattr(sys, stream, None)
    assert exit_status(["solve", "beans"]) == status
    said = ("", f"gridgames: {os.strerror(errno.EBADF)}\n") if status else ("Bob\n", "")
    assert tuple(capsys.readouterr()) == said


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_disk_is_an_error():
    with open("/dev/full", "wb") as full:
        done = subprocess.run(
            [*COMMAND, "solve", "beans"], input=b"1 1\nB\n", stdout=full, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (1, b"gridgames: No space left on device\n")
