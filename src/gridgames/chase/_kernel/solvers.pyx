"""chase's kernel as Python sees it."""

cimport cython
from cpython.bytearray cimport PyByteArray_FromStringAndSize
from libc.stdint cimport INT64_MAX, int8_t, int64_t, uint8_t, uint64_t

from gridgames._native.meter cimport check_need, count_work, fill_bytes
from gridgames._native.packed cimport Grid, Packed, grid_at
from gridgames._native.solver cimport Solver
from gridgames.chase._kernel.board cimport (
    AWAY, HOME, UNREACHED, WALL, Board, cell_t, find_pieces, flood, flood_from_pieces, group_of,
    lay_out, offset_of, place_of, place_t, side_by_side, steps_apart
)
from gridgames.chase._kernel.large.bans cimport ban, unban
from gridgames.chase._kernel.large.maps cimport add_replies, add_reply, map_starts, square_of
from gridgames.chase._kernel.large.matching cimport (
    Matching, cover_board, match_by_default, release_matching, stack_board, start_matching
)
from gridgames.chase._kernel.large.maximise cimport maximise, mover_wins
from gridgames.chase._kernel.large.network cimport ONE_LABEL
from gridgames.chase._kernel.large.shortcut cimport verdict_by_stack
from gridgames.chase._kernel.positions cimport (
    DIRECTION_BITS, SECOND, STEPS, UNDECIDED, Pair, Pairs, after_step, append, on_board,
    release_pairs
)
from gridgames.chase._kernel.small.bitboard cimport bitboard_moves, bitboard_wins, shape_of_word
from gridgames.chase._kernel.small.few_cells cimport few_cells_win
from gridgames.chase._kernel.small.search cimport SMALL_CELLS, Shape

from gridgames._errors import LimitError
from gridgames._native.meter import size_text

cdef Shape EIGHT_BY_EIGHT = shape_of_word()

cdef enum:
    # More than any way of solving can need, per pair of squares and in all.
    WORST_BYTES_PER_PAIR = 64
    WORST_BYTES = 1 << 20


cdef Grid first_grid(Packed packed):
    packed.shape(0)  # raises if there is none
    return grid_at(packed, 0)


