"""The words and the map that explain a chase position."""

import numpy as np
from numpy.typing import NDArray

from gridgames._formats.types import Cell
from gridgames._play.moves import Player, cell_text, counted
from gridgames._play.picture import Picture
from gridgames.chase._tracker import Trail, distance


def _regions(free: NDArray[np.bool_]) -> NDArray[np.int32]:
    """A number for each free cell, the same where one can be reached from the other; 0 for a wall.

    Each run of free cells in a row starts as a region, and regions that touch are joined in rounds.
    """
    starts = free & np.diff(free, axis=1, prepend=False)
    runs = np.cumsum(starts, dtype=np.int32).reshape(free.shape) * free
    touching = free[:-1] & free[1:] & (starts[:-1] | starts[1:])
    upper, lower = runs[:-1][touching], runs[1:][touching]
    leader = np.arange(runs.max() + 1, dtype=np.int32)
    while len(upper):
        np.minimum.at(leader, np.maximum(upper, lower), np.minimum(upper, lower))
        while (leader[leader] != leader).any():
            leader = leader[leader]
        apart = leader[upper] != leader[lower]
        upper, lower = leader[upper[apart]], leader[lower[apart]]
    return leader[runs]


def why_at_once(trail: Trail, mover: Player) -> str:
    """For a game that is over, or that a capture is about to end."""
    if distance(trail.position) == 0:
        return f"{mover.opponent} has captured a piece."
    if distance(trail.position) == 1:
        return f"The pieces stand side by side, so {mover} captures at once."
    if trail.before:
        return f"Neither piece can move without repeating a position, and it is {mover}'s turn."
    return f"The pieces are walled apart. Neither piece can move, and it is {mover}'s turn."


def why_pairing_wins(free: NDArray[np.bool_], trail: Trail, mover: Player, winner: Player) -> str:
    regions = _regions(free)
    first, second = (int(regions[cell]) for cell in trail.position)
    pieces = f"The pieces on {' and '.join(map(cell_text, trail.position))}"
    sizes = [
        counted(int(np.count_nonzero(regions == region)), "cell") for region in (first, second)
    ]
    left_out = ["those that came up earlier"] if trail.before else []
    if first == second:
        setting = (
            f"{pieces} share a region of {sizes[0]}. Whoever puts them side by side loses to "
            "a capture, so a player with no other move has lost."
        )
        left_out.insert(0, "those with the pieces side by side")
    else:
        setting = (
            f"{pieces} are walled apart, in regions of {sizes[0]} and {sizes[1]}. There can be no "
            "capture, so whoever runs out of moves loses."
        )
    leave_out = f" Leave out {' and '.join(left_out)}." if left_out else ""
    here = "the present position" if trail.before else "the start"
    if winner is mover:
        outcome = f"Every largest pairing uses {here}, so {winner} can always"
    else:
        outcome = f"Some largest pairing does not use {here}, so after each move {winner} can"
    return (
        f"{setting}\n\nA position is the two cells that the pieces stand on.{leave_out} Pair up as "
        f"many {'of the rest ' * bool(left_out)}as you can, each with one that is a move away. "
        f"{outcome} {'capture or ' * (first == second)}move to the partner of the position on the "
        f"board, and {winner.opponent} runs out of moves first."
    )


def map_picture(cells: NDArray[np.uint8], stays: Cell, verdicts: NDArray[np.int8]) -> Picture:
    return Picture(
        cells,
        "P",
        "piece that stays",
        "wall",
        caption=(
            f"Other starts: the piece on {cell_text(stays)} stays, and the other starts on each "
            "cell in turn. Each letter is a new game, with Alice to move first."
        ),
        values=verdicts,
        legend=[("B", "Bob wins that game"), ("A", "Alice wins that game")],
    )
