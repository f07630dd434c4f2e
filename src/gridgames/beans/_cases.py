"""The grids that `suite` and `stress` use to expose wrong solutions of beans.

A grid's verdict is one bit, and most faults change it only by chance. So the groups lean on grids
that Bob wins, where any change to the XOR shows, and on tall ones, which meet many kinds of row.
"""

from functools import partial

import numpy as np

from gridgames._testdata.cases import TINY, Case, Groups, every_grid, generated
from gridgames._testdata.dice import FREE, WALL, Dice
from gridgames.beans._families import FAMILIES
from gridgames.beans._spec import SPEC

SIDE = SPEC.judge_side
TINY_CELLS = 4  # 318 grids, and each takes a run of its own
GROUP = 16  # grids


def _rings(dice: Dice) -> Groups:
    """Beans on a top row with no wall, sorted by how many dishes below it are worth 0."""
    groups: Groups = {f"ring-over-{n}": [] for n in ("no-zero", "one-zero", "many-zeros", "zeros")}
    no_zero, one_zero, many_zeros, only_zeros = groups.values()
    # Enough to fill the rarest group. A second ring is the likeliest row to be all zeros.
    for grid in generated(SPEC, dice, range(2, 5), range(3, 9), 40 * GROUP, walls=0.4, beans=0):
        grid[0] = FREE
        if dice.between(0, 1):
            grid[1] = FREE
        dice.scatter(grid[0], SPEC.mark, 0.5)
        zeros = SPEC.api.grundy(grid)[1] == 0
        some = one_zero if zeros.sum() == 1 else many_zeros
        (only_zeros if zeros.all() else some if zeros.any() else no_zero).append(grid)
    return {name: group[: 2 * GROUP] for name, group in groups.items()}


def _one_bean(dice: Dice, grid: Case) -> Case:
    grid[dice.between(0, len(grid) // 2), dice.between(0, grid.shape[1] - 1)] = SPEC.mark
    return grid


def draw_groups(dice: Dice) -> Groups:
    draw = partial(generated, SPEC, dice)
    both = partial(draw, winner="balanced")
    small, narrow = range(2, 9), range(3, 10)
    return {
        TINY: every_grid(SPEC, TINY_CELLS),
        "width-1": both(range(2, 13), 1, GROUP),
        "width-2": both(range(2, 13), 2, GROUP),
        "one-row": both(1, range(3, 17), GROUP),
        "no-beans": [np.full((3, 4), WALL, np.uint8), *draw(small, small, 1, beans=0)],
        "one-bean": [_one_bean(dice, grid) for grid in draw(small, small, GROUP, beans=0)],
        "all-beans": both(small, small, GROUP, beans=1),
        "no-walls": both(small, small, GROUP, walls=0),
        **_rings(dice),
        **{name: both(small, range(3, 17), GROUP, family=name) for name in FAMILIES},
        "many-rings": draw(range(30, 61), narrow, GROUP, family="rings", walls=0.4, winner="bob"),
        "word-widths": [
            grid for width in (31, 32, 33, 63, 64, 65) for grid in both(8, width, 2, family="rings")
        ],
        "tall": both(SIDE, 1, 2, walls=0) + both(SIDE, 2, 2),
        "tall-rings": both(SIDE, range(3, 8), 4, family="rings", walls=0.4),
        "wide": both(1, SIDE, 2, walls=0) + both(3, SIDE - 1, 2, family="rings"),
        "wide-runs": both(range(2, 9), SIDE, 4, family="runs"),
        "largest": both(SIDE, SIDE, 2) + both(SIDE, SIDE, 2, family="rings"),
        "largest-no-walls": [
            np.full((SIDE, SIDE), SPEC.mark, np.uint8),
            *draw(SIDE, SIDE, 1, walls=0, winner="alice"),
            *draw(SIDE, SIDE - 1, 1, walls=0, winner="alice"),
        ],
    }
