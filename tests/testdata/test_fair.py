import itertools
from collections import Counter

import numpy as np
import pytest
from helpers import rows_of
from oracles import chase_graph
from scipy.ndimage import label

from gridgames import InputError, chase


def pieces(board):
    return [tuple(cell) for cell in np.argwhere(board == b"P").tolist()]


def can_meet(board):
    regions = label(board != b"#")[0]
    return len({regions[piece] for piece in pieces(board)}) == 1


def kinds(boards):
    """Whether Alice wins each board, and whether the colour guess says so."""
    guesses = [chase_graph.colour_guess(rows_of(board)) for board in boards]
    return list(zip(chase.alice_wins_batch(boards).tolist(), guesses, strict=True))


@pytest.mark.parametrize(
    "size", [(3, 5), (10, 2), (5, 6), (8, 8), (3, 300), (90, 90), (range(1, 7), range(1, 6, 2))]
)
def test_every_four_boards_hold_each_kind(size):
    boards = chase.generate(size, 8, family="fair")
    assert all(map(can_meet, boards))
    assert len(set(kinds(boards[:4]))) == len(set(kinds(boards[4:]))) == 4


@pytest.mark.parametrize("winner", ["alice", "bob"])
def test_one_winner(winner):
    boards = chase.generate((8, 8), 20, family="fair", winner=winner)
    alice = winner == "alice"
    assert all(chase_graph.alice_wins(rows_of(board)) == alice for board in boards)
    assert Counter(kinds(boards)) == {(alice, True): 10, (alice, False): 10}


def test_no_simple_rule_tells_the_winner():
    """Each rule is learnt from half the boards, with the colours' help, and tried on the rest."""
    boards = chase.generate((12, 12), 1200, family="fair")
    assert len({board.tobytes() for board in boards}) == len(boards)
    features = []
    for place, board in enumerate(boards):
        (r, c), (r2, c2) = pieces(board)
        free = np.pad(board != b"#", 1)
        moves = sum(free[y : y + 3, x : x + 3].flat[1::2].sum() for y, x in [(r, c), (r2, c2)])
        distance = abs(r - r2) + abs(c - c2)
        assert distance > 1
        values = distance // 2, moves, free.sum() // 3, r, (r + c) % 2, place % 4
        features.append([2 * value + distance % 2 for value in values])
    alice = chase.alice_wins_batch(boards)
    for feature in np.array(features).T:
        lead = np.bincount(feature[:600], 2.0 * alice[:600] - 1, feature.max() + 1)
        assert ((lead[feature[600:]] > 0) == alice[600:]).mean() < 0.57


@pytest.mark.parametrize("size", [(1, 500), (2, 9), (9, 2), (4, 4), (range(1, 4), range(1, 5))])
def test_sizes_with_no_fair_board_are_refused_at_once(size):
    with pytest.raises(InputError, match="no room for the family fair"):
        chase.generate_chunks(size, family="fair")


@pytest.mark.long
@pytest.mark.parametrize(("rows", "columns"), [(2, 9), (4, 4)])
def test_the_refused_sizes_have_no_fair_board(rows, columns):
    cells = rows * columns
    free = (np.arange(1 << cells)[:, None] >> np.arange(cells) & 1).astype(bool)
    sides = np.zeros((3, 3, 3), bool)
    sides[1, 1], sides[1, :, 1] = True, True
    regions = label(free.reshape(-1, rows, columns), sides)[0].reshape(free.shape)
    free = free[((regions == regions.max(axis=1, keepdims=True)) == free).all(axis=1)]
    for pair in itertools.combinations(range(cells), 2):
        if sum(sum(divmod(cell, columns)) for cell in pair) % 2:
            boards = np.where(free[free[:, pair].all(axis=1)], b".", b"#")
            boards[:, pair] = b"P"
            assert chase.alice_wins_batch(boards.reshape(-1, rows, columns)).all()
