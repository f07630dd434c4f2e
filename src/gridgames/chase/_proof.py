"""Checks a strategy against the rules of chase. It uses the grid reader, and none of the solver.

A cell is its number in reading order. Positions are two arrays of cells, one for each piece.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Grid
from gridgames._play.moves import Player
from gridgames.chase._spec import SPEC

Cells = NDArray[np.intp]
BLOCKED = -1  # where a step leads if it meets a wall or the edge


def check_strategy(grid: Grid, table: ArrayLike) -> Player:
    """Check from the rules alone that a table is a winning strategy, and say whose.

    Parameters
    ----------
    grid : str, sequence of str or array of characters
        A board of ``.``, ``#`` and two ``P``: one multi-line string, its rows, or a 2-D array.
    table : integer array of shape (rows, columns, rows, columns)
        ``table[r, c, r2, c2]`` is the direction (0 up, 1 down, 2 left, 3 right) in which the
        winner moves the piece on ``(r, c)`` when the other is on ``(r2, c2)``, or -1 for no entry.

    Returns
    -------
    Player
        Whom the table proves to win.

    Raises
    ------
    ValueError
        If the table is no proof. The message names a position at fault, counting from 0.

    Notes
    -----
    A position with an entry is *asked*, and the one that its entry leads to is an *answer*.
    The winner is Alice if the start is asked or has adjacent pieces, and otherwise Bob.

    1. An asked position has one entry, a legal step. Neither it nor its answer has adjacent pieces.
    2. The answers are distinct, and none is asked or is the start.
    3. Every move from an answer, and for Bob from the start, leads to an asked position or to
       adjacent pieces.

    By 1 the loser never captures. By 3 the winner can always capture or follow an entry. No asked
    position comes up twice, so by 2 that entry never repeats a position. The game is finite, so it
    ends with the loser captured or out of moves. Time and memory are linear in the table's size.

    Examples
    --------
    >>> import numpy as np
    >>> from gridgames import chase
    >>> table = np.full((1, 4, 1, 4), -1)
    >>> table[0, 0, 0, 3] = 3
    >>> chase.check_strategy("P..P", table)
    <Player.ALICE: 'Alice'>
    """
    packed = pack_grid(SPEC, grid)
    shape = packed.shape(0) * 2
    if np.ma.is_masked(table):
        raise ValueError("the table has masked entries; -1 stands for no entry")
    table = np.asarray(table)
    if table.shape != shape or table.dtype.kind not in "iu":
        raise ValueError(
            f"a table for this grid is integers of shape {shape}, "
            f"not {table.dtype} of shape {table.shape}"
        )
    board = np.array([list(row) for row in packed.text(0, SPEC.mark).split()])
    width, free, start = board.shape[1], board.ravel() != "#", np.flatnonzero(board == "P")
    entries = table.reshape(board.size, board.size)

    # neighbours[direction, cell] is the cell that a step leads to.
    numbers = np.where(free, np.arange(board.size), BLOCKED).reshape(board.shape)
    edged = np.pad(numbers, 1, constant_values=BLOCKED)
    shifted = edged[:-2, 1:-1], edged[2:, 1:-1], edged[1:-1, :-2], edged[1:-1, 2:]
    neighbours = np.stack(shifted).reshape(4, board.size)

    def adjacent(one: Cells, other: Cells) -> NDArray[np.bool_]:
        return np.asarray(np.logical_or.reduce([step[one] == other for step in neighbours]))

    def key(one: Cells, other: Cells) -> Cells:
        """One number for a position, whichever piece is named first."""
        return np.asarray(np.minimum(one, other) * board.size + np.maximum(one, other))

    def refuse(faults: NDArray[np.bool_], one: Cells, other: Cells, why: str) -> None:
        if faults.any():
            first, second = (divmod(int(cells[faults.argmax()]), width) for cells in (one, other))
            raise ValueError(f"no proof: the position {first}, {second} {why}")

    # Rule 1. In each asked position, a piece goes from `source` to `target` and the other `stays`.
    source, stays = np.divmod(np.flatnonzero(entries != -1), board.size)
    direction = entries[source, stays]
    refuse((direction < 0) | (direction > 3), source, stays, "has an entry that is not -1 to 3")
    refuse(~free[source] | ~free[stays], source, stays, "has an entry, and a piece on a wall")
    refuse(source == stays, source, stays, "has an entry, and both pieces on one cell")
    refuse(adjacent(source, stays), source, stays, "has an entry, and adjacent pieces")
    refuse(entries[stays, source] != -1, source, stays, "has an entry for each piece")
    target = neighbours[direction, source]
    refuse(target == BLOCKED, source, stays, "has a step into a wall or off the board")
    refuse(adjacent(target, stays), source, stays, "has a step that lets the opponent capture")

    # Rule 2.
    asked = np.zeros(entries.size, np.bool_)
    asked[key(source, stays)] = True
    answers, start_key = np.sort(key(target, stays)), key(start[:1], start[1:])
    one, other = np.divmod(answers, board.size)
    refuse(answers[1:] == answers[:-1], one, other, "is the answer to two positions")
    refuse(asked[answers], one, other, "is an answer, and has an entry too")
    refuse(answers == start_key, one, other, "is an answer, and is the start")

    # Rule 3, over every position in which the loser is to move.
    alice_wins = (asked[start_key] | adjacent(start[:1], start[1:])).item()
    if not alice_wins:
        one, other = np.append(one, start[0]), np.append(other, start[1])
    for moving, still in ((one, other), (other, one)):
        for step in neighbours:
            legal = step[moving] != BLOCKED
            moved, waiting = step[moving[legal]], still[legal]
            unasked = ~asked[key(moved, waiting)]
            moved, waiting = moved[unasked], waiting[unasked]
            refuse(~adjacent(moved, waiting), moved, waiting, "can come up, and has no entry")
    return Player.ALICE if alice_wins else Player.BOB
