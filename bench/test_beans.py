"""beans beside its baseline at every width, and what its strategy costs."""

import random

import numpy as np
import pytest
from peers import baseline, fastest, ours, write_file
from report import duration, times

from gridgames import beans

FILE_CELLS = 8_000_000  # enough that opening the file does not count
RINGS = 0.2  # of the rows


def stacks(size, count, seed, rings=RINGS, walls=0.2):
    """Random grids. In a share of the rows, each wall is then replaced by a dish."""
    dice = np.random.default_rng(seed)
    for stack in beans.generate_chunks(size, count, seed=seed, walls=walls):
        stack[(stack == b"#") & (dice.random((*stack.shape[:2], 1)) < rings)] = b"."
        yield stack


@pytest.fixture
def race(seed, tmp_path):
    """The baseline's and our least seconds a grid, taking turns so that both meet one noise."""

    def race(size, count=None, rounds=5, **kind):
        count = count or max(1, FILE_CELLS // (size[0] * (size[1] + 1) + 8))
        path = write_file(tmp_path / "grids.txt", stacks(size, count, seed, **kind))
        turns = []
        for _ in range(rounds):
            theirs = baseline("beans", path, seconds=0)
            assert ours("beans", path) == theirs.verdicts
            turns.append((theirs.seconds, fastest(lambda: ours("beans", path), 0, 3)))
        return np.min(turns, axis=0) / count

    return race


def add_row(record, name, theirs, mine, target):
    ratio = theirs / mine
    cells = duration(theirs), duration(mine), times(ratio), f"{target}×" if target else "none"
    record("beans", name, *cells, met=ratio >= target)


@pytest.mark.parametrize(
    ("first", "last", "step", "target"), [(1, 7, 1, 0), (8, 300, 1, 10), (301, 1101, 20, 0)]
)
def test_squares(first, last, step, target, race, record):
    timed = {side: race((side, side)) for side in range(first, last + 1, step)}
    for side, (theirs, mine) in timed.items():
        record("beans sweep", "squares", side, theirs / mine, target)
    side = min(timed, key=lambda side: np.divide(*timed[side]))
    name = f"Squares of side {first} to {last}, at the worst: {side}"
    add_row(record, name, *timed[side], target)


@pytest.mark.parametrize(("first", "last", "target"), [(1, 8, 0), (9, 64, 8)])
def test_one_tall_grid(first, last, target, race, record):
    timed = {width: race((100_000, width), 1, rounds=9) for width in range(first, last + 1)}
    for width, (theirs, mine) in timed.items():
        record("beans sweep", "tall", width, theirs / mine, target)
    width = min(timed, key=lambda width: np.divide(*timed[width]))
    name = f"100,000 rows of {first} to {last} columns, at the worst: {width}"
    add_row(record, name, *timed[width], target)


WORKLOADS = {
    "Mixed sizes, sides 5 to 60": ((range(5, 61),) * 2, 8000, {}, 6),
    "1000×1000": ((1000, 1000), 10, {}, 20),
    "1000×1000, no rings": ((1000, 1000), 10, {"rings": 0}, 20),
    "1000×1000, only rings": ((1000, 1000), 10, {"rings": 1}, 20),
    "10000×10000": ((10_000, 10_000), 1, {}, 20),
    "10000×10000, no rings": ((10_000, 10_000), 1, {"rings": 0}, 20),
    "1,000,000×5": ((1_000_000, 5), 1, {}, 2),
    "1,000,000×12": ((1_000_000, 12), 1, {}, 8),
    "1,000,000×12, 5% walls": ((1_000_000, 12), 1, {"walls": 0.05}, 0),
}


@pytest.mark.parametrize("name", WORKLOADS, ids=lambda name: name.replace("×", "x"))
def test_workload(name, race, record):
    size, count, kind, target = WORKLOADS[name]
    add_row(record, name, *race(size, count, **kind), target)


def test_guesses_that_never_come_right(seed, tmp_path, record):
    grid = beans.generate((1_000_000, 12), seed=seed, walls=0)
    grid[0, -1] = b"#"
    path = write_file(tmp_path / "grids.txt", [grid])
    theirs = baseline("beans", path)
    assert ours("beans", path) == theirs.verdicts
    name = "1,000,000×12, built so that every guess is wrong"
    add_row(record, name, theirs.seconds, fastest(lambda: ours("beans", path)), 0)


def test_move_and_reply(seed, record):
    grid = beans.generate((1000, 1000), seed=seed, family="rings", winner="bob")[0]
    building = fastest(lambda: beans.Game(grid))
    game = beans.Game(grid)
    moves = random.Random(seed).choices(game.legal_moves(), k=500)

    def play_all():
        for move in moves:
            after = game.play(move)
            after.play(after.best_move())

    turn = fastest(play_all) / len(moves)
    name = "A beans move and its reply, against building the game: 1000×1000"
    found = f"{turn / building:.1%} ({duration(turn)})"
    record("targets", name, found, "at most 5%", met=turn <= 0.05 * building)


def test_grundy(seed, record):
    grid = beans.generate((1000, 1000), seed=seed)[0]
    ratio = fastest(lambda: beans.grundy(grid)) / fastest(lambda: beans.nim_sum(grid))
    name = "`grundy` over `nim_sum`: 1000×1000"
    record("targets", name, times(ratio), "at most 3×", met=ratio <= 3)


def test_nim_sum_batch(seed, record):
    stack = beans.generate((8, 8), 200_000, seed=seed)
    verdicts = fastest(lambda: beans.alice_wins_batch(stack))
    ratio = fastest(lambda: beans.nim_sum_batch(stack)) / verdicts
    name = "`nim_sum_batch` over `alice_wins_batch`: beans 8×8"
    record("targets", name, times(ratio), "about 1×", met=ratio <= 1.1)


def test_move_map_batch(seed, record):
    stack = beans.generate((8, 8), 100_000, seed=seed)
    looping = fastest(lambda: [list(beans.Game(grid).winning_moves()) for grid in stack[:2000]])
    each = fastest(lambda: beans.move_map_batch(stack)) / len(stack)
    ratio = looping / 2000 / each
    name = "`move_map_batch` against a loop over `Game`: beans 8×8"
    record("targets", name, f"{times(ratio)} ({duration(each)})", "at least 100×", met=ratio >= 100)
