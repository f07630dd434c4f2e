"""Non-blocking files are waited for: a pause is not the end."""

import io
import os
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import posix_only

from gridgames import chase


@posix_only
@pytest.mark.parametrize(("mode", "buffering"), [("rb", 0), ("rb", -1), ("r", -1)])
def test_reading_waits_without_spinning(mode, buffering):
    out, into = os.pipe()
    os.set_blocking(out, False)

    def send():
        for piece in (b"1 2\nPP\n\n", b"1 5\nP.", b"..P\n"):
            time.sleep(0.04)
            os.write(into, piece)
        os.close(into)

    with open(out, mode, buffering) as file, ThreadPoolExecutor() as pool:
        reads, read = [], file.read
        file.read = lambda size: reads.append(size) or read(size)
        pool.submit(send)
        assert list(chase.read(file)) == ["PP", "P...P"]
    assert len(reads) < 12


def test_a_file_with_no_descriptor_may_pause_too():
    class Halting(io.RawIOBase):
        pieces = iter([None, b"1 2\nPP\n", None, b"1 3\nP.P\n", b""])

        def read(self, size):
            return next(self.pieces)

    assert list(chase.read(Halting())) == ["PP", "P.P"]


@posix_only
@pytest.mark.parametrize("buffering", [0, -1])
def test_writing_waits_for_a_full_pipe(buffering):
    out, into = os.pipe()
    os.set_blocking(into, False)
    with open(out, "rb") as source, ThreadPoolExecutor() as pool:
        found = pool.submit(lambda: time.sleep(0.05) or len(chase.read(source)))
        with open(into, "wb", buffering) as file:
            chase.write(["PP"] * 30_000, file)
            os.set_blocking(into, True)  # for what the buffer still holds
        assert found.result() == 30_000
