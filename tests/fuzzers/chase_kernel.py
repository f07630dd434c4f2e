from helpers import walled_in
from oracles import chase_graph

from fuzzers.draw import random_grid
from gridgames import LimitError, chase


def fuzz_chase(dice):
    board = random_grid(dice, "chase", dice.choice([8, 12, 18]))
    graph, game = chase_graph.Graph(board), chase.Game(board)
    expected = graph.mover_wins(graph.pieces)
    assert chase.alice_wins(board) == chase.win_map(board)[graph.pieces[1]] == expected, board
    try:
        limited = chase.alice_wins(walled_in(board, 4), memory=dice.randint(1, 200_000))
    except LimitError:
        limited = expected
    assert limited == expected, board
    line = [game]
    for _ in range(30):
        del line[max(1, len(line) - dice.choice([0, 0, 0, 0, 1, 3])) :]
        game = line[-1]
        wins = game.winner is game.to_move
        if moves := [move for move in game.legal_moves() if move.target not in game.pieces]:
            line.append(game.play(dice.choice(moves)))
    earlier = [past.pieces for past in line[: len(game.moves)]]
    assert wins == graph.mover_wins(game.pieces, earlier), (board, game.moves)
