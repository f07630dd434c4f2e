"""What chase's strategy costs, beside a plain solve."""

import random
import time
from statistics import mean

import pytest
from peers import baseline, fastest, write_file
from report import duration, times

from gridgames import chase


def replies(game, dice, most):
    """The seconds that each of the engine's moves takes, against an opponent who avoids capture."""
    engine = game.winner
    for _ in range(most):
        if game.is_over:
            return
        if game.to_move is engine:
            began = time.perf_counter()
            game = game.play(game.best_move())
            yield time.perf_counter() - began
        else:
            options = [game.play(move) for move in game.legal_moves()]
            dice.shuffle(options)
            game = min(options, key=lambda g: any(m.target in g.pieces for m in g.legal_moves()))


def mean_reply(boards, seed, most=400):
    dice = random.Random(seed)
    return mean(seconds for board in boards for seconds in replies(chase.Game(board), dice, most))


@pytest.mark.parametrize("walls", [0, 0.2, 0.35])
def test_chase_reply(walls, seed, record):
    boards = chase.generate((32, 32), 30, seed=seed, walls=walls)
    fresh = fastest(lambda: [chase.alice_wins(board) for board in boards]) / len(boards)
    reply = mean_reply(boards, seed)
    name = f"A chase reply in mid-game over a solve: 32×32, {walls:.0%} walls"
    found = f"{times(reply / fresh)} ({duration(reply)})"
    record("targets", name, found, "at most 1×", met=reply <= fresh)


@pytest.mark.parametrize("walls", [0.2, 0.35])
def test_win_map(walls, seed, record):
    boards = chase.generate((32, 32), 30, seed=seed, walls=walls)
    mapping = fastest(lambda: [chase.win_map(board) for board in boards])
    ratio = mapping / fastest(lambda: [chase.alice_wins(board) for board in boards])
    name = f"`win_map` over `alice_wins`: 32×32, {walls:.0%} walls"
    record("targets", name, times(ratio), "at most 5×", met=ratio <= 5)


@pytest.mark.parametrize("walls", [0.2, 0.35])
def test_move_map_batch(walls, seed, record):
    stack = chase.generate((8, 8), 100_000, seed=seed, walls=walls)
    looping = fastest(lambda: [chase.Game(board).winning_moves() for board in stack[:2000]]) / 2000
    each = fastest(lambda: chase.move_map_batch(stack)) / len(stack)
    name = f"`move_map_batch` against a loop over `Game`: chase 8×8, {walls:.0%} walls"
    found = f"{times(looping / each)} ({duration(each)})"
    record("targets", name, found, "at least 20×", met=looping >= 20 * each)


def prove(board):
    return chase.check_strategy(board, chase.strategy(board))


@pytest.mark.parametrize(
    ("name", "make", "side", "walls", "target"),
    [
        ("`win_table`", chase.win_table, 48, 0.25, 0.5),
        ("`strategy` and `check_strategy`", prove, 60, 0.2, 3),
    ],
    ids=["win_table", "strategy"],
)
def test_tables(name, make, side, walls, target, seed, tmp_path, record):
    boards = chase.generate((side, side), 4, seed=seed, walls=walls)
    mine = fastest(lambda: [make(board) for board in boards])
    ratio = mine / baseline("chase", write_file(tmp_path / "grids.txt", [boards])).seconds
    name += f" over the baseline's one verdict: 4 of {side}×{side}, {walls:.0%} walls"
    found = f"{times(ratio)} ({duration(mine / len(boards))})"
    record("targets", name, found, f"at most {target}×", met=ratio <= target)
