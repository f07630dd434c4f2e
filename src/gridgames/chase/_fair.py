"""The family `fair`: boards on which the pieces can meet, and the colours do not tell the winner.

The pieces almost never defeat the colour guess where they can meet, so such starts are searched
for. One piece is placed, and a win map tries the other everywhere. Two cells are twins if they have
different winners but as many moves, and are as far from that piece with the walls and without.
The other piece goes on the twin with the winner wanted, so none of that gives the winner away.
"""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from gridgames._testdata.dice import FREE, WALL, Dice
from gridgames._testdata.sampling import Family, Stack
from gridgames.chase._spec import SPEC

Mask = NDArray[np.bool_]

# In a region of fewer cells, Bob never wins from different colours.
FEWEST_CELLS = 9
# The region is walled off this far from the first piece, so that a map is quick at any size.
MOST_STEPS = 40
# Boards up to 3 wide, or with fewer 2x2 squares than this, have next to no exact twins.
FEWEST_SQUARES_FOR_TWINS = 20


def _neighbours(cells: Mask) -> NDArray[np.uint8]:
    """For each cell of a stack, how many of its neighbours are set."""
    counts = np.zeros_like(cells, np.uint8)
    counts[:, 1:] += cells[:, :-1]
    counts[:, :-1] += cells[:, 1:]
    counts[:, :, 1:] += cells[:, :, :-1]
    counts[:, :, :-1] += cells[:, :, 1:]
    return counts


def walking_distances(starts: Mask, free: Mask) -> NDArray[np.int64]:
    """Each cell's steps from the start of its board, or -1 if not within `MOST_STEPS`."""
    # In this order NumPy's inner loops run across the boards, not along one short row.
    reached, free = np.asfortranarray(starts), np.asfortranarray(free)
    steps = np.zeros_like(free, np.uint8)
    for _ in range(MOST_STEPS):
        grown = reached | (free & (_neighbours(reached) > 0))
        if np.array_equal(grown, reached):
            break
        steps += ~reached
        reached = grown
    return np.ascontiguousarray(np.where(reached, steps.astype(np.int64), -1))


def _stripes(dice: Dice, boards: Stack, walls: float) -> None:
    """Slanting stripes, short of black cells and of white cells by turns.

    Every other row or column fills up with walls first. The lines between then hold the board
    together, which makes twins seven times as common on 8x8 as even walls do.
    """
    row, column = np.ogrid[: boards.shape[1], : boards.shape[2]]
    words = (dice.words(5 * len(boards)) >> 8).astype(np.int32)
    down, across, width, offset, lines = words.reshape(5, -1, 1, 1)
    row, column = row.astype(np.int32), column.astype(np.int32)
    down, across = down % 9 - 4, across % 9 - 4
    across[(down == 0) & (across == 0)] = 1
    width = (abs(down) + abs(across)) * (4 + width % 5)  # 4 to 8 cells gave the most twins on 8x8
    stripe = (down * row + across * column + offset) // width
    fills_first = (np.where(lines & 2, row, column) + lines) & 1 == 1
    chance = dice.words(boards.size).reshape(boards.shape) >> 16
    walled = chance < np.where(fills_first, 4 * walls, 4 * walls - 1) * 2**16
    boards[walled & ((stripe + row + column) & 1 == 1)] = WALL


def _twin(
    dice: Dice, likenesses: list[NDArray[np.int64]], wanted: Mask, unwanted: Mask
) -> int | None:
    """A wanted cell that shares a likeness with an unwanted one, trying the closest kind first."""
    for likeness in likenesses:
        if shared := sorted(set(likeness[wanted].tolist()) & set(likeness[unwanted].tolist())):
            return int(dice.pick(np.flatnonzero(wanted & (likeness == dice.pick(shared))).tolist()))
    return None


def _win_maps(regions: Mask, first: NDArray[np.intp]) -> NDArray[np.int8]:
    """Who wins from each cell of a region, with one piece on the cell numbered `first`."""
    boards = np.where(regions, np.uint8(FREE), np.uint8(WALL))
    cells, each = boards.reshape(len(boards), -1), np.arange(len(boards))
    cells[each, first] = SPEC.mark
    second = (cells == FREE).argmax(axis=1)
    cells[each, second] = SPEC.mark
    pieces, win_map = (first > second).astype(int).tolist(), SPEC.api.win_map
    return np.array([win_map(board, piece) for board, piece in zip(boards, pieces, strict=True)])


def _place_pieces(mixed: bool, dice: Dice, boards: Stack, alice: bool) -> Stack:
    """The boards that have twins, with the pieces on different colours if `mixed`."""
    count, rows, columns = boards.shape
    free = boards == FREE
    moves = _neighbours(free)
    keys = dice.words(free.size) * (free & (moves > 0)).reshape(-1)
    first = keys.reshape(count, -1).argmax(axis=1)
    starts = (np.arange(rows * columns) == first[:, None]).reshape(free.shape) & free
    steps = walking_distances(starts, free)
    regions = steps >= 0
    boards[~regions & (_neighbours(regions) > 0)] = WALL
    roomy = regions.sum(axis=(1, 2)) >= FEWEST_CELLS
    if not roomy.any():
        return boards[:0]
    boards, moves, steps, first = boards[roomy], moves[roomy], steps[roomy], first[roomy]
    winners = _win_maps(regions[roomy], first)

    row, column = np.ogrid[:rows, :columns]
    first_row, first_column = np.divmod(first[:, None, None], columns)
    distance = abs(row - first_row) + abs(column - first_column)
    allowed = (distance > 1) & (distance % 2 == mixed)
    wanted, unwanted = allowed & (winners == alice), allowed & (winners == (not alice))
    small = min(rows, columns) <= 3 or (rows - 1) * (columns - 1) < FEWEST_SQUARES_FOR_TWINS
    placed = np.zeros(len(boards), bool)
    for i in np.flatnonzero(wanted.any(axis=(1, 2)) & unwanted.any(axis=(1, 2))):
        likenesses = [5 * (distance[i] * (MOST_STEPS + 1) + steps[i]) + moves[i]]
        if small:
            likenesses += [distance[i], distance[i] % 2]
        if (second := _twin(dice, likenesses, wanted[i], unwanted[i])) is not None:
            boards[i].flat[[first[i], second]] = SPEC.mark
            placed[i] = True
    finished: Stack = boards[placed]
    return finished


FAIR = Family(
    _stripes,
    walls=0.3,  # about where twins are most common
    halves=(partial(_place_pieces, True), partial(_place_pieces, False)),
    # On smaller boards, Bob never wins from different colours if the pieces can meet.
    smallest=((3, 5), (2, 10)),
    patience=4,  # of long boards two rows high, only one in eight has twins
)
