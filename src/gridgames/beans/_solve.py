"""beans' functions that solve."""

import numpy as np
from numpy.typing import NDArray

from gridgames._batch.calls import map_batch, map_one, verdict_batch
from gridgames._batch.run import DEFAULT_MEMORY
from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Batch, Grid
from gridgames.beans._kernel.solvers import GrundySolver, MoveSolver
from gridgames.beans._kernel.values import Values, nim_sum_of
from gridgames.beans._spec import SPEC


def nim_sum(grid: Grid) -> int:
    """The XOR of the beans' Grundy values. Takes linear time, and two bits of memory per cell.

    Parameters
    ----------
    grid : str, sequence of str, or 2-D array
        Rows of ``#`` (no dish), ``.`` (a dish) and ``B`` (a dish with a bean): one string with
        line breaks, a string per row, or an array of characters.

    Returns
    -------
    int
        0 to 3. Alice wins unless it is 0.

    Examples
    --------
    >>> from gridgames import beans
    >>> beans.nim_sum(["B.#", "#.."])
    1
    """
    return nim_sum_of(pack_grid(SPEC, grid))


def nim_sum_batch(grids: Batch, *, workers: int = 1) -> NDArray[np.int8]:
    """`nim_sum` for each grid of a batch, in order.

    Parameters
    ----------
    grids : iterable of grids, or 3-D array
        Grids of any sizes, each as for `nim_sum`.
    workers : int, default 1
        The number of threads, or -1 for every core.

    Returns
    -------
    ndarray of int8, shape (count,)

    Examples
    --------
    >>> from gridgames import beans
    >>> beans.nim_sum_batch(["B", "B#.", ["B.", ".."]]).tolist()
    [0, 1, 2]
    """
    return verdict_batch(SPEC, grids, workers, DEFAULT_MEMORY, np.int8)


def alice_wins(grid: Grid) -> bool:
    """Whether Alice, who moves first, wins with best play.

    Parameters
    ----------
    grid : str, sequence of str, or 2-D array
        Rows of ``#`` (no dish), ``.`` (a dish) and ``B`` (a dish with a bean): one string with
        line breaks, a string per row, or an array of characters.

    Returns
    -------
    bool
        True unless `nim_sum` is 0.

    Examples
    --------
    >>> from gridgames import beans
    >>> beans.alice_wins(["B.#", "#.."])
    True
    """
    return nim_sum_of(pack_grid(SPEC, grid)) != 0


def alice_wins_batch(grids: Batch, *, workers: int = 1) -> NDArray[np.bool_]:
    """`alice_wins` for each grid of a batch, in order.

    Parameters
    ----------
    grids : iterable of grids, or 3-D array
        Grids of any sizes, each as for `alice_wins`.
    workers : int, default 1
        The number of threads, or -1 for every core.

    Returns
    -------
    ndarray of bool, shape (count,)

    Examples
    --------
    >>> from gridgames import beans
    >>> beans.alice_wins_batch(["B", "B#."]).tolist()
    [False, True]
    """
    return verdict_batch(SPEC, grids, workers, DEFAULT_MEMORY, np.bool_)


def grundy(grid: Grid) -> NDArray[np.int8]:
    """The Grundy value that a bean would have if it started on each dish.

    Parameters
    ----------
    grid : str, sequence of str, or 2-D array
        Rows of ``#`` (no dish), ``.`` (a dish) and ``B`` (a dish with a bean): one string with
        line breaks, a string per row, or an array of characters.

    Returns
    -------
    ndarray of int8, shape (rows, columns)
        0 to 3, and -1 where there is no dish.

    Examples
    --------
    >>> from gridgames import beans
    >>> beans.grundy(["B.#", "#.."]).tolist()
    [[1, 2, -1], [-1, 1, 1]]
    """
    packed = pack_grid(SPEC, grid)
    return np.ndarray(packed.shape(0), np.int8, Values(packed).grundy())


def grundy_batch(grids: Batch, *, workers: int = 1) -> NDArray[np.int8]:
    """`grundy` for each grid of a batch, in order.

    Parameters
    ----------
    grids : iterable of grids, or 3-D array
        Grids of one size, each as for `grundy`.
    workers : int, default 1
        The number of threads, or -1 for every core.

    Returns
    -------
    ndarray of int8, shape (count, rows, columns)

    Examples
    --------
    >>> from gridgames import beans
    >>> beans.grundy_batch(["B.#", "..."]).tolist()
    [[[1, 1, -1]], [[0, 0, 0]]]
    """
    return map_batch(SPEC, GrundySolver, grids, workers, DEFAULT_MEMORY)


def move_map(grid: Grid) -> NDArray[np.int8]:
    """Which of Alice's first moves win.

    Parameters
    ----------
    grid : str, sequence of str, or 2-D array
        Rows of ``#`` (no dish), ``.`` (a dish) and ``B`` (a dish with a bean): one string with
        line breaks, a string per row, or an array of characters.

    Returns
    -------
    ndarray of int8, shape (rows, columns, 4)
        For the move from each cell up, down, left and right: 1 if it wins, 0 if it loses, and -1
        if it is not legal. Up is always -1, and so is every move from a cell with no bean.

    Notes
    -----
    At width 1 there is no move sideways. At width 2 left and right are the same move: both
    entries describe it, where `Game` lists it once.

    Examples
    --------
    >>> from gridgames import beans
    >>> beans.move_map(["B.#", "#.."])[0, 0].tolist()
    [-1, -1, -1, 1]
    """
    return map_one(SPEC, MoveSolver, grid, DEFAULT_MEMORY)


def move_map_batch(grids: Batch, *, workers: int = 1) -> NDArray[np.int8]:
    """`move_map` for each grid of a batch, in order.

    Parameters
    ----------
    grids : iterable of grids, or 3-D array
        Grids of one size, each as for `move_map`.
    workers : int, default 1
        The number of threads, or -1 for every core.

    Returns
    -------
    ndarray of int8, shape (count, rows, columns, 4)

    Examples
    --------
    >>> from gridgames import beans
    >>> beans.move_map_batch(["B.#", "B.."])[:, 0, 0].tolist()
    [[-1, -1, -1, 1], [-1, -1, 0, 0]]
    """
    return map_batch(SPEC, MoveSolver, grids, workers, DEFAULT_MEMORY)
