# Boards of up to 8 by 8, where setting up a graph would cost more than searching it.
#
# A set of cells is one word, and cell 8 * row + column is its bit:
#
#      0  1  2 ...  7
#      8  9 10 ... 15
#     ...
#     56 57 58 ... 63

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from gridgames._native.intrinsics cimport EACH_BYTE, count_ones, load_word, trailing_zeros
from gridgames._native.packed cimport Grid, low_bits
from gridgames.chase._kernel.positions cimport UNDECIDED
from gridgames.chase._kernel.small.answers cimport find_winning_steps, small_wins
from gridgames.chase._kernel.small.search cimport (
    BARE, SMALL_CELLS, Shape, Small, is_one_cell, lowest_cell, only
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


cdef inline uint64_t read_word(const Grid* grid, const uint8_t* bits) noexcept nogil:
    return load_word(bits) & low_bits(8 * grid.rows)


cdef inline Dominoes survey(Small* s, uint64_t open) noexcept nogil:
    """Find the pieces' regions, colour them, and lay dominoes on them."""
    cdef uint64_t first = lowest_cell(s.pieces), second = s.pieces ^ first
    s.home, s.black = connected(first, open), chessboard()
    s.away = s.home if s.home & second else connected(second, open)
    if s.home != s.away and black_surplus(s.home) * black_surplus(s.away) < 0:
        s.black ^= s.away  # either colouring will do; this one has fewer sources
    cdef Dominoes d = lay_dominoes(s.home | s.away)
    s.bare = (s.home | s.away) & ~across(d, ~<uint64_t>0)
    return d


cdef inline int verdict_by_dominoes(const Small* s) noexcept nogil:
    """Whether Alice wins, or UNDECIDED. Most boards need no search."""
    cdef uint64_t first = lowest_cell(s.pieces), second = s.pieces ^ first
    cdef uint64_t covered = s.home & ~s.bare
    if s.home != s.away:
        # If dominoes cover one region, crossing those pairs off every position.
        return UNDECIDED if s.bare & s.home and s.bare & s.away else 1
    if s.bare & s.black and s.bare & ~s.black:
        return UNDECIDED
    # No sources: every mixed pair is matched. A same-colour pair can be freed if one piece can
    # walk to the other over dominoes, since that leads to a target where they meet.
    if is_one_cell(s.pieces & s.black):
        return True
    if connected(first, covered) & second or connected(second, covered) & first:
        return False
    return UNDECIDED


cdef inline void prepare_search(Small* s, Dominoes d, const Shape* shape) noexcept nogil:
    s.shape = shape
    memset(s.domino, BARE, sizeof(s.domino))
    note_dominoes(s, d.lying, 1)
    note_dominoes(s, d.standing, 8)


cdef inline bint bitboard_wins(const Grid* grid, const Shape* eight_by_eight) noexcept nogil:
    cdef Small s
    s.pieces = read_word(grid, grid.marks)
    if beside(s.pieces) & s.pieces:
        return True
    cdef Dominoes d = survey(&s, read_word(grid, grid.open))
    cdef int verdict = verdict_by_dominoes(&s)
    if verdict != UNDECIDED:
        return verdict
    prepare_search(&s, d, eight_by_eight)
    return small_wins(&s)


cdef inline bint bitboard_moves(
    const Grid* grid, const Shape* eight_by_eight, uint8_t* map
) noexcept nogil:
    """Enter the legal moves in a move map; returns whether any wins."""
    cdef Small s
    cdef uint64_t[2] wins = [0, 0]
    cdef uint64_t[4] steps
    cdef uint64_t open = read_word(grid, grid.open), cell
    cdef uint8_t* entries
    cdef int piece, direction
    s.pieces = read_word(grid, grid.marks)
    cdef Dominoes d = survey(&s, open)
    if verdict_by_dominoes(&s):  # or is unknown
        prepare_search(&s, d, eight_by_eight)
        find_winning_steps(&s, wins)
    for piece in range(2):
        cell = lowest_cell(s.pieces) ^ (s.pieces if piece else 0)
        steps = [cell >> 8, cell << 8, to_left(cell), to_right(cell)]
        entries = map + 4 * (trailing_zeros(cell) // 8 * grid.columns + trailing_zeros(cell) % 8)
        for direction in range(4):
            entries[direction] = (
                (steps[direction] & wins[piece] != 0) - (steps[direction] & open == 0)
            )
    return wins[0] | wins[1] != 0
