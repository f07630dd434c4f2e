"""The verdict, as users get it. test_paths.py forces each way to it."""

import random
from collections import Counter

import numpy as np
import pytest
from helpers import sample
from oracles import chase_graph
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from gridgames import chase


def test_known_answers():
    assert chase.alice_wins(["P.##", "..##", "##..", "##.P"]) is True
    assert chase.alice_wins("P...P") is False


def test_boards_that_defeat_the_colour_guess():
    boards = [
        *sample("chase", (8, 8), 500, seed=1, family="tricky", winner="balanced"),
        *sample("chase", (6, 7), 500, seed=2, family="tricky", winner="balanced"),
        *sample("chase", (11, 10), 200, seed=3, family="tricky", winner="balanced"),
    ]
    expected = [chase_graph.alice_wins(board) for board in boards]
    assert chase.alice_wins_batch(boards).tolist() == expected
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
    for seed in range(30):
        size = dice.randint(2, 12), dice.randint(2, 12)
        walls = dice.choice([0, 0.1, 0.2, 0.35, 0.45]) if family in ("random", "split") else None
        boards += sample("chase", size, 8, seed=seed, family=family, walls=walls)
    assert chase.alice_wins_batch(boards).tolist() == [
        chase_graph.alice_wins(board) for board in boards
    ]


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
    # With no sources, a mixed start is matched and a same-colour one reaches where the pieces meet.
    board = np.full((700, 700), b".")
    board[0, 0] = board[699, column] = b"P"
    assert chase.alice_wins(board, memory=64 << 20) is alice


def test_huge_rooms_apart_need_no_search():
    board = np.full((500, 501), b".")
    board[:, 250] = b"#"
    board[0, 0] = board[0, 500] = b"P"
    assert chase.alice_wins(board, memory=32 << 20)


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
