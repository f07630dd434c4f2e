# Positions, their default mates, and the table of whatever differs from the default.

cdef struct Pair:
    cell_t a
    cell_t b

cdef struct Pairs:
    Pair* items
    int64_t size

# A position's state is one byte. Its low four bits say who its mate is; the rest are flags.
cdef enum:
    DEFAULT = 0
    FREE = 1
    BANNED = 2
    MOVE = 8          # plus 4 if the higher-numbered piece moves, plus the direction
    MATE_BITS = 15
    SEEN = 16         # by the search under way
    STUCK = 32        # no alternating path leads from here to a free position of the same side
    LEADS_ON = 64     # one does

cdef enum:
    CELL_BITS = 28
    FIRST_BUCKET_BITS = 8


# Sparse, the table is a hash of the positions that were touched: a word each, with the two cells
# above the state. Dense, it is every position's state.
cdef struct Table:
    Board* board
    uint64_t* buckets
    uint64_t* spare        # the next `buckets`, while they are being filled
    int bucket_bits
    int64_t room           # for new entries, before the hash must grow
    uint8_t* states        # NULL while sparse
    int64_t* mixed_row     # a pair's place is its lower cell's row plus its higher cell
    int64_t* same_row
    int64_t state_count


cdef inline Pair pair(cell_t a, cell_t b) noexcept nogil:
    cdef Pair p
    p.a, p.b = a, b
    return p


cdef inline Pair ordered(cell_t a, cell_t b) noexcept nogil:
    return pair(min(a, b), max(a, b))


cdef inline int resize(Meter* meter, Pairs* pairs, int64_t size) except -1 nogil:
    pairs.items = <Pair*>reserve(meter, pairs.items, size * sizeof(Pair))
    pairs.size = size
    return 0


cdef inline int append(Meter* meter, Pairs* pairs, Pair p) except -1 nogil:
    resize(meter, pairs, pairs.size + 1)
    pairs.items[pairs.size - 1] = p
    return 0


cdef inline bint is_mixed(const Board* board, Pair p) noexcept nogil:
    return (p.a < board.blacks) != (p.b < board.blacks)


cdef inline int default_move(const Cell* cells, cell_t low, cell_t high) noexcept nogil:
    """Of the pieces that stand on a domino, the one on the lower-numbered domino crosses it."""
    if cells[low].domino < cells[high].domino:
        return MOVE + cells[low].crossing
    return MOVE + 4 + cells[high].crossing if cells[high].domino < cells[low].domino else FREE


cdef inline Pair after_move(const Cell* cells, Pair p, int move) noexcept nogil:
    if (move >> 2 & 1) == (p.a > p.b):
        return pair(cells[p.a].near[move & 3], p.b)
    return pair(p.a, cells[p.b].near[move & 3])


cdef inline int move_of(cell_t piece, cell_t other, int direction) noexcept nogil:
    return MOVE + 4 * (piece > other) + direction


cdef inline bint find_mate(const Cell* cells, Pair* p, int state) noexcept nogil:
    """Replace an unbanned position with its mate; false, and `p` is spoilt, if it is free."""
    cdef int move = state & MATE_BITS
    if move == DEFAULT:
        move = default_move(cells, min(p.a, p.b), max(p.a, p.b))
    if move == FREE:
        return False
    p[0] = after_move(cells, p[0], move)
    return steps_apart(cells, p.a, p.b) != 1


cdef inline void set_mate(uint8_t* state, int mate) noexcept nogil:
    state[0] = state[0] & ~MATE_BITS | mate


cdef void release_table(Table* table) noexcept nogil:
    cdef Meter* meter = table.board.meter
    table.buckets = <uint64_t*>release(meter, table.buckets)
    table.spare = <uint64_t*>release(meter, table.spare)
    table.states = <uint8_t*>release(meter, table.states)
    table.mixed_row = <int64_t*>release(meter, table.mixed_row)
    table.same_row = <int64_t*>release(meter, table.same_row)
    table.bucket_bits = table.room = 0


cdef inline int64_t bucket_count(const Table* table) noexcept nogil:
    return <int64_t>1 << table.bucket_bits if table.buckets else 0


cdef inline uint64_t* probe(uint64_t* buckets, int bits, uint64_t key) noexcept nogil:
    """The bucket that holds `key`, or the empty one where it belongs."""
    cdef uint64_t index = key * 0x9E3779B97F4A7C15ULL >> (64 - bits)  # Fibonacci hashing
    while buckets[index] and buckets[index] >> 8 != key:
        index = (index + 1) & ((<uint64_t>1 << bits) - 1)
    return buckets + index


