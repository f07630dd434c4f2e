"""The boards that `suite` and `stress` use to expose wrong solutions of chase."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from gridgames._testdata.cases import TINY, Groups, every_grid, generated
from gridgames._testdata.dice import FREE, WALL, Dice
from gridgames._testdata.sampling import Stack
from gridgames.chase._fair import walking_distances
from gridgames.chase._families import FAMILIES, defeats_colour_guess
from gridgames.chase._spec import SPEC

SIDE = SPEC.judge_side
TINY_CELLS = 9  # 14,000 boards; with 10 there would be 37,000
GROUP = 200  # boards, which is as many as a file of a suite holds


def _distances(boards: Stack) -> NDArray[np.intp]:
    """Between the pieces, in rows plus columns."""
    places = np.argwhere(boards == SPEC.mark)[:, 1:]
    distances: NDArray[np.intp] = abs(places[::2] - places[1::2]).sum(axis=1)
    return distances


def _reaches(boards: Stack) -> NDArray[np.bool_]:
    """The cells that the first piece can walk to."""
    pieces = boards.reshape(len(boards), -1) == SPEC.mark
    first = pieces & (pieces.cumsum(axis=1) == 1)
    return walking_distances(first.reshape(boards.shape), boards != WALL) >= 0


def _opened(dice: Dice, boards: Stack) -> Stack:
    """The boards with as many walls taken out as can go, one at a time, with the same winner."""
    boards, alice = boards.copy(), SPEC.api.alice_wins_batch(boards)
    for cell in 2 * dice.shuffled(range(boards[0].size)):
        cells = boards.reshape(len(boards), -1)[:, cell]
        walled = cells == WALL
        cells[walled] = FREE
        cells[walled & (SPEC.api.alice_wins_batch(boards) != alice)] = WALL
    return boards


def _by_start(dice: Dice) -> Groups:
    """Boards sorted by how the pieces stand to each other."""
    groups: Groups = {"adjacent": [], "walled-in": [], "apart": [], "together": []}
    for rows, columns in ((3, 4), (4, 4), (6, 5), (5, 7), (SIDE, SIDE)):
        boards = np.array(generated(SPEC, dice, rows, columns, 10 * GROUP, walls=0.35))
        reached = _reaches(boards)
        meet = (reached & (boards == SPEC.mark)).sum(axis=(1, 2)) == 2
        stuck, adjacent = reached.sum(axis=(1, 2)) == 1, _distances(boards) == 1
        kinds = adjacent, stuck, ~meet & ~stuck, meet & ~adjacent
        for group, kind in zip(groups.values(), kinds, strict=True):
            group.extend(boards[kind][: GROUP // 5])
    return groups


def _against_colour_guess(dice: Dice, fair: list[Stack]) -> Groups:
    """Boards on which the guess "Alice wins if the colours differ" is wrong, in each direction."""
    groups: Groups = {}
    for winner, colours in (("bob", "different-colours"), ("alice", "one-colour")):
        draw = partial(generated, SPEC, dice, family="tricky", winner=winner)
        crowded = [np.array(draw(*shape, GROUP // 4)) for shape in ((4, 6), (7, 5), (SIDE, SIDE))]
        meeting = []  # the pieces of a tricky board can seldom meet
        for boards in fair:
            alice = SPEC.api.alice_wins_batch(boards)
            wanted = defeats_colour_guess(boards, alice) & (alice == (winner == "alice"))
            meeting.append(boards[wanted])
        name = f"{winner}-wins-on-{colours}"
        groups[f"{name}-crowded"] = [board for boards in crowded for board in boards]
        groups[f"{name}-open"] = [b for boards in crowded + meeting for b in _opened(dice, boards)]
    return groups


def draw_groups(dice: Dice) -> Groups:
    draw = partial(generated, SPEC, dice)
    sides, roomy = range(1, SIDE + 1), range(SIDE - 2, SIDE + 1)
    # These are slow to find, the small ones most of all.
    counts = {(3, 5): 8, (5, 5): 12, (SIDE, SIDE): GROUP // 2}
    fair = [np.array(draw(*shape, count, family="fair")) for shape, count in counts.items()]
    others = [name for name in FAMILIES if name != "fair"]
    return {
        TINY: every_grid(SPEC, TINY_CELLS),
        "one-row": draw(1, sides, GROUP, walls=0.1),
        "one-column": draw(sides, 1, GROUP, walls=0.1),
        "no-walls": draw(sides, sides, GROUP, walls=0),
        "mixed-sizes": draw(sides, sides, GROUP, walls=0.3),
        **_by_start(dice),
        **{name: draw(roomy, roomy, GROUP, family=name, winner="balanced") for name in others},
        "fair": [board for boards in fair for board in boards],
        **_against_colour_guess(dice, fair),
        "largest": draw(SIDE, SIDE, GROUP // 2, walls=0) + draw(SIDE, SIDE, GROUP // 2, walls=0.1),
    }
