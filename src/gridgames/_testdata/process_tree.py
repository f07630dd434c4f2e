"""Starts a program so that it can be ended together with every process that it starts."""

import ctypes
import os
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path
from typing import IO

PR_SET_CHILD_SUBREAPER = 36

if sys.platform == "win32":

    @contextmanager
    def _ended_with_descendants(process: subprocess.Popen[bytes]) -> Iterator[None]:
        """By a job object, which a process's descendants join by themselves."""
        kernel, set_quota_and_terminate = ctypes.WinDLL("kernel32"), 0x0101
        job = kernel.CreateJobObjectW(None, None)
        handle = kernel.OpenProcess(set_quota_and_terminate, False, process.pid)
        kernel.AssignProcessToJobObject(job, handle)
        kernel.CloseHandle(handle)
        try:
            yield
        finally:
            kernel.TerminateJobObject(job, 1)
            kernel.CloseHandle(job)
            process.kill()

else:

    @contextmanager
    def _ended_with_descendants(process: subprocess.Popen[bytes]) -> Iterator[None]:
        """By its process group."""
        try:
            yield
        finally:
            # The group may be gone; macOS refuses instead if all that is left of it has exited.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)


if sys.platform == "linux":

    def _children() -> set[int]:
        listing = Path(f"/proc/self/task/{os.getpid()}/children")
        return set(map(int, listing.read_text().split())) if listing.exists() else set()

    @contextmanager
    def _orphans_ended() -> Iterator[None]:
        """Adopt and end those that have left the group, as `timeout` does."""
        prctl, earlier = ctypes.CDLL(None).prctl, _children()
        prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))
        try:
            yield
        finally:
            while orphans := _children() - earlier:
                for pid in orphans:
                    os.kill(pid, signal.SIGKILL)
                    os.waitpid(pid, 0)
            prctl(PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(0))

else:
    _orphans_ended = nullcontext


class StartError(Exception):
    """The program could not be started."""


@contextmanager
def process_tree(command: Sequence[str], stdin: IO[bytes]) -> Iterator[subprocess.Popen[bytes]]:
    """The running program, with no shell and both outputs piped. None of it outlives the block."""
    with _orphans_ended():
        pipe = subprocess.PIPE
        try:
            process = subprocess.Popen(
                command, bufsize=0, stdin=stdin, stdout=pipe, stderr=pipe, start_new_session=True
            )
        except OSError as error:
            raise StartError(error.strerror) from None
        try:
            with _ended_with_descendants(process):
                yield process
        finally:
            process.wait()
