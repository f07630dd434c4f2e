import numpy as np
import pytest

from gridgames import chase


@pytest.mark.parametrize("piece", [0, 1])
@pytest.mark.parametrize(
    ("size", "count", "options"),
    [
        ((1, 9), 20, {"walls": 0.2}),
        ((8, 8), 150, {"family": "tricky"}),
        ((7, 8), 150, {"walls": 0.45}),
        ((13, 14), 12, {"walls": 0.38}),
        ((14, 13), 4, {"family": "split"}),
        ((15, 15), 4, {"family": "maze", "walls": 0.02}),
    ],
)
def test_each_cell_agrees_with_a_solve_of_that_start(size, count, options, piece):
    for board in chase.generate(size, count, seed=7, **options):
        found = chase.win_map(board, piece=piece)
        board[tuple(np.argwhere(board == b"P")[1 - piece])] = b"."
        rows, columns = np.nonzero(board == b".")
        starts = np.repeat(board[None], len(rows), axis=0)
        starts[np.arange(len(rows)), rows, columns] = b"P"
        expected = np.full(size, -1)
        expected[rows, columns] = chase.alice_wins_batch(starts)
        assert found.dtype == np.int8
        assert found.tolist() == expected.tolist()


def test_piece_is_checked():
    with pytest.raises(ValueError, match="0 or 1"):
        chase.win_map("P.P", piece=2)
