"""What both games' `Game` promise alike."""

import copy
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import pytest
from helpers import GAMES, each_game

from gridgames import Move, Player


def history(game, length=12):
    games = [GAMES[game].Game(GAMES[game].generate((10, 10), seed=2, winner="bob")[0])]
    while len(games) <= length and not games[-1].is_over:
        games.append(games[-1].play(games[-1].best_move()))
    assert len(games) > length
    return games


@each_game
def test_playing_changes_no_earlier_game(game):
    games = history(game)
    for count, position in enumerate(games):
        assert len(position.moves) == count
        assert position.to_move is (Player.BOB if count % 2 else Player.ALICE)
        assert position.winner is Player.BOB
    with pytest.raises(AttributeError):
        games[0].winner = Player.ALICE
    with pytest.raises(TypeError, match=r"Move\.parse"):
        games[0].play("1,1 -> 1,2")


@each_game
def test_pickles_and_copies_are_the_same_game(game):
    *_, before, last = history(game)
    for twin in (pickle.loads(pickle.dumps(last)), copy.deepcopy(last)):
        assert (twin, hash(twin), str(twin)) == (last, hash(last), str(last))
        assert twin.best_move() == last.best_move()
        assert twin != before
    assert pickle.loads(pickle.dumps(last.legal_moves())) == tuple(last.legal_moves())


@each_game
def test_threads_may_share_a_game(game):
    games = history(game)
    expected = [list(position.winning_moves()) for position in games]
    order = random.Random(0).choices(range(len(games)), k=400)
    with ThreadPoolExecutor(8) as pool:
        found = pool.map(lambda index: list(games[index].winning_moves()), order)
        assert list(found) == [expected[index] for index in order]


@each_game
def test_prints_and_draws(game):
    position = history(game)[1]
    assert repr(position) == f"<gridgames.{game}.Game 10x10 after 1 move: Bob to move>"
    assert len(str(position).splitlines()) == 11
    words = set(ElementTree.fromstring(position._repr_svg_()).itertext())
    assert {"Bob to move", "last move"} <= words


@pytest.mark.parametrize("move", [Move((0, 1), (10, 1)), Move((4, 4), (4, 5), 0)])
def test_moves_round_trip_through_text(move):
    assert Move.parse(str(move)) == move


def test_moves_as_people_type_them():
    for text in ("2,3 3,3", " 2 3  3 3", "(2, 3) -> (3, 3)", "2,3->3,3", "2,3 TO 3,3"):
        assert Move.parse(text) == Move((1, 2), (2, 2))
    for text in ("", "2,3", "2,33,3", "a b c d"):
        with pytest.raises(ValueError, match="not a move"):
            Move.parse(text)
