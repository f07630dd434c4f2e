import random

import pytest
from helpers import sample
from oracles import chase_graph, chase_rules

from gridgames import LimitError, Move, Player, chase
from gridgames.chase import _tracker


def steps(moves):
    return sorted((move.source, move.target) for move in moves)


def safe_moves(game):
    """Those that do not leave the pieces side by side."""

    def is_safe(move):
        other = game.pieces[game.pieces[0] == move.source]
        return abs(other[0] - move.target[0]) + abs(other[1] - move.target[1]) != 1

    return [move for move in game.legal_moves() if is_safe(move)]


@pytest.mark.parametrize("count", [8, pytest.param(100, marks=pytest.mark.long)])
@pytest.mark.parametrize(("size", "walls"), [((3, 3), 0.1), ((2, 5), 0.15), ((3, 4), 0.35)])
def test_random_games_against_literal_play(size, walls, count):
    dice = random.Random(1)
    boards = [b for b in sample("chase", size, 150, walls=walls) if "".join(b).count(".") <= 7]
    assert len(boards) > 80
    for board in boards[:count]:
        rules, start = chase_rules.Rules(board), chase.Game(board)
        for _ in range(8):
            state, game = rules.start, start
            while True:
                options = rules.moves(state)
                winning = [move for move, after in options.items() if not rules.mover_wins(after)]
                assert steps(game.legal_moves()) == sorted(options)
                assert steps(game.winning_moves()) == sorted(winning)
                assert (game.winner is game.to_move) == bool(winning)
                blank = rules.moves((state[0], frozenset()))
                assert steps(game.forbidden_moves()) == sorted(blank.keys() - options.keys())
                assert game.is_over == (not options)
                if not options:
                    break
                assert game.best_move() in (
                    game.winning_moves() or safe_moves(game) or game.legal_moves()
                )
                move = dice.choice((dice.random() < 0.7 and safe_moves(game)) or game.legal_moves())
                state, game = options[move.source, move.target], game.play(move)


@pytest.mark.parametrize(
    ("size", "options"),
    [((7, 7), {"family": "tricky"}), ((6, 8), {"walls": 0.4}), ((10, 10), {"family": "split"})],
)
def test_jumping_between_branches_against_the_explicit_graph(size, options):
    dice = random.Random(2)
    for board in sample("chase", size, 10, seed=8, **options):
        graph, start = chase_graph.Graph(board), chase.Game(board)
        known = [(start, [])]
        for _ in range(40):
            game, earlier = known[-1] if dice.random() < 0.8 else dice.choice(known)
            assert (game.winner is game.to_move) == graph.mover_wins(game.pieces, earlier)
            if moves := [move for move in safe_moves(game) if move.target not in game.pieces]:
                known.append((game.play(dice.choice(moves)), [*earlier, game.pieces]))


@pytest.mark.parametrize("careful", [False, True])
@pytest.mark.parametrize(
    ("size", "family"), [((8, 8), "tricky"), ((12, 12), "split"), ((16, 16), "random")]
)
def test_engine_converts_every_won_position(size, family, careful):
    dice = random.Random(3)
    for board in chase.generate(size, 12, seed=9, family=family):
        game = chase.Game(board)
        engine = game.winner
        while not game.is_over:
            if game.to_move is engine:
                game = game.play(game.best_move())
            else:
                game = game.play(dice.choice((careful and safe_moves(game)) or game.legal_moves()))
        assert game.to_move is engine.opponent


def test_game_of_thousands_of_moves():
    dice = random.Random(4)
    game = chase.Game(["P" + "." * 39, *["." * 40] * 38, "." * 39 + "P"])
    for _ in range(2500):
        moves = [move for move in safe_moves(game) if len(safe_moves(game.play(move))) > 2]
        game = game.play(dice.choice(moves))
    assert len(game.moves) == 2500
    assert chase.Game(game._rules.grid(), game.moves).winner is game.winner


@pytest.mark.parametrize(
    ("move", "why"),
    [
        (Move((0, 0), (0, 1)), "no piece on 1,1"),
        (Move((0, 1), (0, 0)), "earlier position"),
        (Move((0, 1), (1, 1)), "2,2 is a wall"),
        (Move((0, 1), (1, 2)), "not one step"),
        (Move((0, 1), (0, 1)), "not one step"),
        (Move((0, 1), (-1, 1)), "off the grid"),
        (Move((0, 1), (0, 2), 0), "no beans"),
    ],
)
def test_illegal_moves_say_why(move, why):
    game = chase.Game(["P...", ".#.P"]).play(Move((0, 0), (0, 1)))
    with pytest.raises(ValueError, match=why):
        game.play(move)


def test_capture_ends_the_game():
    game = chase.Game("PP.").play(Move((0, 0), (0, 1)))
    assert (game.is_over, game.winner, game.pieces) == (True, Player.ALICE, ((0, 1), (0, 1)))
    with pytest.raises(ValueError, match="over"):
        game.play(Move((0, 1), (0, 2)))
    with pytest.raises(ValueError, match="over"):
        game.best_move()


def test_rules_work_where_solving_does_not():
    game = chase.Game(chase.generate((60, 60), family="split")[0], memory=100_000)
    for _ in range(2):
        with pytest.raises(LimitError):
            game.winning_moves()
        game = game.play(game.legal_moves()[0])


@pytest.mark.parametrize("unban", [1, 30])
@pytest.mark.parametrize("load", [5, 5000])
def test_a_jump_costs_at_most_twice_a_fresh_start(monkeypatch, load, unban):
    """On a clock that only the solver moves, by so much a call."""
    prices, spent, real = {"load": load, "ban": 1, "unban": unban}, [], _tracker.ChaseSolver

    class Priced:
        def __init__(self, memory):
            self.solver = real(memory)

        def __getattr__(self, name):
            spent.append(prices.get(name, 0))
            return getattr(self.solver, name)

    monkeypatch.setattr(_tracker, "ChaseSolver", Priced)
    monkeypatch.setattr(_tracker, "perf_counter", lambda: sum(spent))
    dice, board = random.Random(5), ["P" + "." * 15, *["." * 16] * 14, "." * 15 + "P"]
    games = [chase.Game(board)]
    while len(games) <= 200:
        games.append(games[-1].play(dice.choice(safe_moves(games[-1]))))
    for depth in (200, 0, 200, 199, 190, 100, 20, 150, 1):
        spent.clear()
        winner = chase.Game(board, games[depth].moves).winner
        afresh = sum(spent)
        spent.clear()
        assert games[depth].winner is winner
        assert sum(spent) <= (unban if depth == 199 else 2 * afresh)
