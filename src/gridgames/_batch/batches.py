"""Cuts every kind of batch into jobs."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gridgames._batch.jobs import packed_jobs
from gridgames._errors import GridError, InputError
from gridgames._formats.grids import Grids
from gridgames._formats.reader import Reader
from gridgames._formats.types import Batch, Grid
from gridgames._native.solver import Answers, Solver
from gridgames._spec import Spec

if TYPE_CHECKING:
    from gridgames._batch.run import Job

PLANE_BYTES = 1 << 17  # packed at a time: few enough to be solved while still in the cache


def _solve_stack(spec: Spec, stack: NDArray[Any], first: int, solver: Solver) -> Answers:
    reader = Reader(spec, None, False, first, solver.poll)
    failure = None
    try:
        reader.add_array(stack, 3)
    except GridError as error:
        failure = error  # the grids before it are still answered
    answers = solver.solve(reader.packed, 0, len(reader.packed))
    answers.error = answers.error or failure
    return answers


def _stack_jobs(spec: Spec, kernel: type[Solver], stack: NDArray[Any]) -> "Iterator[Job]":
    """Each job packs its own slice, so the threads share that work too."""
    Reader(spec).add_array(stack[:0] if stack.ndim == 3 else stack, 3)  # checks rank, type, size
    count, rows, columns = stack.shape
    size = min(kernel().chunk_size(rows, columns), 1 + 32 * PLANE_BYTES // (rows * columns))
    for first in range(0, count, size):
        yield partial(_solve_stack, spec, stack[first : first + size], first)


def _iterable_jobs(spec: Spec, kernel: type[Solver], grids: Iterable[Grid]) -> "Iterator[Job]":
    reader, items, more = Reader(spec, None, False, 0), iter(grids), True
    while more:
        try:
            more = reader.add_some(items, PLANE_BYTES)
        except GridError:
            yield from packed_jobs(kernel, reader.packed, 0, len(reader.packed))
            raise
        packed = reader.take()
        yield from packed_jobs(kernel, packed, 0, len(packed))


def batch_jobs(spec: Spec, kernel: type[Solver], grids: Batch) -> "Iterator[Job]":
    if isinstance(grids, np.ndarray):
        return _stack_jobs(spec, kernel, grids)
    if isinstance(grids, str | bytes):
        raise InputError("a batch is many grids, not one string: put a single grid in a list")
    if isinstance(grids, Grids):
        if grids._spec is not spec:
            raise InputError(f"these grids were read for {grids._spec.name}, not {spec.name}")
        if grids._indices.step == 1:
            return packed_jobs(kernel, grids._packed, grids._indices.start, grids._indices.stop)
    return _iterable_jobs(spec, kernel, grids)
