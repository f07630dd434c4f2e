"""Every kind of grid and batch gives the same answers, or an error that names the cause."""

import io
import itertools
import pickle

import numpy as np
import pytest
from helpers import GAMES, each_game, rows_of, sample
from oracles.file_format import clean

from gridgames import InputError, LimitError, beans, chase

STRING_TYPES = [object, "U", "S", *(["T"] if hasattr(np.dtypes, "StringDType") else [])]


def read_only(array):
    array = array.copy()
    array.flags.writeable = False
    return array


class Foreign:
    """Another library's array: it has a shape and a type, and little else."""

    def __init__(self, array):
        self.array, self.shape, self.dtype = array, array.shape, array.dtype

    def __array__(self, dtype=None, copy=None):
        assert self.array.size < 10**7, "its size should have been refused first"
        return self.array

    def __getitem__(self, index):
        return Foreign(self.array[index])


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
    "objects": lambda a: a.astype("U1").astype(object),
    "roomy strings": lambda a: a.astype("S4"),
    "nothing masked": lambda a: np.ma.array(a, mask=False),
    "foreign": Foreign,
}


@each_game
@pytest.mark.parametrize("size", [(5, 7), (3, 41)])
@pytest.mark.parametrize("form", ARRAY_FORMS)
def test_arrays(game, size, form):
    module, stack = GAMES[game], GAMES[game].generate(size, 200, winner="balanced")
    expected = [module.alice_wins(rows_of(grid)) for grid in stack]
    converted = ARRAY_FORMS[form](stack)
    assert module.alice_wins_batch(converted).tolist() == expected
    grids = [converted[index] for index in range(40)]
    assert [module.alice_wins(grid) for grid in grids] == expected[:40]
    assert module.alice_wins_batch(grids).tolist() == expected[:40]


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
            "\n".join(rows) + "\n",
            "\n".join(rows).encode(),
            "Board 1\n1\n4 6\n" + "\n".join(rows),
            "\ufeff" + "\xa0\n".join(rows),
            [list(row) for row in rows],
            [np.array(list(row)) for row in rows],
            *(np.array(rows, kind) for kind in STRING_TYPES),
        ]
        expected = module.alice_wins(rows)
        assert [module.alice_wins(form) for form in forms] == [expected] * len(forms)
        assert module.alice_wins_batch(forms).tolist() == [expected] * len(forms)


@pytest.mark.parametrize("kind", STRING_TYPES)
def test_arrays_of_strings(kind):
    boards = np.array(["PP", "P...P"] * 1500, kind)
    for batch in (boards, Foreign(boards)):
        assert chase.alice_wins_batch(batch).tolist() == [True, False] * 1500
    by_rows = np.array([["PP", ".."], ["P#", "#P"]], kind)
    assert chase.alice_wins_batch(by_rows).tolist() == [True, False]
    with pytest.raises(InputError, match="put a single grid in a list"):
        beans.alice_wins_batch(np.array([["B", "."], [".", "."]], kind))


@pytest.mark.parametrize("size", [(130, 130), (3, 40_000), (20_000, 3)])
def test_long_grids_in_each_form(size):
    grid = beans.generate(size)[0]
    rows, expected = rows_of(grid), beans.grundy(grid)
    for form in (rows, "\n".join(rows), "\r\n".join(rows), grid.astype("U1")):
        assert np.array_equal(beans.grundy(form), expected)


def test_a_memoryview_is_an_array():
    stack = chase.generate((3, 4), 10, winner="balanced")
    expected, codes = chase.alice_wins_batch(stack).tolist(), stack.view(np.uint8)
    assert chase.alice_wins_batch(codes.data).tolist() == expected
    assert [chase.alice_wins(grid.data) for grid in codes] == expected


def test_each_array_of_a_list_is_read_by_its_own_type():
    codes = np.array([[ord("B"), ord("#")], [ord("."), ord(".")]])
    letters = np.array([["B", "#"], [".", "."]])
    grids = [codes.astype(kind) for kind in ("u1", "i2", ">i2", "i4", "u8")]
    grids += [letters.astype(kind) for kind in ("S1", "S1", "S2", "U1", ">U1", "U2", object)]
    for first, second in itertools.product(grids, repeat=2):
        beans.write([first, second], file := io.BytesIO())
        assert file.getvalue() == clean([["B#", ".."]] * 2)
    for kind, bad in [("S1", np.array([[b"B."]])), ("u1", np.array([[0x4200]], ">u2"))]:
        with pytest.raises(InputError, match="index 1"):
            beans.alice_wins_batch([np.array([[b"B"]]).view(kind), bad])


