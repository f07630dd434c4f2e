"""The memory budget: what fits it, and how soon and how clearly the rest is refused."""

import re

import numpy as np
import pytest
from helpers import corridor, rows_of, with_pocket

from gridgames import LimitError, chase
from gridgames._formats.reader import pack_grid
from gridgames.chase._kernel.solvers import ChaseSolver
from gridgames.chase._spec import SPEC

UNEVEN_CROSSES = ".#.#." + "#" * 104 + ".#.#.#.#."


def outcome(board, memory):
    try:
        return chase.alice_wins(board, memory=memory)
    except LimitError:
        return "refused"


def test_memory_budget_is_named():
    board = rows_of(chase.generate((100, 100), family="split")[0])
    with pytest.raises(LimitError, match="memory budget of 977 KiB; raise that with --memory"):
        chase.alice_wins(board, memory=1_000_000)
    for workers in (1, 2):
        with pytest.raises(LimitError, match="index 2") as caught:
            chase.alice_wins_batch(["P.P", "PP", board], memory=1_000_000, workers=workers)
        assert caught.value.index == 2


def test_every_allocation_may_fail():
    board = chase.generate((14, 14), family="split", seed=1)[0]
    expected, outcomes = chase.alice_wins(board), set()
    for memory in range(1, 400_000, 997):
        try:
            outcomes.add(chase.alice_wins(board, memory=memory))
        except LimitError:
            outcomes.add("refused")
    assert outcomes == {expected, "refused"}


@pytest.mark.parametrize(
    "board",
    [
        chase.generate((24, 24), seed=4, walls=0.3)[0],
        chase.generate((20, 20), seed=1, family="maze")[0],
        corridor(118, 3),
        [UNEVEN_CROSSES, "P".join("." * run for run in (30, 71, 15)), UNEVEN_CROSSES],
    ],
    ids=["random", "maze", "corridor", "uneven corridor"],
)
def test_more_memory_never_turns_an_answer_into_a_refusal(board):
    found = [outcome(board, int(memory)) for memory in np.geomspace(5000, 1e6, 150)]
    refusals = found.count("refused")
    assert 0 < refusals < len(found)
    assert found[refusals:] == [chase.alice_wins(board)] * (len(found) - refusals)


def test_searches_finish_alone_when_the_flow_does_not_fit():
    packed = pack_grid(SPEC, chase.generate((30, 30), seed=3, family="maze")[0])
    roomy, cramped = ChaseSolver(), ChaseSolver(900_000)
    assert roomy.solve_one(packed) == cramped.solve_one(packed)
    assert (roomy.flow_runs, cramped.flow_runs) == (1, 0)


@pytest.mark.parametrize("crosses", [32, 70])
def test_a_long_corridor_is_left_to_searches_under_any_budget(crosses):
    packed = pack_grid(SPEC, corridor(6000, crosses))
    roomy, cramped = ChaseSolver(), ChaseSolver(30 << 20)
    assert roomy.solve_one(packed) == cramped.solve_one(packed)
    assert roomy.flow_runs == 0


@pytest.mark.parametrize(
    ("options", "side", "memory", "needed"),
    [
        ({"family": "split"}, 90, 100 << 20, (130, 200)),
        ({"walls": 0.2}, 500, 24 << 20, (35, 140)),
    ],
    ids=["crowded", "large"],
)
def test_a_refusal_comes_early_with_an_estimate(options, side, memory, needed):
    shares = []
    solver = ChaseSolver(memory, shares.append)
    with pytest.raises(LimitError) as caught:
        solver.solve_one(pack_grid(SPEC, chase.generate((side, side), seed=1, **options)[0]))
    estimate = float(re.search(r"needs about (\S+) MiB", str(caught.value))[1])
    assert needed[0] < estimate < needed[1]
    assert max(shares) < 0.1


@pytest.mark.parametrize(
    ("side", "options"), [(200, {"walls": 0.22}), (48, {"family": "maze"})], ids=str
)
def test_the_share_done_rises(side, options):
    shares = []
    board = chase.generate((side, side), seed=1, **options)[0]
    ChaseSolver(poll=shares.append).solve_one(pack_grid(SPEC, board))
    assert shares == sorted(shares)
    assert len(set(shares)) > 3
    assert shares[0] < 0.3 < shares[-1] < 1


@pytest.mark.parametrize("cells", [1, 2, 3])
def test_a_piece_sealed_in_a_pocket_needs_little_memory(cells):
    board = with_pocket(chase.generate((300, 300), seed=3)[0], cells)
    assert chase.alice_wins(board, memory=16 << 20) == chase.win_map(board)[150, 150]


def test_a_board_too_large_for_the_flow_gets_a_real_estimate():
    board = chase.generate((250, 250), seed=1, family="split")[0]
    with pytest.raises(LimitError, match=r"needs about 8(\.\d+)? GiB"):
        chase.alice_wins(board, memory=64 << 20)


def test_a_single_row_fits_its_share_of_the_default_budget():
    """The longest row, of 25 million cells, has 85 bytes for each. The search here is short."""
    row = "P.P" + "." * 99_997
    assert chase.move_map(row, memory=85 * len(row)).max() == 0
