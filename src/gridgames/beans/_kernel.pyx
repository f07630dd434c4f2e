"""beans: Grundy values, row by row from the bottom. O(rows * ceil(columns / 64)) a grid."""

cimport cython
from cpython.bytearray cimport PyByteArray_AsString, PyByteArray_FromStringAndSize
from libc.stdint cimport uint32_t, uintptr_t
from libc.string cimport memset

from gridgames._core cimport (
    SLACK, Packed, Solver, grid_at, release, reserve, tick, vector_twin, zeroed
)

include "_scan.pxi"

ctypedef int (*SweepRows)(Sweep*, const Grid*, uint8_t*) noexcept nogil

cdef SweepRows sweep_wide_rows = <SweepRows>vector_twin("gridgames.beans._scan_vector")
if sweep_wide_rows == NULL:
    sweep_wide_rows = sweep_rows

cdef enum:
    WIDE = 128             # from this width on, vectors beat words
    NARROW = 8             # up to this width, every row that can occur fits in a table
    PLANES = 6             # in a Sweep
    WIDEST_BLOCK = 32      # bytes
    BAND_BYTES = 1 << 18   # of a plane, swept between two ticks


@cython.final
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

    cdef int answer(self, const Grid* grid) except -1 nogil:
        tick(&self.meter, 2)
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
            tick(&self.meter, band.rows * (4 + grid.stride // 8))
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
        cdef uint32_t dish, beans, key, entry, zero = 0, one = 0, two = 0, low = 0, high = 0
        cdef int64_t index
        for index in range(grid.rows - 1, -1, -1):
            dish = grid.open[index]
            key = dish & ~one | (dish & ~zero) << width
            entry = known[key]
            if entry == 0:
                entry = known[key] = self.solve_narrow_row(grid, index, zero, one)
            zero, one, two = entry & 0xFF, entry >> 8 & 0xFF, entry >> 16 & ~two
            beans = grid.marks[index] & ~zero
            low ^= beans & ~two
            high ^= beans & ~one
            if index & 0xFFFF == 0:
                tick(&self.meter, 0x10000 if index else grid.rows & 0xFFFF)
        return count_ones(low) & 1 | (count_ones(high) & 1) << 1

    cdef uint32_t solve_narrow_row(
        self, const Grid* grid, int64_t index, uint32_t zero, uint32_t one
    ) except 0 nogil:
        """A table entry: the three planes a byte each, and a top bit that marks it known."""
        cdef Grid single = grid[0]
        cdef Row* row = &self.sweep.row
        single.rows, single.open = 1, grid.open + index
        self.start(grid.columns)
        store_word(row.zero, zero)
        store_word(row.one, one)
        sweep_rows(&self.sweep, &single, NULL)
        return row.zero[0] | row.one[0] << 8 | row.two[0] << 16 | 1 << 24

    def values(self, Packed packed not None):
        """Every cell's value in the first grid, a byte each, with spare bytes after them."""
        rows, columns = packed.shape(0)
        cdef Grid grid = grid_at(packed, 0)
        cdef bytearray values = PyByteArray_FromStringAndSize(NULL, rows * columns + SLACK)
        cdef uint8_t* out = <uint8_t*>PyByteArray_AsString(values)
        with nogil:
            self.start(grid.columns)
            self.sweep_grid(&grid, out)
        return values
