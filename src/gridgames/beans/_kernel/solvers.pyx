"""beans: Grundy values, row by row from the bottom. O(rows * ceil(columns / 64)) a grid."""

cimport cython
from cpython.bytearray cimport PyByteArray_AsString, PyByteArray_FromStringAndSize
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport uint32_t, uintptr_t
from libc.stdlib cimport llabs
from libc.string cimport memcpy, memset

from gridgames._native.meter cimport release, reserve, count_work, zeroed
from gridgames._native.packed cimport SLACK, Packed, grid_at, row_bytes
from gridgames._native.solver cimport Solver

from gridgames._errors import LimitError
from gridgames._native.cpu import VECTOR_PATH

include "scan.pxi"
include "options.pxi"

ctypedef int (*SweepRows)(Sweep*, const Grid*, uint8_t*) noexcept nogil

cdef SweepRows sweep_wide_rows = sweep_rows
if VECTOR_PATH != "portable":
    from gridgames.beans._kernel.scan_vector import function
    sweep_wide_rows = <SweepRows>PyCapsule_GetPointer(function, NULL)

cdef enum:
    WIDE = 128             # from this width on, vectors beat words
    NARROW = 8             # up to this width, every row that can occur fits in a table
    PLANES = 6             # in a Sweep
    WIDEST_BLOCK = 32      # bytes
    BAND_BYTES = 1 << 18   # of a plane, swept between two ticks


