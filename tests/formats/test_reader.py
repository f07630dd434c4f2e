import io
import itertools
import pickle
import random

import pytest
from helpers import GAMES, Trickle, each_game, sample
from oracles.file_format import clean

from gridgames import InputError, LimitError, beans, chase

BOM = b"\xef\xbb\xbf"


def between_cells(data, gap):
    lines = data.split(b"\n")
    return b"\n".join(
        line if line[:1].isdigit() else gap.join(bytes([c]) for c in line) for line in lines
    )


ACCEPTED = {
    "clean": lambda d: d,
    "CRLF": lambda d: d.replace(b"\n", b"\r\n"),
    "CR": lambda d: d.replace(b"\n", b"\r"),
    "mixed line ends": lambda d: d.replace(b".\n", b".\r\n"),
    "no final newline": lambda d: d[:-1],
    "byte-order mark": lambda d: BOM + d,
    "Ctrl-Z": lambda d: d + b"\x1a",
    "Ctrl-Z for the last newline": lambda d: d[:-1] + b"\x1a",
    "no separators": lambda d: d.replace(b"\n\n", b"\n"),
    "more blank lines": lambda d: b"\n" + d.replace(b"\n", b"\n \n"),
    "margins": lambda d: b" " + d.replace(b"\n", b" \t\n  "),
    "spaces between cells": lambda d: between_cells(d, b" "),
    "tabs between cells": lambda d: between_cells(d, b"\t"),
    "lower case": bytes.lower,
    "4x4": lambda d: d.replace(b" ", b"x"),
    "4,4": lambda d: d.replace(b" ", b","),
    "4 X 4": lambda d: d.replace(b" ", b" X "),
}


def assorted(game):
    sizes = [(1, 2), (3, 8), (2, 9), (4, 32), (2, 33), (3, 200), (9, 1)]
    return [grid for size in sizes for grid in sample(game, size, 2)]


@each_game
@pytest.mark.parametrize("form", ACCEPTED)
def test_accepted_forms_wherever_they_are_cut(game, form):
    grids, dice = assorted(game), random.Random(form)
    data = ACCEPTED[form](clean(grids))
    cuts = [itertools.repeat(size) for size in (1, 2, 7, 32, 1025, len(data))]
    cuts += [iter(lambda: dice.randint(1, 300), 0)] * 5
    for sizes in cuts:
        assert [grid.split() for grid in GAMES[game].read(Trickle(data, sizes))] == grids


GOOD = b"1 3\nP.P\n\n"
REFUSED = [
    (b"", 1, 1, "the input is empty"),
    (b" \n\n", 2, 1, "the input is empty"),
    (b"Boards\n" + GOOD, 1, 1, "expected the size.*'B'"),
    (b"1\n" + GOOD, 1, 1, "count line"),
    (GOOD.decode().encode("utf-16"), 1, 1, "UTF-16"),
    (GOOD.decode().encode("utf-16-le"), 1, 1, "UTF-16"),
    (GOOD.decode().encode("utf-16-be"), 1, 1, "UTF-16"),
    (BOM[:2], 1, 1, "0xEF"),
    (GOOD + b"2 3\nP.P\n..\n", 6, 2, "row 2 has 2 cells, not 3"),
    (GOOD + b"2 3\nP.P\n....\n", 6, 2, "row 2 has more than 3 cells"),
    (GOOD + b"3 2\nP.P\n...\n", 5, 2, "swapped"),
    (GOOD + b"2 3\nP.\n.P\n..\n", 5, 2, "swapped"),
    (GOOD + b"1 3\nP\x1bP\n", 5, 2, r"unknown character '\\x1b' in row 1, column 2"),
    (GOOD + b"1 3\nPBP\n", 5, 2, "unknown character 'B'"),
    (GOOD + b"1 3\nP..\n", 4, 2, "has 1 piece "),
    (GOOD + b"1 3\nPPP\n\n" + GOOD, 4, 2, "has 3 pieces"),
    (GOOD + b"2 3\nP.P\n", 5, 2, "cut short after 1 of 2 rows"),
    (GOOD + b"2 3\nP.P\n.", 6, 2, "cut short: row 2 has 1 cell"),
    (GOOD + b"2 3", 4, 2, "cut short after 0"),
    (GOOD + b"2 3\nP.P\n\n" + GOOD, 7, 2, "expected row 2 of 2"),
    (GOOD + b"1 3\nP.P\n...\n", 6, 2, "goes on past the 1 row"),
    (GOOD + b"P.P\n", 4, 2, "a title or a row of cells"),
    (GOOD + b"\x1a" + GOOD, 4, 2, "follows a Ctrl-Z"),
    (b"1 3 1\nP.P\n", 1, 1, "expected the size"),
    (b"1.0 3\nP.P\n", 1, 1, "expected the size"),
    (b"0 0\n", 1, 1, "at least one row"),
    (b"-1 5\n", 1, 1, "positive whole numbers"),
]


@pytest.mark.parametrize(("data", "line", "instance", "cause"), REFUSED)
@pytest.mark.parametrize("piece", [1, 3, 1000])
def test_refusals_name_the_place_and_cause(data, line, instance, cause, piece):
    place = f"^<file>, line {line}, instance {instance}: .*{cause}"
    with pytest.raises(InputError, match=place):
        chase.read(Trickle(data, itertools.repeat(piece)))


@each_game
@pytest.mark.parametrize(
    "size", [b"2000000000 2000000000", b"1 " + b"9" * 20, b"4294967297 1", b"70000 70000"]
)
def test_sizes_past_the_limits(game, size):
    with pytest.raises(LimitError, match=r"line 1, instance 1: .* limit of"):
        GAMES[game].read(io.BytesIO(size + b"\n.\n"))


def test_paths_and_open_files(tmp_path):
    path = tmp_path / "grids.txt"
    path.write_bytes(BOM + b"1 2\r\nB.\r\n")
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        for file in (path, str(path), binary, text):
            assert list(beans.read(file)) == ["B."]
    path.write_bytes(b"1 2\nB\n")
    with pytest.raises(InputError, match=r"grids\.txt, line 2"):
        beans.read(path)


@each_game
def test_grids_are_a_sequence_that_slices_and_pickles(game):
    module, texts = GAMES[game], ["\n".join(rows) for rows in assorted(game)]
    grids = module.read(io.BytesIO(clean(assorted(game))))
    assert (len(grids), grids[-1], grids.index(texts[3])) == (len(texts), texts[-1], 3)
    with pytest.raises(IndexError):
        grids[len(texts)]
    for part in (slice(None), slice(3, 9), slice(None, None, -2), slice(5, 2)):
        expected = module.alice_wins_batch(texts[part]).tolist()
        for view in (grids[part], pickle.loads(pickle.dumps(grids[part]))):
            assert list(view) == texts[part]
            assert module.alice_wins_batch(view).tolist() == expected
