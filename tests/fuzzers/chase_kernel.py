from helpers import CHASE_PATHS, forced, sample, walled_in
from oracles import chase_graph

from gridgames import LimitError, chase
from gridgames._formats.reader import pack_grid
from gridgames.chase._kernel.solvers import ChaseSolver, Mapper, MoveSolver
from gridgames.chase._spec import SPEC


def random_board(dice, longest):
    family = dice.choice(["random", "split", "maze", "comb", "rooms"])
    size = dice.sample([dice.randint(1, min(longest, 14)), dice.randint(2, longest)], 2)
    walls = dice.choice([None, 0, 0.02, 0.2, 0.4])
    return sample("chase", size, 1, seed=dice.getrandbits(32), family=family, walls=walls)[0]


def fuzz_chase(dice):
    board = random_board(dice, dice.choice([8, 12, 18]))
    graph, game = chase_graph.Graph(board), chase.Game(board)
    table, packed = graph.win_table(), pack_grid(SPEC, board)
    expected = table[graph.pieces[0] + graph.pieces[1]]
    assert (chase.win_table(board) == table).all(), board
    assert (chase.check_strategy(board, chase.strategy(board)) == "Alice") == expected, board
    moves = chase.move_map(board).tobytes()
    for path in CHASE_PATHS:
        assert forced(ChaseSolver, path).solve_one(packed) == expected, (path, board)
        assert forced(MoveSolver, path).solve(packed, 0, 1).maps == moves, (path, board)
        found = forced(Mapper, path).win_map(packed, 0)
        assert found == table[graph.pieces[0]].tobytes(), (path, board)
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
