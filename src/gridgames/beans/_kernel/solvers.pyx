"""beans: Grundy values, row by row from the bottom. O(rows * ceil(columns / 64)) per grid."""

cimport cython
from libc.stdint cimport UINT64_MAX, int8_t, int64_t, uint8_t, uint64_t
from libc.string cimport memset

from gridgames._native.intrinsics cimport load_word, trailing_zeros
from gridgames._native.meter cimport count_work, release, reserve, start_meter
from gridgames._native.packed cimport SLACK, Grid, Packed, grid_at, low_bits
from gridgames._native.solver cimport Output, Solver
from gridgames.beans._kernel.moves cimport Row, find_outcomes, row_at
from gridgames.beans._kernel.schedule cimport (
    WIDEST_QUEUED, Schedule, clear_queues, release_schedule, solve_alone, solve_queues,
    start_schedule, submit
)
from gridgames.beans._kernel.strip cimport Strip, values_size, whole_strip

from gridgames.beans._kernel import widest_scan, word_scan


cdef class BeansSolver(Solver):
    """Its verdict is the nim-sum."""

    cdef Schedule schedule
    cdef uint8_t* values  # of the grids that are to be mapped, one after another

    def __cinit__(self):
        # The budget is for searches. What this kernel needs follows from the grid's size.
        start_meter(&self.meter, UINT64_MAX, self.poll)
        start_schedule(&self.schedule, &self.meter, word_scan, widest_scan)

    def __dealloc__(self):
        release_schedule(&self.schedule)
        release(&self.meter, self.values)

    cdef double effort(self, double rows, double columns) noexcept nogil:
        return 8 + rows * (1 + columns / 16)

    cdef int answer(self, const Grid* grid, uint8_t* map) except -1 nogil:
        cdef uint8_t nim_sum
        cdef Strip whole = whole_strip(grid, &nim_sum, NULL)
        solve_alone(&self.schedule, &whole)
        return nim_sum

    cdef int answer_run(
        self, Packed packed, Py_ssize_t start, Py_ssize_t stop, Output* out
    ) except -1 nogil:
        # Only a wide grid can need much memory. Each begins a range, so that a refusal names it.
        cdef Py_ssize_t end
        while start < stop:
            end = start + 1
            while end < stop and packed.extents[end].columns <= WIDEST_QUEUED:
                end += 1
            self.answer_range(packed, start, end, out)
            start = end
        return 0

    cdef int answer_range(
        self, Packed packed, Py_ssize_t start, Py_ssize_t stop, Output* out
    ) except -1 nogil:
        cdef Py_ssize_t index
        cdef Grid grid
        cdef int64_t size = 0
        cdef uint8_t* values = NULL
        if self.cell_bytes:
            for index in range(start, stop):
                grid = grid_at(packed, index)
                size += values_size(&grid)
            values = self.values = <uint8_t*>reserve(&self.meter, self.values, size + SLACK)
        clear_queues(&self.schedule)
        for index in range(start, stop):
            grid = grid_at(packed, index)
            submit(&self.schedule, &grid, out.verdicts + index - start, values)
            if values:
                values += values_size(&grid)
        solve_queues(&self.schedule)
        if values:
            values = self.values
            for index in range(start, stop):
                grid = grid_at(packed, index)
                self.draw_map(&grid, values, out.verdicts[index - start], out.maps)
                values += values_size(&grid)
                out.maps += grid.rows * grid.columns * self.cell_bytes
        out.verdicts += stop - start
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
        return self.schedule.widest_scan.spell(&self.meter, grid, values, map)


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
        cdef int64_t index, start, column, width = grid.columns
        cdef uint64_t beans
        cdef int8_t* moves
        cdef Row row
        memset(values + 2 * grid.rows * grid.stride, 0, 2 * grid.stride)
        for index in range(grid.rows):
            row = row_at(grid, values, index)
            for start in range(0, width, 64):
                memset(map + 4 * start, -1, 4 * min(width - start, <int64_t>64))
                beans = load_word(grid.marks + index * grid.stride + start // 8)
                beans &= low_bits(width - start)
                while beans:
                    column, beans = start + trailing_zeros(beans), beans & (beans - 1)
                    moves = <int8_t*>map + 4 * column
                    find_outcomes(&row, column, 0, nim_sum, moves + 1)
                    if width == 2:
                        moves[2] = moves[3]
                count_work(&self.meter, 64)
            map += 4 * width
        return 0
