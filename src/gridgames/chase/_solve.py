"""chase's functions that solve."""

import numpy as np
from numpy.typing import NDArray

from gridgames._batch.calls import map_batch, map_one, verdict_batch
from gridgames._batch.run import DEFAULT_MEMORY, checked_memory
from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Batch, Grid
from gridgames.chase._kernel.solvers import ChaseSolver, Mapper, MoveSolver
from gridgames.chase._spec import ANY_PIECES, SPEC


def alice_wins(grid: Grid, *, memory: int = DEFAULT_MEMORY) -> bool:
    """Whether Alice, who moves first, wins with best play.

    Parameters
    ----------
    grid : str, sequence of str, or 2-D array
        Rows of ``#`` (a wall), ``.`` (a free cell) and two ``P`` (the pieces): one string with
        line breaks, a string per row, or an array of characters.
    memory : int, default 2 GiB
        The budget in bytes. A board that needs more raises `LimitError`.

    Returns
    -------
    bool

    Notes
    -----
    With up to about 15% walls at random, the time is close to linear in the cells. At worst, on
    mazes and the like, it is several passes over every pair of cells.

    Examples
    --------
    >>> from gridgames import chase
    >>> chase.alice_wins(["P.##", "..##", "##..", "##.P"])
    True
    """
    return ChaseSolver(checked_memory(memory)).solve_one(pack_grid(SPEC, grid)) != 0


def alice_wins_batch(
    grids: Batch, *, workers: int = 1, memory: int = DEFAULT_MEMORY
) -> NDArray[np.bool_]:
    """`alice_wins` for each board of a batch, in order.

    Parameters
    ----------
    grids : iterable of grids, or 3-D array
        Boards of any sizes, each as for `alice_wins`.
    workers : int, default 1
        The number of threads, or -1 for every core.
    memory : int, default 2 GiB
        The budget in bytes for each board.

    Returns
    -------
    ndarray of bool, shape (count,)

    Examples
    --------
    >>> from gridgames import chase
    >>> chase.alice_wins_batch(["PP", "P...P"]).tolist()
    [True, False]
    """
    return verdict_batch(SPEC, grids, workers, memory, np.bool_)


def move_map(grid: Grid, *, memory: int = DEFAULT_MEMORY) -> NDArray[np.int8]:
    """Which of Alice's first moves win.

    Parameters
    ----------
    grid : str, sequence of str, or 2-D array
        Rows of ``#`` (a wall), ``.`` (a free cell) and two ``P`` (the pieces): one string with
        line breaks, a string per row, or an array of characters.
    memory : int, default 2 GiB
        The budget in bytes. A board that needs more raises `LimitError`.

    Returns
    -------
    ndarray of int8, shape (rows, columns, 4)
        For the move from each cell up, down, left and right: 1 if it wins, 0 if it loses, and -1
        if there is no such move.

    Examples
    --------
    >>> from gridgames import chase
    >>> chase.move_map(".PP")[0].tolist()
    [[-1, -1, -1, -1], [-1, -1, 1, 1], [-1, -1, 1, -1]]
    """
    return map_one(SPEC, MoveSolver, grid, memory)


def move_map_batch(
    grids: Batch, *, workers: int = 1, memory: int = DEFAULT_MEMORY
) -> NDArray[np.int8]:
    """`move_map` for each board of a batch, in order.

    Parameters
    ----------
    grids : iterable of grids, or 3-D array
        Boards of one size, each as for `alice_wins`.
    workers : int, default 1
        The number of threads, or -1 for every core.
    memory : int, default 2 GiB
        The budget in bytes for each board.

    Returns
    -------
    ndarray of int8, shape (count, rows, columns, 4)

    Examples
    --------
    >>> from gridgames import chase
    >>> chase.move_map_batch(chase.generate((8, 8), 100)).shape
    (100, 8, 8, 4)
    """
    return map_batch(SPEC, MoveSolver, grids, workers, memory)


def win_map(grid: Grid, piece: int = 0, *, memory: int = DEFAULT_MEMORY) -> NDArray[np.int8]:
    """Who wins if one piece stays and the other starts on each cell.

    Parameters
    ----------
    grid : str, sequence of str, or 2-D array
        Rows of ``#`` (a wall), ``.`` (a free cell) and two ``P`` (the pieces): one string with
        line breaks, a string per row, or an array of characters.
    piece : int, default 0
        The piece that stays: 0 or 1, in reading order.
    memory : int, default 2 GiB
        The budget in bytes. A board that needs more raises `LimitError`.

    Returns
    -------
    ndarray of int8, shape (rows, columns)
        1 for Alice, 0 for Bob, and -1 for a wall or the staying piece's own cell.

    Examples
    --------
    >>> from gridgames import chase
    >>> chase.win_map("P..#.P").tolist()
    [[-1, 1, 0, -1, 1, 1]]
    """
    if piece not in (0, 1):
        raise ValueError(f"piece must be 0 or 1, not {piece!r}")
    packed = pack_grid(SPEC, grid)
    verdicts = Mapper(checked_memory(memory)).win_map(packed, piece == 1)
    return np.frombuffer(verdicts, np.int8).reshape(packed.shape(0))


def win_table(grid: Grid, *, memory: int = DEFAULT_MEMORY) -> NDArray[np.int8]:
    """Who wins from every start on a board.

    Parameters
    ----------
    grid : str, sequence of str, or 2-D array
        As for `alice_wins`, but with any number of pieces, which count as free cells.
    memory : int, default 2 GiB
        The budget in bytes, the table included. A board that needs more raises `LimitError`.

    Returns
    -------
    ndarray of int8, shape (rows, columns, rows, columns)
        At ``[r, c, r2, c2]``, for pieces on ``(r, c)`` and ``(r2, c2)``: 1 for Alice, 0 for Bob,
        and -1 if either is a wall or they are the same cell.

    Examples
    --------
    >>> from gridgames import chase
    >>> chase.win_table("...")[0, :, 0].tolist()
    [[-1, 1, 0], [1, -1, 1], [0, 1, -1]]
    """
    packed = pack_grid(ANY_PIECES, grid)
    table = Mapper(checked_memory(memory)).win_table(packed)
    return np.frombuffer(table, np.int8).reshape(2 * packed.shape(0))


def strategy(grid: Grid, *, memory: int = DEFAULT_MEMORY) -> NDArray[np.int8]:
    """The winner's reply to every position that can face them; `check_strategy` verifies it.

    Parameters
    ----------
    grid : str, sequence of str, or 2-D array
        Rows of ``#`` (a wall), ``.`` (a free cell) and two ``P`` (the pieces): one string with
        line breaks, a string per row, or an array of characters.
    memory : int, default 2 GiB
        The budget in bytes, the table included. A board that needs more raises `LimitError`.

    Returns
    -------
    ndarray of int8, shape (rows, columns, rows, columns)
        At ``[r, c, r2, c2]``, the direction (0 to 3: up, down, left, right) for the piece on
        ``(r, c)`` when the other is on ``(r2, c2)``, or -1 if that piece is not to move. Captures
        are not listed.

    Examples
    --------
    >>> from gridgames import chase
    >>> table = chase.strategy("P...P")
    >>> chase.check_strategy("P...P", table)
    <Player.BOB: 'Bob'>
    """
    packed = pack_grid(SPEC, grid)
    table = Mapper(checked_memory(memory)).strategy(packed)
    return np.frombuffer(table, np.int8).reshape(2 * packed.shape(0))
