"""Seeded randomness for the generators."""

from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Item = TypeVar("Item")

WALL, FREE = ord("#"), ord(".")
SLAB = 1 << 20  # cells drawn at a time, which bounds both memory and the wait for Ctrl-C


class Dice:
    """Uses only PCG64's raw words, which NumPy promises never to change, unlike its samplers."""

    def __init__(self, seed: int) -> None:
        self._bits = np.random.PCG64(seed)
        self._spare: list[int] = []

    def words(self, count: int) -> NDArray[np.uint32]:
        return self._bits.random_raw((count + 1) // 2).view(np.uint32)[:count]

    def chances(self, count: int, share: float) -> NDArray[np.bool_]:
        """Each true with probability `share`."""
        return self.words(count) < np.float64(share * 2**32)

    def between(self, low: int, high: int) -> int:
        """A whole number from `low` to `high`, both included."""
        if not self._spare:
            self._spare = self.words(1024).tolist()
        return low + (self._spare.pop() * (high - low + 1) >> 32)

    def pick(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items: Sequence[Item]) -> list[Item]:
        return [items[i] for i in self.words(len(items)).argsort(kind="stable").tolist()]

    def seed(self) -> int:
        """A seed for other dice."""
        return int(self._bits.random_raw())

    def scatter(self, grids: NDArray[np.uint8], code: int, share: float) -> None:
        """Turn each free cell into `code` with probability `share`."""
        cells = grids.reshape(-1)
        for start in range(0, cells.size if share else 0, SLAB):
            slab = cells[start : start + SLAB]
            hit = self.chances(slab.size, share) & (slab == FREE)
            slab ^= hit * np.uint8(FREE ^ code)
