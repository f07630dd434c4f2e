import numpy as np
from oracles import beans_cells

from fuzzers.draw import random_grid
from gridgames import beans


def fuzz_beans(dice):
    grid = random_grid(dice, "beans", dice.choice([8, 70, 600]))
    values = beans_cells.grundy(grid)
    total = np.bitwise_xor.reduce(values[np.array([list(row) for row in grid]) == "B"])
    assert (beans.grundy(grid) == values).all(), grid
    assert (beans.alice_wins_batch([grid] * 200) == (total != 0)).all(), grid
    game = beans.Game(grid)
    assert game.nim_sum == beans.nim_sum(grid) == total, grid
    for _ in range(20):
        if not game.is_over:
            assert bool(game.winning_moves()) == (game.nim_sum != 0), grid
            game = game.play(dice.choice(game.legal_moves()))