def test_grids_are_read_when_they_are_given():
    def reused():
        for text in ("PP..", "P..P", "pp..") * 400:
            grid[0] = list(text)
            yield grid

    grid = np.empty((1, 4), "U1")
    expected = [chase.alice_wins(text) for text in ("PP..", "P..P", "pp..")] * 400
    assert chase.alice_wins_batch(reused()).tolist() == expected


def test_strings_of_one_length_may_differ_in_shape():
    texts = ["B.\n..\n.B", "B...#..B", "B.\n. . \n", "B.\r\n..\r\n", "B.\n\n\n\n#B"]
    beans.write(texts * 3, file := io.StringIO())
    assert file.getvalue().encode() == clean(
        [[row.replace(" ", "") for row in text.splitlines() if row] for text in texts * 3]
    )


def test_a_masked_batch_is_answered_up_to_the_mask():
    stack = np.ma.array(np.tile([[80, 80, 46]], (5, 1, 1)))
    strings = np.ma.array(["PP."] * 5)
    stack[3, 0, 2] = strings[3] = np.ma.masked
    for batch in (stack, list(stack), Foreign(stack), strings):
        with pytest.raises(InputError, match=r"index 3: .*masked") as caught:
            chase.alice_wins_batch(batch)
        assert caught.value.answers.tolist() == [True] * 3


@each_game
def test_empty_batches(game):
    for empty in ([], iter(()), np.empty((0, 3, 3), "S1"), np.array([])):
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
        (["B.\r..", "B.\r.."], "use alice_wins_batch"),
        (beans.read(io.StringIO("1 1\nB\n1 1\nB")), "this Grids is none"),
        ({"B.", ".."}, "this set is none"),
        (None, "this NoneType is none"),
        (["B.", None], "this NoneType is none"),
        ([["B.", ".."], ["B.", ".."]], "one character, not 'B.'; for many grids"),
        ([["B", ""]], "one character, not ''"),
        ([["B", " ", "."]], "unknown character ' '"),
        ([["B"], []], "no cells"),
        ([["B", "."], ["B"]], "row 2 has 1 cell, not 2"),
        ("x.\nB.", "unknown character 'x' in row 1"),
        ("Input\nB.", "unknown character 'I' in row 1"),
        ("1\nB", "found one number"),
        ("Input\n1 2\nB", "row 1 has 1 cell, not 2"),
        ("Input\n1 1\nB\n1 1\nB", "expected one grid"),
        (np.ma.array([["B", "."]], mask=[[0, 1]]), "masked"),
        (np.ma.array(["B.", ".."], mask=[0, 1]), "masked"),
        (list(np.ma.array([["B", "."]], mask=[[0, 1]])), "masked"),
        (np.array([66, 46]), "2 dimensions, not of 1"),
        (np.full((1, 1, 1), "B"), "2 dimensions, not of 3; for many grids"),
        (np.empty((0, 3), "S1"), "at least one row"),
        (np.array([["B."]]), "one character"),
        (np.array([[66.0]]), "not float64"),
        (np.array([[True]]), "from_masks"),
        (np.array([["B", None]], object), "not None"),
        (np.array([[66 + 256]]), "322 is outside"),
        (np.array([[66 - 256]]), "-190 is outside"),
        (np.array([[chr(66 + 256)]]), "L WITH STROKE"),
        (np.array([[0xB7]], np.uint8), "byte 0xB7"),
        (np.array([["B", "\n"]]), r"'\\n' in row 1, column 2"),
        (np.array([["B", " ", "."]]), "' ' in row 1, column 2"),
    ],
)
def test_bad_grids_are_refused_by_index(grid, cause):
    with pytest.raises(InputError, match=cause):
        beans.alice_wins(grid)
    with pytest.raises(InputError, match=f"^grid at index 2: .*{cause}"):
        beans.alice_wins_batch(["B", np.array([["B"]]), grid, "B"])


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
    with pytest.raises(LimitError, match="25,000,000 cells"):
        chase.alice_wins(Foreign(np.broadcast_to(b".", (5001, 5000))))
    with pytest.raises(LimitError, match="25,000,000 cells"):
        chase.alice_wins_batch(Foreign(np.broadcast_to(b".", (2, 5001, 5000))))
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
    hidden = np.ma.array(marks, mask=marks)
    for bad in (hidden, list(hidden), [list(grid) for grid in hidden]):
        with pytest.raises(InputError, match="masked"):
            from_masks(walls, bad)
