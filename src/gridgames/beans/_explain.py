"""The words and the map that explain a beans position."""

from collections.abc import Sequence
from functools import reduce
from operator import xor

import numpy as np
from numpy.typing import NDArray

from gridgames._play.moves import MOVES_SHOWN, Move, Player
from gridgames._play.picture import Picture


def _written_out(values: bytes) -> str:
    """The XOR of the beans' values, with its working."""
    if len(values) == 1:
        return f"the XOR is the only bean's value, {values[0]}"
    terms, lead = list(values), ""
    if len(values) > MOVES_SHOWN:
        counts = [values.count(value) for value in range(4)]
        terms = [value for value in (1, 2, 3) if counts[value] % 2]
        tally = ", ".join(f"{count:,} of value {value}" for value, count in enumerate(counts))
        lead = f"{tally}. Equal values cancel in pairs, which leaves "
        if len(terms) <= 1:
            return f"{lead}{sum(terms)}"
    return f"{lead}{' XOR '.join(map(str, terms))} = {reduce(xor, terms)}"


def why_xor_wins(
    mover: Player, winner: Player, moves: Sequence[Move], values: Sequence[bytes]
) -> str:
    """`values` is every bean's value now, and after each of `moves`, the last of which wins."""
    if not moves:
        return f"No bean can move, and it is {mover}'s turn."
    outcome = (
        f"is not 0, so {winner} can make it 0, and make it 0 again after every reply"
        if winner is mover
        else f"is 0 and every move spoils that, so {winner} can make it 0 again each time"
    )
    lines = [
        "A bean's value is the smallest of 0, 1, 2 and 3 that none of its moves can give it. The "
        f"XOR of the values {outcome}, until {winner.opponent} has no move.\n",
        f"Now:\n  {_written_out(values[0])}",
    ]
    players = mover, mover.opponent
    for player, move, before, after in zip(players, moves, values, values[1:], strict=False):
        bean = move.bean or 0
        change = f"which turns a {before[bean]} into a {after[bean]}"
        lines.append(f"After {player} plays {move}, {change}:\n  {_written_out(after)}")
    return "\n".join(lines)


def map_picture(board: Picture, grundy: NDArray[np.int8]) -> Picture:
    return board._replace(
        letter=" ",  # a value takes its place
        caption=(
            "The value of a bean that starts on each dish, or steps down to it. One that steps "
            "there sideways cannot step back, so its value may differ."
        ),
        values=grundy,
        legend=[(str(value), f"value {value}") for value in range(4)],
    )
