"""A line of progress on standard error, for long runs on a terminal."""

from __future__ import annotations

import sys
import time

QUIET_SECONDS = 1.0  # a shorter run is over before anyone wonders
REDRAW_SECONDS = 0.2  # slow enough to read
LEAST_WIDTH = 32  # covers the line of another command in the same pipeline


class Progress:
    """Counts instances. It has no thread: it draws only when it is called."""

    def __init__(self, verb: str) -> None:
        self._verb = verb
        self._count = 0
        self._shown = 0  # characters now on the screen
        self._began = time.monotonic()
        self._due = self._began + QUIET_SECONDS if sys.stderr.isatty() else float("inf")
        self._shares_screen = sys.stdout.isatty()

    def __enter__(self) -> Progress:
        return self

    def __exit__(self, *_: object) -> None:
        self._draw("")

    def advance(self, instances: int = 0) -> None:
        self._count += instances
        self.poll(0)

    def poll(self, done: float) -> None:
        """`done` is the share of the next instance's work, if that is known."""
        if (now := time.monotonic()) >= self._due:
            self._due = now + REDRAW_SECONDS
            line = f"{self._count:,} {self._verb} in {now - self._began:.0f} s"
            self._draw(f"{line}, and {min(done, 0.99):.0%} of the next" if done else line)

    def make_way(self) -> None:
        """Call before writing to standard output."""
        if self._shares_screen:
            self._draw("")

    def _draw(self, line: str) -> None:
        if line or self._shown:
            width = max(self._shown, LEAST_WIDTH)
            print(f"\r{line:{width}}\r", end="", file=sys.stderr, flush=True)
            self._shown = len(line)
