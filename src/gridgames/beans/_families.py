"""The families of beans grids."""

import numpy as np

from gridgames._testdata.dice import FREE, SLAB, WALL, Dice
from gridgames._testdata.sampling import Family, Stack

BEAN_SHARE = 0.3  # of the dishes


def _random(dice: Dice, grids: Stack, walls: float) -> None:
    dice.scatter(grids, WALL, walls)


def _rings(dice: Dice, grids: Stack, walls: float) -> None:
    """Half the rows, at random, are rings; the walls fall on the others."""
    dice.scatter(grids, WALL, walls)
    rows = grids.reshape(-1, grids.shape[2])
    for start in range(0, len(rows), SLAB):
        slab = rows[start : start + SLAB]
        slab[dice.chances(len(slab), 0.5)] = FREE


def _runs(dice: Dice, grids: Stack, walls: float) -> None:
    """Dishes and walls come in runs of up to half a row, so values travel far."""
    cells, longest = grids.reshape(-1), min(grids.shape[2] // 2 + 1, SLAB)
    for start in range(0, cells.size, SLAB):
        slab = cells[start : start + SLAB]
        lengths = 1 + dice.words(4 * slab.size // longest + 8) % longest
        walled = np.repeat(dice.chances(len(lengths), walls), lengths)
        slab[np.resize(walled, slab.size)] = WALL


FAMILIES = {
    "random": Family(_random, walls=0.2, beans=BEAN_SHARE),
    "rings": Family(_rings, walls=0.2, beans=BEAN_SHARE),
    "runs": Family(_runs, walls=0.2, beans=BEAN_SHARE),
}
