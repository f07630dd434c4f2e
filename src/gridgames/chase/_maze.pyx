"""Carves mazes, which go a cell at a time and so cannot be left to NumPy."""

from libc.stdint cimport int32_t, int64_t, uint8_t

from gridgames._testdata.dice cimport Dice

import numpy as np

cdef enum:
    # A cell that is not carved counts its carved neighbours, up to two.
    UNTOUCHED, TOUCHED, SPOILT, CARVED
    LATEST_TIPS = 4  # one of so many grows next, so that corridors run long


cdef int carve(Dice dice, uint8_t* cells, int32_t* tips, int32_t start, int32_t pitch) except -1:
    cdef int32_t[4] steps = [-1, 1, -pitch, pitch]
    cdef int32_t cell, step
    cdef int64_t count = 1, i
    cells[start], tips[0] = TOUCHED, start
    while count:
        i = dice.between(max(0, count - LATEST_TIPS), count - 1)
        cell = tips[i]
        count -= 1
        for i in range(i, count):
            tips[i] = tips[i + 1]
        if cells[cell] == TOUCHED:
            cells[cell] = CARVED
            for step in steps:
                tips[count] = cell + step
                count += cells[cell + step] == UNTOUCHED
                cells[cell + step] += cells[cell + step] < SPOILT
    return 0


def maze_walls(Dice dice not None, Py_ssize_t count, Py_ssize_t rows, Py_ssize_t columns):
    """Which cells of each maze are walls."""
    cdef Py_ssize_t board
    cdef int64_t row, column
    # A border above, below and to the right, which also serves as the next row's left.
    states = np.full((count, rows + 2, columns + 1), SPOILT, np.uint8)
    inside = states[:, 1 : rows + 1, :columns]
    inside[:] = UNTOUCHED
    cdef uint8_t[:, :, ::1] cells = states
    cdef int32_t[::1] tips = np.empty(rows * columns + 1, np.int32)  # a cell is a tip only once
    cdef int32_t pitch = <int32_t>columns + 1
    for board in range(count):
        row = dice.between(1, rows)
        column = dice.between(0, columns - 1)
        carve(dice, &cells[board, 0, 0], &tips[0], <int32_t>(row * pitch + column), pitch)
    return inside != CARVED
