from helpers import GAMES, Trickle
from oracles import file_format

from fuzzers.draw import random_grid
from gridgames import InputError, LimitError
from gridgames._formats.files import stream_file
from gridgames.cli._games import GAMES as SPECS

SPLICES = [
    *(bytes([c]) for c in b"\n\r \t.#PBpb019x,-\0\x1a\xff"),
    *(b"", b"\r\n", b"\n\n", b"\xef\xbb\xbf", b"9" * 12, b"." * 40, b"2 2\n"),
]


def streamed(game, data, dice, strict):
    """The grids that the reader finds, or its error."""
    spec, most = SPECS[game].spec(), dice.choice([1, 9, 70, 5000])
    file = Trickle(data, iter(lambda: dice.randint(1, most), 0))
    try:
        return [
            packed.text(index, spec.mark).split()
            for packed in stream_file(spec, file, "f", strict=strict, keep=dice.random() < 0.3)
            for index in range(len(packed))
        ]
    except (InputError, LimitError) as error:
        return str(error)


def fuzz_reader(dice):
    game, longest = dice.choice(list(GAMES)), dice.choice([4, 8, 40, 300])
    grids = [random_grid(dice, game, longest) for _ in range(dice.randint(1, 3))]
    for _ in range(40):
        data = bytearray(file_format.clean(grids))
        for _ in range(dice.randint(0, 3)):
            at = dice.choice([0, len(data), *(dice.randint(0, len(data)) for _ in range(6))])
            data[at : at + dice.choice([0, 0, 1, 1, 50])] = dice.choice(SPLICES)
        data = bytes(data)
        found = streamed(game, data, dice, strict=False)
        assert (None if isinstance(found, str) else found) == file_format.lenient(game, data), data
        assert streamed(game, data, dice, strict=False) == found, data
        strict = streamed(game, data, dice, strict=True)
        assert isinstance(strict, list) == file_format.is_strict(game, data), data
