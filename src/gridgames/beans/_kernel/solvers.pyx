"""beans: Grundy values, row by row from the bottom. O(rows * ceil(columns / 64)) per grid."""

cimport cython
from libc.stdint cimport UINT64_MAX, int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from gridgames._native.intrinsics cimport load_word, trailing_zeros
from gridgames._native.meter cimport count_work, fill_bytes, release, reserve, start_meter
from gridgames._native.packed cimport SLACK, Grid, Packed, count_alike, grid_at, low_bits
from gridgames._native.solver cimport Output, Solver
from gridgames.beans._kernel.bands cimport solve_grid
from gridgames.beans._kernel.moves cimport (
    FOCUS, WAYS, Row, Window, find_options, judge_options, set_row, window_at
)
from gridgames.beans._kernel.queues cimport Queues, release_queues, solve_queues, submit
from gridgames.beans._kernel.scanner cimport WIDEST_SHARING, Scanner, import_scan
from gridgames.beans._kernel.strip cimport Scan, values_size

from gridgames.beans._kernel import scan

cdef const Scan* chosen_scan = import_scan(scan)


cdef class BeansSolver(Solver):
    """Solves batches. Its verdict is the nim-sum."""

    cdef Scanner scanner
    cdef Queues queues
    cdef uint8_t* values  # of the grids that are to be mapped, one after another

    def __cinit__(self):
        # The budget is for searches. What this kernel needs follows from the grid's size.
        start_meter(&self.meter, UINT64_MAX, self.poll)
        self.scanner = Scanner(chosen_scan, &self.meter, NULL)

    def __dealloc__(self):
        release_queues(&self.meter, &self.queues)
        release(&self.meter, self.scanner.scratch)
        release(&self.meter, self.values)

    cdef double effort(self, double rows, double columns) noexcept nogil:
        return 4 + rows * (2 + columns / 16)

    cdef int answer_run(
        self, Packed packed, Py_ssize_t start, Py_ssize_t stop, Output* out
    ) except -1 nogil:
        # A wide grid is a range by itself: it may be refused for memory, which must name it.
        cdef Py_ssize_t end
        while start < stop:
            end = start
            while end < stop and packed.extents[end].columns <= WIDEST_SHARING:
                end += 1
            end = max(end, start + 1)
            self.solve_range(packed, start, end, out.verdicts)
            if self.cell_bytes:
                self.map_range(packed, start, end, out)
            out.verdicts += end - start
            start = end
        return 0

    cdef int solve_range(
        self, Packed packed, Py_ssize_t start, Py_ssize_t stop, uint8_t* nim_sums
    ) except -1 nogil:
        cdef Py_ssize_t index, count
        cdef Grid grid
        cdef int64_t size = SLACK
        if self.cell_bytes:
            for index in range(start, stop):
                size += values_size(grid_at(packed, index))
            self.values = <uint8_t*>reserve(&self.meter, self.values, size)
        cdef uint8_t* values = self.values
        if stop - start == 1:
            return solve_grid(&self.scanner, grid_at(packed, start), nim_sums, values)
        self.queues.waiting = 0  # forget any grids that an error left there
        while start < stop:
            grid, count = grid_at(packed, start), count_alike(packed, start, stop)
            submit(&self.scanner, &self.queues, grid, count, nim_sums, values)
            start, nim_sums = start + count, nim_sums + count
            if values:
                values += count * values_size(grid)
        return solve_queues(&self.scanner, &self.queues)

    cdef int map_range(
        self, Packed packed, Py_ssize_t start, Py_ssize_t stop, Output* out
    ) except -1 nogil:
        cdef Py_ssize_t index
        cdef Grid grid
        cdef uint8_t* values = self.values
        for index in range(start, stop):
            grid = grid_at(packed, index)
            self.draw_map(&grid, values, out.verdicts[index - start], out.maps)
            values += values_size(grid)
            out.maps += grid.rows * grid.columns * self.cell_bytes
        return 0

    cdef int draw_map(
        self, const Grid* grid, uint8_t* values, int nim_sum, uint8_t* map
    ) except -1 nogil:
        """Fill in the map of a solved grid, for a subclass that makes maps."""
        with gil:
            raise NotImplementedError


@cython.final
cdef class GrundySolver(BeansSolver):
    """Maps each cell's Grundy value, or -1 for no dish."""

    def __cinit__(self):
        self.cell_bytes = 1

    cdef int draw_map(
        self, const Grid* grid, uint8_t* values, int nim_sum, uint8_t* map
    ) except -1 nogil:
        return self.scanner.scan.unpack(&self.meter, grid, values, map)


@cython.final
cdef class MoveSolver(BeansSolver):
    """Maps each cell's first moves up, down, left and right: 1 wins, 0 loses, -1 is no move.

    At width 2 left and right are the same move, and both entries describe it.
    """

    def __cinit__(self):
        self.cell_bytes = 4

    cdef int draw_map(
        self, const Grid* grid, uint8_t* values, int nim_sum, uint8_t* map
    ) except -1 nogil:
        cdef int64_t index, first, column, width = grid.columns
        cdef uint64_t beans
        cdef int[WAYS] options
        cdef int8_t* moves
        cdef Row row
        cdef Window window
        memset(values + 2 * grid.rows * grid.stride, 0, 2 * grid.stride)
        fill_bytes(&self.meter, map, -1, 4 * grid.rows * width)
        for index in range(grid.rows):
            set_row(&row, grid, values, index)
            first = 0
            while first < width:
                beans = load_word(grid.marks + index * grid.stride + (first >> 3))
                beans &= low_bits(min(width - first, <int64_t>FOCUS))
                window = window_at(&row, first)
                while beans:
                    column, beans = first + trailing_zeros(beans), beans & (beans - 1)
                    moves = <int8_t*>map + 4 * (index * width + column)
                    find_options(&row, window, column, 0, options)
                    judge_options(options, nim_sum, moves + 1)
                    if width == 2:
                        moves[2] = moves[3]
                first += FOCUS
                count_work(&self.meter, FOCUS)
        return 0
