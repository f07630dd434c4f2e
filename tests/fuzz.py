"""A differential fuzzer for the reader and the kernels: `python tests/fuzz.py SECONDS [SEED]`.

The test suite runs a few rounds. Run it longer on a checked build, which stops at a stray access.
"""

import random
import sys
import time

import numpy as np
from helpers import GAMES, Trickle, rows_of, walled_in
from oracles import beans_cells, chase_graph, file_format

from gridgames import InputError, LimitError, beans, chase
from gridgames._lazy import load
from gridgames._text._files import stream_file

SPLICES = [
    *(bytes([c]) for c in b"\n\r \t.#PBpb019x,-\0\x1a\xff"),
    *(b"", b"\r\n", b"\n\n", b"\xef\xbb\xbf", b"9" * 12, b"." * 40, b"2 2\n"),
]


def random_grid(dice, game, longest):
    family = dice.choice(
        ["random", "split", "maze", "comb", "rooms"] if game == "chase" else ["rings", "runs"]
    )
    size = [dice.randint(1, min(longest, 14)), dice.randint(2, longest)]
    walls = dice.choice([None, 0, 0.02, 0.2, 0.4])
    if game == "chase":
        dice.shuffle(size)
    chunks = GAMES[game].generate_chunks(
        size, seed=dice.getrandbits(32), family=family, walls=walls
    )
    return rows_of(next(chunks)[0])


def streamed(game, data, dice, strict):
    """The grids that the reader finds, or its error."""
    spec, most = load(f"gridgames.{game}._spec").SPEC, dice.choice([1, 9, 70, 5000])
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


def fuzz_beans(dice):
    grid = random_grid(dice, "beans", dice.choice([8, 70, 600]))
    values = beans_cells.grundy(grid)
    total = np.bitwise_xor.reduce(values[np.array([list(row) for row in grid]) == "B"])
    assert (beans.grundy(grid) == values).all(), grid
    assert (beans.alice_wins_batch([grid] * 200) == (total != 0)).all(), grid
    game = beans.Game(grid)
    assert game.nim_sum == beans.nim_sum(grid) == total, grid
    for _ in range(20):
        if not game.is_over:
            assert bool(game.winning_moves()) == (game.nim_sum != 0), grid
            game = game.play(dice.choice(game.legal_moves()))


def fuzz_chase(dice):
    board = random_grid(dice, "chase", dice.choice([8, 12, 18]))
    graph, game = chase_graph.Graph(board), chase.Game(board)
    expected = graph.mover_wins(graph.pieces)
    assert chase.alice_wins(board) == chase.win_map(board)[graph.pieces[1]] == expected, board
    try:
        limited = chase.alice_wins(walled_in(board, 4), memory=dice.randint(1, 200_000))
    except LimitError:
        limited = expected
    assert limited == expected, board
    line = [game]
    for _ in range(30):
        del line[max(1, len(line) - dice.choice([0, 0, 0, 0, 1, 3])) :]
        game = line[-1]
        wins = game.winner is game.to_move
        if moves := [move for move in game.legal_moves() if move.target not in game.pieces]:
            line.append(game.play(dice.choice(moves)))
    earlier = [past.pieces for past in line[: len(game.moves)]]
    assert wins == graph.mover_wins(game.pieces, earlier), (board, game.moves)


def fuzz(seed):
    for target in (fuzz_reader, fuzz_beans, fuzz_chase):
        target(random.Random(seed))


if __name__ == "__main__":
    deadline = time.monotonic() + float(sys.argv[1])
    first = seed = int(sys.argv[2]) if len(sys.argv) > 2 else random.getrandbits(32)
    print(f"from seed {first}", flush=True)
    while time.monotonic() < deadline:
        fuzz(seed)
        seed += 1
    print(f"{seed - first} rounds, no finding")
