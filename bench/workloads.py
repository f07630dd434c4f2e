"""What is timed beside the baselines, and the ratio that each is to reach."""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from gridgames import beans, chase

HARD_BOARDS = Path(__file__).with_name("hard_boards.txt")


class Workload(NamedTuple):
    game: str
    size: tuple[int, int]
    count: int
    family: str
    walls: float
    target: float

    @property
    def name(self):
        return f"{self.size[0]}×{self.size[1]} {self.family}, {self.walls:.0%} walls"

    def stacks(self, seed):
        module = {"chase": chase, "beans": beans}[self.game]
        return module.generate_chunks(
            self.size, self.count, seed=seed, family=self.family, walls=self.walls
        )


LARGE_CHASE = [
    *[("random", 0, 100), ("random", 0.1, 100), ("random", 0.2, 20), ("random", 0.3, 5)],
    *[("random", 0.4, 5), ("comb", 0, 5), ("rooms", 0, 5)],
    *[("split", 0.05, 10), ("split", 0.1, 10)],
]
BOTTLENECKS = [("maze", 0, 10), ("split", 0.2, 10)]

WORKLOADS = [
    *(Workload("chase", (8, 8), 20_000, "random", walls, 15) for walls in (0, 0.1, 0.2, 0.35)),
    # Just past the boards that fit a word, where the lead is least.
    Workload("chase", (9, 9), 10_000, "random", 0.35, 1),
    *(Workload("chase", (n, n), 60_000_000 // n**4, "random", 0.35, 12) for n in range(12, 25, 3)),
    *(Workload("chase", (32, 32), 30, *kind) for kind in LARGE_CHASE + BOTTLENECKS),
    *(Workload("chase", (48, 48), 8, *kind) for kind in BOTTLENECKS),
    *(Workload("chase", (64, 64), 4, *kind) for kind in LARGE_CHASE + BOTTLENECKS),
]


def hard_boards():
    """The worst boards that hunt.py has found."""
    return [np.array([list(row) for row in grid.split()], "S1") for grid in chase.read(HARD_BOARDS)]
