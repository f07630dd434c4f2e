import hashlib
import itertools
import pickle
from collections import Counter

import numpy as np
import pytest
from helpers import GAMES, each_game, rows_of, sample
from oracles import chase_graph
from scipy.ndimage import label

from gridgames import InputError, LimitError, Player, beans, chase

FAMILIES = [
    *(("chase", family) for family in ("random", "maze", "comb", "rooms", "split", "tricky")),
    *(("beans", family) for family in ("random", "rings", "runs")),
]


@pytest.mark.parametrize(("game", "family"), FAMILIES)
def test_repeatable_and_a_longer_run_extends_a_shorter(game, family):
    generate = pickle.loads(pickle.dumps(GAMES[game].generate))
    grids = generate((9, 8), 1100, seed=5, family=family)
    assert (grids.shape, grids.dtype) == ((1100, 9, 8), "S1")
    assert (generate((9, 8), 7, seed=5, family=family) == grids[:7]).all()
    assert (generate((9, 8), 7, seed=6, family=family) != grids[:7]).any()
    chunks = GAMES[game].generate_chunks((9, 8), 1100, seed=5, family=family)
    assert (np.concatenate(list(chunks)) == grids).all()


def test_seeds_give_the_same_grids_on_every_platform_and_release():
    digest = hashlib.sha256()
    for game, family in FAMILIES:
        digest.update(GAMES[game].generate((7, 9), 20, family=family, winner="balanced").tobytes())
    assert digest.hexdigest()[:16] == "e0c4796faa6d5e80"


def test_seeds_of_fair_boards_and_of_ranges_hold_too():
    grids = [
        *chase.generate((7, 9), 12, family="fair"),
        *chase.generate((4, 6), 4, family="fair", winner="bob"),
        *beans.generate((range(1, 30), range(1, 30)), 400, beans=0.6, winner="balanced"),
    ]
    digest = hashlib.sha256(b"".join(grid.tobytes() for grid in grids))
    assert digest.hexdigest()[:16] == "d38d3ab21c6ba6fa"


@pytest.mark.parametrize(("game", "family"), [f for f in FAMILIES if f[1] != "tricky"])
@pytest.mark.parametrize("size", [(1, 2), (2, 1), (1, 9), (3, 3), (9, 1)])
def test_odd_sizes_and_shares_give_valid_grids(game, family, size):
    for walls in (0, 1):
        grids = GAMES[game].generate(size, 20, family=family, walls=walls)
        assert len(GAMES[game].alice_wins_batch(grids)) == 20


@each_game
def test_winners(game):
    module = GAMES[game]
    for winner, share in [("alice", 1), (Player.BOB, 0), ("balanced", 0.5)]:
        verdicts = module.alice_wins_batch(module.generate((6, 6), 3000, winner=winner))
        assert verdicts.mean() == share
    assert 0.4 < verdicts[::2].mean() < 0.6  # the place in the file does not tell


def test_families_have_their_shapes():
    assert abs((chase.generate((200, 200), walls=0.3) == b"#").mean() - 0.3) < 0.01
    for family in ("maze", "comb", "rooms"):
        free = chase.generate((30, 31), family=family)[0] != b"#"
        edges = (free[1:] & free[:-1]).sum() + (free[:, 1:] & free[:, :-1]).sum()
        assert label(free)[1] == 1
        assert (edges == free.sum() - 1) == (family != "rooms")
    row, column = np.nonzero(chase.generate((20, 20), family="split")[0] == b"#")
    assert len(set((row + column + (column < 10)) % 2)) == 1
    for board in sample("chase", (7, 7), 30, family="tricky"):
        assert chase_graph.alice_wins(board) != chase_graph.colour_guess(board)
    assert 0.4 < (beans.generate((400, 60), family="rings")[0] != b"#").all(axis=1).mean() < 0.6
    walls = beans.generate((100, 400), family="runs")[0] == b"#"
    assert 0 < (walls[:, 1:] != walls[:, :-1]).mean() < 0.02


