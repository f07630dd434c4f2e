"""beans' public functions."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridgames._batch import solve_batch
from gridgames._core import Packed
from gridgames._grids import Grids, read_grids
from gridgames._jobs import DEFAULT_MEMORY
from gridgames._masks import grid_from_masks
from gridgames._text._reader import pack_grid
from gridgames._types import Batch, Characters, File, Grid
from gridgames.beans._kernel import BeansSolver
from gridgames.beans._spec import SPEC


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
    return solve_batch(SPEC, grids, workers, DEFAULT_MEMORY)


def read(file: File) -> Grids:
    """The grids of a path or an open file in the judge's format."""
    return read_grids(SPEC, file)


def from_masks(walls: ArrayLike, beans: ArrayLike) -> Characters:
    """A grid from two boolean masks, or a stack of grids if either mask is 3-D."""
    return grid_from_masks(SPEC, walls, beans)


def grundy(grid: Grid) -> NDArray[np.int8]:
    """The Grundy value, 0 to 3, of a fresh bean on each dish; -1 where there is no dish."""
    return grid_values(pack_grid(SPEC, grid))


def grid_values(packed: Packed) -> NDArray[np.int8]:
    rows, columns = packed.shape(0)
    values = np.frombuffer(BeansSolver().values(packed), np.int8, rows * columns)
    return values.reshape(rows, columns)


# A pickle of `Grids` names this function, and must find it in every release.
read.__module__ = "gridgames.beans"
