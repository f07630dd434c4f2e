# Boards of up to 8 by 8, where setting up a graph would cost more than searching it.
#
# A set of cells is one word, and cell 8 * row + column is its bit:
#
#      0  1  2 ...  7
#      8  9 10 ... 15
#     ...
#     56 57 58 ... 63

cdef const uint64_t FIRST_COLUMN = 0x0101010101010101ULL
cdef const uint64_t EVEN_COLUMNS = 0x5555555555555555ULL
cdef const uint64_t EVEN_ROWS = 0x00FF00FF00FF00FFULL
cdef const uint64_t CHESSBOARD = 0x55AA55AA55AA55AAULL


cdef inline uint64_t only(int cell) noexcept nogil:
    return <uint64_t>1 << cell


cdef inline uint64_t lowest_cell(uint64_t cells) noexcept nogil:
    return cells & -cells


cdef inline uint64_t to_right(uint64_t cells) noexcept nogil:
    return cells << 1 & ~FIRST_COLUMN


cdef inline uint64_t to_left(uint64_t cells) noexcept nogil:
    return (cells & ~FIRST_COLUMN) >> 1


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


cdef inline Dominoes cover(uint64_t region) noexcept nogil:
    """A maximum domino matching."""
    cdef Dominoes d
    cdef uint64_t[33] layers
    cdef uint64_t bare = region, laid, unseen, reached, black, white
    cdef int odd, depth
    d.lying = d.standing = 0
    for odd in range(2):  # dominoes that start on every other column cannot overlap
        laid = bare & EVEN_COLUMNS << odd & to_left(bare)
        d.lying |= laid
        bare &= ~(laid | laid << 1)
    for odd in range(2):
        laid = bare & EVEN_ROWS << 8 * odd & bare >> 8
        d.standing |= laid
        bare &= ~(laid | laid << 8)
    while bare & CHESSBOARD and bare & ~CHESSBOARD:
        layers[0], unseen, depth = bare & CHESSBOARD, region, 0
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