cdef class ChaseSolver(Solver):
    """Its verdict is 1 if Alice wins. After `load` it can also follow one game."""

    cdef Matching matching
    cdef place_t[2] pieces
    cdef int64_t bitboard_side, small_cells
    cdef bint shortcut

    def __cinit__(self):
        start_matching(&self.matching, &self.meter)
        self.bitboard_side, self.small_cells, self.shortcut = 8, SMALL_CELLS, True

    def __dealloc__(self):
        release_matching(&self.matching)

    def force(self, *, bitboard=True, few_cells=True, shortcut=True, dense=True, searches=True,
              flow=True, labels=None):
        """For tests: turn off ways of solving, or stop the flow's labels at a lower number."""
        self.bitboard_side, self.small_cells = 8 * bitboard, SMALL_CELLS * few_cells
        self.shortcut = shortcut
        self.matching.most_dense *= dense
        self.matching.patience = 0 if not searches else 1 if flow else 1e9
        if labels:
            self.matching.flow.too_far = labels * ONE_LABEL

    @property
    def flow_runs(self):
        return self.matching.flow.runs

    cdef double effort(self, double rows, double columns) noexcept nogil:
        return 50 + rows * columns * (8 + rows * columns / 64)

    cdef int answer(self, const Grid* grid, uint8_t* map) except -1 nogil:
        if max(grid.rows, grid.columns) <= self.bitboard_side:
            count_work(&self.meter, 64)
            return bitboard_wins(grid, &EIGHT_BY_EIGHT)
        self.find_regions(grid)
        if side_by_side(&self.matching.board, self.pieces[0], self.pieces[1]):
            return True
        if self.matching.board.count <= self.small_cells:
            return few_cells_win(&self.matching.board, self.pieces)
        stack_board(&self.matching)
        cdef int verdict = verdict_by_stack(&self.matching.stack, self.pieces)
        if verdict != UNDECIDED and self.shortcut:
            return verdict
        match_by_default(&self.matching)
        self.matching.question = self.start()
        maximise(&self.matching)
        return mover_wins(&self.matching, self.start(), False)

    cdef int begin(self, const Grid* grid) except -1 nogil:
        """Lay out a board. Earlier scratch is kept only if it cannot matter to the budget."""
        cdef double squares = grid.rows * grid.columns
        cdef double worst = WORST_BYTES + WORST_BYTES_PER_PAIR * squares * squares
        if self.meter.used + worst > self.meter.budget or self.meter.used > 16 * worst:
            release_matching(&self.matching)
        return lay_out(&self.matching.board, grid)

    cdef int find_regions(self, const Grid* grid) except -1 nogil:
        self.begin(grid)
        return flood_from_pieces(&self.matching.board, grid, self.pieces)

    cdef int match_grid(self, const Grid* grid) except -1 nogil:
        """Match the positions that the pieces can reach, ready for any question."""
        self.find_regions(grid)
        cover_board(&self.matching)
        return maximise(&self.matching)

    cdef Pair start(self) noexcept nogil:
        cdef const cell_t* cell_at = self.matching.board.cell_at
        return Pair(cell_at[self.pieces[0]], cell_at[self.pieces[1]])

    cdef int wins_at(self, Pair p) except -1 nogil:
        """Whether the player to move wins at any unbanned position, even after a capture."""
        if steps_apart(self.matching.board.cells, p.a, p.b) <= 1:
            return p.a != p.b
        return mover_wins(&self.matching, p, False)

    cdef int leave(self, Pair p) except -1 nogil:
        """Ban a position, unless its pieces are too close for it to be in the graph."""
        return ban(&self.matching, p) if steps_apart(self.matching.board.cells, p.a, p.b) > 1 else 0

    # Following a game. A position is two (row, column) cells that the pieces can reach. After any
    # error the solver must be loaded again.

    def load(self, Packed packed not None):
        """Match the first grid's positions."""
        cdef Grid grid = first_grid(packed)
        with nogil:
            self.match_grid(&grid)

    cdef Pair pair_at(self, position):
        cdef const Board* board = &self.matching.board
        (row, column), (other_row, other_column) = position
        return Pair(
            board.cell_at[place_of(board, row, column)],
            board.cell_at[place_of(board, other_row, other_column)],
        )

    def ban(self, position):
        """Take a position out of the graph."""
        cdef Pair p = self.pair_at(position)
        with nogil:
            self.leave(p)

    def unban(self, position):
        """Put a banned position back."""
        cdef Pair p = self.pair_at(position)
        with nogil:
            if steps_apart(self.matching.board.cells, p.a, p.b) > 1:
                unban(&self.matching, p)

    def mover_wins(self, position):
        """Whether the player to move in an unbanned position wins."""
        cdef Pair p = self.pair_at(position)
        cdef bint wins
        with nogil:
            wins = self.wins_at(p)
        return wins


@cython.final
cdef class MoveSolver(ChaseSolver):
    """Its map has a byte per cell and direction: 1 if that first move wins, 0 if not, or -1."""

    def __cinit__(self):
        self.cell_bytes = 4

    cdef double effort(self, double rows, double columns) noexcept nogil:
        return 2 * ChaseSolver.effort(self, rows, columns)

    cdef int answer(self, const Grid* grid, uint8_t* map) except -1 nogil:
        cdef const Board* board = &self.matching.board
        cdef bint alice = False, wins
        cdef int step
        cdef Pair after
        fill_bytes(&self.meter, map, -1, 4 * grid.rows * grid.columns)
        if max(grid.rows, grid.columns) <= self.bitboard_side:
            count_work(&self.meter, 256)
            return bitboard_moves(grid, &EIGHT_BY_EIGHT, map)
        self.match_grid(grid)
        cdef Pair start = self.start()
        self.leave(start)
        for step in range(STEPS):
            after = after_step(board.cells, start, step)
            if on_board(after):
                wins = not self.wins_at(after)
                alice |= wins
                map[4 * square_of(board, start.b if step & SECOND else start.a)
                    + (step & DIRECTION_BITS)] = wins
        return alice


