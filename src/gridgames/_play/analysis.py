"""Finds the moves that show who wins a position, and puts them into words."""

from collections.abc import Mapping, Sequence
from itertools import cycle, islice
from typing import NamedTuple

from gridgames._play.moves import MOVES_SHOWN, Move, Player, shortened
from gridgames._play.rules import Rules, State

LINE_LENGTH = 6  # moves of best play: three turns each


class Analysis(NamedTuple):
    winner: Player
    answers: dict[Move, Move]  # the winner's, if the player to move loses
    line: tuple[Move, ...]
    paragraphs: list[str]


def analyse(rules: Rules[State], state: State, mover: Player, winning: Sequence[Move]) -> Analysis:
    winner = mover if winning else mover.opponent
    tries = () if winning else islice(rules.legal_moves(state), MOVES_SHOWN)
    answers = {
        move: reply for move in tries if (reply := rules.best_move(rules.play(state, move)[0]))
    }
    line: list[Move] = []
    end = state
    while len(line) < LINE_LENGTH and (best := rules.best_move(end)):
        line.append(best)
        end, _ = rules.play(end, best)

    paragraphs = [rules.reasons(state, mover, winner, line)]
    paragraphs += forbidden_text(rules, rules.forbidden_moves(state))
    if winning:
        paragraphs.append(_winning_text(winning))
    elif answers:
        paragraphs.append(_answers_text(mover, answers, len(rules.legal_moves(state))))
    if line:
        paragraphs.append(_line_text(mover, line, rules.is_over(end)))
    return Analysis(winner, answers, tuple(line), paragraphs)


def forbidden_text(rules: Rules[State], forbidden: Sequence[Move]) -> list[str]:
    """One line, or none if no step is forbidden."""
    steps = "; ".join(shortened(forbidden, len(forbidden)))
    return [f"Forbidden ({rules.forbidden_because}): {steps}"] if steps else []


def _winning_text(moves: Sequence[Move]) -> str:
    return "\n  ".join(
        [f"Winning moves (row,column): {len(moves):,}", *shortened(moves, len(moves))]
    )


def _answers_text(mover: Player, answers: Mapping[Move, Move], count: int) -> str:
    heading = f"{mover} has no winning move. Each move (row,column), and {mover.opponent}'s answer:"
    pairs = (f"{move}  is answered by  {answer}" for move, answer in answers.items())
    return "\n  ".join([heading, *shortened(pairs, count)])


def _line_text(mover: Player, line: Sequence[Move], finished: bool) -> str:
    turns = list(zip(cycle((mover, mover.opponent)), line))
    ending = f"and {turns[-1][0]} has won" if finished else "and so on"
    return "\n  ".join(
        ["A line of best play:", *(f"{who:5}  {move}" for who, move in turns), ending]
    )
