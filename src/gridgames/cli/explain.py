"""`gridgames explain`."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from gridgames import beans, chase
from gridgames._errors import LimitError, printable
from gridgames._play.moves import Move, Player, cell_text
from gridgames._play.picture import Picture
from gridgames._play.svg import draw_svg
from gridgames._spec import Spec
from gridgames.cli._instances import add_instance_options, chosen_instances
from gridgames.cli._screen import Screen
from gridgames.cli._shared import input_name, write_lines

MOVES_SHOWN = 12


class Explanation(NamedTuple):
    winner: Player
    why: str
    map_meaning: str
    picture: Picture


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file", nargs="?", default="-", metavar="FILE", help="none, or -, is standard input"
    )
    parser.add_argument("--svg", metavar="OUT", help="draw the board, map and moves to this file")
    add_instance_options(parser)


def _explain_chase(grid: str, memory: int) -> Explanation:
    values = chase.win_map(grid, memory=memory)
    game = chase.Game(grid, memory=memory)
    pairing = "Pair up as many positions as you can, each with one that is a move away."
    if any(move.target in game.pieces for move in game.legal_moves()):
        why = "The pieces stand side by side, so Alice captures at once."
    elif game.is_over:
        why = "Neither piece can move, and it is Alice's turn."
    elif game.winner is Player.ALICE:
        why = (
            f"{pairing} Every such pairing uses the start, so Alice can always move to the "
            "partner of the position before her, and Bob runs out of safe moves first."
        )
    else:
        why = (
            f"{pairing} One such pairing leaves out the start, so Bob can answer each move by "
            "going to that position's partner, and Alice runs out of safe moves first."
        )
    stays = cell_text(game.pieces[0])
    picture = game._picture()._replace(
        values=values,
        legend=[("B", "Bob wins if the other piece starts here"), ("A", "Alice wins if it does")],
        token=f"piece; the one on {stays} stays",
        arrows=game.winning_moves(),
    )
    meaning = (
        f"Who wins, A for Alice or B for Bob, if the piece on {stays} stays and the other starts "
        "on each cell. Brackets mark the pieces."
    )
    return Explanation(game.winner, why, meaning, picture)


def _explain_beans(grid: str) -> Explanation:
    game = beans.Game(grid)
    values = "A bean's value is the smallest number that none of its moves leads to."
    if game.is_over:
        why = "No bean can move, and it is Alice's turn."
    elif game.nim_sum:
        why = (
            f"{values} The XOR of the values is {game.nim_sum}, not 0, so Alice can make it 0, "
            "and make it 0 again after every reply, until Bob has no move."
        )
    else:
        why = (
            f"{values} The XOR of the values is 0 and every move spoils that, so Bob can make it "
            "0 again each time, until Alice has no move."
        )
    picture = game._picture()._replace(
        values=beans.grundy(grid),
        legend=[(str(value), f"a bean that starts here has value {value}") for value in range(4)],
        arrows=game.winning_moves(),
    )
    meaning = (
        "The value of a bean that starts on each dish; one that steps there sideways cannot step "
        "back, and may differ. Brackets mark the beans."
    )
    return Explanation(game.winner, why, meaning, picture)


def _list_moves(screen: Screen, moves: Sequence[Move]) -> None:
    screen.say(f"Winning moves (row,column): {len(moves) or 'none'}")
    for move in moves[:MOVES_SHOWN]:
        screen.say(f"  {move}")
    if len(moves) > MOVES_SHOWN:
        screen.say(f"  and {len(moves) - MOVES_SHOWN} more")


def _show(screen: Screen, title: str, explanation: Explanation) -> None:
    picture = explanation.picture
    screen.say(f"{title}\n\n{explanation.why}\n")
    _list_moves(screen, picture.arrows)
    screen.say(f"\n{explanation.map_meaning}")
    rows, columns = len(picture.rows), len(picture.rows[0])
    if screen.fits(rows, columns):
        screen.draw(picture)
        return
    screen.say(f"At {rows}x{columns} the map is too large for this screen. In sum:")
    for value, (symbol, _) in enumerate(picture.legend):
        screen.say(f"  {symbol}: {np.count_nonzero(picture.values == value):,} cells")


def run(spec: Spec, args: argparse.Namespace) -> int:
    screen, name = Screen(), input_name(args.file)
    for count, (index, grid) in enumerate(chosen_instances(spec, args, only_one=bool(args.svg))):
        try:
            found = (
                _explain_chase(grid, args.memory) if spec.name == "chase" else _explain_beans(grid)
            )
            title = f"{printable(Path(name).name)}, instance {index + 1}: {found.winner} wins."
            if args.svg == "-":
                write_lines(draw_svg(found.picture, title).encode())
                break
            if args.svg:  # first, since a closed pipe ends the command quietly
                Path(args.svg).write_text(draw_svg(found.picture, title), encoding="utf-8")
            _show(screen, "\n" * bool(count) + title, found)
        except LimitError as error:
            error.file, error.index = name, index
            raise
    return 0
