"""The families of chase boards."""

from collections.abc import Callable
from functools import partial

import numpy as np
from numpy.typing import NDArray

from gridgames._testdata.dice import FREE, WALL, Dice
from gridgames._testdata.sampling import Family, Stack
from gridgames.chase._fair import FAIR
from gridgames.chase._maze import maze_walls
from gridgames.chase._spec import SPEC

Board = NDArray[np.uint8]


def _place_pieces(dice: Dice, boards: Stack) -> None:
    """On two free cells, or on walls if there are too few."""
    cells = boards.reshape(len(boards), -1)
    keys = dice.words(cells.size).reshape(cells.shape) >> 2
    keys += (cells == WALL) * np.uint32(1 << 30)
    for _ in range(2):
        chosen = np.arange(len(cells)), keys.argmin(axis=1)
        cells[chosen], keys[chosen] = SPEC.mark, 1 << 31


def _random(dice: Dice, boards: Stack, walls: float) -> None:
    dice.scatter(boards, WALL, walls)
    _place_pieces(dice, boards)


def _split(dice: Dice, boards: Stack, walls: float) -> None:
    """Short of black cells in one half and of white in the other: many sources, one narrow way."""
    _, rows, columns = boards.shape
    row, column = np.ogrid[:rows, :columns]
    first_half = column < columns // 2 if columns >= rows else row < rows // 2
    dice.scatter(boards, WALL, min(1.0, 2 * walls))
    boards[:, (row % 2 == column % 2) == first_half] = FREE
    _place_pieces(dice, boards)


def _maze(dice: Dice, boards: Stack, walls: float) -> None:
    """A tree of corridors, off any lattice: on one, the colour guess would always be right."""
    boards[maze_walls(dice, *boards.shape)] = WALL
    _random(dice, boards, walls)


def _comb(dice: Dice, board: Board) -> None:
    """A spine along one row, with teeth of uneven lengths at uneven gaps."""
    rows, columns = board.shape
    spine, column = dice.between(0, rows - 1), dice.between(0, 1)
    board[:] = WALL
    board[spine] = FREE
    while column < columns:
        top, bottom = dice.between(0, spine // 2), dice.between((spine + rows) // 2, rows - 1)
        board[top : bottom + 1, column] = FREE
        column += dice.between(2, 3)


def _room_spans(dice: Dice, side: int) -> list[range]:
    spans, start = [], 0
    while start < side:
        spans.append(range(start, min(side, start + dice.between(2, 7))))
        start = spans[-1].stop + 1
    return spans


def _rooms(dice: Dice, board: Board) -> None:
    """Rooms of 2 to 7 cells a side, with one door to each neighbour."""
    rows, columns = (_room_spans(dice, side) for side in board.shape)
    for view, across, along in ((board, rows, columns), (board.T, columns, rows)):
        for span in across:
            view[span.stop : span.stop + 1] = WALL
        for span in across[:-1]:
            for room in along:
                view[span.stop, dice.between(room.start, room.stop - 1)] = FREE


def _built(build: Callable[[Dice, Board], None], dice: Dice, boards: Stack, walls: float) -> None:
    """Boards built one by one; any walls asked for are scattered on top."""
    for board in boards:
        build(dice, board)
    _random(dice, boards, walls)


def _crowded(dice: Dice, boards: Stack, walls: float) -> None:
    """The two kinds on which the colour guess fails most, by turns."""
    draw = _random if dice.between(0, 1) else _split
    draw(dice, boards, walls if draw is _random else walls * 0.6)


def defeats_colour_guess(boards: Stack, alice: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """The guess is that Alice wins exactly when the pieces start on different colours."""
    _, rows, columns = np.nonzero(boards == SPEC.mark)
    mixed: NDArray[np.bool_] = (rows + columns).reshape(-1, 2).sum(axis=1) % 2 == 1
    return mixed ^ alice


FAMILIES = {
    "random": Family(_random, walls=0.2),
    "maze": Family(_maze, walls=0),
    "comb": Family(partial(_built, _comb), walls=0),
    "rooms": Family(partial(_built, _rooms), walls=0),
    "split": Family(_split, walls=0.2),
    "tricky": Family(_crowded, walls=0.4, keeps=defeats_colour_guess),
    "fair": FAIR,
}
