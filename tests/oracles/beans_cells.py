"""beans' Grundy values, cell by cell, by walking each bean's whole way along its row."""

from functools import reduce
from operator import xor

import numpy as np

# MEX[a, b, c], where -1 is an option that does not exist.
_OPTIONS = (0, 1, 2, 3, -1)
MEX = np.array(
    [[[min({0, 1, 2, 3} - {a, b, c}) for c in _OPTIONS] for b in _OPTIONS] for a in _OPTIONS]
)


def grundy(rows):
    dishes = np.array([[ch != "#" for ch in row] for row in rows])
    width = dishes.shape[1]
    values, below, start = [], np.full(width, -1), np.arange(width)
    for dish in dishes[::-1]:
        sides = []
        for heading in (-1, 1):
            value = np.full(width, -1)
            for steps in range(width - 1, 0, -1):  # from as far as it can go, back to its start
                at = (start + heading * steps) % width
                value = np.where(dish[at], MEX[below[at], value, -1], -1)
            sides.append(value)
        below = np.where(dish, MEX[below, *sides], -1)
        values.append(below)
    return np.array(values[::-1])


def nim_sum(rows):
    beans = np.array([[ch == "B" for ch in row] for row in rows])
    return reduce(xor, grundy(rows)[beans].tolist(), 0)
