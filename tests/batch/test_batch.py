"""Every kind of grid and batch gives the same answers, on any number of threads."""

import contextlib
import io
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from helpers import GAMES, each_game, measures_memory, sample
from oracles.file_format import clean

from gridgames import InputError, LimitError, beans, chase


@each_game
@pytest.mark.parametrize("workers", [1, 5, -1])
def test_order_is_kept_with_uneven_sizes(game, workers):
    module, grids, expected = GAMES[game], [], []
    for seed, (size, count) in enumerate([((8, 8), 2000), ((40, 40), 1), ((2, 3), 900)] * 2):
        some = sample(game, size, count, seed=seed)
        grids += some * 10
        expected += [module.alice_wins(grid) for grid in some] * 10
    for batch in (iter(grids), module.read(io.BytesIO(clean(grids)))):
        found = module.alice_wins_batch(batch, workers=workers)
        assert found.dtype == np.bool_
        assert found.tolist() == expected
    stack = np.tile(module.generate((8, 8), 2000), (10, 1, 1))
    assert module.alice_wins_batch(stack, workers=workers).tolist() == expected[:20_000]


BATCH_FORMS = {
    "list": lambda stack: list(stack),
    "iterator": lambda stack: (b"\n".join(map(bytes, grid)).decode() for grid in stack),
    "stack": lambda stack: stack,
    "stack of wide codes": lambda stack: stack.view(np.uint8).astype(np.int32),
}


@each_game
@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("form", BATCH_FORMS)
@pytest.mark.parametrize("index", [0, 1, 700])
def test_the_answers_before_a_bad_grid_are_kept(game, workers, form, index):
    module = GAMES[game]
    stack = np.tile(module.generate((2, 500), 8, walls=0.3), (100, 1, 1))
    expected = np.tile([module.alice_wins(grid) for grid in stack[:8]], 100)[:index]
    stack[[index, -1], 1, 2] = b"x"
    with pytest.raises(InputError) as caught:
        module.alice_wins_batch(BATCH_FORMS[form](stack), workers=workers)
    for error in (caught.value, pickle.loads(pickle.dumps(caught.value))):
        assert error.index == index
        np.testing.assert_array_equal(error.answers, expected, strict=True)


def least_budget(board):
    for budget in (int(1.2**power) for power in range(30, 100)):
        with contextlib.suppress(LimitError):
            chase.alice_wins(board, memory=budget)
            return budget
    return None


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("form", [*BATCH_FORMS, "read"])
def test_the_answers_before_a_board_past_the_budget_are_kept(workers, form):
    easy, hard = "PP" + "#" * 29_998, "P" + "." * 29_998 + "P"
    rows = [easy] * 5 + [hard, easy]
    if form == "read":
        batch = chase.read(io.BytesIO(clean([[row] for row in rows])))
    else:  # a later fault in the input must not hide this one
        batch = BATCH_FORMS[form](np.array([[list(row)] for row in [*rows, "x" * 30_000]], "S1"))
    with pytest.raises(LimitError) as caught:
        chase.alice_wins_batch(batch, workers=workers, memory=least_budget(easy))
    assert (caught.value.index, caught.value.answers.tolist()) == (5, [True] * 5)


def test_the_answers_before_a_grid_of_too_many_cells_are_kept():
    with pytest.raises(LimitError) as caught:
        chase.alice_wins_batch(["PP", "P.P", np.broadcast_to(b".", (6000, 6000))])
    assert (caught.value.index, caught.value.answers.tolist()) == (2, [True, False])


def test_other_calls_have_no_answers():
    for fails in (lambda: chase.alice_wins("P"), lambda: chase.read(io.StringIO("1 2\nPP\n1"))):
        with pytest.raises(InputError) as caught:
            fails()
        assert caught.value.answers is None


def test_what_is_no_batch_is_refused():
    for batch in ("B.\n.B", np.full((2, 2), "B"), chase.read(io.StringIO("1 2\nPP"))):
        with pytest.raises(InputError):
            beans.alice_wins_batch(batch)


@pytest.mark.parametrize(
    ("name", "values"), [("workers", [0, -2, 2.0, "2", None]), ("memory", [0, np.nan, "2G", None])]
)
def test_a_bad_option_is_named_with_its_value(name, values):
    for value in values:
        with pytest.raises(ValueError, match=f"{name} must be .*, not {value!r}"):
            chase.alice_wins_batch([], **{name: value})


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
@pytest.mark.parametrize("thousands", [20, pytest.param(170, marks=pytest.mark.long)])
def test_memory_is_flat_over_many_calls(thousands):
    script = f"""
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
print(max(resident_after(1000) for _ in range({thousands})) - before)
"""
    assert int(subprocess.check_output([sys.executable, "-c", script])) < 1 << 20
