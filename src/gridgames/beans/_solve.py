"""beans' functions that solve."""

import numpy as np
from numpy.typing import NDArray

from gridgames._batch.calls import verdict_batch
from gridgames._batch.run import DEFAULT_MEMORY
from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Batch, Grid
from gridgames.beans._kernel.solvers import BeansSolver
from gridgames.beans._spec import SPEC
from gridgames.beans._values import grid_values


def nim_sum(grid: Grid) -> int:
    """The XOR of the beans' Grundy values, 0 to 3. Linear time, at two bits a cell."""
    return BeansSolver().solve_one(pack_grid(SPEC, grid))


def alice_wins(grid: Grid) -> bool:
    """Whether Alice, who moves first, wins with best play: whether the nim-sum is not zero."""
    return nim_sum(grid) != 0


def alice_wins_batch(grids: Batch, *, workers: int = 1) -> NDArray[np.bool_]:
    """`alice_wins` for each grid of an iterable or a 3-D array, in order.

    `workers` is a number of threads, or -1 for every core.
    """
    return verdict_batch(SPEC, grids, workers, DEFAULT_MEMORY, np.bool_)


def grundy(grid: Grid) -> NDArray[np.int8]:
    """The Grundy value, 0 to 3, of a fresh bean on each dish; -1 where there is no dish."""
    return grid_values(pack_grid(SPEC, grid))
