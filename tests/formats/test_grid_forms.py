"""Every kind of grid and batch gives the same answers, or an error that names the cause."""

import io
import pickle

import numpy as np
import pytest
from helpers import GAMES, each_game, rows_of, sample

from gridgames import InputError, LimitError, beans, chase


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


ARRAY_FORMS = {
    "S1": lambda a: a,
    "U1": lambda a: a.astype("U1"),
    "big-endian U1": lambda a: a.astype(">U1"),
    "uint8": lambda a: a.view(np.uint8),
    "int8": lambda a: a.view(np.int8),
    "int64": lambda a: a.view(np.uint8).astype(np.int64),
    "big-endian int16": lambda a: a.view(np.uint8).astype(">i2"),
    "read-only": read_only,
    "Fortran order": np.asfortranarray,
    "strided": lambda a: np.repeat(a, 2, axis=-1)[..., ::2],
    "backward": lambda a: a[..., ::-1].copy()[..., ::-1],
    "lower case": np.char.lower,
}


@each_game
@pytest.mark.parametrize("size", [(5, 7), (3, 41)])
@pytest.mark.parametrize("form", ARRAY_FORMS)
def test_arrays(game, size, form):
    module, stack = GAMES[game], GAMES[game].generate(size, 700, winner="balanced")
    expected = [module.alice_wins(rows_of(grid)) for grid in stack]
    converted = ARRAY_FORMS[form](stack)
    assert module.alice_wins_batch(converted).tolist() == expected
    assert [module.alice_wins(grid) for grid in converted[:40]] == expected[:40]


@each_game
def test_strings_and_rows(game):
    module = GAMES[game]
    for rows in sample(game, (4, 6), 30, winner="balanced"):
        forms = [
            tuple(rows),
            "\n".join(rows),
            "\r\n".join(rows) + "\r\n",
            "\n    " + "\n    ".join(rows) + "\n  ",
            "4 6\n" + "\n".join(rows),
            [row + "\n" for row in rows],
            [" ".join(row) for row in rows],
            np.str_("\n".join(rows)),
        ]
        expected = module.alice_wins(rows)
        assert [module.alice_wins(form) for form in forms] == [expected] * len(forms)
        assert module.alice_wins_batch(forms).tolist() == [expected] * len(forms)


@each_game
def test_empty_batches(game):
    for empty in ([], iter(()), np.empty((0, 3, 3), "S1")):
        assert GAMES[game].alice_wins_batch(empty, workers=2).shape == (0,)


@pytest.mark.parametrize(
    ("grid", "cause"),
    [
        ("", "empty"),
        ([], "empty"),
        (["B.", "B"], "row 2 has 1 cell, not 2"),
        (["B.", "B.."], "row 2 has more than 2 cells"),
        ("B\N{MIDDLE DOT}", "not ASCII"),
        ("B\ud800", "surrogate"),
        ("1 1\nB\n\n1 1\nB", "expected one grid"),
        (["B.\n..", "B.\n.."], "use alice_wins_batch"),
        (beans.read(io.StringIO("1 1\nB\n1 1\nB")), "this Grids is none"),
        ({"B.", ".."}, "this set is none"),
        (b"B.", "this bytes is none"),
        (None, "this NoneType is none"),
        ([["B", "."]], "this list is none"),
        (np.array(["B", "."]), "2 dimensions, not of 1"),
        (np.full((1, 1, 1), "B"), "2 dimensions, not of 3"),
        (np.empty((0, 3), "S1"), "at least one row"),
        (np.array([["B."]]), "not <U2"),
        (np.array([[66.0]]), "not float64"),
        (np.array([[True]]), "from_masks"),
        (np.array([["B"]], object), "not object"),
        (np.array([[66 + 256]]), "322 is outside"),
        (np.array([[66 - 256]]), "-190 is outside"),
        (np.array([[chr(66 + 256)]]), "322 is outside"),
        (np.array([["B", "\n"]]), r"'\\n' in row 1, column 2"),
        (np.array([["B", " ", "."]]), "' ' in row 1, column 2"),
    ],
)
def test_bad_grids_are_refused_by_index(grid, cause):
    with pytest.raises(InputError, match=cause):
        beans.alice_wins(grid)
    with pytest.raises(InputError, match=f"^grid at index 2: .*{cause}"):
        beans.alice_wins_batch(["B", "B.", grid, "B"])


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("code", [ord("x"), 256 + ord("."), ord("P")])
def test_the_first_bad_grid_of_a_stack_is_named(workers, code):
    stack = np.tile(np.array([[80, 46, 46, 80]]), (300_000, 1, 1))
    stack[[200_001, 299_999], 0, 1] = code
    with pytest.raises(InputError, match="index 200001") as caught:
        chase.alice_wins_batch(stack, workers=workers)
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (type(twin), str(twin), twin.index) == (InputError, str(caught.value), 200_001)


def test_an_array_past_the_limits_is_refused_unread():
    with pytest.raises(LimitError, match="25,000,000 cells"):
        chase.alice_wins(np.broadcast_to(b".", (5001, 5000)))
    with pytest.raises(LimitError, match="side"):
        beans.alice_wins(np.broadcast_to(b".", (1, 2**32 + 1)))


@each_game
def test_masks(game):
    stack = GAMES[game].generate((4, 5), 6)
    walls, marks = stack == b"#", (stack != b"#") & (stack != b".")
    from_masks = GAMES[game].from_masks
    assert (from_masks(walls, marks) == stack).all()
    assert (from_masks(walls[0].tolist(), marks[0]) == stack[0]).all()
    assert (from_masks(walls[0], marks[[0, 0]]) == stack[[0, 0]]).all()
    for bad in (marks[:, :1], marks.astype(int), marks[0, 0], ~marks):
        with pytest.raises(InputError, match="mask"):
            from_masks(walls, bad)
