# A larger grid on which the pieces can reach at most 64 cells, set up for the small search.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memset

from gridgames._native.intrinsics cimport trailing_zeros
from gridgames._native.meter cimport reserve
from gridgames.chase._kernel.board cimport AWAY, WALL, WHITE, Board, cell_t, offset_of, place_t
from gridgames.chase._kernel.small.answers cimport small_wins
from gridgames.chase._kernel.small.search cimport BARE, Shape, Small, only


cdef inline bint find_partner(Small* s, int white, uint64_t* untried) noexcept nogil:
    """Cover a white cell, shifting dominoes if need be. It recurses at most 32 deep."""
    cdef int black
    cdef uint64_t options = s.shape.beside[white] & s.bare
    while not options and s.shape.beside[white] & untried[0]:
        black = trailing_zeros(s.shape.beside[white] & untried[0])
        untried[0] ^= only(black)
        if find_partner(s, s.partner[black], untried):
            options = only(black)
    if not options:
        return False
    black = trailing_zeros(options)
    s.bare &= ~(only(black) | only(white))
    s.partner[black], s.partner[white] = white, black
    s.domino[black] = s.domino[white] = black
    return True


cdef inline void lay_dominoes(Small* s) noexcept nogil:
    """A maximum domino matching."""
    cdef uint64_t whites = s.bare & ~s.black, untried = s.black
    memset(s.domino, BARE, sizeof(s.domino))
    while whites:
        # What a failed search has tried stays useless.
        if find_partner(s, trailing_zeros(whites), &untried):
            untried = s.black
        whites &= whites - 1


cdef inline int few_cells_win(Board* board, const place_t* pieces) except -1 nogil:
    """Whether Alice wins, on a board whose regions are flooded."""
    cdef Small s
    cdef Shape shape
    cdef int cell, direction, group
    cdef place_t place, near
    cdef uint64_t is_cell
    board.cell_at = <cell_t*>reserve(board.meter, board.cell_at, board.places * sizeof(cell_t))
    s.shape, s.black, s.away, s.bare = &shape, 0, 0, 0
    for cell in range(board.count):
        board.cell_at[board.reached[cell]] = cell
    for cell in range(board.count):
        place = board.reached[cell]
        group = board.groups[place]
        shape.row[cell] = <uint32_t>place // <uint32_t>board.pitch
        shape.column[cell] = <uint32_t>place % <uint32_t>board.pitch
        shape.beside[cell] = 0
        for direction in range(4):
            near = <place_t>(place + offset_of(board, direction))
            is_cell = board.groups[near] < WALL
            shape.beside[cell] |= is_cell << (board.cell_at[near] & 63)
        s.bare |= only(cell)
        s.black |= <uint64_t>(group & WHITE == 0) << cell
        s.away |= <uint64_t>(group >= AWAY or not board.apart) << cell
    s.home = s.bare & ~s.away if board.apart else s.away
    s.pieces = only(board.cell_at[pieces[0]]) | only(board.cell_at[pieces[1]])
    lay_dominoes(&s)
    return small_wins(&s)
