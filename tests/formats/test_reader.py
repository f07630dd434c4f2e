import bz2
import gzip
import io
import itertools
import lzma
import pickle
import random

import pytest
from helpers import GAMES, Trickle, each_game, sample
from oracles.file_format import clean, lenient

from gridgames import InputError, LimitError, beans, chase
from gridgames._formats.files import validate_file
from gridgames.beans._spec import SPEC as BEANS
from gridgames.chase._spec import SPEC as CHASE

BOM = b"\xef\xbb\xbf"


def between_cells(data, gap):
    lines = data.split(b"\n")
    return b"\n".join(
        line if line[:1].isdigit() else gap.join(bytes([c]) for c in line) for line in lines
    )


def counted(data):
    return b"%d\n" % data.count(b" ") + data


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
    "a multiplication sign": lambda d: d.replace(b" ", "×".encode()),
    "a title": lambda d: b"Sample Input\n" + d,
    "titles": lambda d: "Problem B\n=========\n\n### 예제 입력 1\n".encode() + d,
    "a count": counted,
    "a title and a count": lambda d: BOM + b"Input\r\n" + counted(d),
    "joined files with counts": lambda d: b"".join(
        BOM + counted(part) for part in d.replace(b"\n\n", b"\n|", 2).split(b"|")
    ),
    "joined files with marks": lambda d: d.replace(b"\n\n", b"\n" + BOM),
    "no-break spaces": lambda d: d.replace(b" ", b"\xc2\xa0").replace(b"\n\n", b"\n\xc2\xa0\n"),
    "wide spaces": lambda d: between_cells(d, "\u3000".encode()),
    "invisible spaces": lambda d: d.replace(b"\n", "\u200b\f\n".encode()),
}


def assorted(game):
    sizes = [(1, 2), (3, 8), (2, 9), (4, 32), (2, 33), (3, 200), (9, 1)]
    return [grid for size in sizes for grid in sample(game, size, 4)]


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
    # Titles never hide a damaged instance.
    (b"Boards\n\n", 2, 1, "found none; line 1 starts with 'B', so it was taken for a title"),
    (b"l 3\nP.P\n\n" + GOOD, 2, 1, "row of cells; line 1 starts with 'l'"),
    (b"P.P\n\n" + GOOD, 1, 1, "row of cells$"),
    (b"Input\nP x p\n" + GOOD, 2, 1, "row of cells"),
    (b"1st file\n" + GOOD, 1, 1, "expected the size.*'s'"),
    ("\uff11 \uff13\n\uff30\uff0e\uff30\n".encode() + GOOD, 1, 1, "FULLWIDTH DIGIT ONE"),
    (GOOD + b"Sample Output\n", 4, 2, "expected the size.*'S'"),
    pytest.param(b"y\n" * 20_000 + GOOD, 10_001, 1, "found none", id="endless prose"),
    # Counts.
    (b"3\n" + GOOD * 2, 7, 3, "the count on line 1 says 3 instances, but there are 2"),
    (b"Input\n2\n" + GOOD, 5, 2, "the count on line 2 says 2 instances, but there is 1"),
    (b"4\n" + GOOD * 9, 14, 5, "says 4 instances, but there are more"),
    (b"1\n", 1, 1, "says 1 instance, but there are 0"),
    (b"2\n" + GOOD + b"1\n" + GOOD, 5, 2, "line 1 says 2 instances, but there is 1"),
    (b"2\n" + GOOD * 2 + (b"2\n" + GOOD) * 3, 12, 4, "line 8 says 2 instances, but there is 1"),
    (b"0\n" + GOOD, 1, 1, "found one number"),
    (b"1\n3\nP.P\n", 2, 1, "found one number"),
    (GOOD + b"1\n" + GOOD, 4, 2, "found one number"),
    (b"13\nP.P\n", 2, 1, "line 1 has one number, so it was taken for a count"),
    # What is not ASCII.
    ("1 3\nP·P\n".encode(), 2, 1, r"'·' \(U\+00B7 MIDDLE DOT, not ASCII\) in row 1, column 2"),
    ("1 3\nP\U0001f9f1P\n".encode(), 2, 1, "BRICK"),
    ("1 3\nP\xa0P\n".encode(), 2, 1, "row 1 has 2 cells, not 3"),
    (b"1 3\nP\xb7P\n", 2, 1, "not text in ASCII or UTF-8.*0xB7"),
    (b"1 3\nP.P\xe0\x80\x8a", 2, 1, "not text"),
    (b"1 9\n\xc2P.......P\xa0\n", 2, 1, "not text"),
    *[
        pytest.param(module.compress(GOOD), 1, 1, "not text.*compressed", id=module.__name__)
        for module in (gzip, bz2, lzma)
    ],
    (b"PK\x03\x04", 1, 1, "not text"),
    # A fault among many instances of one size.
    (GOOD * 30 + b"1 3\nP..\n\n" + GOOD * 9, 91, 31, "has 1 piece"),
    (GOOD * 30 + b"1 3\nP.P\n...\n" + GOOD, 93, 31, "goes on past"),
    ((GOOD * 30 + b"1 3\nPEP\n\n" + GOOD).replace(b"\n", b"\r\n"), 92, 31, "'E'"),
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


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_every_width_on_the_fast_paths(line_end):
    grids = [
        grid
        for width in [*range(1, 70), 127, 128, 129]
        for height in (1, 3, 4, 7)
        for grid in sample("beans", (height, width), 3)
    ]
    found = beans.read(io.BytesIO(clean(grids).replace(b"\n", line_end)))
    assert [grid.split() for grid in found] == grids


