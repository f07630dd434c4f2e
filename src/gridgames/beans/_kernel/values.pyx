"""One grid at a time: its nim-sum, its values, and what beans can do on it in mid-game."""

cimport cython
from cpython.bytearray cimport (
    PyByteArray_AsString, PyByteArray_FromStringAndSize, PyByteArray_Resize
)
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport UINT64_MAX, int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from gridgames._native.intrinsics cimport count_ones, load_word, trailing_zeros
from gridgames._native.meter cimport Meter, release, start_meter, zeroed
from gridgames._native.packed cimport SLACK, Grid, Packed, grid_at, low_bits
from gridgames.beans._kernel.bands cimport solve_grid
from gridgames.beans._kernel.moves cimport (
    FOCUS, WAYS, Row, find_options, judge_options, set_row, window_at
)
from gridgames.beans._kernel.scanner cimport Scanner, import_scan
from gridgames.beans._kernel.strip cimport Scan, values_size

from gridgames._errors import LimitError
from gridgames.beans._kernel import scan

cdef const Scan* chosen_scan = import_scan(scan)


# A bean can never go back up, so all that matters of its path is the part in this row.
cdef struct Bean:
    int64_t cell   # row * columns + column
    int64_t steps  # taken in this row: negative leftward, and 0 for a fresh bean


cdef Grid first_grid(Packed packed) except *:
    if packed.count == 0:
        raise IndexError("grid index out of range")
    return grid_at(packed, 0)


cdef int solve(Meter* meter, Grid grid, uint8_t* values) except -1:
    """Returns the nim-sum. `values` may be NULL."""
    cdef Scanner scanner = Scanner(chosen_scan, meter, NULL)
    cdef uint8_t nim_sum
    try:
        with nogil:
            solve_grid(&scanner, grid, &nim_sum, values)
    finally:
        release(meter, scanner.scratch)
    return nim_sum


def nim_sum_of(Packed packed not None):
    """For the first grid. On a small one, making a solver would take longer than this."""
    cdef Meter meter
    start_meter(&meter, UINT64_MAX, None)
    return solve(&meter, first_grid(packed), NULL)


@cython.final
cdef class Values:
    """The Grundy values of the first grid in `packed`."""

    cdef Packed packed  # keeps the grid's planes alive
    cdef Grid grid
    cdef Meter meter
    cdef uint8_t* values

    def __cinit__(self, Packed packed not None):
        self.packed, self.grid = packed, first_grid(packed)
        start_meter(&self.meter, UINT64_MAX, None)
        self.values = <uint8_t*>zeroed(&self.meter, values_size(self.grid) + SLACK)
        solve(&self.meter, self.grid, self.values)

    def __dealloc__(self):
        release(&self.meter, self.values)

    def grundy(self):
        """Each cell's value as an int8, with -1 for no dish."""
        cdef int64_t size = self.grid.rows * self.grid.columns
        cdef bytearray cells
        try:
            cells = PyByteArray_FromStringAndSize(NULL, size + SLACK)
        except MemoryError:
            raise LimitError(f"out of memory for a map of {size:,} bytes") from None
        cdef uint8_t* out = <uint8_t*>PyByteArray_AsString(cells)
        with nogil:
            chosen_scan.unpack(&self.meter, &self.grid, self.values, out)
        PyByteArray_Resize(cells, size)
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
        cdef int8_t* out = <int8_t*>PyBytes_AsString(ways)
        cdef int64_t column, width = self.grid.columns, row_index = 0
        cdef int[WAYS] options
        cdef int way
        cdef Bean bean
        cdef Row row
        for index in range(count):
            memcpy(&bean, <const char*>beans + index * sizeof(Bean), sizeof(Bean))
            if not (0 <= bean.cell < self.grid.rows * width and -width < bean.steps < width):
                raise ValueError("this bean is not on the grid")
            if index == 0 or bean.cell // width != row_index:
                row_index = bean.cell // width
                set_row(&row, &self.grid, self.values, row_index)
            column = bean.cell % width
            find_options(&row, window_at(&row, column & -FOCUS), column, bean.steps, options)
            if nim_sum is None:
                for way in range(WAYS):
                    out[way] = options[way]
            else:
                judge_options(options, nim_sum, out)
            out += WAYS
        return ways