@pytest.mark.parametrize(
    ("game", "size", "options", "cause"),
    [
        ("chase", (1, 2), {"winner": "bob"}, "no grid that Bob wins"),
        ("chase", (1, 2), {"family": "tricky"}, "no grid that fits"),
        ("beans", (1, 1), {"winner": "balanced"}, "no grid that Alice wins"),
        ("beans", (500, 500), {"winner": "alice", "walls": 1}, "no grid that Alice wins"),
        ("chase", (1, 1), {}, "no room"),
        ("chase", (0, 5), {}, "at least one row"),
        ("beans", (-1, 5), {}, "at least one row"),
        ("beans", (2, 2), {"family": "maze"}, "random, rings, runs"),
        ("beans", (2, 2), {"walls": 20}, "from 0 to 1"),
        ("beans", (2, 2), {"walls": float("nan")}, "from 0 to 1"),
        ("beans", (2, 2), {"winner": "carol"}, "winner must be"),
        ("beans", (2, 2), {"seed": -1}, "negative"),
        ("beans", (2, 2), {"beans": 1.5}, "beans is a share from 0 to 1"),
        ("beans", (2, 2), {"family": ["rings"]}, "families of beans"),
        ("beans", (2, 2), {"winner": True}, "winner must be"),
        ("beans", (range(3, 3), 2), {}, "cannot be empty"),
        ("beans", (range(5), 2), {}, "at least one row"),
        ("chase", (1, range(1, 3)), {"winner": "bob"}, "no such grid at these sizes"),
        ("beans", (range(300, 999), 999), {"winner": "alice", "beans": 0, "walls": 0}, "no such"),
    ],
)
def test_what_cannot_be_had_is_said(game, size, options, cause):
    with pytest.raises(InputError, match=cause):
        GAMES[game].generate(size, **options)


@pytest.mark.parametrize("function", [beans.generate, beans.generate_chunks, chase.generate])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(({"size": s}, r"such as \(8, 8\)") for s in (8, "8x8", "88", (8,), (8, 8, 8), (8.0, 8))),
        ({"size": ((1, 8), (1, 8))}, "a whole number or a range"),
        ({"size": range(7, 9)}, "rows, columns"),
        ({"size": None}, "rows, columns"),
        ({"count": 1e3}, "count must be a whole number, not 1000.0"),
        ({"seed": None}, "seed must be a whole number"),
        ({"walls": "20%"}, "walls is a share"),
        ({"walls": np.zeros((2, 2), bool)}, "walls is a share"),
    ],
)
def test_a_wrong_type_is_told_what_is_expected(function, arguments, cause):
    with pytest.raises(TypeError, match=cause):
        function(**{"size": (8, 8), **arguments})


def test_numpy_numbers_and_any_pair_are_taken():
    expected = chase.generate((200, 127), 2, seed=3, walls=0.5)
    for size in ([200, 127], iter([200, 127]), np.array([200, 127]), (np.uint8(200), np.int8(127))):
        found = chase.generate(size, np.int8(2), seed=np.uint8(3), walls=np.float32(0.5))
        assert np.array_equal(found, expected)


@pytest.mark.parametrize("family", ["random", "rings", "runs"])
def test_the_share_of_beans(family):
    usual = beans.generate((200, 200), family=family)
    assert (beans.generate((200, 200), family=family, beans=0.3) == usual).all()
    for share in (0, 0.8, 1):
        grid = beans.generate((200, 200), family=family, beans=share)
        assert ((grid == b"#") == (usual == b"#")).all()
        assert (grid[grid != b"#"] == b"B").mean() == pytest.approx(share, rel=0.02)


@each_game
def test_a_range_of_sizes(game):
    module, size = GAMES[game], (range(4, 0, -1), range(1, 6, 2))
    shapes = Counter(grid.shape for grid in module.generate(size, 3000))
    left_out = {(1, 1)} if game == "chase" else set()
    assert set(shapes) == set(itertools.product(*size)) - left_out
    assert max(shapes.values()) < 1.5 * min(shapes.values())

    grids = module.generate(size, 1000, winner="balanced")
    assert (module.alice_wins_batch(grids).reshape(-1, 2).sum(axis=1) == 1).all()
    assert [grid.shape for grid in grids[::2]] == [grid.shape for grid in grids[1::2]]
    chunks = module.generate_chunks(size, 77, winner="balanced")
    assert list(map(rows_of, itertools.chain(*chunks))) == list(map(rows_of, grids[:77]))


@pytest.mark.parametrize(
    ("size", "count"), [((50_000, 50_000), 1), ((8, 8), 10**9), ((range(1, 50_000), 50_000), 1)]
)
def test_limits(size, count):
    with pytest.raises(LimitError, match="generated cells"):
        beans.generate(size, count)
