"""What many tests need."""

import io
import itertools
import os
import subprocess
import sys
from unittest import mock

import numpy as np
import pytest

from gridgames import beans, chase
from gridgames.cli import exit_status

GAMES = {"chase": chase, "beans": beans}
COMMAND = [sys.executable, "-m", "gridgames"]
SANITIZED = "asan" in os.environ.get("LD_PRELOAD", "")

_LARGE = {"bitboard": False, "few_cells": False, "shortcut": False}
CHASE_PATHS = {
    "bitboard": {},
    "few cells": {"bitboard": False},
    "shortcut": {**_LARGE, "shortcut": True},
    "dense searches": {**_LARGE, "flow": False},
    "sparse searches": {**_LARGE, "flow": False, "dense": False},
    "searches then flow": {**_LARGE, "dense": False},
    "flow": {**_LARGE, "searches": False},
    "short labels": {**_LARGE, "searches": False, "labels": 2},
}

each_game = pytest.mark.parametrize("game", GAMES)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals or terminals")
measures_memory = pytest.mark.skipif(
    sys.platform != "linux" or SANITIZED, reason="needs Linux's accounting and the usual malloc"
)


def forced(kernel, path):
    """A chase solver that takes one of CHASE_PATHS wherever it can."""
    solver = kernel()
    solver.force(**CHASE_PATHS[path])
    return solver


def rows_of(array):
    return [row.tobytes().decode() for row in array]


def sample(game, size, count, **options):
    """Generated grids, as lists of rows."""
    return [rows_of(grid) for grid in GAMES[game].generate(size, count, **options)]


def every_grid(height, width, symbols):
    for cells in itertools.product(symbols, repeat=height * width):
        yield ["".join(cells[row * width : (row + 1) * width]) for row in range(height)]


def walled_in(rows, margin):
    """The same board inside a border of walls."""
    border = ["#" * (len(rows[0]) + 2 * margin)] * margin
    return [*border, *("#" * margin + row + "#" * margin for row in rows), *border]


def corridor(length, crosses):
    """Crosses at each end, which leave each end short of one colour if `length` is even."""
    board = np.full((3, length), b"#")
    board[1] = board[::2, : 2 * crosses : 2] = board[::2, : -2 * crosses : -2] = b"."
    board[1, length // 4] = board[1, -length // 7] = b"P"
    return board


def with_pocket(board, cells):
    """A square board with one piece sealed in a corner, and the other in a central clearing."""
    board, middle = np.where(board == b"P", b".", board), len(board) // 2
    board[:2, : cells + 1] = b"#"
    board[0, :cells] = board[middle : middle + 3, middle : middle + 3] = b"."
    board[0, 0] = board[middle, middle] = b"P"
    return board


class Trickle(io.RawIOBase):
    """A file that gives only as many bytes at a time as `sizes` says."""

    def __init__(self, data, sizes):
        self.data, self.sizes = io.BytesIO(data), iter(sizes)

    def read(self, size=-1):
        return self.data.read(min(size, next(self.sizes)))


def call(*args, stdin=b""):
    """Run the command in this process. It gives what `run` gives, in far less time."""
    streams = {
        name: io.TextIOWrapper(io.BytesIO(data), "utf-8")
        for name, data in [("stdin", stdin), ("stdout", b""), ("stderr", b"")]
    }
    with mock.patch.multiple(sys, **streams):
        try:
            status = exit_status([str(arg) for arg in args])
        except SystemExit as stop:
            status = stop.code
    output = [streams[name].buffer.getvalue() for name in ("stdout", "stderr")]
    return subprocess.CompletedProcess(args, status, *output)


def run(*args, stdin=b"", **options):
    """Run the command as a process of its own."""
    return subprocess.run(
        [*COMMAND, *map(str, args)], input=stdin, capture_output=True, timeout=300, **options
    )


def run_capped(*args, stdin, cap=200 << 20):
    """`run`, with `cap` bytes of address space."""
    import resource

    def limit():
        resource.setrlimit(resource.RLIMIT_AS, (cap, cap))

    return run(*args, stdin=stdin, preexec_fn=limit)
