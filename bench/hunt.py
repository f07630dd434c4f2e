"""Hunts for chase boards on which gridgames gains least: `python bench/hunt.py SECONDS [SEED]`.

For each size it starts from the worst of some generated boards, and climbs by changing a patch at a
time. The worst of each size is printed in the judge's format, and its ratio on stderr.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from peers import baseline, fastest, ours, write_file
from scipy import ndimage

from gridgames import chase

SIZES = [(24, 24), (32, 32), (24, 128), (48, 48), (64, 64), (128, 128)]
STARTS = [("maze", 0), ("maze", 0.01), ("random", 0.38), ("split", 0.15), ("split", 0.22)]
LEAST_REACH = 0.2  # of the cells; with fewer, a board would time only the set-up


def reach(board):
    regions, _ = ndimage.label(board != b"#")
    return np.isin(regions, regions[board == b"P"]).sum()


def slowness(board):
    """Our time per position. The baseline visits every one, so only a slow board can be bad."""
    cells = reach(board)
    if cells < LEAST_REACH * board.size:
        return 0
    return fastest(lambda: chase.alice_wins(board), 0.02, 1) / cells**2


def ratio(board, path):
    write_file(path, [board[None]])
    theirs = baseline("chase", path, seconds=0.1)
    assert ours("chase", path) == theirs.verdicts, board
    return theirs.seconds / fastest(lambda: ours("chase", path), 0.05, 1)


def mutated(board, donors, random):
    """The board with a patch of another's, or a strip of wall or floor, and maybe a new start."""
    height, width = (random.integers(1, side // 3) for side in board.shape)
    top, left = random.integers(board.shape - np.array([height, width]) + 1)
    patch = np.s_[top : top + height, left : left + width]
    donor = donors[random.integers(len(donors))][patch]
    if random.random() < 0.3:
        patch = np.s_[top, left : left + random.integers(1, width + 1)]
        donor = random.choice([b"#", b"."])
    changed = board.copy()
    changed[patch] = donor
    changed[changed == b"P"] = b"."
    free = np.flatnonzero(changed == b".")
    moves = random.random() < 0.2
    changed.flat[random.choice(free, 2, replace=False) if moves else board.ravel() == b"P"] = b"P"
    return changed


def hunt(size, seconds, seed, path):
    random, deadline = np.random.default_rng(seed), time.monotonic() + seconds
    count = max(1, 20_000 // (size[0] * size[1]))
    donors = [
        chase.generate(size, count, seed=seed, family=family, walls=walls)
        for family, walls in STARTS
    ]
    slowest = [max((slowness(board), i) for i, board in enumerate(stack)) for stack in donors]
    starts = [stack[i] for stack, (slow, i) in zip(donors, slowest, strict=True) if slow]
    lowest, index = min((ratio(board, path), index) for index, board in enumerate(starts))
    worst, donors = starts[index], np.concatenate(donors)
    bar = slowness(worst)
    while time.monotonic() < deadline:
        board = mutated(worst, donors, random)
        if (slow := slowness(board)) < 0.8 * bar:
            continue
        # Twice, since one lucky timing would end the climb.
        if (found := ratio(board, path)) < lowest > (again := ratio(board, path)):
            worst, lowest, bar = board, max(found, again), slow
    print(f"{size[0]}x{size[1]}: {lowest:.2f}x", file=sys.stderr)
    return worst[None]


if __name__ == "__main__":
    seconds, seed = float(sys.argv[1]) / len(SIZES), int((sys.argv[2:] or [0])[0])
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "boards.txt")
        print(
            write_file(path, [hunt(size, seconds, seed, path) for size in SIZES]).read_text(),
            end="",
        )
