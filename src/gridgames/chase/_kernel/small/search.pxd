# The search for when the pieces can reach at most 64 cells, so that a row of the table is a word.
# Its default mates come from dominoes alone, and it only ever brings the pieces together.

from libc.stdint cimport int16_t, int32_t, uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from gridgames._native.intrinsics cimport trailing_zeros

cdef enum:
    SMALL_CELLS = 64
    BARE = SMALL_CELLS   # a cell's domino, if it has none


# Cells are numbered 0 to 63, and a set of them is a word.
cdef struct Shape:
    uint64_t[SMALL_CELLS] beside
    int32_t[SMALL_CELLS] row
    int32_t[SMALL_CELLS] column

cdef struct SmallNode:
    uint8_t[2] outer
    uint8_t[2] inner
    int16_t parent
    int16_t next      # in its rank's stack

cdef struct Small:
    # The board:
    const Shape* shape
    uint64_t pieces
    uint64_t home     # the first piece's region
    uint64_t away     # the second's, which may be the same
    uint64_t black
    uint64_t bare
    uint8_t[SMALL_CELLS] domino
    uint8_t[SMALL_CELLS] partner
    # Same-colour pairs. The pair (a, b) is bit b of word a, and bit a of word b.
    uint64_t[SMALL_CELLS] seen      # by this search or by a failed one
    uint64_t[SMALL_CELLS] changed   # its mate is not the default, but in `mates`
    uint8_t[SMALL_CELLS][SMALL_CELLS] mates   # where the piece on a stands in the mate
    SmallNode[32 * 32 + 2] nodes    # every mixed pair, and the root once more


cdef inline uint64_t only(int cell) noexcept nogil:
    return <uint64_t>1 << cell


cdef inline uint64_t lowest_cell(uint64_t cells) noexcept nogil:
    return cells & -cells


cdef inline bint is_one_cell(uint64_t cells) noexcept nogil:
    return (cells != 0) & (cells == lowest_cell(cells))


cdef inline bint small_mate(const Small* s, int* a, int* b) noexcept nogil:
    """Replace a same-colour pair with its mate; false if it is free."""
    cdef int x = a[0], y = b[0]
    if s.changed[x] >> y & 1:
        a[0], b[0] = s.mates[x][y], s.mates[y][x]
        return True
    a[0] = s.partner[x] if s.domino[x] < s.domino[y] else x
    b[0] = s.partner[y] if s.domino[y] < s.domino[x] else y
    return (s.domino[x] != s.domino[y]) & (s.shape.beside[a[0]] >> b[0] & 1 == 0)


cdef inline void flip_seen(Small* s, int a, int b) noexcept nogil:
    s.seen[a] ^= only(b)
    s.seen[b] ^= only(a)


cdef inline void small_augment(Small* s, int index, int a, int b) noexcept nogil:
    """Swap the mates along the path from node `index` to (a, b)."""
    cdef const SmallNode* node
    while index >= 0:
        node = &s.nodes[index]
        s.changed[a] |= only(b)
        s.changed[b] |= only(a)
        s.mates[a][b], s.mates[b][a] = node.outer[0], node.outer[1]
        a, b, index = node.inner[0], node.inner[1], node.parent


cdef inline bint is_start(const Small* s, int a, int b) noexcept nogil:
    return s.pieces == only(a) | only(b)


cdef inline bint small_search(Small* s, int root_a, int root_b, bint asking) noexcept nogil:
    """Match a mixed pair anew, closing in first; if that fails, its tree stays seen. A search that
    is only `asking` changes no mate, and takes the start to be out of the graph.
    """
    cdef const Shape* shape = s.shape
    cdef SmallNode* node = &s.nodes[0]
    cdef int index = 0, size = 1, piece, rank, x, y, a, b, mate_a, mate_b
    cdef uint64_t steps, cells = s.home | s.away, ranks = 0  # whose stacks hold nodes
    cdef int16_t[64] stacks
    node.outer[0], node.outer[1], node.parent = root_a, root_b, -1
    node.inner[0] = node.inner[1] = 0
    memset(stacks, 0xFF, sizeof(stacks))
    while True:
        x, y = s.nodes[index].outer[0], s.nodes[index].outer[1]
        for piece in range(2):
            steps = shape.beside[y] & ~s.seen[x] if piece else shape.beside[x] & ~s.seen[y]
            steps &= cells
            while steps:
                mate_a = a = x if piece else trailing_zeros(steps)
                mate_b = b = trailing_zeros(steps) if piece else y
                steps &= steps - 1
                if not small_mate(s, &mate_a, &mate_b) or (asking and is_start(s, mate_a, mate_b)):
                    if not asking:
                        small_augment(s, index, a, b)
                    for index in range(1, size):
                        flip_seen(s, s.nodes[index].inner[0], s.nodes[index].inner[1])
                    return True
                flip_seen(s, a, b)
                rank = min(63, abs(shape.row[mate_a] - shape.row[mate_b])
                           + abs(shape.column[mate_a] - shape.column[mate_b]))
                node = &s.nodes[size]
                node.outer[0], node.outer[1], node.parent = mate_a, mate_b, index
                node.inner[0], node.inner[1], node.next = a, b, stacks[rank]
                stacks[rank], ranks, size = size, ranks | only(rank), size + 1
        if ranks == 0:
            return False
        rank = trailing_zeros(ranks)
        index = stacks[rank]
        stacks[rank] = s.nodes[index].next
        ranks ^= <uint64_t>(stacks[rank] < 0) << rank
