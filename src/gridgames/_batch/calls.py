"""The batch calls, for either game and every kind of batch."""

import math
import operator
from collections.abc import Callable
from contextlib import closing
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from gridgames._batch.batches import batch_jobs
from gridgames._batch.run import checked_memory, run_jobs
from gridgames._errors import GridError, InputError, LimitError
from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Batch, Grid
from gridgames._native.solver import Answers, Solver
from gridgames._spec import Spec

Item = TypeVar("Item", bound=np.generic)


def _collect(
    spec: Spec,
    kernel: type[Solver],
    grids: Batch,
    workers: int,
    memory: int,
    add: Callable[[Answers], None],
    result: Callable[[], NDArray[Item]],
) -> NDArray[Item]:
    """`add` each job's answers in turn. The `result` is returned, or else goes with the error."""
    try:
        with closing(run_jobs(kernel, batch_jobs(spec, kernel, grids), workers, memory)) as runs:
            for answers in runs:
                add(answers)
    except GridError as error:
        error.answers = result()
        raise
    return result()


def verdict_batch(
    spec: Spec, grids: Batch, workers: int, memory: int, dtype: type[Item]
) -> NDArray[Item]:
    """Each grid's verdict, as `dtype`."""
    verdicts = bytearray()

    def add(answers: Answers) -> None:
        verdicts.extend(answers.verdicts)

    def result() -> NDArray[Item]:
        return np.frombuffer(verdicts, np.uint8).astype(dtype)

    return _collect(spec, spec.solver, grids, workers, memory, add, result)


class _MapStack:
    """Gathers maps of one size into one array, which is their only lasting copy."""

    def __init__(self, grids: Batch, cell_bytes: int) -> None:
        shape = getattr(grids, "shape", ())
        self._size: tuple[int, ...] = shape[1:] if len(shape) == 3 else (0, 0)  # until a map comes
        self._cell_shape = (cell_bytes,) if cell_bytes > 1 else ()
        self._expected = operator.length_hint(grids)
        self._maps = np.empty(0, np.int8)  # flat, with room to spare
        self._count = 0

    def add(self, answers: Answers) -> None:
        sizes = np.frombuffer(answers.shapes, np.uint32).reshape(-1, 2)
        if not len(sizes):
            return
        if not self._count:
            self._size = tuple(sizes[0].tolist())
        differing = np.flatnonzero(sizes != self._size) // 2
        self._append(answers.maps, int(differing[0]) if len(differing) else len(sizes))
        if len(differing):
            cause = "the grids must have one size, but this one is {}x{} and the first is {}x{}"
            raise InputError(cause.format(*sizes[differing[0]], *self._size), index=self._count)

    def _append(self, maps: bytearray, count: int) -> None:
        each = math.prod(self._size + self._cell_shape)
        start, new = self._count * each, np.frombuffer(maps, np.int8, count * each)
        if not start and count == self._expected:
            self._maps = new  # the whole result, which may be one huge map
        else:
            self._make_room(start + len(new), self._expected * each)
            self._maps[start : start + len(new)] = new
        self._count += count

    def _make_room(self, needed: int, expected: int) -> None:
        if needed <= len(self._maps):
            return
        # Where the batch's length is not known, growing by an eighth keeps the waste small.
        room = max(expected, needed + len(self._maps) // 8)
        try:
            if self._count:
                self._maps = np.require(self._maps, requirements=["OWNDATA"])
                self._maps.resize(room, refcheck=False)
            else:
                self._maps = np.empty(room, np.int8)  # unlike `resize`, this touches no page
        except MemoryError:
            cause = f"out of memory for a result of {room:,} bytes"
            raise LimitError(cause, index=self._count) from None

    def result(self) -> NDArray[np.int8]:
        self._maps.resize((self._count, *self._size, *self._cell_shape), refcheck=False)
        return self._maps


def map_batch(
    spec: Spec, kernel: type[Solver], grids: Batch, workers: int, memory: int
) -> NDArray[np.int8]:
    """Each grid's map, as (count, rows, columns, bytes per cell). The grids have one size.

    With one byte per cell, the last axis is left out.
    """
    stack = _MapStack(grids, kernel().cell_bytes)
    return _collect(spec, kernel, grids, workers, memory, stack.add, stack.result)


def map_one(spec: Spec, kernel: type[Solver], grid: Grid, memory: int) -> NDArray[np.int8]:
    """One grid's map, as (rows, columns, bytes per cell)."""
    packed = pack_grid(spec, grid)
    answers = kernel(checked_memory(memory)).solve(packed, 0, 1)
    if answers.error:
        raise answers.error
    return np.frombuffer(answers.maps, np.int8).reshape(*packed.shape(0), -1)