cdef class BeansSolver(Solver):
    """Its answer is the nim-sum."""

    cdef Sweep sweep
    cdef uint8_t* scratch
    cdef uint32_t* known_rows[NARROW + 1]   # by width
    cdef int64_t rows_seen[NARROW + 1]

    def __dealloc__(self):
        cdef int width
        release(&self.meter, self.scratch)
        for width in range(NARROW + 1):
            release(&self.meter, self.known_rows[width])

    cdef double effort(self, double rows, double columns) noexcept nogil:
        return 20 + rows * (5 if columns <= NARROW else 40 + columns / 16)

    cdef int answer(self, const Grid* grid, uint8_t* map) except -1 nogil:
        count_work(&self.meter, 2)
        if grid.columns <= NARROW:
            # A table pays once there are rows enough to meet the same ones again.
            self.rows_seen[grid.columns] += grid.rows
            if self.rows_seen[grid.columns] > 16 + (1 << 2 * grid.columns) // 64:
                return self.look_up_rows(grid)
        self.start(grid.columns)
        return self.sweep_grid(grid, NULL)

    cdef int start(self, int64_t width) except -1 nogil:
        """Lay out the scratch planes, with no dish below the first row."""
        cdef int64_t size = (width // (8 * WIDEST_BLOCK) + 1) * WIDEST_BLOCK
        self.scratch = <uint8_t*>reserve(&self.meter, self.scratch, PLANES * size + SLACK)
        cdef uint8_t* plane = self.scratch + (-<uintptr_t>self.scratch & (WIDEST_BLOCK - 1))
        cdef Sweep* s = &self.sweep
        s.row.width = width
        s.row.zero, s.row.one, s.row.two = plane, plane + size, plane + 2 * size
        s.right_zero, s.right_one = plane + 3 * size, plane + 4 * size
        s.right_two = plane + 5 * size
        memset(plane, 0, 3 * size)
        return 0

    cdef int sweep_grid(self, const Grid* grid, uint8_t* values) except -1 nogil:
        cdef SweepRows sweep = sweep_wide_rows if grid.columns >= WIDE else sweep_rows
        cdef Grid band = grid[0]
        cdef int64_t top = grid.rows
        cdef int nim_sum = 0
        while top:
            band.rows = top if top * grid.stride < BAND_BYTES else 1 + BAND_BYTES // grid.stride
            band.rows = min(band.rows, top)
            top -= band.rows
            band.open, band.marks = grid.open + top * grid.stride, grid.marks + top * grid.stride
            nim_sum ^= sweep(&self.sweep, &band, values + top * grid.columns if values else NULL)
            count_work(&self.meter, band.rows * (4 + grid.stride // 8))
        return nim_sum

    cdef int look_up_rows(self, const Grid* grid) except -1 nogil:
        """Solve a narrow grid with a table of the rows that the scan has solved before.

        A row's key has two bits a cell: a wall, or a dish over a 0, over a 1 or over anything
        else. A 2 below only turns a would-be 2 into a 3, so it is left out and applied after.
        """
        cdef int width = <int>grid.columns
        if self.known_rows[width] == NULL:
            self.known_rows[width] = <uint32_t*>zeroed(&self.meter, sizeof(uint32_t) << 2 * width)
        cdef uint32_t* known = self.known_rows[width]
        cdef const uint8_t* dishes = grid.open
        cdef const uint8_t* marks = grid.marks
        cdef uint32_t beans, key, entry = ~0U, not_two = ~0U, low = 0, high = 0
        cdef int64_t index, top = grid.rows, bottom
        while top:
            bottom, top = top, max(top - BAND_BYTES, <int64_t>0)
            for index in range(bottom - 1, top - 1, -1):
                key = entry & (dishes[index] | dishes[index] << width)
                if known[key] == 0:
                    known[key] = self.solve_narrow_row(grid, index, entry)
                entry = known[key]
                not_two = entry >> 16 | ~not_two
                beans = marks[index] & entry
                low ^= beans & not_two
                high ^= beans & entry >> width
            count_work(&self.meter, bottom - top)
        return count_ones(low) & 1 | (count_ones(high) & 1) << 1

    cdef uint32_t solve_narrow_row(
        self, const Grid* grid, int64_t index, uint32_t below
    ) except 0 nogil:
        """A table entry: the planes "not 0" and "not 1" side by side, and "not 2" from bit 16."""
        cdef Grid single = grid[0]
        cdef Row* row = &self.sweep.row
        cdef uint32_t cells = <uint32_t>low_bits(grid.columns)
        single.rows, single.open = 1, grid.open + index
        self.start(grid.columns)
        store_word(row.zero, ~below & cells)
        store_word(row.one, ~below >> grid.columns & cells)
        sweep_rows(&self.sweep, &single, NULL)
        return ~<uint32_t>(row.zero[0] | row.one[0] << grid.columns | row.two[0] << 16)

    def values(self, Packed packed not None):
        """Every cell's value in the first grid, a byte each, with spare bytes after them."""
        rows, columns = packed.shape(0)
        cdef Grid grid = grid_at(packed, 0)
        cdef bytearray values
        try:
            values = PyByteArray_FromStringAndSize(NULL, rows * columns + SLACK)
        except MemoryError:
            raise LimitError(f"out of memory for {rows * columns:,} values") from None
        cdef uint8_t* out = <uint8_t*>PyByteArray_AsString(values)
        with nogil:
            self.start(grid.columns)
            self.sweep_grid(&grid, out)
        return values


@cython.final
cdef class MoveSolver(BeansSolver):
    """Maps each cell's first moves up, down, left and right: 1 wins, 0 loses, -1 is no move.

    At width 2 left and right are the same move, and both entries describe it.
    """

    cdef uint8_t* cells

    def __cinit__(self):
        self.cell_bytes = 4

    def __dealloc__(self):
        release(&self.meter, self.cells)

    cdef int answer(self, const Grid* grid, uint8_t* map) except -1 nogil:
        cdef int64_t index, column, cell, width = grid.columns, size = grid.rows * width
        self.cells = <uint8_t*>reserve(&self.meter, self.cells, size + SLACK)
        self.start(width)
        cdef int way, nim_sum = self.sweep_grid(grid, self.cells)
        cdef int[3] options
        cdef Row* row = &self.sweep.row
        memset(map, -1, 4 * size)
        self.start(width)
        for index in range(grid.rows - 1, -1, -1):
            row.dish = grid.open + index * grid.stride
            for column in range(width):
                cell = index * width + column
                if bit_at(grid.marks + index * grid.stride, column):
                    options[0] = self.cells[cell + width] if cell + width < size else ILLEGAL
                    options[1] = step_value(row, column, 0, RIGHT if width == 2 else LEFT)
                    options[2] = step_value(row, column, 0, RIGHT)
                    for way in range(3):
                        if options[way] < ILLEGAL:
                            map[4 * cell + 1 + way] = options[way] == self.cells[cell] ^ nim_sum
                    count_work(&self.meter, 4 + width // 64)
            for column in range(width):
                set_value(row, column, self.cells[index * width + column])
        return nim_sum
