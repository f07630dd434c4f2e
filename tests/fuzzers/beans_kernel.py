import numpy as np
from oracles import beans_cells

from gridgames import beans


def random_stack(dice, size, count):
    """Each row has its own share of walls, so that rings lie over every kind of row."""
    draw = np.random.default_rng(dice.getrandbits(32))
    shares = dice.sample([0, 0, 0, 1 / size[1], 0.02, 0.2, 0.5, 1 - 1 / size[1], 1], 3)
    walls = draw.random((count, *size)) < draw.choice(shares, (count, size[0], 1))
    return np.where(walls, b"#", draw.choice([b".", b"B"], walls.shape))


def random_width(dice):
    return dice.randint(1, dice.choice([8, 33, 70, 140, 600]))


def fuzz_one_size(dice):
    width = random_width(dice)
    stack = random_stack(dice, (dice.randint(1, 8), width), dice.randint(1, 2 + 2000 // width))
    values = beans.grundy_batch(stack)
    assert beans_cells.is_grundy(stack, values)
    assert np.array_equal(beans.nim_sum_batch(stack), beans_cells.xor_of_beans(stack, values))
    assert np.array_equal(beans.grundy(stack[0]), values[0])
    assert np.array_equal(beans.move_map_batch(stack[:9]), beans_cells.move_map(stack[:9]))


def fuzz_many_sizes(dice):
    grids = []
    for _ in range(dice.randint(1, 30)):
        size = dice.randint(1, dice.choice([5, 70, 70, 1200])), random_width(dice)
        grids += list(random_stack(dice, size, dice.randint(1, 1 + 3000 // (size[0] * size[1]))))
    if dice.random() < 0.5:
        dice.shuffle(grids)
    assert beans.nim_sum_batch(grids).tolist() == [beans.nim_sum(grid) for grid in grids]


def fuzz_tall(dice):
    width = random_width(dice)
    height = dice.randint(1, 30_000 // width + (1200 if width <= 140 else 5000))
    grid = random_stack(dice, (height, width), 1)[0]
    if dice.random() < 0.3:  # guesses made on these rings are wrong half of the time
        grid[: dice.randrange(height)] = b"B"
    values = beans.grundy(grid)
    assert beans.nim_sum(grid) == beans_cells.xor_of_beans(grid, values)
    if width <= 140:
        assert beans_cells.is_grundy(grid, values)
    else:  # too slow for the oracle, but in a batch it is not cut into bands
        assert np.array_equal(beans.grundy_batch([grid] * 4)[3], values)


def fuzz_game(dice):
    grid = random_stack(dice, (dice.randint(1, 6), random_width(dice)), 1)[0]
    game = beans.Game(grid)
    assert game.nim_sum == beans_cells.nim_sum(grid)
    for _ in range(20):
        if not game.is_over:
            move, winning = dice.choice(game.legal_moves()), game.winning_moves()
            assert bool(winning) == (game.nim_sum != 0)
            game = game.play(move)
            assert (move in winning) == (game.nim_sum == 0)


def fuzz_beans(dice):
    dice.choice([fuzz_one_size, fuzz_one_size, fuzz_many_sizes, fuzz_tall, fuzz_game])(dice)
