"""beans' Grundy values, cell by cell, by walking each bean's whole way along its row."""

import numpy as np

NONE = 4  # in place of the value of a move that does not exist
# The mex of a set of values, given as a bit for each.
MEX = np.array([min(v for v in range(6) if not bits >> v & 1) for bits in range(32)], np.int8)


def _cells(grid):
    return grid if isinstance(grid, np.ndarray) else np.array([list(row) for row in grid], "S1")


def rows_over(dishes, below):
    """The values of rows, each from those under it. The last axis is the column; -1 is no dish."""
    width = dishes.shape[-1]
    options = down = np.uint8(1) << np.where(below < 0, NONE, below).astype(np.uint8)
    # Twice round, so that any turn of the cylinder is a slice.
    dishes_twice, down_twice = np.concatenate([dishes] * 2, -1), np.concatenate([down] * 2, -1)
    for heading in (-1, 1):
        onward = np.uint8(1 << NONE)
        for steps in range(width - 1, 0, -1):  # from as far as it can go, back to its start
            turn = heading * steps % width
            at = ..., slice(turn, turn + width)
            taken = down_twice[at] | onward
            least_missing = ~taken & (taken + 1)
            onward = np.where(dishes_twice[at], least_missing, np.uint8(1 << NONE))
        options = options | onward
    return np.where(dishes, MEX[options], np.int8(-1))


def grundy(grid):
    """For a grid, or a stack of them."""
    dishes = np.moveaxis(_cells(grid) != b"#", -2, 0)
    values = [np.full(dishes.shape[1:], -1)]
    for row in dishes[::-1]:
        values.append(rows_over(row, values[-1]))
    return np.stack(values[:0:-1], -2)


def is_grundy(grid, values):
    """Whether each row of `values` follows from the one under it, which only the true ones do.
    This takes all the rows at once, so it is far quicker than `grundy` on a tall grid.
    """
    below = np.full_like(values, -1)
    below[..., :-1, :] = values[..., 1:, :]
    return np.array_equal(values, rows_over(_cells(grid) != b"#", below))


def xor_of_beans(grid, values):
    return np.bitwise_xor.reduce(np.where(_cells(grid) == b"B", values, 0), axis=(-2, -1))


def nim_sum(grid):
    return int(xor_of_beans(grid, grundy(grid)))
