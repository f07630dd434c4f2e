# Boards of up to 8 by 8, where setting up a graph would cost more than searching it.
#
# A set of cells is one word, and cell 8 * row + column is its bit:
#
#      0  1  2 ...  7
#      8  9 10 ... 15
#     ...
#     56 57 58 ... 63

from libc.stdint cimport uint64_t
from libc.string cimport memset

from gridgames._native.intrinsics cimport EACH_BYTE, count_ones, load_word, trailing_zeros
from gridgames._native.packed cimport Grid, low_bits
from gridgames.chase._kernel.small.search cimport (
    BARE, SMALL_CELLS, Shape, Small, is_one_cell, lowest_cell, only, small_wins
)


cdef inline uint64_t repeat_rows(uint64_t even, uint64_t odd) noexcept nogil:
    """The cells that two bytes pick out of the even and the odd rows."""
    return (even | odd << 8) * 0x0001000100010001ULL


cdef inline uint64_t chessboard() noexcept nogil:
    return repeat_rows(0xAA, 0x55)


cdef inline uint64_t to_right(uint64_t cells) noexcept nogil:
    return cells << 1 & ~EACH_BYTE


cdef inline uint64_t to_left(uint64_t cells) noexcept nogil:
    return (cells & ~EACH_BYTE) >> 1


cdef inline uint64_t beside(uint64_t cells) noexcept nogil:
    return to_left(cells) | to_right(cells) | cells << 8 | cells >> 8


cdef inline uint64_t connected(uint64_t cells, uint64_t within) noexcept nogil:
    """`cells` and all that can be reached from them through `within`."""
    cdef uint64_t before = 0
    while cells != before:
        before = cells
        cells |= beside(cells) & within
        cells |= beside(cells) & within
    return cells


# A domino is kept at its lower-numbered cell.
cdef struct Dominoes:
    uint64_t lying
    uint64_t standing


cdef inline uint64_t across(Dominoes d, uint64_t cells) noexcept nogil:
    """The other halves of the dominoes on `cells`."""
    return ((cells & d.lying) << 1 | cells >> 1 & d.lying
            | (cells & d.standing) << 8 | cells >> 8 & d.standing)


cdef inline void toggle(Dominoes* d, uint64_t domino) noexcept nogil:
    d.lying ^= domino & domino >> 1
    d.standing ^= domino & domino >> 8


cdef inline Dominoes lay_dominoes(uint64_t region) noexcept nogil:
    """A maximum domino matching."""
    cdef Dominoes d
    cdef uint64_t[33] layers
    cdef uint64_t bare = region, laid, unseen, reached, black, white
    cdef int odd, depth
    d.lying = d.standing = 0
    for odd in range(2):  # dominoes that start on every other column cannot overlap
        laid = bare & repeat_rows(0x55, 0x55) << odd & to_left(bare)
        d.lying |= laid
        bare &= ~(laid | laid << 1)
    for odd in range(2):
        laid = bare & repeat_rows(0xFF, 0) << 8 * odd & bare >> 8
        d.standing |= laid
        bare &= ~(laid | laid << 8)
    while bare & chessboard() and bare & ~chessboard():
        layers[0], unseen, depth = bare & chessboard(), region, 0
        while True:
            reached = beside(layers[depth]) & unseen
            if reached & bare or not reached:
                break
            unseen &= ~reached
            depth += 1
            layers[depth] = across(d, reached)
        if not reached:
            break
        white = lowest_cell(reached & bare)
        bare ^= white
        for depth in range(depth, -1, -1):
            black = lowest_cell(beside(white) & layers[depth])
            laid, white = black | white, across(d, black)
            toggle(&d, laid)
            toggle(&d, black | white)
        bare ^= black
    return d


cdef inline Shape shape_of_word() noexcept nogil:
    cdef Shape shape
    cdef int cell
    for cell in range(SMALL_CELLS):
        shape.beside[cell] = beside(only(cell))
        shape.row[cell], shape.column[cell] = cell >> 3, cell & 7
    return shape


cdef inline void note_dominoes(Small* s, uint64_t starts, int length) noexcept nogil:
    cdef int cell
    while starts:
        cell = trailing_zeros(starts)
        starts &= starts - 1
        s.domino[cell] = s.domino[cell + length] = s.partner[cell + length] = cell
        s.partner[cell] = cell + length


cdef inline int black_surplus(uint64_t cells) noexcept nogil:
    return 2 * count_ones(cells & chessboard()) - count_ones(cells)


cdef inline bint bitboard_wins(const Grid* grid, const Shape* eight_by_eight) noexcept nogil:
    """Whether Alice wins. Most boards are decided by their dominoes, with no search."""
    cdef Small s
    cdef uint64_t rows = low_bits(8 * grid.rows), open = load_word(grid.open) & rows
    s.pieces, s.black = load_word(grid.marks) & rows, chessboard()
    cdef uint64_t first = lowest_cell(s.pieces), second = s.pieces ^ first
    if beside(first) & second:
        return True
    s.home = connected(first, open)
    s.away = s.home if s.home & second else connected(second, open)
    cdef Dominoes d = lay_dominoes(s.home | s.away)
    cdef uint64_t covered = across(d, ~<uint64_t>0)
    s.bare = (s.home | s.away) & ~covered
    if s.home != s.away:
        # If dominoes cover one region, crossing those pairs off every position.
        if not (s.bare & s.home and s.bare & s.away):
            return True
        if black_surplus(s.home) * black_surplus(s.away) < 0:
            s.black ^= s.away  # either colouring will do; this one has fewer sources
    elif not (s.bare & s.black and s.bare & ~s.black):
        # No sources: every mixed pair is matched. A same-colour pair can be freed if one piece
        # can walk to the other over dominoes, since that leads to a target where they meet.
        if is_one_cell(s.pieces & s.black):
            return True
        if connected(first, covered) & second or connected(second, covered) & first:
            return False
    s.shape = eight_by_eight
    memset(s.domino, BARE, sizeof(s.domino))
    note_dominoes(&s, d.lying, 1)
    note_dominoes(&s, d.standing, 8)
    return small_wins(&s)
