"""The command's input and output. The standard streams act alike whatever they are joined to."""

from __future__ import annotations

import errno
import io
import os
import sys

from gridgames._formats.waiting import wait_for

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, TextIO

# A pipe takes this much whole or not at all, even if Ctrl-C comes while it is full.
ATOMIC_WRITE = 4096 if sys.platform == "linux" else 512


class StandardStream(io.RawIOBase):
    """The bytes under a standard stream, with no buffer. Closing it leaves that stream open.

    Any process that shares the pipe or terminal may make it non-blocking at any time, so a read or
    a write that would block waits here instead.
    """

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream  # None if the command was started without it

    @property
    def _file(self) -> Any:
        if self._stream is None:
            raise OSError(errno.EBADF, os.strerror(errno.EBADF))
        return getattr(self._stream.buffer, "raw", self._stream.buffer)

    def fileno(self) -> int:
        return int(self._file.fileno())

    def isatty(self) -> bool:
        return self._stream is not None and self._stream.isatty()


class Input(StandardStream):
    """Standard input. A read gives what has come so far, and nothing only at the end."""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        while (count := self._file.readinto(buffer)) is None:
            wait_for(self._file, to_write=False)
        return int(count)


class Output(StandardStream):
    """Standard output or error. A write takes all that it is given, and Ctrl-C cuts no line."""

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        text = data if isinstance(data, bytearray) else bytes(data)
        view, start = memoryview(text), 0
        if self._file.seekable():  # a file never makes a write wait, so Ctrl-C cannot cut one short
            self._write_all(view)
            return len(text)
        while start < len(text):
            limit = start + ATOMIC_WRITE
            end = text.rfind(b"\n", start, limit) + 1 or text.find(b"\n", limit) + 1 or len(text)
            (self._write_all if end <= limit else self._write_long_line)(view[start:end])
            start = end
        return len(text)

    def _write_all(self, rest: memoryview) -> None:
        file = self._file
        try:
            while rest:
                if (count := file.write(rest)) is None:
                    wait_for(file, to_write=True)
                rest = rest[count:]
        except OSError as error:
            if sys.platform == "win32" and error.errno == errno.EINVAL:  # its word for EPIPE
                raise BrokenPipeError from None
            raise

    def _write_long_line(self, line: memoryview) -> None:
        """Hold back a Ctrl-C until the line is out. A second one acts at once."""
        import signal

        pressed = False

        def hold(*_: object) -> None:
            nonlocal pressed
            pressed = True
            signal.signal(signal.SIGINT, usual)

        usual = signal.getsignal(signal.SIGINT)
        try:
            signal.signal(signal.SIGINT, hold)
            self._write_all(line)
        finally:
            signal.signal(signal.SIGINT, usual)
            if pressed:
                signal.raise_signal(signal.SIGINT)


def text_output(stream: TextIO | None) -> TextIO:
    """A stand-in for `sys.stdout` or `sys.stderr` that writes through an `Output`, with LF ends."""
    encoding = stream.encoding if stream else "utf-8"
    output: Any = Output(stream)
    return io.TextIOWrapper(output, encoding, "backslashreplace", newline="\n", write_through=True)


def open_input(path: str) -> BinaryIO:
    """A file, or standard input for -. It has no buffer, so it reads no more than is asked for."""
    return Input(sys.stdin) if path == "-" else open(path, "rb", buffering=0)  # type: ignore[return-value]


def input_name(path: str) -> str:
    return "<stdin>" if path == "-" else path


def write_lines(text: bytes | bytearray) -> None:
    """Write to standard output at once, with no change to the line ends."""
    sys.stdout.buffer.write(text)
