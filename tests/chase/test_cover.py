"""The cover, and the default matching that it gives, checked position by position."""

import random
from collections import Counter

import numpy as np
import pytest
from helpers import every_grid, rows_of

from gridgames import chase
from gridgames._formats.reader import pack_grid
from gridgames.chase._kernel.probe import default_matching
from gridgames.chase._spec import SPEC


def check(board):
    """Check one board, and return the features that its cover has."""
    found = default_matching(pack_grid(SPEC, board))
    cells, groups, mates = np.array(found["cells"]), np.array(found["groups"]), found["mates"]
    steps = np.abs(cells[:, None] - cells[None]).sum(axis=2)
    regions, whites = groups // 2, groups % 2
    apart = bool(regions.any())
    assert (whites[:, None] != whites)[steps == 1].all()
    positions = (steps > 1) & ((regions[:, None] != regions) | (not apart))
    mixed = positions & (whites[:, None] != whites)

    a, b = np.nonzero(mates[..., 0] >= 0)
    to_a, to_b = mates[a, b].T
    assert (positions & ~mixed)[a, b].all(), board
    assert (steps[a, to_a] + steps[b, to_b] == 1).all(), board
    assert mixed[to_a, to_b].all(), board
    assert (mates[b, a] == mates[a, b][:, ::-1]).all(), board
    # A mixed pair's mate is the same-colour pair that names it: one does, or it is a source.
    named = np.zeros(steps.shape, int)
    np.add.at(named, (to_a, to_b), 1)
    for first, second in found["sources"]:
        named[[first, second], [second, first]] += 1
    assert (named == mixed).all(), board

    roles = [role for _, role in sorted(zip(found["order"], found["roles"], strict=True))]
    shape = "".join({"first": "(", "linked": "-", "loose": "-"}.get(role, ")") for role in roles)
    return {
        *roles,
        *["sources"] * bool(found["sources"]),
        *["sources apart"] * (apart and bool(found["sources"])),
        *["long path"] * ("(---" in shape),
        *["closed path"] * shape.endswith("-"),
    }


def seeded_boards(count, longest):
    dice = random.Random(longest)
    for seed in range(count // 10):
        size = dice.randint(1, longest), dice.randint(2, longest)
        family = dice.choice(["random", "random", "split", "split", "maze", "comb", "rooms"])
        walls = dice.uniform(0, {"random": 0.45, "split": 0.3}.get(family, 0.05))
        yield from map(rows_of, chase.generate(size, 10, seed=seed, family=family, walls=walls))


@pytest.mark.parametrize(
    ("count", "longest"), [(2500, 14), pytest.param(1500, 30, marks=pytest.mark.long)]
)
def test_default_mates_on_seeded_boards(count, longest):
    features = Counter(name for board in seeded_boards(count, longest) for name in check(board))
    for name in ["single", "loose", "odd last", "long path", "closed path", "sources apart"]:
        assert features[name] >= 10, features


def test_default_mates_on_every_tiny_board():
    boards = [board for board in every_grid(2, 4, ".#P") if "".join(board).count("P") == 2]
    assert {"single", "loose"} <= set().union(*map(check, boards))


def test_the_cover_leaves_few_sources():
    boards = chase.generate((40, 40), 10, seed=1, walls=0.2)
    counts = [len(default_matching(pack_grid(SPEC, board))["sources"]) for board in boards]
    assert sum(counts) < 200  # dominoes alone leave about 2,000


@pytest.mark.parametrize("walls", [0.02, 0.1, 0.25])
def test_default_mates_on_boards_large_enough_to_steer(walls):
    assert "linked" in check(rows_of(chase.generate((54, 54), seed=2, walls=walls)[0]))
