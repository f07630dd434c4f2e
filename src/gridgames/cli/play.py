"""`gridgames play`."""

import argparse
import re
from typing import Any

from gridgames import beans, chase
from gridgames._errors import printable
from gridgames._play.game import BaseGame
from gridgames._play.moves import Move, Player
from gridgames._spec import Spec
from gridgames.cli._instances import add_instance_options, chosen_instances
from gridgames.cli._screen import Screen
from gridgames.cli._shared import UsageError, open_input

HELP = (
    "Type a move as row,column and a direction (2,3 down) or as two cells (2,3 3,3).\n"
    "Or type hint, undo, help or quit."
)
DIRECTIONS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the grid to play on")
    parser.add_argument(
        "--as", dest="side", choices=("alice", "bob"), default="alice", help="Alice moves first"
    )
    add_instance_options(parser)


def _typed_move(game: BaseGame[Any], text: str) -> Move:
    words = re.fullmatch(r"(.*?\d\)?)\s*([a-z]+)", text)
    steps = [step for name, step in DIRECTIONS.items() if words and name.startswith(words[2])]
    try:
        move = Move.parse(f"{words[1]} -> 1,1" if words and steps else text)
    except ValueError:
        raise ValueError(f"'{printable(text)}' is not a move.\n{HELP}") from None
    if not steps:
        return move
    row, column = move.source[0] + steps[0][0], move.source[1] + steps[0][1]
    wraps = isinstance(game, beans.Game)
    return move._replace(target=(row, column % game._rules.shape[1] if wraps else column))


def _read_line() -> str:
    with open_input("-") as keys:
        return keys.readline().decode(errors="replace")


def _hint(game: BaseGame[Any]) -> str:
    if game.winner is game.to_move:
        return f"You can win. Play {game.best_move()}."
    return f"Every move loses against perfect play. You could try {game.best_move()}."


def _draw(screen: Screen, game: BaseGame[Any]) -> None:
    screen.say()
    if screen.fits(*game._rules.shape):
        screen.draw(game._picture())
    else:
        screen.say("\n".join(game._picture().rows))


def _human_turn(screen: Screen, turns: list[BaseGame[Any]]) -> BaseGame[Any] | None:
    """Ask until the player moves, or return None if they leave. `turns` ends with this one."""
    _draw(screen, turns[-1])
    while True:
        game = turns[-1]
        screen.say(f"{game.to_move}> ", end="")
        line = _read_line()
        text = " ".join(line.lower().split())
        if not line or text in ("quit", "q", "exit"):
            screen.say("Goodbye." if line else "\nGoodbye.")
            return None
        if text in ("", "help", "?"):
            screen.say(HELP)
        elif text == "hint":
            screen.say(_hint(game))
        elif text == "undo" and len(turns) == 1:
            screen.say("There is no move of yours to undo.")
        elif text == "undo":
            turns.pop()
            _draw(screen, turns[-1])
        else:
            try:
                return game.play(_typed_move(game, text))
            except ValueError as error:
                screen.say(f"Try again: {error}")


def run(spec: Spec, args: argparse.Namespace) -> int:
    if args.file == "-":
        raise UsageError("FILE must be a file, since the moves come from standard input")
    _, grid = next(chosen_instances(spec, args, only_one=True))
    game: BaseGame[Any] | None
    game = chase.Game(grid, memory=args.memory) if spec.name == "chase" else beans.Game(grid)
    screen, human = Screen(), Player[args.side.upper()]
    turns: list[BaseGame[Any]] = []
    screen.say(f"You are {human}.\n{HELP}")
    while game and not game.is_over:
        if game.to_move is human:
            turns.append(game)
            game = _human_turn(screen, turns)
        else:
            move = game.best_move()
            screen.say(f"{game.to_move} plays {move}.")
            game = game.play(move)
    if game:
        _draw(screen, game)
        screen.say(f"{game.winner} wins. {'Well played!' if game.winner is human else 'You lose.'}")
    return 0
