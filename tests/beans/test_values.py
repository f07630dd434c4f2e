import random

import numpy as np
import pytest
from helpers import every_grid, rows_of, sample
from oracles import beans_cells, beans_rules

from gridgames import beans

WIDTHS = [*range(1, 11), 31, 32, 33, *(64 * k + d for k in range(1, 9) for d in (-1, 0, 1))]


def check(grid):
    values = beans.grundy(grid)
    expected = beans_cells.grundy(grid)
    assert values.dtype == np.int8
    assert values.tolist() == expected.tolist(), grid
    placed = expected[np.array([list(row) for row in grid]) == "B"]
    assert beans.nim_sum(grid) == np.bitwise_xor.reduce(placed)
    return expected


def test_known_answers():
    assert beans.alice_wins(["B.#", "#.."]) is True
    assert beans.alice_wins("B") is False
    assert beans.alice_wins("B#.") is True
    assert beans.nim_sum("..#") == 0


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (1, 5), (5, 1), (2, 2), (2, 3), (3, 2), (2, 4)])
def test_every_small_grid_against_literal_play(size):
    most = 6 if size[0] * size[1] <= 5 else 3 if size[0] * size[1] == 6 else 2
    grids = [grid for grid in every_grid(*size, ".#B") if "".join(grid).count("B") <= most]
    assert beans.alice_wins_batch(grids).tolist() == [beans_rules.alice_wins(g) for g in grids]


@pytest.mark.parametrize("size", [(8, 1), (5, 2), (4, 3), (3, 4), (2, 5), (2, 6)])
def test_every_layout_of_dishes(size):
    for grid in every_grid(*size, "B#"):
        check(grid)


@pytest.mark.parametrize("width", WIDTHS)
def test_seeded_grids_cell_by_cell(width):
    for family, walls in [("random", 0.2), ("random", 0.004), ("rings", 0.3), ("runs", 0.3)]:
        check(sample("beans", (12, width), 1, seed=width, family=family, walls=walls)[0])


@pytest.mark.parametrize("width", WIDTHS)
def test_rings_over_no_one_many_and_only_zeros(width):
    """A lone dish in the bottom row is worth 0, and two side by side are worth 1."""
    dice, ring, seen = random.Random(width), "B" * width, set()
    floors = ["", ".", "..", ".#..", "..#.", ".#.", "...#.#..", ring]
    for floor in floors:
        for turn in {0, width - 1, dice.randrange(width)}:
            row = floor.ljust(width, "#")[:width]
            values = check([ring, ring, row[turn:] + row[:turn]])
            seen.add(min(2, int((values[-1] == 0).sum())))
    assert seen >= ({0, 1, 2} if width >= 4 else {0, 1})
    check([("B" * (width // 2) + "#").ljust(width, "B"), ring, ring])  # odd: over only zeros


@pytest.mark.parametrize("width", range(1, 10))
def test_table_of_narrow_rows_agrees_with_the_scan(width):
    stack = beans.generate((9, width), 3000, seed=width, family="rings", walls=0.25)
    expected = [beans.nim_sum(grid) for grid in stack]
    assert beans.alice_wins_batch(stack).tolist() == [value != 0 for value in expected]
    tall = stack.reshape(-1, width)
    assert beans.nim_sum(tall) == np.bitwise_xor.reduce(beans.grundy(tall)[tall == b"B"])
    assert beans.nim_sum(tall[:1500]) == beans_cells.nim_sum(rows_of(tall[:1500]))


@pytest.mark.parametrize("size", [(300_000, 3), (3000, 1000), (3, 3_000_000), (40, 130)])
@pytest.mark.parametrize("family", ["rings", "runs"])
def test_mirror_rotation_and_padding(size, family):
    grid = beans.generate(size, seed=3, family=family)[0]
    values, total = beans.grundy(grid), beans.nim_sum(grid)
    assert total == np.bitwise_xor.reduce(values[grid == b"B"])
    for change in (lambda a: a[:, ::-1], lambda a: np.roll(a, 77, axis=1)):
        assert (beans.grundy(change(grid)) == change(values)).all()
        assert beans.nim_sum(change(grid)) == total
    assert beans.nim_sum(np.pad(grid, [(1, 2), (0, 0)], constant_values=b"#")) == total
