"""Seeded randomness for the generators."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memcpy

import numpy as np

WALL, FREE = ord("#"), ord(".")
SLAB = 1 << 20  # cells drawn at a time, which bounds both memory and the wait for Ctrl-C


@cython.final
cdef class Dice:
    """Uses only PCG64's raw words, which NumPy promises never to change, unlike its samplers."""

    def __init__(self, seed):
        self.bits = np.random.PCG64(seed)

    def words(self, count):
        return self.bits.random_raw((count + 1) // 2).view(np.uint32)[:count]

    def chances(self, count, share):
        """Each true with probability `share`."""
        return self.words(count) < np.float64(share * 2.0**32)

    cdef int refill(self) except -1:
        PyErr_CheckSignals()  # for callers in Cython, whose loops heed no Ctrl-C
        cdef const uint32_t[::1] words = self.words(SPARE_WORDS)
        memcpy(self.spare, &words[0], sizeof(self.spare))
        self.left = SPARE_WORDS
        return 0

    cpdef int64_t between(self, int64_t low, int64_t high) except? -1:
        """A whole number from `low` to `high`, both included and less than 2**32 apart."""
        if not self.left:
            self.refill()
        self.left -= 1
        return low + <int64_t>(self.spare[self.left] * <uint64_t>(high - low + 1) >> 32)

    def pick(self, items):
        return items[self.between(0, len(items) - 1)]

    def shuffled(self, items):
        return [items[i] for i in self.words(len(items)).argsort(kind="stable").tolist()]

    def seed(self):
        """A seed for other dice."""
        return int(self.bits.random_raw())

    def scatter(self, grids, code, share):
        """Turn each free cell into `code` with probability `share`."""
        cells = grids.reshape(-1)
        for start in range(0, cells.size if share else 0, SLAB):
            slab = cells[start : start + SLAB]
            hit = self.chances(slab.size, share) & (slab == FREE)
            slab ^= hit * np.uint8(FREE ^ code)
