"""What chase's strategy costs, beside a plain solve."""

import random
import time
from statistics import mean

import pytest
from peers import fastest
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
    # On a board this small the kernel has next to nothing to do, which leaves Python's share.
    overhead = mean_reply(chase.generate((5, 5), 300, seed=seed, walls=0), seed)
    reply = mean_reply(boards, seed)
    record(
        "targets",
        f"A chase reply in mid-game: 32×32, {walls:.0%} walls",
        duration(reply),
        f"at most a solve, {duration(fresh)}, plus a 5×5 reply, {duration(overhead)}",
        met=reply <= fresh + overhead,
    )


@pytest.mark.parametrize("walls", [0.2, 0.35])
def test_win_map(walls, seed, record):
    boards = chase.generate((32, 32), 30, seed=seed, walls=walls)
    mapping = fastest(lambda: [chase.win_map(board) for board in boards])
    ratio = mapping / fastest(lambda: [chase.alice_wins(board) for board in boards])
    name = f"`win_map` over `alice_wins`: 32×32, {walls:.0%} walls"
    record("targets", name, times(ratio), "at most 5×", met=ratio <= 5)
