import random

import numpy as np
import pytest
from helpers import every_grid
from oracles import beans_cells, beans_rules

from gridgames import Move, beans

# Both sides of each change in the room that a row takes, and in how it is split among lanes.
WIDTHS = [*range(1, 11), 15, 16, 17, 24, 25, 31, 32, 33, 63, 64, 65, 72, 73, 128, 129, 257, 513]
MORE_WIDTHS = [*range(1, 131), *(64 * k + d for k in range(3, 9) for d in (-1, 0, 1, 9, 25))]
KINDS = [("random", 0.2), ("random", 0.004), ("rings", 0.3), ("runs", 0.3)]


def each_width(quick, long=()):
    slow = [pytest.param(width, marks=pytest.mark.long) for width in long if width not in quick]
    return pytest.mark.parametrize("width", [*quick, *slow])


def check(grid):
    """Solve a grid by itself, and hold it to the oracle."""
    values = beans.grundy(grid)
    assert values.dtype == np.int8
    assert beans_cells.is_grundy(grid, values), grid
    assert beans.nim_sum(grid) == beans_cells.xor_of_beans(grid, values), grid
    return values


def check_stack(stack):
    values = beans.grundy_batch(stack)
    assert beans_cells.is_grundy(stack, values)
    nim_sums = beans_cells.xor_of_beans(stack, values)
    assert beans.nim_sum_batch(stack).tolist() == nim_sums.tolist()
    return values, nim_sums


def varied(size, count):
    """`count` grids of each kind, shuffled."""
    seed = size[0] * size[1]
    stacks = [beans.generate(size, count, seed=seed, family=f, walls=w) for f, w in KINDS]
    return np.random.default_rng(seed).permutation(np.concatenate(stacks))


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
    stack = np.array([[list(row) for row in grid] for grid in every_grid(*size, "B#")], "S1")
    values, nim_sums = check_stack(stack)
    assert np.array_equal([beans.grundy(grid) for grid in stack], values)
    assert [beans.nim_sum(grid) for grid in stack] == nim_sums.tolist()


@each_width(sorted({*range(1, 131), *WIDTHS}), MORE_WIDTHS)
def test_batches_that_fill_the_lanes_and_that_do_not(width):
    stack = varied((6, width), 70 if width < 8 else 35 if width < 32 else 9 if width < 65 else 3)
    values, nim_sums = check_stack(stack)
    for count in (1, 2, 3, 4, 5, 9, 17, 33, 65, 129):
        assert np.array_equal(beans.grundy_batch(stack[-count:]), values[-count:])
        assert np.array_equal(beans.nim_sum_batch(stack[-count:]), nim_sums[-count:])


@pytest.mark.parametrize("workers", [1, 2])
def test_a_batch_of_many_sizes(workers):
    dice, grids = random.Random(workers), []
    for _ in range(150):
        rows = dice.choice([1, 2, 16, 17, 65, 300, 1100, dice.randint(1, 70)])
        size = rows, dice.choice([dice.randint(1, 70), dice.choice(WIDTHS)])
        grids += list(beans.generate(size, dice.choice([1, 1, 2, 5]), seed=rows, family="rings"))
    grids[40:40] = varied((3, 9), 40)
    found = beans.nim_sum_batch(grids, workers=workers)
    assert found.dtype == np.int8
    assert found.tolist() == [beans.nim_sum(grid) for grid in grids]
    assert beans.alice_wins_batch(grids).tolist() == (found != 0).tolist()


@each_width(WIDTHS, MORE_WIDTHS[130:])
def test_rings_over_no_one_many_and_only_zeros(width):
    """A lone dish in the bottom row is worth 0, and two side by side are worth 1."""
    dice, ring = random.Random(width), "B" * width
    floors = ["", ".", "..", ".#..", "..#.", ".#.", "...#.#..", ring]
    rows = [floor.ljust(width, "#")[:width] for floor in floors]
    turns = {0, width - 1, dice.randrange(width)}
    grids = [[ring, ring, row[turn:] + row[:turn]] for row in rows for turn in turns]
    values, nim_sums = check_stack(np.array([[list(row) for row in g] for g in grids], "S1"))
    assert np.array_equal([beans.grundy(grid) for grid in grids], values)
    assert [beans.nim_sum(grid) for grid in grids] == nim_sums.tolist()
    zeros = np.minimum(2, (values[:, -1] == 0).sum(axis=1))
    assert set(zeros.tolist()) >= ({0, 1, 2} if width >= 4 else {0, 1})
    check([("B" * (width // 2) + "#").ljust(width, "B"), ring, ring])  # odd: over only zeros


def tall_height(width):
    return 9001 if width < 10 else 1301 if width < 40 else 801 if width <= 128 else 2101


@each_width([1, 2, 5, 8, 9, 16, 33, 65], [*WIDTHS[:-1], 200])
def test_tall_grids(width):
    stack = varied((tall_height(width), width), 1)
    values, nim_sums = check_stack(stack)
    assert np.array_equal([beans.grundy(grid) for grid in stack], values)
    assert [beans.nim_sum(grid) for grid in stack] == nim_sums.tolist()


@each_width([1, 2, 3, 8, 9, 32, 65], [*WIDTHS[:-2], 200])
@pytest.mark.parametrize("floor", [0, 1])
def test_tall_grids_that_never_forget_their_floor(width, floor):
    """Rings repeat every two rows, so on one of these floors every guess stays wrong."""
    grid = beans.generate((tall_height(width), width), seed=width, walls=0)[0]
    grid[len(grid) - floor :] = b"#"
    assert (check(grid)[0] != beans.grundy(grid[: -1 - floor])[0]).all()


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


@pytest.mark.parametrize("width", [3, 16, 17, 18, 34, 49, 67, 130])
@pytest.mark.parametrize("heading", [-1, 1])
def test_a_bean_that_walks_round_a_ring(width, heading):
    dice = random.Random(width)
    for floor in ["", ".", "..#.", ".#.", "." * width]:
        floor, start = floor.ljust(width, "#")[:width], dice.randrange(width)
        below = beans_cells.grundy([floor])[0].tolist()
        way = [(start + heading * steps) % width for steps in range(1, width)]
        expected = [-1]
        for column in reversed(way):
            expected.append(min({0, 1, 2} - {below[column], expected[-1]}))
        game = beans.Game([("." * start + "B").ljust(width, "."), floor])
        for column in way:
            game = game.play(Move(game.beans[0], (0, column)))
            assert game.nim_sum == expected.pop()