cdef int rehash(Table* table) except -1 nogil:
    """Make room, dropping the entries that are back at their default."""
    cdef Meter* meter = table.board.meter
    cdef int64_t index, kept = 0
    cdef int bits = max(table.bucket_bits, <int>FIRST_BUCKET_BITS)
    cdef uint64_t entry
    for index in range(bucket_count(table)):
        kept += <uint8_t>table.buckets[index] != 0
        count_work(meter, 1)
    if 4 * kept > <int64_t>1 << bits:
        bits += 1
    table.spare = <uint64_t*>zeroed(meter, sizeof(uint64_t) << bits)
    for index in range(bucket_count(table)):
        entry = table.buckets[index]
        if <uint8_t>entry:
            probe(table.spare, bits, entry >> 8)[0] = entry
        count_work(meter, 2)
    release(meter, table.buckets)
    table.buckets, table.spare, table.bucket_bits = table.spare, NULL, bits
    table.room = (<int64_t>1 << bits) // 2 - kept
    return 0


cdef inline uint8_t* state_of(Table* table, Pair p) except NULL nogil:
    """The position's state. The pointer holds only until the next call."""
    p = ordered(p.a, p.b)
    if table.states:
        return table.states + (
            (table.mixed_row if is_mixed(table.board, p) else table.same_row)[p.a] + p.b
        )
    if table.room == 0:
        rehash(table)
    cdef uint64_t key = <uint64_t>p.a << CELL_BITS | <uint64_t>p.b
    cdef uint64_t* bucket = probe(table.buckets, table.bucket_bits, key)
    table.room -= bucket[0] == 0
    bucket[0] |= key << 8
    return <uint8_t*>bucket


cdef int clear_flags(Table* table) except -1 nogil:
    cdef int64_t index
    for index in range(table.state_count if table.states else bucket_count(table)):
        if table.states:
            table.states[index] &= MATE_BITS
        else:
            (<uint8_t*>(table.buckets + index))[0] &= MATE_BITS
        count_work(table.board.meter, 1)
    return 0


cdef inline Pair companions(const Board* board, cell_t cell, bint white) noexcept nogil:
    """The range of white, or black, cells on which the other piece may be if one is on `cell`."""
    cdef int group = 2 * white + (board.apart and region_of(board, cell) == 0)
    return pair(board.group_start[group], board.group_start[group + 1])


cdef inline Pair higher_companions(const Board* board, cell_t low, bint mixed) noexcept nogil:
    """The range of higher cells with which `low` makes a mixed, or a same-colour, pair."""
    cdef Pair span = companions(board, low, mixed != (low >= board.blacks))
    return pair(min(max(span.a, low + 1), span.b), span.b)


cdef int make_dense(Table* table) except -1 nogil:
    """Spell out every position's mate."""
    cdef Board* board = table.board
    cdef const Cell* cells = board.cells
    cdef int64_t index, size = 0
    cdef uint8_t* states
    cdef cell_t low, high
    cdef int mixed, direction, move
    cdef uint64_t entry
    cdef Pair span
    table.mixed_row = <int64_t*>zeroed(board.meter, board.count * sizeof(int64_t))
    table.same_row = <int64_t*>zeroed(board.meter, board.count * sizeof(int64_t))
    for mixed in range(2):
        for low in range(board.count):
            span = higher_companions(board, low, mixed)
            (table.mixed_row if mixed else table.same_row)[low] = size - span.a
            size += span.b - span.a
    table.states = states = <uint8_t*>grow(board.meter, NULL, size)
    table.state_count = size
    for mixed in range(2):
        for low in range(board.count):
            span = higher_companions(board, low, mixed)
            for high in range(span.a, span.b):
                states[high - span.a] = default_move(cells, low, high)
            states += span.b - span.a
            count_work(board.meter, 1 + span.b - span.a)
    # Adjacent pairs are no positions, which leaves their default mates free.
    for low in range(0 if board.apart else board.blacks):
        for direction in range(4):
            high = cells[low].near[direction]
            if high != NOWHERE:
                state_of(table, pair(low, high))[0] = BANNED
                move = default_move(cells, low, high)
                if move != FREE:
                    state_of(table, after_move(cells, pair(low, high), move))[0] = FREE
    for index in range(bucket_count(table)):
        entry = table.buckets[index]
        if entry & MATE_BITS:
            low, high = <cell_t>(entry >> 8 >> CELL_BITS), entry >> 8 & ((1 << CELL_BITS) - 1)
            state_of(table, pair(low, high))[0] = entry & MATE_BITS
        count_work(board.meter, 2)
    table.buckets = <uint64_t*>release(board.meter, table.buckets)
    return 0
