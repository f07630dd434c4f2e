import io

import numpy as np
from helpers import GAMES, Trickle
from oracles import file_format

from gridgames import InputError, LimitError
from gridgames._formats.files import stream_runs
from gridgames._formats.reader import FileReader, pack_grid, strict_reader
from gridgames.beans._spec import SPEC as BEANS
from gridgames.chase._spec import SPEC as CHASE

SPECS = {"chase": CHASE, "beans": BEANS}
SPLICES = [
    *(bytes([c]) for c in b"\n\r \t\v.#PBpb019x,-\0\x1a\xff\xc2\xa0\x03\x0eEc"),
    *(c.encode() for c in "\ufeff\xa0\u3000\u200b×é\uff11\U0001f600"),
    *(b"", b"\r\n", b"\n\n", b"\xe0\x80\x8a", b"\xed\xa0\x80", b"9" * 20, b"." * 40),
    *(b"2 2\n", b"1\n", b"2\n", b"Sample Input\n"),
]


def draw_grids(dice, game):
    """A few grids, often of the size of the one before, since those have a path of their own."""
    longest, grids = dice.choice([4, 8, 17, 40, 300]), []
    for _ in range(dice.randint(1, 3)):
        height, width = dice.randint(1, min(longest, 9)), dice.randint(2, longest)
        for _ in range(dice.choice([1, 1, 5])):
            cells = dice.choices(".#" if game == "chase" else ".#B", k=height * width)
            for at in dice.sample(range(len(cells)), 2 if game == "chase" else 0):
                cells[at] = "P"
            grids.append(["".join(cells[at : at + width]) for at in range(0, len(cells), width)])
    return grids


def draw_file(dice, grids):
    data = file_format.clean(grids)
    if dice.random() < 0.3:
        data = (b"%d\n" % (len(grids) + dice.choice([0, 0, 0, -1, 1])) + data) * dice.randint(1, 2)
    for old, new in [(b"\n\n", b"\n"), (b"\n", b"\r\n"), (b"P", b"p"), (b"B", b"b")]:
        data = data.replace(old, new) if dice.random() < 0.15 else data
    data = bytearray(data)
    for _ in range(dice.randint(0, 3)):
        at = dice.choice([0, len(data), *(dice.randint(0, len(data)) for _ in range(6))])
        data[at : at + dice.choice([0, 0, 1, 1, 50])] = dice.choice(SPLICES)
    return bytes(data)


def streamed(game, data, dice, most, strict=False):
    """The grids that the reader finds, and its error or None."""
    spec, grids = SPECS[game], []
    file = Trickle(data, iter(lambda: dice.randint(1, most), 0))
    reader = strict_reader(spec, "f", None) if strict else FileReader(spec, "f")
    try:
        for packed in stream_runs(reader, file, keep=dice.random() < 0.3):
            grids += [packed.text(index, spec.mark).split() for index in range(len(packed))]
    except (InputError, LimitError) as error:
        return grids, str(error)
    return grids, None


def check_file(dice, game, data):
    # Pieces of a few bytes leave nearly everything to the grammar, and long ones to the fast paths.
    grids, error = streamed(game, data, dice, 10**6)
    assert (None if error else grids) == file_format.lenient(game, data), data
    assert streamed(game, data, dice, dice.choice([3, 9, 70, 500])) == (grids, error), data
    _, error = streamed(game, data, dice, dice.choice([9, 10**6]), strict=True)
    assert (error is None) == file_format.is_strict(game, data), data


def check_objects(dice, game, rows):
    """A grid from Python, perhaps with one wrong character, is packed as it is or refused."""
    cells = np.array([list(row) for row in rows])
    cells[dice.randrange(len(rows)), dice.randrange(len(rows[0]))] = dice.choice(".#PBbpEc\x03ł")
    rows = ["".join(row) for row in cells]
    expected = file_format.instance(game, [f"{len(rows)} {len(rows[0])}", *rows])
    codes = cells.view(np.uint32)
    for form in ("\n".join(rows), rows, cells, cells.tolist(), codes.clip(0, 255).astype("u1")):
        try:
            found = pack_grid(SPECS[game], form).text(0, SPECS[game].mark).split()
            GAMES[game].write([form, form], file := io.BytesIO())
        except InputError:
            assert expected is None, rows
        else:
            assert (found, file.getvalue()) == (expected, file_format.clean([found] * 2)), rows


def in_some_form(dice, rows):
    cells = np.array([list(row) for row in rows])
    codes = cells.view(np.uint32).astype(dice.choice(["u1", "i2", ">i2", "u4", "i8"]))
    texts = [end.join(rows) + dice.choice(["", end]) for end in ("\n", "\r\n")]
    return dice.choice([*texts, rows, cells, cells.astype("S1"), codes, np.asfortranarray(codes)])


def check_batch(dice, game, grids):
    """Small grids are packed together, so each must come out whatever its neighbours are."""
    batch, expected = [], []
    for rows in grids:
        count = dice.choice([1, 1, 3, 60])
        batch += [in_some_form(dice, rows)] * count
        expected += [rows] * count
    GAMES[game].write(batch, file := io.BytesIO())
    assert file.getvalue() == file_format.clean(expected), batch


def fuzz_reader(dice):
    game = dice.choice(list(GAMES))
    grids = draw_grids(dice, game)
    for _ in range(30):
        check_file(dice, game, draw_file(dice, grids))
    for rows in grids:
        check_objects(dice, game, rows)
    check_batch(dice, game, grids)
