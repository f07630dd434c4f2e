"""`check_strategy`, on tables that owe nothing to the solver."""

import itertools
import random
import re

import numpy as np
import pytest
from helpers import every_grid, sample
from oracles import chase_graph, chase_rules
from scipy.sparse.csgraph import maximum_bipartite_matching

from gridgames import Player, chase

UP, DOWN, LEFT, RIGHT = range(4)
STEPS = [(-1, 0), (1, 0), (0, -1), (0, 1)]


def empty_table(rows):
    return np.full((len(rows), len(rows[0])) * 2, -1, np.int8)


def matched_table(rows, winner):
    """Follows SciPy's matching from the start: a proof if `winner` does win."""
    graph, table = chase_graph.Graph(rows), empty_table(rows)
    cells = list(graph.number)
    start = graph.vertex[tuple(graph.number[piece] for piece in graph.pieces)]
    if start < 0:
        return table
    present = np.ones_like(graph.mixed)
    present[start] = winner is Player.ALICE
    left, right = np.flatnonzero(present & graph.mixed), np.flatnonzero(present & ~graph.mixed)
    mates = {}
    if (part := graph.edges[left][:, right]).nnz:
        for row, column in enumerate(maximum_bipartite_matching(part, "column")):
            if column >= 0:
                mates[left[row]], mates[right[column]] = right[column], left[row]
    positions = [{cells[a], cells[b]} for a, b in np.argwhere(np.triu(graph.vertex >= 0))]

    def moves(vertex):
        return graph.edges.indices[graph.edges.indptr[vertex] : graph.edges.indptr[vertex + 1]]

    waiting, seen = [start] if winner is Player.ALICE else list(moves(start)), set()
    while waiting:
        if (vertex := waiting.pop()) in mates and vertex not in seen:
            seen.add(vertex)
            here, there = positions[vertex], positions[mates[vertex]]
            (source,), (target,), (stays,) = here - there, there - here, here & there
            table[source + stays] = STEPS.index((target[0] - source[0], target[1] - source[1]))
            waiting.extend(moves(mates[vertex]))
    return table


def proven(rows, table):
    try:
        return chase.check_strategy(rows, table)
    except ValueError:
        return None


def winner_by(oracle, rows):
    return Player.ALICE if oracle.alice_wins(rows) else Player.BOB


@pytest.mark.parametrize(
    ("size", "options"),
    [((1, 9), {}), ((9, 1), {}), ((6, 7), {"family": "tricky"}), ((9, 5), {"walls": 0.4})],
)
def test_the_winner_has_a_proof_and_the_loser_has_none(size, options):
    for rows in sample("chase", size, 12, seed=3, **options):
        winner = winner_by(chase_graph, rows)
        table = matched_table(rows, winner)
        assert chase.check_strategy(rows, table) is winner
        assert proven(rows, matched_table(rows, winner.opponent)) is not winner.opponent
        for entry in np.argwhere(table >= 0)[::40]:
            damaged = table.copy()
            damaged[tuple(entry)] = -1
            assert proven(rows, damaged) is None


@pytest.mark.parametrize("size", [(1, 4), (4, 1)])
def test_every_table_of_steps_along_a_corridor(size):
    length = max(size)
    pairs = [(a, b) for a, b in itertools.combinations(range(length), 2) if b - a > 1]
    ways = (LEFT, RIGHT) if size[0] == 1 else (UP, DOWN)
    choices = [
        [(a, b, -1), *((*pair, way) for pair in ((a, b), (b, a)) for way in ways)] for a, b in pairs
    ]
    for rows in (rows for rows in every_grid(*size, ".P") if "".join(rows).count("P") == 2):
        found = set()
        for entries in itertools.product(*choices):
            table = empty_table(rows)
            for source, stays, way in entries:
                table.reshape(length, length)[source, stays] = way
            found.add(proven(rows, table))
        assert found == {None, winner_by(chase_rules, rows)}


