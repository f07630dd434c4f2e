"""Each way of solving a board, forced in turn and held to the oracles."""

import random
from functools import cache

import numpy as np
import pytest
from helpers import CHASE_PATHS, every_grid, forced, sample
from oracles import chase_graph, chase_rules

from gridgames import LimitError
from gridgames._formats.reader import pack_grid
from gridgames.chase._kernel.solvers import ChaseSolver, Mapper, MoveSolver
from gridgames.chase._spec import SPEC

each_path = pytest.mark.parametrize("path", CHASE_PATHS)
each_large_path = pytest.mark.parametrize("path", list(CHASE_PATHS)[3:])


def verdicts(solver, boards):
    return [bool(solver.solve_one(pack_grid(SPEC, board))) for board in boards]


@cache
def tiny_boards():
    sizes = [(1, 2), (1, 8), (8, 1), (2, 2), (2, 3), (2, 4), (4, 2), (3, 3)]
    boards = [b for size in sizes for b in every_grid(*size, ".#P") if "".join(b).count("P") == 2]
    return boards, [chase_rules.alice_wins(board) for board in boards]


@cache
def tables():
    """Crowded boards, each with the verdict from every start."""
    boards = [
        *sample("chase", (8, 8), 60, seed=1, family="tricky", winner="balanced"),
        *sample("chase", (11, 10), 30, seed=2, family="tricky", winner="balanced"),
        *sample("chase", (12, 13), 6, seed=3, family="split"),
        *sample("chase", (14, 13), 6, seed=4, family="maze"),
        *sample("chase", (3, 50), 6, seed=5, family="comb"),
        *sample("chase", (7, 9), 60, seed=7, walls=0.2),
        *sample("chase", (15, 15), 10, seed=6, walls=0.38),
    ]
    return [(board, chase_graph.Graph(board).win_table()) for board in boards]


@cache
def starts():
    """From each table, starts that bear out the colour guess and defeat it, for either player."""
    dice, boards, expected = random.Random(0), [], []
    for board, table in tables():
        mixed = sum(np.indices(table.shape, sparse=True)) % 2
        for wins, colours in np.ndindex(2, 2):
            options = np.argwhere((table == wins) & (mixed == colours))
            for start in dice.choices(options, k=4) if len(options) else []:
                cells = np.array([list(row.replace("P", ".")) for row in board])
                cells[start[::2], start[1::2]] = "P"
                boards.append(["".join(row) for row in cells])
                expected.append(bool(wins))
    return boards, expected


@each_path
def test_every_tiny_board_against_literal_play(path):
    boards, expected = tiny_boards()
    assert verdicts(forced(ChaseSolver, path), boards) == expected


@each_path
def test_verdicts_against_the_explicit_graph(path):
    boards, expected = starts()
    assert verdicts(forced(ChaseSolver, path), boards) == expected


def test_forcing_takes_effect():
    runs = {}
    for path in CHASE_PATHS:
        solver = forced(ChaseSolver, path)
        verdicts(solver, starts()[0])
        runs[path] = solver.flow_runs
    assert runs["dense searches"] == runs["sparse searches"] == 0
    # A flow whose labels stop short is run a second time, and leaves the rest to searches.
    assert 0 < runs["bitboard"] < runs["flow"] < runs["short labels"] - 100


@each_large_path
def test_win_maps_against_the_explicit_graph(path):
    for board, table in tables():
        for piece, stays in enumerate(chase_graph.pieces_of(board)):
            found = forced(Mapper, path).win_map(pack_grid(SPEC, board), piece)
            assert bytes(found) == table[stays].tobytes(), board


@each_path
def test_move_maps_agree(path):
    usual, solver = MoveSolver(), forced(MoveSolver, path)
    for board, wins in zip(*starts(), strict=True):
        found, expected = (s.solve(pack_grid(SPEC, board), 0, 1) for s in (solver, usual))
        assert found.maps == expected.maps, board
        assert found.verdicts[0] == (1 in found.maps) == wins, board


def test_a_search_may_pass_many_more_pairs_than_it_keeps():
    """Every step off the middle of the cross is banned, so only the other piece can move."""
    length = 1001
    walls = "#.#" + "#" * (length + 1)
    solver = forced(ChaseSolver, "sparse searches")
    solver.load(pack_grid(SPEC, [walls, ".P.#P" + "." * (length - 1), walls]))
    for column in range(4, 4 + length):
        for arm in [(0, 1), (1, 0), (1, 2), (2, 1)]:
            solver.ban((arm, (1, column)))
    for steps in (0, 1, 500, length - 2, length - 1):
        assert solver.mover_wins(((1, 1), (1, 4 + steps))) == steps % 2


def test_a_search_cut_short_leaves_nothing_for_the_next_board():
    """A worker goes on to other boards after one has met its share of the budget."""
    errors = []

    def poll(done):
        if errors:
            raise errors.pop()

    solver = ChaseSolver(poll=poll)
    solver.force(**CHASE_PATHS["dense searches"])
    board = sample("chase", (16, 16), 12, family="tricky", seed=1)[0]
    errors.append(LimitError("cut short"))
    with pytest.raises(LimitError):
        verdicts(solver, sample("chase", (30, 30), 1, family="maze", seed=2))
    assert verdicts(solver, [board]) == verdicts(ChaseSolver(), [board])
