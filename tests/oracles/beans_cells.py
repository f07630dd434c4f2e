"""beans' Grundy values, cell by cell, by walking each bean's whole way along its row.

Each function takes a grid or a stack of them. A set of values is a byte with a bit for each.
"""

import numpy as np

NO_MOVE = np.uint8(1 << 4)
MEX = np.array([min(v for v in range(6) if not bits >> v & 1) for bits in range(32)], np.int8)


def _cells(grid):
    return grid if isinstance(grid, np.ndarray) else np.array([list(row) for row in grid], "S1")


def _moves(dishes, below):
    """For a fresh bean on each cell, the value of its move down, left and right, each as a set."""
    width = dishes.shape[-1]
    moves = [np.where(below < 0, NO_MOVE, np.uint8(1) << below.astype(np.uint8))]
    # Twice round, so that any turn of the cylinder is a slice.
    walls, down = np.tile(~dishes * NO_MOVE, 2), np.tile(moves[0], 2)
    unless_wall = np.tile(dishes * np.uint8(0xFF), 2)
    for heading in (-1, 1):
        onward = np.full(dishes.shape, NO_MOVE)
        for steps in range(width - 1, 0, -1):  # from as far as it can go, back to its start
            turn = heading * steps % width
            at = ..., slice(turn, turn + width)
            taken = down[at] | onward
            least_missing = ~taken & (taken + 1)
            onward = least_missing & unless_wall[at] | walls[at]
        moves.append(onward)
    return moves


def _values(dishes, below):
    down, left, right = _moves(dishes, below)
    return np.where(dishes, MEX[down | left | right], np.int8(-1))


def _below(values):
    return np.concatenate([values[..., 1:, :], np.full_like(values[..., :1, :], -1)], axis=-2)


def grundy(grid):
    dishes = np.moveaxis(_cells(grid) != b"#", -2, 0)
    values = [np.full(dishes.shape[1:], -1)]
    for row in dishes[::-1]:
        values.append(_values(row, values[-1]))
    return np.stack(values[:0:-1], axis=-2)


def is_grundy(grid, values):
    """Whether each row of `values` follows from the one under it, which only the true ones do.
    This takes all the rows at once, so it is far quicker than `grundy`.
    """
    return np.array_equal(values, _values(_cells(grid) != b"#", _below(values)))


def xor_of_beans(grid, values):
    return np.bitwise_xor.reduce(np.where(_cells(grid) == b"B", values, 0), axis=(-2, -1))


def nim_sum(grid):
    return int(xor_of_beans(grid, grundy(grid)))


def move_map(grid):
    cells, values = _cells(grid), grundy(grid)
    moves = np.stack([np.full(cells.shape, NO_MOVE), *_moves(cells != b"#", _below(values))], -1)
    goals = (values & 3) ^ xor_of_beans(grid, values)[..., None, None]
    legal = (moves != NO_MOVE) & (cells == b"B")[..., None]
    return np.where(legal, moves == 1 << goals[..., None], -1)