@pytest.mark.parametrize("width", [3, 12, 30, 70])
def test_no_wrong_byte_passes_a_fast_path(width):
    good = clean([["B" * width] * 5]) + b"\n"
    swaps = [(len(good) - 4, byte) for byte in range(256)]
    swaps += [(at, ord("!")) for at in range(len(good))]
    for at, byte in swaps:
        data = good * 3 + good[:at] + bytes([byte]) + good[at + 1 :] + good
        try:
            found = [grid.split() for grid in beans.read(io.BytesIO(data))]
        except InputError:
            found = None
        assert found == lenient("beans", data)


def strictly(spec, data, **options):
    return sum(validate_file(spec, io.BytesIO(data), "f", **options))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (GOOD + b"\n", "no empty line here"),
        (b"Input\n" + GOOD, "expected the size"),
        (b"1\n" + GOOD, "no count line"),
        (BOM + GOOD, "no byte-order mark"),
        (GOOD * 9 + b"1\xc2\xa03\nP.P\n", "NO-BREAK SPACE"),
        (GOOD * 9 + b"1 3\np.p\n\n" + GOOD, "lower-case"),
        (GOOD * 9 + b"1 3\nP.P\r\n\n" + GOOD, "carriage"),
    ],
)
def test_the_strict_reader_refuses_the_lenient_forms(data, cause):
    with pytest.raises(InputError, match=cause):
        strictly(CHASE, data)


def test_only_chase_may_end_with_an_empty_line():
    assert strictly(CHASE, GOOD * 9) == strictly(CHASE, (GOOD * 9)[:-1]) == 9
    with pytest.raises(InputError, match="no empty line after it"):
        strictly(BEANS, b"1 1\nB\n\n")


def test_a_largest_size():
    assert strictly(CHASE, GOOD, largest=(1, 3)) == strictly(CHASE, GOOD, largest=(9, 10**30)) == 1
    for largest in [(1, 3), (2, 1)]:
        with pytest.raises(InputError, match=r"size 2x2 is past the largest allowed, \dx\d"):
            strictly(CHASE, b"2 2\nPP\n..\n", largest=largest)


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
    assert (len(grids), grids[-1], grids.index(texts[4])) == (len(texts), texts[-1], 4)
    with pytest.raises(IndexError, match="grid index"):
        grids[len(texts)]
    for part in (slice(None), slice(3, 9), slice(None, None, -2), slice(5, 2)):
        expected = module.alice_wins_batch(texts[part]).tolist()
        for view in (grids[part], pickle.loads(pickle.dumps(grids[part]))):
            assert list(view) == texts[part]
            assert module.alice_wins_batch(view).tolist() == expected
