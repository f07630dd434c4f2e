import numpy as np
import pytest
from helpers import every_grid
from oracles import beans_cells
from oracles.beans_rules import Rules

from gridgames import beans


def as_map(shape, results):
    """A move map from {(source, target): whether that move wins}."""
    found = np.full((*shape, 4), -1, np.int8)
    for ((r, c), target), wins in results.items():
        steps = [(r - 1, c), (r + 1, c), (r, (c - 1) % shape[1]), (r, (c + 1) % shape[1])]
        found[r, c, [step == target for step in steps]] = wins
    return found


def played(grid):
    rules = Rules(grid)
    moves = rules.moves(rules.start)
    results = {move[:2]: not rules.mover_wins(after) for move, after in moves.items()}
    return as_map((len(grid), len(grid[0])), results)


@pytest.mark.parametrize("size", [(1, 1), (1, 2), (1, 5), (4, 1), (2, 2), (2, 3), (3, 2), (2, 4)])
def test_every_small_grid_against_literal_play(size):
    most = {6: 3, 8: 1}.get(size[0] * size[1], 5)
    grids = [grid for grid in every_grid(*size, ".#B") if "".join(grid).count("B") <= most]
    assert beans.move_map_batch(grids).tolist() == [played(grid).tolist() for grid in grids]


@pytest.mark.parametrize("width", [1, 2, 3, 7, 8, 9, 17, 33, 65])
def test_larger_grids_against_a_game(width):
    stack = beans.generate((4, width), 3, seed=width, family="rings")
    for grid, found in zip(stack, beans.move_map_batch(stack, workers=2), strict=True):
        game = beans.Game(grid)
        results = {move[:2]: game.play(move).nim_sum == 0 for move in game.legal_moves()}
        assert found.tolist() == as_map(grid.shape, results).tolist()
        assert found.tolist() == beans.move_map(grid).tolist()
        assert {move[:2] for move in game.winning_moves()} == {m for m in results if results[m]}


@pytest.mark.parametrize("width", [*range(1, 20), 31, 32, 33, 47, 48, 49, 63, 64, 65, 97, 130, 300])
def test_larger_grids_cell_by_cell(width):
    kinds = [("rings", 0.2), ("random", 1 / (width + 1)), ("runs", 0.5)]
    count = 1 + 300 // width
    stack = np.concatenate(
        [beans.generate((6, width), count, seed=width, family=f, walls=w) for f, w in kinds]
    )
    stack[::2, -1] = b"#"
    stack[::2, -1, width // 3] = b"."  # the only zero under any ring that lies on it
    assert np.array_equal(beans.move_map_batch(stack), beans_cells.move_map(stack))
