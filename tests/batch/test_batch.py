"""Every kind of grid and batch gives the same answers, on any number of threads."""

import io
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import GAMES, each_game, measures_memory, sample
from oracles.file_format import clean

from gridgames import InputError, beans, chase


@each_game
@pytest.mark.parametrize("workers", [1, 2, 5, -1])
def test_order_is_kept_with_uneven_sizes(game, workers):
    module, grids = GAMES[game], []
    for seed, (size, count) in enumerate([((8, 8), 20_000), ((40, 40), 4), ((2, 3), 9000)] * 2):
        grids += sample(game, size, count, seed=seed)
    expected = [module.alice_wins(grid) for grid in grids]
    for batch in (iter(grids), module.read(io.BytesIO(clean(grids)))):
        found = module.alice_wins_batch(batch, workers=workers)
        assert found.dtype == np.bool_
        assert found.tolist() == expected
    stack = module.generate((8, 8), 20_000)
    assert module.alice_wins_batch(stack, workers=workers).tolist() == expected[:20_000]


def test_what_is_no_batch_is_refused():
    for batch in ("B.\n.B", np.full((2, 2), "B"), chase.read(io.StringIO("1 2\nPP"))):
        with pytest.raises(InputError):
            beans.alice_wins_batch(batch)
    for options in ({"workers": 0}, {"workers": -2}, {"workers": 2.0}, {"memory": 0}):
        with pytest.raises(ValueError, match="must be"):
            chase.alice_wins_batch([], **options)


@each_game
def test_eight_threads_at_once(game):
    module = GAMES[game]
    grids = [*module.generate((8, 8), 300, walls=0.35), *module.generate((20, 21), 30, walls=0.35)]
    expected = [module.alice_wins(grid) for grid in grids]

    def solve(_):
        return [module.alice_wins(grid) for grid in grids], module.alice_wins_batch(grids).tolist()

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(solve, range(16))) == [(expected, expected)] * 16


@measures_memory
def test_memory_is_flat_over_a_million_calls():
    script = """
import mmap, gridgames
from gridgames import beans, chase
big = "P" + "." * 9 + "P"
calls = [lambda: chase.alice_wins(big), lambda: chase.alice_wins(big, memory=300),
         lambda: chase.alice_wins("P.P"), lambda: chase.alice_wins("P.x"),
         lambda: beans.grundy("B.."), lambda: beans.nim_sum(["B.", "B"])]
def resident_after(rounds):
    for call in calls * rounds:
        try:
            call()
        except (gridgames.InputError, gridgames.LimitError):
            pass
    return int(open("/proc/self/statm").read().split()[1]) * mmap.PAGESIZE
before = resident_after(1000)
print(max(resident_after(1000) for _ in range(170)) - before)
"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 1 << 20
