# The verdict on a board of up to 8 by 8. Most need only their dominoes; the rest get a plain
# search, with the same default mates as a large board and a word for each row of the table.

cdef enum:
    SMALL_SIDE = 8
    BARE = 64   # a cell's domino, if it has none


cdef uint64_t[64] BESIDE = [beside(only(cell)) for cell in range(64)]


cdef struct SmallNode:
    uint8_t[2] outer
    uint8_t[2] inner
    int16_t parent

# In a `[64]` of words, a pair of cells (a, b) is bit b of word a, and bit a of word b.
cdef struct Small:
    uint64_t region
    uint8_t[64] domino
    uint8_t[64] partner
    uint64_t[64] seen             # same-colour pairs, by this search or by a failed one
    uint64_t[64] changed          # same-colour pairs whose mate is in `mates`
    uint8_t[64][64] mates         # where the piece on the first cell stands in the pair's mate
    SmallNode[32 * 32 + 2] nodes  # every mixed pair, and the root once more


cdef inline void note_dominoes(Small* s, uint64_t starts, int length) noexcept nogil:
    cdef int cell
    while starts:
        cell = trailing_zeros(starts)
        starts &= starts - 1
        s.domino[cell] = s.domino[cell + length] = s.partner[cell + length] = cell
        s.partner[cell] = cell + length


cdef inline bint small_mate(const Small* s, int* a, int* b) noexcept nogil:
    """Replace a same-colour pair with its mate; false if it is free."""
    cdef int x = a[0], y = b[0]
    if s.changed[x] >> y & 1:
        a[0], b[0] = s.mates[x][y], s.mates[y][x]
        return True
    a[0] = s.partner[x] if s.domino[x] < s.domino[y] else x
    b[0] = s.partner[y] if s.domino[y] < s.domino[x] else y
    return (s.domino[x] != s.domino[y]) & (BESIDE[a[0]] >> b[0] & 1 == 0)


cdef inline void flip_seen(Small* s, int a, int b) noexcept nogil:
    s.seen[a] ^= only(b)
    s.seen[b] ^= only(a)


cdef inline void small_augment(Small* s, int index, int a, int b, int size) noexcept nogil:
    """Swap the mates along the path from node `index` to (a, b), and unsee the search."""
    cdef const SmallNode* node
    while index >= 0:
        node = &s.nodes[index]
        s.changed[a] |= only(b)
        s.changed[b] |= only(a)
        s.mates[a][b], s.mates[b][a] = node.outer[0], node.outer[1]
        a, b, index = node.inner[0], node.inner[1], node.parent
    for index in range(1, size):
        flip_seen(s, s.nodes[index].inner[0], s.nodes[index].inner[1])


cdef int small_search(Small* s, int root_a, int root_b) noexcept nogil:
    """Match a mixed pair anew, breadth first; returns 0, or the size of the tree that failed."""
    cdef SmallNode* node = &s.nodes[0]
    cdef int index = 0, size = 1, piece, x, y, a, b, mate_a, mate_b
    cdef uint64_t steps
    node.outer[0], node.outer[1], node.parent = root_a, root_b, -1
    node.inner[0] = node.inner[1] = 0
    while index < size:
        x, y = s.nodes[index].outer[0], s.nodes[index].outer[1]
        for piece in range(2):
            steps = s.region & (BESIDE[y] & ~s.seen[x] if piece else BESIDE[x] & ~s.seen[y])
            while steps:
                mate_a = a = x if piece else trailing_zeros(steps)
                mate_b = b = trailing_zeros(steps) if piece else y
                steps &= steps - 1
                if not small_mate(s, &mate_a, &mate_b):
                    small_augment(s, index, a, b, size)
                    return 0
                flip_seen(s, a, b)
                node = &s.nodes[size]
                node.outer[0], node.outer[1], node.parent = mate_a, mate_b, index
                node.inner[0], node.inner[1] = a, b
                size += 1
        index += 1
    return size


cdef inline bint tree_holds(const Small* s, int size, uint64_t pieces) noexcept nogil:
    """Whether the failed search just ended touched the pair `pieces`, of either side."""
    cdef int index
    cdef const SmallNode* node
    for index in range(size):
        node = &s.nodes[index]
        if (pieces == only(node.outer[0]) | only(node.outer[1])
                or pieces == only(node.inner[0]) | only(node.inner[1])):
            return True
    return False


cdef bint search_small_board(
    Small* s, Dominoes d, uint64_t pieces, uint64_t home, uint64_t away, uint64_t black
) noexcept nogil:
    """`home` and `away` are the pieces' regions, which may be the same."""
    cdef uint64_t bare = (home | away) & ~across(d, ~<uint64_t>0), blacks = bare & black, whites
    cdef bint mixed = is_one_cell(pieces & black)
    cdef int a, b, tree
    s.region = home | away
    memset(s.domino, BARE, sizeof(s.domino))
    memset(s.seen, 0, sizeof(s.seen))
    memset(s.changed, 0, sizeof(s.changed))
    note_dominoes(s, d.lying, 1)
    note_dominoes(s, d.standing, 8)
    while blacks:
        a = trailing_zeros(blacks)
        blacks &= blacks - 1
        whites = bare & ~black & (away if home >> a & 1 else home)
        while whites:
            tree = small_search(s, a, trailing_zeros(whites))
            whites &= whites - 1
            # In a dead tree the mixed pairs are the ones that a maximum matching can miss.
            if tree_holds(s, tree, pieces):
                return not mixed
    if mixed:
        return True
    a, b = trailing_zeros(pieces), 63 - leading_zeros(pieces)
    return small_mate(s, &a, &b) and small_search(s, a, b) > 0


cdef inline bint is_one_cell(uint64_t cells) noexcept nogil:
    return (cells != 0) & (cells == lowest_cell(cells))


cdef inline int black_surplus(uint64_t cells) noexcept nogil:
    return 2 * count_ones(cells & CHESSBOARD) - count_ones(cells)


cdef bint small_board_wins(Small* s, const Grid* grid) noexcept nogil:
    cdef uint64_t rows = low_bits(8 * grid.rows)
    cdef uint64_t open = load_word(grid.open) & rows, pieces = load_word(grid.marks) & rows
    cdef uint64_t first = lowest_cell(pieces), second = pieces ^ first, black = CHESSBOARD
    if beside(first) & second:
        return True
    cdef uint64_t home = connected(first, open)
    cdef uint64_t away = home if home & second else connected(second, open)
    cdef Dominoes d = cover(home | away)
    cdef uint64_t covered = across(d, ~<uint64_t>0), bare = (home | away) & ~covered
    if home != away:
        # If dominoes cover one region, Alice answers every move by crossing one of those.
        if not (bare & home and bare & away):
            return True
        if black_surplus(home) * black_surplus(away) < 0:
            black ^= away  # either colouring will do; this one has fewer sources
    elif not (bare & black and bare & ~black):
        # No sources: every mixed pair is matched. A same-colour pair can be freed if one piece
        # can walk to the other over dominoes, since that leads to a target beside the diagonal.
        if is_one_cell(pieces & black):
            return True
        if connected(first, covered) & second or connected(second, covered) & first:
            return False
    return search_small_board(s, d, pieces, home, away, black)
