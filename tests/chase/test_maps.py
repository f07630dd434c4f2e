"""Maps, tables and strategies."""

import numpy as np
import pytest
from helpers import every_grid, rows_of
from oracles import chase_graph, chase_rules

from gridgames import LimitError, Player, chase

DIRECTIONS = {(-1, 0): 0, (1, 0): 1, (0, -1): 2, (0, 1): 3}
KINDS = [
    ((1, 9), 20, {"walls": 0.2}),
    ((9, 2), 20, {"walls": 0.2}),
    ((8, 8), 100, {"family": "tricky"}),
    ((7, 8), 100, {"walls": 0.45}),
    ((13, 14), 12, {"walls": 0.38}),
    ((11, 10), 4, {"family": "split"}),
    ((13, 14), 4, {"family": "maze", "walls": 0.02}),
]
each_kind = pytest.mark.parametrize(("size", "count", "options"), KINDS)


def as_map(shape, outcomes):
    found = np.full((*shape, 4), -1)
    for ((row, column), (to_row, to_column)), wins in outcomes.items():
        found[row, column, DIRECTIONS[to_row - row, to_column - column]] = wins
    return found


def solved_singly(board, stays):
    """What a map should hold, from a verdict for each start."""
    board = np.where(board == b"#", board, b".")
    board[stays] = b"P"
    rows, columns = np.nonzero(board == b".")
    starts = np.repeat(board[None], len(rows), axis=0)
    starts[np.arange(len(rows)), rows, columns] = b"P"
    expected = np.full(board.shape, -1)
    expected[rows, columns] = chase.alice_wins_batch(starts)
    return expected


@each_kind
def test_win_map_equals_separate_solves(size, count, options):
    for board in chase.generate(size, count, seed=7, **options):
        for piece, stays in enumerate(np.argwhere(board == b"P")):
            found = chase.win_map(board, piece=piece)
            assert found.dtype == np.int8
            assert found.tolist() == solved_singly(board, tuple(stays)).tolist()


def test_piece_is_checked():
    with pytest.raises(ValueError, match="0 or 1"):
        chase.win_map("P.P", piece=2)


@each_kind
def test_win_table_equals_separate_solves(size, count, options):
    for board in chase.generate(size, count // 4, seed=8, **options):
        expected = np.full(2 * size, -1)
        for stays in map(tuple, np.argwhere(board != b"#")):
            expected[stays] = solved_singly(board, stays)
        assert (chase.win_table(board) == expected).all()


def test_win_table_needs_no_pieces():
    assert (chase.win_table("..#.") == chase.win_table("PP#P")).all()
    assert chase.win_table("##").tolist() == [[[[-1, -1]], [[-1, -1]]]]
    assert chase.win_table(".").tolist() == [[[[-1]]]]


@pytest.mark.parametrize("size", [(1, 2), (1, 7), (6, 1), (2, 3), (4, 2), (3, 3)])
def test_move_maps_equal_literal_play(size):
    boards = [board for board in every_grid(*size, ".#P") if "".join(board).count("P") == 2]
    boards = boards[:: 1 + len(boards) // 2000]
    for board, found in zip(boards, chase.move_map_batch(boards, workers=2), strict=True):
        rules = chase_rules.Rules(board)
        moves = rules.moves(rules.start).items()
        assert (found == as_map(size, {m: not rules.mover_wins(to) for m, to in moves})).all()


@each_kind
def test_move_maps_equal_the_game(size, count, options):
    boards = chase.generate(size, 3 * count, seed=9, **options)
    for board, found in zip(boards, chase.move_map_batch(boards), strict=True):
        game = chase.Game(board)
        winning = game.winning_moves()
        outcomes = {(move.source, move.target): move in winning for move in game.legal_moves()}
        assert (found == as_map(size, outcomes)).all()
    assert (chase.move_map(boards[-1]) == found).all()


def check_strategies(boards):
    for board, alice in zip(boards, chase.alice_wins_batch(boards), strict=True):
        winner = chase.check_strategy(board, chase.strategy(board))
        assert winner is (Player.ALICE if alice else Player.BOB), rows_of(board)


@each_kind
def test_strategies_prove_the_verdict(size, count, options):
    check_strategies(chase.generate(size, 8 * count, seed=10, **options))


@pytest.mark.parametrize(
    ("side", "family", "walls"),
    [
        (30, "maze", 0),
        (30, "split", 0.2),
        (40, "random", 0.38),
        (64, "random", 0.3),
        *(
            pytest.param(64, *kind, marks=pytest.mark.long)
            for kind in [("maze", 0), ("split", 0.2), ("rooms", 0.05), ("random", 0.35)]
        ),
    ],
)
def test_strategies_prove_verdicts_too_large_for_the_oracles(side, family, walls):
    check_strategies(chase.generate((side, side), 1 + (side < 64), family=family, walls=walls))


def test_whole_tables_equal_the_explicit_graph():
    for family, walls in [("random", 0.3), ("random", 0.4), ("maze", 0), ("split", 0.2)]:
        for board in chase.generate((17, 18), 2, seed=11, family=family, walls=walls):
            assert (chase.win_table(board) == chase_graph.Graph(rows_of(board)).win_table()).all()


@pytest.mark.parametrize("make", [chase.win_table, chase.strategy])
def test_tables_count_against_the_budget(make):
    with pytest.raises(LimitError, match="about 931 GiB, more than its memory budget of 2 GiB"):
        make(chase.generate((1000, 1000))[0])
    board = chase.generate((40, 40), walls=0)[0]
    with pytest.raises(LimitError):
        make(board, memory=40**4 + 1000)
    assert (make(board, memory=2 * 40**4) == make(board)).all()
