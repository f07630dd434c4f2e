"""`Game.explain`: every claim in it, against literal play."""

import pickle
import random
import re
from functools import reduce
from operator import xor
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import GAMES, each_game, sample
from oracles import beans_rules, chase_rules
from scipy import ndimage

from gridgames import LimitError, beans, chase
from gridgames.chase import _game

RULES = {"chase": chase_rules.Rules, "beans": beans_rules.Rules}


def words(game):
    return " ".join(str(game.explain()).split())


def key(move):
    """As the oracles name a move."""
    return move[:2] if move.bean is None else move


@each_game
def test_answers_and_lines_hold_at_every_stage(game):
    dice, answered = random.Random(1), 0
    grids = sample(game, (3, 3), 80, walls=0.25)
    for grid in [grid for grid in grids if "".join(grid).count("B") <= 2][:40]:
        rules, position = RULES[game](grid), GAMES[game].Game(grid)
        state = rules.start
        while True:
            explanation, options = position.explain(), rules.moves(state)
            wins = rules.mover_wins(state)
            assert (explanation.winner is position.to_move) == wins
            assert re.search(f"{explanation.winner} (wins|has won)", explanation.title)
            assert set(map(key, explanation.answers)) == (set() if wins else set(options))
            for move, answer in explanation.answers.items():
                assert not rules.mover_wins(rules.moves(options[key(move)])[key(answer)])
                answered += 1
            end = state
            for move in explanation.line:
                end, wins = rules.moves(end)[key(move)], not wins
                assert rules.mover_wins(end) == wins
            text = str(explanation)
            assert ("and so on" in text) == bool(rules.moves(end))
            assert ("starts on each" in text) == (not position.moves)
            if not options:
                break
            move = dice.choice(position.legal_moves())
            state, position = options[key(move)], position.play(move)
    assert answered > 20


def test_the_pairing_says_which_positions_are_left_out():
    assert "Leave out those with the pieces side by side. Pair" in words(chase.Game("P.P"))
    assert "Bob can capture or move to the partner" in words(chase.Game("P.P"))
    assert "Alice can always move to the partner" in words(chase.Game("P.#P"))
    later = chase.Game("P....P")
    later = words(later.play(later.best_move()))
    assert "side by side and those that came up earlier" in later
    assert "the start" not in later


@pytest.mark.parametrize("options", [{"walls": 0.42}, {"family": "maze"}, {"family": "split"}])
def test_regions_against_scipy(options):
    for board in chase.generate((13, 17), 25, **options):
        game, labels = chase.Game(board), ndimage.label(board != b"#")[0]
        first, second = (labels[cell] for cell in game.pieces)
        sizes, text = np.bincount(labels.ravel()), words(game)
        assert ("walled apart" in text) == (first != second)
        if first != second and not game.is_over:
            assert re.search(f"regions of {sizes[first]} cells? and {sizes[second]} cell", text)
        elif first == second and "at once" not in text:
            assert f"a region of {sizes[first]} cells" in text


def test_the_xor_is_written_out_before_and_after():
    grid = ["B.B#", "#.B."]
    game, text = beans.Game(grid), words(beans.Game(grid))
    values = beans.grundy(grid)[tuple(zip(*game.beans, strict=True))].tolist()
    assert f"Now: {' XOR '.join(map(str, values))} = {game.nim_sum} After Alice plays" in text
    assert re.search(r"into a \d: \d XOR \d XOR \d = 0 (Winning|Alice has no)", text)


@pytest.mark.parametrize("size", [(4, 5), (12, 12)])
def test_every_xor_adds_up(size):
    sums = 0
    for grid in beans.generate(size, 20, family="rings"):
        game = beans.Game(grid)
        text = words(game)
        for terms, total in re.findall(r"((?:\d XOR )+\d) = (\d)", text):
            assert reduce(xor, map(int, terms.split(" XOR "))) == int(total)
            sums += 1
        if tally := re.findall(r"(\d+) of value \d", text)[:4]:
            assert list(map(int, tally)) == [
                np.sum(beans.grundy(grid)[grid == b"B"] == value) for value in range(4)
            ]
    assert sums > 10


def test_long_lists_are_cut():
    game = beans.Game(["B" * 10] * 10)
    assert len(game.explain().answers) == 12
    assert f"and {len(game.legal_moves()) - 12} more" in words(game)


def test_arrows_and_letters_never_share_a_panel():
    picture = ElementTree.fromstring(chase.Game("P..P").explain().svg())
    board, starts = (set(panel.itertext()) for panel in picture if "transform" in panel.attrib)
    assert ("winning move" in board, {"A", "B"} & board) == (True, set())
    assert ("winning move" in starts, {"A", "B", "P"} <= starts) == (False, True)


def test_a_map_is_solved_once_and_only_to_be_shown(monkeypatch):
    maps = []
    monkeypatch.setattr(_game, "win_map", lambda *a, **k: maps.append(1) or chase.win_map(*a, **k))
    str(chase.Game("P" + "." * 100 + "P").explain())
    assert not maps
    explanation = chase.Game("P...P").explain()
    str(explanation), explanation.svg()
    assert maps == [1]


def test_a_picture_has_a_limit():
    with pytest.raises(LimitError, match="250,000 cells for a picture"):
        beans.Game("B" + "#" * 250_000).explain().svg()


def test_an_explanation_pickles_and_its_title_stays_text():
    explanation = chase.Game("P...P").explain()
    explanation.title = "<b>\x1b"
    assert str(pickle.loads(pickle.dumps(explanation))) == str(explanation)
    assert "<b>" not in explanation._repr_html_()
    assert "\x1b" not in explanation._repr_html_() + str(explanation)
