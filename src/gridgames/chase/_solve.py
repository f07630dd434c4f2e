"""chase's functions that solve."""

import numpy as np
from numpy.typing import NDArray

from gridgames._batch.calls import verdict_batch
from gridgames._batch.run import DEFAULT_MEMORY, checked_memory
from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Batch, Grid
from gridgames.chase._kernel.solvers import ChaseSolver
from gridgames.chase._spec import SPEC


def alice_wins(grid: Grid, *, memory: int = DEFAULT_MEMORY) -> bool:
    """Whether Alice, who moves first, wins with best play.

    With n cells in the pieces' reach, and b black and w white ones that no domino covers, this
    takes b * w augmenting searches, most of them short; at worst each visits all n * n / 2
    positions. A search that needs more than `memory` bytes raises `LimitError`.
    """
    return ChaseSolver(checked_memory(memory)).solve_one(pack_grid(SPEC, grid)) != 0


def alice_wins_batch(
    grids: Batch, *, workers: int = 1, memory: int = DEFAULT_MEMORY
) -> NDArray[np.bool_]:
    """`alice_wins` for each grid of an iterable or a 3-D array, in order.

    `workers` is a number of threads, or -1 for every core. Each may use `memory` bytes.
    """
    return verdict_batch(SPEC, grids, workers, memory, np.bool_)


def win_map(grid: Grid, piece: int = 0, *, memory: int = DEFAULT_MEMORY) -> NDArray[np.int8]:
    """Who wins if `piece` (0 or 1, in reading order) stays and the other starts on each cell.

    1 is Alice, 0 is Bob, and -1 is a wall or the staying piece's own cell. All the cells are read
    from one matching, plus a second for those that are walled off from the staying piece.
    """
    if piece not in (0, 1):
        raise ValueError(f"piece must be 0 or 1, not {piece!r}")
    packed = pack_grid(SPEC, grid)
    verdicts = ChaseSolver(checked_memory(memory)).win_map(packed, piece == 1)
    return np.frombuffer(verdicts, np.int8).reshape(packed.shape(0))
