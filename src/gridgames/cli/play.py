"""`gridgames play`."""

import argparse
import re
from typing import Any

from rich.columns import Columns

from gridgames._play.game import BaseGame
from gridgames._play.limits import GAME_LIMIT
from gridgames._play.moves import Player, shortened
from gridgames._spec import Spec
from gridgames.cli._games import GAMES
from gridgames.cli._instances import add_instance_options, chosen_instances
from gridgames.cli._screen import Screen
from gridgames.cli._status import UsageError
from gridgames.cli._streams import open_input

HELP = (
    "Type a move as row,column and a direction (2,3 down) or as two cells (2,3 3,3).\n"
    "Or type moves, hint, undo, help or quit. On a large grid, show 2,3 looks there."
)
AFTER_LOSS = "Type undo to take back your last move, or quit."
MOVES_LISTED = 60  # about a screenful, in columns
OTHER_LINES = 6  # on the screen with a grid: its headings, the last move and the prompt


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="the grid to play on")
    parser.add_argument(
        "--as",
        dest="side",
        type=str.lower,
        choices=("alice", "bob"),
        default="alice",
        help="your side; Alice moves first (default: alice)",
    )
    add_instance_options(parser)


def _read_line() -> str:
    with open_input("-") as keys:
        return keys.readline().decode(errors="replace")


def _hint(game: BaseGame[Any]) -> str:
    if game.winner is game.to_move:
        return f"You can win. Play {game.best_move()}."
    return f"Every move loses against perfect play. You could try {game.best_move()}."


def _draw(screen: Screen, game: BaseGame[Any], around: tuple[int, int] | None = None) -> None:
    screen.print(f"\n{game.diagram(screen.width, screen.height - OTHER_LINES, around=around)}")


def _obey(screen: Screen, turns: list[BaseGame[Any]], text: str) -> BaseGame[Any] | None:
    """Do what was typed. If that is a move, return the game after it."""
    game = turns[-1]
    if text == "undo" and len(turns) == 1:
        screen.print("There is no move of yours to undo.")
    elif text == "undo":
        turns.pop()
        _draw(screen, turns[-1])
    elif cell := re.fullmatch(r"show ?\(?(\d{1,9})[, ]+(\d{1,9})\)?", text):
        _draw(screen, game, (int(cell[1]) - 1, int(cell[2]) - 1))
    elif game.is_over:
        screen.print(AFTER_LOSS)
    elif text in ("", "help", "?"):
        screen.print(HELP)
    elif text == "hint":
        screen.print(_hint(game))
    elif text == "moves":
        moves = game.legal_moves()
        screen.print(f"Legal moves: {len(moves):,}")
        screen.print(Columns(shortened(moves, len(moves), MOVES_LISTED), padding=(0, 3)))
    else:
        try:
            move = game.parse_move(text)
        except ValueError:
            raise ValueError(f"{text!r} is not a move.\n{HELP}") from None
        return game.play(move)
    return None


def _human_turn(screen: Screen, turns: list[BaseGame[Any]]) -> BaseGame[Any] | None:
    """Ask until the player moves, or return None if they leave. `turns` ends with this one."""
    while True:
        screen.print(f"{turns[-1].to_move}> ", end="")
        line = _read_line()
        text = " ".join(line.lower().split())
        if not line or text in ("quit", "q", "exit"):
            screen.print("Goodbye." if line else "\nGoodbye.")
            return None
        try:
            if after := _obey(screen, turns, text):
                return after
        except ValueError as error:
            screen.print(f"Try again: {error}")


def run(spec: Spec, args: argparse.Namespace) -> int:
    if args.file == "-":
        raise UsageError("FILE must be a file, since the moves come from standard input")
    _, grid = next(chosen_instances(spec, args, GAME_LIMIT, only_one=True))
    game: BaseGame[Any] | None = GAMES[spec.name].start(grid, args.memory)
    screen, human = Screen(), Player[args.side.upper()]
    turns: list[BaseGame[Any]] = []
    screen.print(f"You are {human}.\n{HELP}")
    while game:
        if game.to_move is not human and not game.is_over:
            move = game.best_move()
            screen.print(f"{game.to_move} plays {move}.")
            game = game.play(move)
        _draw(screen, game)
        if game.is_over:
            screen.print(
                f"{game.winner} wins. {'Well played!' if game.winner is human else 'You lose.'}"
            )
            if game.winner is human or not turns:
                break
            screen.print(AFTER_LOSS)
        turns.append(game)
        game = _human_turn(screen, turns)
    return 0
