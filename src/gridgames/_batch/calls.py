"""The batch calls, for either game and every kind of batch."""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from gridgames._batch.batches import batch_jobs
from gridgames._batch.run import checked_memory, run_jobs
from gridgames._errors import InputError
from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Batch, Grid
from gridgames._native.solver import Solver
from gridgames._spec import Spec

Item = TypeVar("Item", bound=np.generic)


def verdict_batch(
    spec: Spec, grids: Batch, workers: int, memory: int, dtype: type[Item]
) -> NDArray[Item]:
    """Each grid's verdict, as `dtype`."""
    runs = run_jobs(spec.solver, batch_jobs(spec, spec.solver, grids), workers, memory)
    return np.frombuffer(b"".join(run.verdicts for run in runs), np.uint8).astype(dtype)


def map_batch(
    spec: Spec, kernel: type[Solver], grids: Batch, workers: int, memory: int
) -> NDArray[np.int8]:
    """Each grid's map, as (count, rows, columns, bytes per cell). The grids have one size."""
    runs = list(run_jobs(kernel, batch_jobs(spec, kernel, grids), workers, memory))
    shapes = np.frombuffer(b"".join(run.shapes for run in runs), np.uint32).reshape(-1, 2)
    if (shapes != shapes[:1]).any():
        raise InputError("the grids must have one size")
    maps = np.frombuffer(bytearray().join(run.maps for run in runs), np.int8)
    return maps.reshape(len(shapes), *(shapes[0] if len(shapes) else (0, 0)), kernel().cell_bytes)


def map_one(spec: Spec, kernel: type[Solver], grid: Grid, memory: int) -> NDArray[np.int8]:
    """One grid's map, as (rows, columns, bytes per cell)."""
    packed = pack_grid(spec, grid)
    answers = kernel(checked_memory(memory)).solve(packed, 0, 1)
    if answers.error:
        raise answers.error
    return np.frombuffer(answers.maps, np.int8).reshape(*packed.shape(0), -1)
