"""The verdict, on small boards (a bitboard) and large ones (searches, then the flow)."""

import random
from collections import Counter

import numpy as np
import pytest
from helpers import every_grid, rows_of, sample, walled_in
from oracles import chase_graph, chase_rules
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from gridgames import LimitError, chase


def on_every_path(boards):
    """The verdicts, checked to be the same off the bitboard, and in a map, which has no small
    path at all.
    """
    verdicts = chase.alice_wins_batch(boards).tolist()
    assert chase.alice_wins_batch(walled_in(board, 4) for board in boards).tolist() == verdicts
    for board, verdict in zip(boards, verdicts, strict=True):
        assert chase.win_map(board).flat["".join(board).rindex("P")] == verdict
    return verdicts


def test_known_answers():
    assert chase.alice_wins(["P.##", "..##", "##..", "##.P"]) is True
    assert chase.alice_wins("P...P") is False


@pytest.mark.parametrize("size", [(1, 2), (1, 8), (8, 1), (2, 2), (2, 3), (2, 4), (4, 2), (3, 3)])
def test_every_small_board_against_literal_play(size):
    boards = [board for board in every_grid(*size, ".#P") if "".join(board).count("P") == 2]
    assert on_every_path(boards) == [chase_rules.alice_wins(board) for board in boards]


def test_boards_that_defeat_the_colour_guess():
    boards = [
        *sample("chase", (8, 8), 500, seed=1, family="tricky", winner="balanced"),
        *sample("chase", (6, 7), 500, seed=2, family="tricky", winner="balanced"),
        *sample("chase", (11, 10), 200, seed=3, family="tricky", winner="balanced"),
    ]
    expected = [chase_graph.alice_wins(board) for board in boards]
    assert on_every_path(boards) == expected
    surprises = Counter(
        wins
        for board, wins in zip(boards, expected, strict=True)
        if wins != chase_graph.colour_guess(board)
    )
    assert min(surprises[True], surprises[False]) >= 500


@pytest.mark.parametrize("family", ["random", "maze", "comb", "rooms", "split"])
def test_seeded_boards_against_the_explicit_graph(family):
    dice = random.Random(family)
    boards = []
    for seed in range(60):
        size = dice.randint(2, 12), dice.randint(2, 12)
        walls = dice.choice([0, 0.1, 0.2, 0.35, 0.45]) if family in ("random", "split") else None
        boards += sample("chase", size, 8, seed=seed, family=family, walls=walls)
    assert on_every_path(boards) == [chase_graph.alice_wins(board) for board in boards]


@pytest.mark.parametrize(("family", "walls"), [("split", 0.2), ("maze", None), ("random", 0.38)])
def test_crowded_boards_that_need_the_flow(family, walls):
    for board in sample("chase", (16, 17), 12, seed=4, family=family, walls=walls):
        assert chase.alice_wins(board) == chase_graph.alice_wins(board)


def test_searches_alone_finish_when_the_flow_does_not_fit():
    for board in chase.generate((48, 48), 3, seed=5, walls=0.35):
        assert chase.alice_wins(board, memory=12 << 20) == chase.alice_wins(board)


@pytest.mark.parametrize("family", ["random", "maze", "split"])
def test_mirror_images_and_padding_change_nothing(family):
    for size in [(8, 8), (7, 19), (24, 25)]:
        walls = 0.35 if family == "random" else None
        boards = chase.generate(size, 20, seed=6, family=family, walls=walls)
        verdicts = chase.alice_wins_batch(boards)
        padded = np.pad(boards, [(0, 0), (1, 2), (3, 0)], constant_values=b"#")
        for image in (boards[:, ::-1], boards[:, :, ::-1], boards.transpose(0, 2, 1), padded):
            assert (chase.alice_wins_batch(image) == verdicts).all()


@pytest.mark.parametrize(("column", "alice"), [(699, False), (698, True)])
def test_huge_open_board_needs_little_memory(column, alice):
    # With no sources, a mixed start is matched and a same-colour one reaches the diagonal.
    board = np.full((700, 700), b".")
    board[0, 0] = board[699, column] = b"P"
    assert chase.alice_wins(board, memory=64 << 20) is alice


def test_huge_rooms_apart_need_no_search():
    board = np.full((500, 501), b".")
    board[:, 250] = b"#"
    board[0, 0] = board[0, 500] = b"P"
    assert chase.alice_wins(board, memory=32 << 20)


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


def test_more_memory_never_turns_an_answer_into_a_refusal():
    board, answered = chase.generate((24, 24), seed=4, walls=0.3)[0], []
    for memory in range(10_000, 400_000, 5000):
        try:
            answered.append(chase.alice_wins(board, memory=memory) in (True, False))
        except LimitError:
            answered.append(False)
    assert answered == sorted(answered)
    assert answered[-1]


def test_a_piece_that_cannot_move_leaves_the_game_to_the_dominoes():
    board = chase.generate((120, 120), seed=1)[0]
    board[board == b"P"] = b"."
    board[0, 1] = board[1, 0] = b"#"
    board[0, 0] = board[60, 60] = b"P"
    row, column = np.nonzero(board != b"#")
    number = np.full((122, 122), -1)
    number[row + 1, column + 1] = np.arange(len(row))
    black = (row + column) % 2 == 0
    near = np.stack([number[row + r, column + c] for r, c in [(0, 1), (2, 1), (1, 0), (1, 2)]])
    side, cell = np.nonzero((near >= 0) & black)
    graph = csr_array((np.ones(len(cell)), (cell, near[side, cell])), shape=(len(row),) * 2)
    without_start = graph[np.arange(len(row)) != number[61, 61]]
    sizes = [(maximum_bipartite_matching(g) >= 0).sum() for g in (graph, without_start)]
    assert chase.alice_wins(board) == (sizes[1] < sizes[0])
