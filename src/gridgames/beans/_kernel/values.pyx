"""A solved grid, which tells what beans can do in mid-game, when each has a path behind it."""

cimport cython
from cpython.bytearray cimport PyByteArray_AsString, PyByteArray_FromStringAndSize
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport UINT64_MAX, int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from gridgames._native.intrinsics cimport count_ones, load_word, trailing_zeros
from gridgames._native.meter cimport Meter, release, start_meter, zeroed
from gridgames._native.packed cimport SLACK, Grid, Packed, grid_at, low_bits
from gridgames.beans._kernel.moves cimport WAYS, Row, find_options, find_outcomes, row_at
from gridgames.beans._kernel.schedule cimport (
    Schedule, release_schedule, solve_alone, start_schedule
)
from gridgames.beans._kernel.strip cimport Strip, values_size, whole_strip

from gridgames.beans._kernel import widest_scan, word_scan


# A bean can never go back up, so all that matters of its path is the part in this row.
cdef struct Bean:
    int64_t cell   # row * columns + column
    int64_t steps  # taken in this row: negative leftward, and 0 for a fresh bean


@cython.final
cdef class Values:
    """The Grundy values of the first grid in `packed`."""

    cdef Packed packed  # keeps the grid's planes alive
    cdef Grid grid
    cdef Meter meter
    cdef Schedule schedule
    cdef uint8_t* values

    def __cinit__(self, Packed packed not None):
        packed.shape(0)  # raises if there is no grid
        self.packed, self.grid = packed, grid_at(packed, 0)
        start_meter(&self.meter, UINT64_MAX, None)
        start_schedule(&self.schedule, &self.meter, word_scan, widest_scan)
        self.values = <uint8_t*>zeroed(&self.meter, values_size(&self.grid) + SLACK)
        cdef uint8_t nim_sum
        cdef Strip whole = whole_strip(&self.grid, &nim_sum, self.values)
        with nogil:
            solve_alone(&self.schedule, &whole)

    def __dealloc__(self):
        release_schedule(&self.schedule)
        release(&self.meter, self.values)

    def grundy(self):
        """Each cell's value as an int8, with -1 for no dish."""
        cdef int64_t size = self.grid.rows * self.grid.columns
        cdef bytearray cells = PyByteArray_FromStringAndSize(NULL, size + SLACK)
        cdef uint8_t* out = <uint8_t*>PyByteArray_AsString(cells)
        self.schedule.widest_scan.spell(&self.meter, &self.grid, self.values, out)
        del cells[size:]
        return cells

    def beans(self):
        """A `Bean` for each in the starting grid, in reading order."""
        cdef Grid grid = self.grid
        cdef int64_t byte, row, column, count = 0
        cdef uint64_t marks
        cdef Bean bean
        for byte in range(grid.rows * grid.stride):
            count += count_ones(grid.marks[byte])
        cdef bytes beans = PyBytes_FromStringAndSize(NULL, count * sizeof(Bean))
        cdef char* out = PyBytes_AsString(beans)
        bean.steps = 0
        for row in range(grid.rows):
            for column in range(0, grid.columns, 64):
                marks = load_word(grid.marks + row * grid.stride + column // 8)
                marks &= low_bits(grid.columns - column)
                while marks:
                    bean.cell = row * grid.columns + column + trailing_zeros(marks)
                    memcpy(out, &bean, sizeof(Bean))
                    out, marks = out + sizeof(Bean), marks & (marks - 1)
            PyErr_CheckSignals()
        return beans

    def options(self, bytes beans not None):
        """For each `Bean`, the values of its moves down, left and right; 4 for an illegal one."""
        return self.each_way(beans, None)

    def outcomes(self, bytes beans not None, int nim_sum):
        """For each `Bean` of a game with this nim-sum, an int8 for each of its moves down, left
        and right: 1 if it wins, 0 if it loses and -1 if it is illegal.
        """
        return self.each_way(beans, nim_sum)

    cdef bytes each_way(self, bytes beans, nim_sum):
        cdef Py_ssize_t index, count = len(beans) // sizeof(Bean)
        cdef bytes ways = PyBytes_FromStringAndSize(NULL, WAYS * count)
        cdef char* out = PyBytes_AsString(ways)
        cdef int64_t width = self.grid.columns, row_index = -1
        cdef Bean bean
        cdef Row row
        for index in range(count):
            memcpy(&bean, <const char*>beans + index * sizeof(Bean), sizeof(Bean))
            if not (0 <= bean.cell < self.grid.rows * width and -width < bean.steps < width):
                raise ValueError("this bean is not on the grid")
            if bean.cell // width != row_index:
                row_index = bean.cell // width
                row = row_at(&self.grid, self.values, row_index)
            if nim_sum is None:
                find_options(&row, bean.cell % width, bean.steps, <uint8_t*>out)
            else:
                find_outcomes(&row, bean.cell % width, bean.steps, nim_sum, <int8_t*>out)
            out += WAYS
        return ways
