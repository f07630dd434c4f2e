"""chase: a maximum matching over position pairs, on a graph that is never built."""

cimport cython
from cpython.bytearray cimport PyByteArray_AsString
from libc.stdint cimport (
    INT32_MAX, INT64_MAX, UINT32_MAX, int8_t, int16_t, int32_t, int64_t, uint8_t, uint16_t,
    uint32_t, uint64_t
)
from libc.stdlib cimport abs
from libc.string cimport memcpy, memset

from gridgames._native.meter cimport Meter, grow, release, reserve, count_work, zeroed
from gridgames._native.packed cimport Grid, Packed, bit_at, grid_at, low_bits
from gridgames._native.solver cimport Solver
from gridgames._native.intrinsics cimport count_ones, leading_zeros, load_word, trailing_zeros

from gridgames._errors import LimitError

include "bulk.pxi"
include "board.pxi"
include "positions.pxi"
include "search.pxi"
include "flow.pxi"
include "matching.pxi"
include "routes.pxi"
include "bans.pxi"
include "small.pxi"
include "bitboard.pxi"


cdef int find_pieces(const Board* board, const Grid* grid, int64_t* places) except -1 nogil:
    """The two pieces' places, in reading order."""
    cdef int64_t at, byte, size = grid.rows * grid.stride
    cdef uint64_t marks
    for at in range(0, size, 8):
        marks = load_word(grid.marks + at) & low_bits(8 * (size - at))
        while marks:
            byte = at + trailing_zeros(marks) // 8
            places[0] = place_of(
                board, byte // grid.stride, byte % grid.stride * 8 + trailing_zeros(marks) % 8
            )
            places += 1
            marks &= marks - 1
    return 0


@cython.final
cdef class ChaseSolver(Solver):
    """Its answer is 1 if Alice wins. After `load` it can also follow one game."""

    cdef Matching matching
    cdef int64_t[2] pieces

    def __cinit__(self):
        wire(&self.matching, &self.meter)

    def __dealloc__(self):
        release_matching(&self.matching)

    cdef double effort(self, double rows, double columns) noexcept nogil:
        return 50 + rows * columns * (8 + rows * columns / 64)

    cdef int answer(self, const Grid* grid, uint8_t* map) except -1 nogil:
        if grid.rows <= 8 and grid.columns <= 8:
            count_work(&self.meter, 64)
            return bitboard_wins(grid)
        self.begin(grid)
        cdef int64_t gap = self.pieces[1] - self.pieces[0]
        if gap == 1 or gap == self.matching.board.pitch:
            return True
        self.load_regions(grid)
        cdef cell_t* cell_at = self.matching.board.cell_at
        cdef Pair start = pair(cell_at[self.pieces[0]], cell_at[self.pieces[1]])
        if self.matching.board.count <= SMALL_CELLS:
            return small_board_wins(&self.matching.board, start)
        maximise(&self.matching)
        return mover_wins(&self.matching, start, ASK)

    cdef int begin(self, const Grid* grid) except -1 nogil:
        # Scratch is kept for the next board only while it is too small to matter to the budget.
        if self.meter.used > self.meter.budget // 256:
            release_matching(&self.matching)
        lay_out(&self.matching.board, grid)
        return find_pieces(&self.matching.board, grid, self.pieces)

    cdef int load_regions(self, const Grid* grid) except -1 nogil:
        flood(&self.matching.board, self.pieces[0], 0)
        flood(&self.matching.board, self.pieces[1], 1)
        return finish_board(&self.matching.board, grid)

    def win_map(self, Packed packed not None, bint piece):
        """For the first grid, a byte a cell: see `gridgames.chase.win_map`."""
        rows, columns = packed.shape(0)
        cdef Grid grid = grid_at(packed, 0)
        cdef bytearray verdicts = bytearray(b"\xff") * (rows * columns)
        cdef int8_t* out = <int8_t*>PyByteArray_AsString(verdicts)
        with nogil:
            self.map_region(&grid, piece, False, out)
            self.map_region(&grid, piece, True, out)
        return verdicts

    cdef int map_region(self, const Grid* grid, int piece, bint away, int8_t* out) except -1 nogil:
        """Map the starts in the staying piece's own region, or those in all the others."""
        cdef Board* board = &self.matching.board
        cdef int64_t place
        cdef cell_t cell, stays
        self.begin(grid)
        flood(board, self.pieces[piece], 0)
        for place in range((grid.rows + 1) * board.pitch if away else 0):
            flood(board, place, 1)
            count_work(board.meter, 1)
        if away and board.group_start[2] == 0:
            return 0
        finish_board(board, grid)
        maximise(&self.matching)
        stays = board.cell_at[self.pieces[piece]]
        for cell in range(board.count):
            if cell != stays and region_of(board, cell) == away:
                out[board.cells[cell].row * grid.columns + board.cells[cell].column] = (
                    steps_apart(board.cells, stays, cell) == 1
                    or mover_wins(&self.matching, pair(stays, cell), ASK_AND_NOTE)
                )
            count_work(board.meter, 8)
        return 0

    # Following a game. A position is two (row, column) cells, not adjacent, that the pieces can
    # reach. After any error the solver must be loaded again.

    def load(self, Packed packed not None):
        """Match the first grid's positions."""
        packed.shape(0)
        cdef Grid grid = grid_at(packed, 0)
        with nogil:
            self.begin(&grid)
            self.load_regions(&grid)
            maximise(&self.matching)

    cdef Pair pair_at(self, position):
        cdef const Board* board = &self.matching.board
        (row, column), (other_row, other_column) = position
        return pair(
            board.cell_at[place_of(board, row, column)],
            board.cell_at[place_of(board, other_row, other_column)],
        )

    def ban(self, position):
        """Take a position out of the graph."""
        cdef Pair p = self.pair_at(position)
        with nogil:
            ban(&self.matching, p)

    def unban(self, position):
        """Put a banned position back."""
        cdef Pair p = self.pair_at(position)
        with nogil:
            unban(&self.matching, p)

    def mover_wins(self, position):
        """Whether the player to move in an unbanned position wins."""
        cdef Pair p = self.pair_at(position)
        cdef bint wins
        with nogil:
            wins = mover_wins(&self.matching, p, ASK)
        return wins