@cython.final
cdef class Mapper(ChaseSolver):
    """Makes a map or a table of the first grid, as the functions of the same names describe."""

    cdef bytearray blank(self, double size):
        """A result full of -1. It counts against the budget for as long as this solver lives."""
        check_need(&self.meter, size, size)
        cdef bytearray result
        try:
            result = PyByteArray_FromStringAndSize(NULL, <Py_ssize_t>size)
        except MemoryError:
            raise LimitError(f"out of memory for a result of {size_text(size)}") from None
        self.meter.used += <uint64_t>size
        cdef char* start = result
        with nogil:
            fill_bytes(&self.meter, start, -1, <int64_t>size)
        return result

    def win_map(self, Packed packed not None, bint piece):
        cdef Grid grid = first_grid(packed)
        cdef bytearray result = self.blank(grid.rows * grid.columns)
        cdef int8_t* verdicts = <int8_t*><char*>result
        with nogil:
            self.map_near(&grid, piece, verdicts)
            self.map_apart(&grid, piece, verdicts)
        return result

    cdef int map_near(self, const Grid* grid, int piece, int8_t* verdicts) except -1 nogil:
        """The starts in the staying piece's own region."""
        cdef Board* board = &self.matching.board
        self.begin(grid)
        find_pieces(board, grid, self.pieces)
        flood(board, self.pieces[piece], HOME)
        cover_board(&self.matching)
        maximise(&self.matching)
        cdef cell_t stays = board.cell_at[self.pieces[piece]]
        return map_starts(&self.matching, stays, 0, board.count, verdicts)

    cdef bint is_sealed(self, place_t place) noexcept nogil:
        cdef const Board* board = &self.matching.board
        cdef int direction
        for direction in range(4):
            if board.groups[place + offset_of(board, direction)] != WALL:
                return False
        return True

    cdef int map_apart(self, const Grid* grid, int piece, int8_t* verdicts) except -1 nogil:
        """The starts in all the other regions. Cells from which a piece cannot move are all alike,
        and common, so one stands for the rest.
        """
        cdef Board* board = &self.matching.board
        cdef place_t place, sealed = 0
        cdef int64_t row, column
        self.begin(grid)
        flood(board, self.pieces[piece], HOME)
        for place in range(<place_t>board.places):
            if board.groups[place] == UNREACHED and not (sealed and self.is_sealed(place)):
                sealed = place if self.is_sealed(place) else sealed
                flood(board, place, AWAY)
            count_work(board.meter, 1)
        if not board.apart:
            return 0
        cover_board(&self.matching)
        maximise(&self.matching)
        cdef cell_t stays = board.cell_at[self.pieces[piece]]
        cdef int other = group_of(board, stays) & AWAY ^ AWAY
        map_starts(
            &self.matching, stays, board.group_start[other], board.group_start[other + 2], verdicts
        )
        for row in range(grid.rows):
            for column in range(grid.columns):
                if board.groups[place_of(board, row, column)] == UNREACHED:
                    verdicts[row * grid.columns + column] = (
                        verdicts[square_of(board, board.cell_at[sealed])]
                    )
        return 0

    def win_table(self, Packed packed not None):
        cdef Grid grid = first_grid(packed)
        cdef bytearray result = self.blank(<double>(grid.rows * grid.columns) ** 2)
        cdef int8_t* table = <int8_t*><char*>result
        self.matching.most_dense = INT64_MAX  # a quarter of the table's size, at most
        cdef Board* board = &self.matching.board
        cdef place_t place
        cdef cell_t cell
        with nogil:
            self.begin(&grid)
            for place in range(<place_t>board.places):
                flood(board, place, HOME)
            cover_board(&self.matching)
            self.matching.patience = 0
            maximise(&self.matching)
            for cell in range(board.count):
                map_starts(
                    &self.matching, cell, 0, board.count,
                    table + square_of(board, cell) * grid.rows * grid.columns,
                )
        return result

    def strategy(self, Packed packed not None):
        cdef Grid grid = first_grid(packed)
        cdef bytearray result = self.blank(<double>(grid.rows * grid.columns) ** 2)
        cdef int8_t* table = <int8_t*><char*>result
        self.matching.most_dense = INT64_MAX  # a quarter of the table's size, at most
        cdef Pairs answers = Pairs(NULL, 0)
        cdef Pair start
        try:
            with nogil:
                self.match_grid(&grid)
                start = self.start()
                if not self.wins_at(start):
                    self.leave(start)
                    append(&self.meter, &answers, start)
                elif steps_apart(self.matching.board.cells, start.a, start.b) > 1:
                    add_reply(&self.matching, start, table, &answers)
                add_replies(&self.matching, &answers, table)
        finally:
            release_pairs(&self.meter, &answers)
        return result
