"""Hunts for chase boards on which gridgames gains least: `python bench/hunt.py SECONDS [SEED]`.

For each size it starts from the worst of many generated boards and climbs by changing a few cells
at a time. The worst of each size is printed in the judge's format, and its ratio on stderr.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from peers import baseline, fastest, ours, write_file, write_mirror_images

from gridgames import chase

SIZES = [(8, 8), (3, 9), (9, 9), (2, 40), (4, 30), (12, 12), (16, 16), (24, 24)]
STARTS = [
    *(("random", walls) for walls in (0.3, 0.4, 0.5)),
    *(("split", walls) for walls in (0.15, 0.2, 0.25)),
    *((family, walls) for family in ("maze", "comb", "rooms") for walls in (0, 0.02)),
]


def ratio(board, path):
    write_mirror_images(path, board, 0.002)
    theirs = baseline("chase", path, seconds=0)
    assert ours("chase", path) == theirs.verdicts, board
    return theirs.seconds / fastest(lambda: ours("chase", path), seconds=0)


def mutated(board, random):
    board = board.copy()
    cells = board.reshape(-1)
    for a, b in random.integers(cells.size, size=(random.integers(1, 4), 2)):
        if cells[a] == b"P" or random.random() < 0.3:
            cells[a], cells[b] = cells[b], cells[a]
        else:
            cells[a] = b"." if cells[a] == b"#" else b"#"
    if random.random() < 0.1:
        a, b = random.choice(np.flatnonzero(cells == b"P")), random.integers(cells.size)
        cells[a], cells[b] = cells[b], cells[a]
    return board


def hunt(size, seconds, seed, path):
    random, deadline = np.random.default_rng(seed), time.monotonic() + seconds
    boards = [
        board
        for family, walls in STARTS
        for board in chase.generate(size, 8, seed=seed, family=family, walls=walls)
    ]
    worst = min(boards, key=lambda board: ratio(board, path))
    lowest = ratio(worst, path)
    while time.monotonic() < deadline:
        board = mutated(worst, random)
        # Twice, since one lucky timing would end the climb.
        if (found := ratio(board, path)) < lowest > (again := ratio(board, path)):
            worst, lowest = board, max(found, again)
    print(f"{size[0]}x{size[1]}: {ratio(worst, path):.2f}x", file=sys.stderr)
    return worst[None]


if __name__ == "__main__":
    seconds, seed = float(sys.argv[1]) / len(SIZES), int((sys.argv[2:] or [0])[0])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.txt")
        print(
            write_file(path, [hunt(size, seconds, seed, path) for size in SIZES]).read_text(),
            end="",
        )