@pytest.mark.parametrize("tries", [40, pytest.param(600, marks=pytest.mark.long)])
def test_no_damaged_or_borrowed_table_proves_the_wrong_winner(tries):
    dice = random.Random(5)
    boards = sample("chase", (3, 3), 40, walls=0.2) + sample("chase", (2, 4), 20, walls=0.2)
    tables = [matched_table(rows, player) for rows in boards for player in Player]
    for index, rows in enumerate(boards):
        winner = winner_by(chase_rules, rows)
        own = tables[2 * index : 2 * index + 2]
        alike = [table for table in tables if table.shape == own[0].shape]
        assert winner in [proven(rows, table) for table in own]
        for _ in range(tries):
            table = dice.choice(dice.choice([own, alike])).copy()
            for _ in range(dice.randrange(3)):
                places = dice.choice([range(table.size), np.flatnonzero(table >= 0).tolist()])
                table.flat[dice.choice(places or [0])] = dice.randrange(-1, 4)
            assert proven(rows, table) in (None, winner)


@pytest.mark.parametrize(
    ("grid", "entries", "why"),
    [
        ("P..P", {(0, 3): 4}, "(0, 0), (0, 3) has an entry that is not -1 to 3"),
        ("P..P", {(0, 3): -2}, "not -1 to 3"),
        ("P..P", {(0, 3): 256 + RIGHT}, "not -1 to 3"),
        ("P..P#", {(0, 4): RIGHT}, "a piece on a wall"),
        ("P..P#", {(4, 0): LEFT}, "a piece on a wall"),
        ("P..P", {(1, 1): RIGHT}, "both pieces on one cell"),
        ("P..P", {(1, 2): LEFT}, "an entry, and adjacent pieces"),
        ("P..P", {(0, 3): RIGHT, (3, 0): LEFT}, "an entry for each piece"),
        ("P#.P", {(0, 3): RIGHT}, "into a wall"),
        *[("P..P", {(0, 3): way}, "off the board") for way in (UP, DOWN, LEFT)],
        ("P..P", {(3, 0): RIGHT}, "off the board"),
        ("P.P", {(0, 2): RIGHT}, "lets the opponent capture"),
        ("P...P", {(1, 4): RIGHT, (2, 4): LEFT}, "is an answer, and has an entry too"),
        ("P...P", {(4, 1): LEFT, (0, 3): RIGHT}, "(0, 1), (0, 3) is the answer to two positions"),
        ("P.P.", {(3, 0): LEFT}, "(0, 0), (0, 2) is an answer, and is the start"),
        ("P...P", {(0, 4): RIGHT}, "(0, 2), (0, 4) can come up, and has no entry"),
        ("P...P", {(1, 4): RIGHT}, "(0, 3), (0, 0) can come up, and has no entry"),
        ("P..P", {}, "can come up, and has no entry"),
        ("PP..", {(0, 3): LEFT}, "off the board"),
    ],
)
def test_each_rule(grid, entries, why):
    table = empty_table([grid]).astype(int)
    for (source, stays), way in entries.items():
        table[0, source, 0, stays] = way
    with pytest.raises(ValueError, match=re.escape(why)):
        chase.check_strategy(grid, table)


def test_a_row_does_not_run_on_into_the_next():
    rows = ["##P", "P##"]
    assert chase.check_strategy(rows, empty_table(rows)) is Player.BOB
    rows = ["P#P", ".##"]
    table = empty_table(rows)
    table[0, 2, 0, 0] = RIGHT
    with pytest.raises(ValueError, match="off the board"):
        chase.check_strategy(rows, table)


def test_what_counts_as_a_table():
    table = matched_table(["P..P"], Player.ALICE)
    for alike in (table.tolist(), np.asfortranarray(table), table.astype(">i4")):
        assert chase.check_strategy("P..P", alike) is Player.ALICE
    others = [table.astype(kind) for kind in (float, bool, object, str)]
    for other in (*others, table[0], table.reshape(4, 1, 4, 1), None):
        with pytest.raises(ValueError, match=r"integers of shape \(1, 4, 1, 4\)"):
            chase.check_strategy("P..P", other)
    with pytest.raises(ValueError, match="not -1 to 3"):
        chase.check_strategy("P..P", table.astype(np.uint8))
    with pytest.raises(ValueError, match="masked"):
        chase.check_strategy("P..P", np.ma.masked_equal(table, -1))
