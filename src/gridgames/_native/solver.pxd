from libc.stdint cimport int64_t, uint8_t

from gridgames._native.meter cimport Meter
from gridgames._native.packed cimport Grid, Packed


# Where a run of grids' answers go. Each pointer moves on as grids are answered.
cdef struct Output:
    uint8_t* verdicts   # a byte per grid: zero exactly where Bob wins
    uint8_t* maps       # `cell_bytes` per cell, with SLACK bytes past the last


cdef class Solver:
    cdef Meter meter
    cdef readonly object poll
    cdef readonly int64_t cell_bytes

    cdef int answer(self, const Grid* grid, uint8_t* map) except -1 nogil
    cdef int answer_run(
        self, Packed packed, Py_ssize_t start, Py_ssize_t stop, Output* out
    ) except -1 nogil
    cdef double effort(self, double rows, double columns) noexcept nogil
    cdef double chunk_share(self, double rows, double columns) noexcept nogil
