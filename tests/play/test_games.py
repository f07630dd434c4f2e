"""What both games' `Game` promise alike."""

import copy
import json
import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import GAMES, each_game

from gridgames import Move, Player, beans, chase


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
    assert str(position).splitlines()[10] == "Bob to move"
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


def test_only_text_is_parsed():
    for parse in (Move.parse, chase.Game("P..P").parse_move):
        with pytest.raises(TypeError, match="expected text"):
            parse((0, 0))


def test_a_player_is_its_name():
    winner = chase.Game("P..P").winner
    assert winner == "Alice" != winner.opponent
    assert {"Alice": 1}[winner] == 1
    assert (f"{winner}", json.dumps(winner)) == ("Alice", '"Alice"')


def test_players_pickled_by_the_first_release_still_open():
    by_value = b"cgridgames\nPlayer\np0\n(VBob\np1\ntp2\nRp3\n."
    by_name = b"c__builtin__\ngetattr\np0\n(cgridgames\nPlayer\np1\nVBOB\np2\ntp3\nRp4\n."
    for data in (by_value, by_name, pickle.dumps(Player.BOB)):
        assert pickle.loads(data) is Player.BOB


@each_game
def test_hashes_differ_between_grids_and_between_histories(game):
    starts = {GAMES[game].Game(grid) for grid in GAMES[game].generate((8, 8), 300)}
    assert len({hash(start) for start in starts}) == len(starts) > 290
    level = history(game)[:1]
    while len(level) < 300:
        level = [parent.play(move) for parent in level for move in parent.legal_moves()]
    assert len({hash(child) for child in level}) == len(level)


def test_equality_does_not_rest_on_the_hash():
    start = chase.Game("P.....P")
    left, right = start.legal_moves()
    one, other = start.play(left).play(right), start.play(right).play(left)
    assert one == chase.Game("P.....P", [left, right]) != chase.Game("P.....P.", [left, right])
    other._history_hash = start._history_hash = one._history_hash
    assert other != one != start
    assert chase.Game("PP") != beans.Game("BB")


@pytest.mark.parametrize(
    ("game", "line"),
    [
        (chase.Game("P...P"), "Forbidden (it would repeat a position): 1,2 -> 1,1"),
        (beans.Game("B..#"), "Forbidden (the bean has stood there): bean 1: 1,2 -> 1,1"),
    ],
)
def test_forbidden_steps_are_shown(game, line):
    assert "orbidden" not in str(game) + game.diagram() + game._repr_svg_()
    game = game.play(Move((0, 0), (0, 1)))
    assert str(game).endswith(f"Bob to move\n{line}")
    assert game.diagram().endswith(line)
    assert "forbidden step" in game._repr_svg_()


@pytest.mark.parametrize("size", [(60, 60), (100, 100), (400, 400), (1, 20_000), (20_000, 1)])
def test_a_notebook_picture_stays_under_a_megabyte(size):
    board = np.full(size, b".")
    board.flat[[0, -1]] = b"P"
    for game in (chase.Game(board), beans.Game(np.full(size, b"B"))):
        explanation = game.explain()
        for svg in (game.play(game.best_move())._repr_svg_(), explanation._repr_svg_()):
            assert {"P", "B"} & set(ElementTree.fromstring(svg).itertext())
            assert len(svg) < 450_000
        assert len(explanation._repr_html_()) < 450_000


def test_a_direction_is_read_on_the_grid():
    for text in ("1,3 right", "1 3 R", "(1, 3) ri", "1,3r"):
        assert beans.Game("..B").parse_move(text) == Move((0, 2), (0, 0))
        assert chase.Game("P.P").parse_move(text) == Move((0, 2), (0, 3))
    assert beans.Game("B").parse_move("bean 2: 1,1 down") == Move((0, 0), (1, 0), 1)
    for text in ("1 right", "1,3 sideways", "up"):
        with pytest.raises(ValueError, match=f"'{text}' is not a move"):
            beans.Game("B").parse_move(text)


@pytest.mark.parametrize("size", [(9, 9), (9, 30), (9, 70), (9, 200), (200, 9), (150, 1200)])
def test_a_diagram_fits_and_shows_both_pieces(size):
    board = np.full(size, b".")
    board[1, 1] = board[-1, -1] = b"P"
    text = chase.Game(board).diagram(80, 18)
    assert text.count("P") == 2
    assert len(text.splitlines()) <= 20
    assert max(map(len, text.splitlines())) <= 80
    assert ("Showing" in text) == (max(size) > 70)


def test_a_diagram_numbers_its_columns():
    game = beans.Game("." * 119 + "B#" + "." * 30)
    assert game.diagram(14).splitlines() == [
        "Showing columns 119 to 121 of 151.",
        "  119 120 121",
        "1   .  [B]####",
    ]
    assert game.diagram(14, around=(0, 150)).startswith("Showing columns 149 to 151")
    assert beans.Game("....B....#").diagram(12).splitlines() == ["      5   10", "1 ....B....#"]
