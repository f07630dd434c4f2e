import random

import numpy as np
import pytest
from helpers import sample
from oracles import beans_rules

from gridgames import LimitError, Move, beans


@pytest.mark.parametrize("plays", [2, pytest.param(10, marks=pytest.mark.long)])
@pytest.mark.parametrize("size", [(4, 1), (3, 2), (2, 3), (3, 3), (2, 4), (1, 7), (2, 5)])
def test_random_games_against_literal_play(size, plays):
    dice = random.Random(1)
    grids = sample("beans", size, 100, family="rings", walls=0.35)
    most = 3 if size[0] * size[1] <= 7 else 2
    grids = [grid for grid in grids if 1 <= "".join(grid).count("B") <= most][:40]
    assert len(grids) == 40
    for grid in grids:
        rules, start = beans_rules.Rules(grid), beans.Game(grid)
        for _ in range(plays):
            state, game = rules.start, start
            while True:
                options = rules.moves(state)
                winning = [move for move, after in options.items() if not rules.mover_wins(after)]
                assert sorted(game.legal_moves()) == sorted(options)
                assert sorted(game.winning_moves()) == sorted(winning)
                assert (game.winner is game.to_move) == bool(winning)
                assert game.is_over == (not options)
                blank = rules.moves(tuple((cell, frozenset([cell])) for cell, _ in state))
                assert sorted(game.forbidden_moves()) == sorted(blank.keys() - options.keys())
                assert game.beans == tuple(cell for cell, _ in state)
                if not options:
                    break
                assert game.best_move() in (winning or options)
                move = dice.choice(game.legal_moves())
                state, game = options[move], game.play(move)


@pytest.mark.parametrize(
    "size", [(6, 7), (9, 16), (1, 70), pytest.param((4, 131), marks=pytest.mark.long)]
)
def test_engine_converts_every_won_position(size):
    dice = random.Random(2)
    for grid in beans.generate(size, 3, seed=4, family="rings"):
        game = beans.Game(grid)
        engine = game.winner
        while not game.is_over:
            mine = game.to_move is engine
            game = game.play(game.best_move() if mine else dice.choice(game.legal_moves()))
            assert game.winner is engine
        assert game.to_move is engine.opponent


def test_moves_in_every_group_of_a_crowded_grid():
    game = beans.Game(beans.generate((90, 90), family="rings", winner="alice")[0])
    assert len(game.beans) > 2048
    winning = set(game.winning_moves())
    for move in game.legal_moves():
        assert (game.play(move).nim_sum == 0) == (move in winning)


def test_the_grid_shows_beans_of_different_groups_on_one_dish():
    dice, game = random.Random(4), beans.Game(np.full((5, 700), b"B"))
    for _ in range(12):
        game = game.play(dice.choice(game.legal_moves()))
        counts = np.zeros(game.shape, int)
        np.add.at(counts, tuple(np.transpose(game.beans)), 1)
        assert str(game).split()[:5] == ["".join(".B234"[n] for n in row) for row in counts]


def test_a_bean_stops_just_before_its_own_start():
    game = beans.Game("B....")
    for column in range(4):
        game = game.play(Move((0, column), (0, column + 1)))
    assert game.is_over
    with pytest.raises(ValueError, match="already stood on 1,1"):
        game.play(Move((0, 4), (0, 0)))


def test_beans_that_share_a_dish_keep_their_own_paths():
    game = beans.Game("BB..#").play(Move((0, 0), (0, 1)))
    assert str(game).startswith(".2..#")
    assert game.play(Move((0, 1), (0, 0))).moves[-1].bean == 1
    with pytest.raises(ValueError, match="say 'bean 1: 1,2 -> 1,3' or 'bean 2"):
        game.play(Move((0, 1), (0, 2)))
    with pytest.raises(ValueError, match="bean 1 on 1,2 has already stood"):
        game.play(Move((0, 1), (0, 0), 0))


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (Move((1, 1), (0, 1)), "not one step down, left or right"),
        (Move((1, 1), (1, 1)), "not one step"),
        (Move((1, 1), (1, 0)), "no dish on 2,1"),
        (Move((0, 0), (0, 1)), "no bean on 1,1"),
        (Move((1, 1), (1, 2), 1), "no bean 2 on 2,2"),
        (Move((1, 1), (1, 2), -1), "no bean 0"),
        (Move((1, 1), (2, 1)), "off the grid"),
    ],
)
def test_illegal_moves_say_why(move, why):
    with pytest.raises(ValueError, match=why):
        beans.Game(["...", "#B."]).play(move)


def test_move_lists_are_sequences():
    moves = beans.Game("B" * 9).legal_moves()
    assert moves[-1] == list(moves)[17] == Move((0, 8), (0, 0), 8)
    assert moves[:2] == [Move((0, 0), (0, 8), 0), Move((0, 0), (0, 1), 0)]
    assert repr(moves).endswith("... 6 more]")
    for index in (18, -19):
        with pytest.raises(IndexError, match="move index"):
            moves[index]


def test_searching_a_move_list_agrees_with_a_plain_list():
    game = beans.Game(beans.generate((90, 90), family="rings", winner="alice")[0])
    game = game.play(game.legal_moves()[-1]).play(game.legal_moves()[0])
    dice, legal = random.Random(3), game.legal_moves()
    wanted = [*dice.choices(legal, k=20), *legal[2:9], *game.forbidden_moves(), *game.moves]
    wanted += [legal[0]._replace(bean=bean) for bean in (None, -1, 10**9, len(game.beans), "0")]
    wanted += [tuple(legal[5]), legal[5]._replace(bean=np.int64(legal[5].bean)), "move", ()]
    for moves in (legal, game.winning_moves(), legal[3:3000], legal[::-2][5:], legal[:0]):
        plain = list(moves)
        assert (len(moves), bool(moves)) == (len(plain), bool(plain))
        for move in wanted:
            assert (move in moves, moves.count(move)) == (move in plain, plain.count(move))
            if move in plain:
                index = plain.index(move)
                assert moves.index(move) == moves.index(move, index, index + 1) == index
                assert moves[index] == move
            with pytest.raises(ValueError, match="not in"):
                moves.index(move, plain.index(move) + 1 if move in plain else 0)


def test_looking_for_a_move_looks_at_one_group_of_beans():
    game = beans.Game(np.full((100, 100), b"B"))
    assert Move((99, 98), (99, 99), 9998) in game.legal_moves()
    assert sum(bool(group.chosen) for group in game._state.groups) == 1


@pytest.mark.parametrize("grid", ["8000 8000\nB", np.broadcast_to(np.array(b"?"), (8000, 8000))])
def test_a_grid_too_large_is_refused_before_its_cells_are_read(grid):
    with pytest.raises(LimitError, match="50,000,000 cells for a Game"):
        beans.Game(grid)
