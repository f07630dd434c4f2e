# The matching written out in full, as the flow needs it: every pair's mate and label in a table
# of its own, with padding where a step would hit a wall, so that the flow's loops need no branch.
#
# On the board `...`, cells 0 and 1 are black, and 2, between them, is white:
#
#     words    _ 00 01 _ 10 11 _ 22     a row per cell, after an entry of padding
#     mates    _  _ 02 _ 12             a row of padding, then a row per black cell
#
# A same-colour pair has a word in the row of each of its cells:
#
#     bits 15..3   its label: a lower bound on the pushes from it to a target, so 0 if it is one
#     bits  2..0   the step to its mate, the row's cell being the first piece

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t, uint32_t

from gridgames._native.intrinsics cimport leading_zeros
from gridgames._native.meter cimport Meter, count_work, fill_bytes, release, reserve
from gridgames.chase._kernel.board cimport (
    AWAY, HOME, NOWHERE, WHITE, Board, Span, cell_t, companions, group_of, higher_companions,
    home_size
)
from gridgames.chase._kernel.large.cover cimport Cover, Part, mate_by_parts
from gridgames.chase._kernel.large.table cimport Table, make_dense
from gridgames.chase._kernel.positions cimport (
    BANNED, CLOSED, DEFAULT, DIRECTION_BITS, FLAG_BITS, FREE, MATCHED, MATE_BITS, OPEN, SECOND,
    STEPS, Pair, mover_second, step_of, swapped
)

cdef enum:
    ONE_LABEL = STEPS
    UNREACHABLE = 0xFFF8
    MOST_PAIRS = 1 << 29   # so that an index fits an int32_t

# A same-colour pair in 32 bits, its lower cell above the other. No pair is 0.
ctypedef uint32_t link_t


# How a cell finds its pairs.
cdef struct Keys:
    int32_t word_row        # plus the other cell, a same-colour pair's index in `words`
    cell_t[4] near_cell     # for a wall, the number that gives a row's padding
    int32_t own             # a mixed pair's two add up to its index in `mates`
    int32_t[4] near_own     # for a wall, a number that gives padding

cdef struct Network:
    const Board* board
    const Cover* cover
    Table* table
    int shift               # of a link's lower cell
    Keys* keys              # by cell
    uint16_t* words
    link_t* mates           # of the mixed pairs; 0 for none
    int64_t word_count
    int64_t mate_count
    link_t* queue           # begins with the targets, some of which may have been taken since
    int64_t targets


cdef inline link_t link(const Network* n, Pair p) noexcept nogil:
    return <link_t>min(p.a, p.b) << n.shift | <link_t>max(p.a, p.b)


cdef inline Pair linked(const Network* n, link_t item) noexcept nogil:
    return Pair(item >> n.shift, item & ((1U << n.shift) - 1))


cdef inline uint16_t* word_of(const Network* n, Pair p) noexcept nogil:
    return n.words + n.keys[p.a].word_row + p.b


cdef inline void set_word(const Network* n, Pair p, int word) noexcept nogil:
    cdef uint16_t* twin = word_of(n, swapped(p))
    word_of(n, p)[0], twin[0] = word, word ^ SECOND


cdef inline link_t* mate_entry(const Network* n, Pair mixed) noexcept nogil:
    return n.mates + n.keys[mixed.a].own + n.keys[mixed.b].own


cdef inline int bits_for(int64_t count) noexcept nogil:
    return 64 - leading_zeros(count - 1)


cdef inline bint numbers_fit(const Table* table) noexcept nogil:
    cdef const Board* board = table.board
    return table.size <= MOST_PAIRS and bits_for(home_size(board)) + bits_for(board.count) <= 32


cdef inline void release_network(Network* n) noexcept nogil:
    cdef Meter* meter = n.board.meter
    n.keys = <Keys*>release(meter, n.keys)
    n.words = <uint16_t*>release(meter, n.words)
    n.mates = <link_t*>release(meter, n.mates)
    n.queue = <link_t*>release(meter, n.queue)


cdef inline int32_t add_row(int64_t* count, Span span) noexcept nogil:
    """Make room for an entry of padding and one for each cell of `span`; returns cell 0's index."""
    count[0] += 1 + span.stop - span.start
    return <int32_t>count[0] - span.stop


cdef inline int give_keys(Network* n) except -1 nogil:
    cdef const Board* board = n.board
    cdef cell_t cell, near, wall, rows = board.group_start[AWAY if board.apart else WHITE]
    cdef int direction, beside
    n.keys = <Keys*>reserve(board.meter, n.keys, board.count * sizeof(Keys))
    n.mate_count, n.word_count = board.count - rows, 0
    for cell in range(board.count):
        n.keys[cell].own = (
            add_row(&n.mate_count, companions(board, cell, True)) if cell < rows else cell
        )
        n.keys[cell].word_row = add_row(&n.word_count, companions(board, cell, False))
    for cell in range(board.count):
        beside = group_of(board, cell) ^ WHITE
        wall = board.group_start[beside] - 1
        for direction in range(4):
            near = board.cells[cell].near[direction]
            n.keys[cell].near_cell[direction] = wall if near == NOWHERE else near
            n.keys[cell].near_own[direction] = (
                n.keys[near].own if near != NOWHERE
                else -rows if beside < (AWAY if board.apart else WHITE) else wall
            )
    return 0


cdef inline void add_target(Network* n, Pair p) noexcept nogil:
    set_word(n, p, 0)
    n.queue[n.targets] = link(n, p)
    n.targets += 1


cdef inline void unmatch(Network* n, Pair mixed) noexcept nogil:
    """Make a mixed pair's mate, if it has one, a target."""
    if mate_entry(n, mixed)[0]:
        add_target(n, linked(n, mate_entry(n, mixed)[0]))
        mate_entry(n, mixed)[0] = 0


cdef inline void write_row(Network* network, cell_t low) noexcept nogil:
    """Enter the mates of the pairs with one lower cell, adjacent or not."""
    cdef Network n = network[0]  # a local copy needs no reloading after each store
    cdef const Cover* cover = n.cover
    cdef const Part* parts = cover.parts
    cdef Part part = parts[low]
    cdef Span span = higher_companions(n.board, low, False)
    cdef const uint8_t* states = n.table.states + n.table.row_start[low]
    cdef uint16_t* row = word_of(&n, Pair(low, 0))
    cdef cell_t high
    cdef int state
    cdef Pair p
    for high in range(span.start, span.stop):
        state = states[high] & MATE_BITS
        if state == DEFAULT:
            state = mate_by_parts(cover, &part, parts + high)
        if state & MATCHED:
            p = mover_second(Pair(low, high), state)
            n.mates[n.keys[p.a].own + n.keys[p.b].near_own[state & DIRECTION_BITS]] = (
                <link_t>low << n.shift | high
            )
            row[high] = UNREACHABLE | state
            word_of(&n, Pair(high, low))[0] = UNREACHABLE | state ^ SECOND
        elif state == FREE:
            add_target(network, Pair(low, high))


cdef inline int write_network(Network* n) except -1 nogil:
    """Write out the table's matching."""
    cdef const Board* board = n.board
    cdef Meter* meter = board.meter
    cdef cell_t cell
    cdef int direction
    make_dense(n.table)
    give_keys(n)
    n.shift, n.targets = bits_for(board.count), 0
    n.words = <uint16_t*>reserve(meter, n.words, n.word_count * sizeof(uint16_t))
    n.mates = <link_t*>reserve(meter, n.mates, n.mate_count * sizeof(link_t))
    n.queue = <link_t*>reserve(meter, n.queue, (n.table.size + 1) * sizeof(link_t))
    fill_bytes(meter, n.words, 0xFF, n.word_count * sizeof(uint16_t))
    fill_bytes(meter, n.mates, 0, n.mate_count * sizeof(link_t))
    for cell in range(board.count):
        write_row(n, cell)
        count_work(meter, 1 + n.table.size // board.count)
    for cell in range(0 if board.apart else board.sizes[HOME]):  # adjacent pieces are no mate
        for direction in range(4):
            if board.cells[cell].near[direction] != NOWHERE:
                unmatch(n, Pair(cell, board.cells[cell].near[direction]))
    return 0


cdef inline int read_network(const Network* n, bint exact) except -1 nogil:
    """Put the matching back in the table. `exact` labels also make each pair OPEN or CLOSED."""
    cdef cell_t low, high
    cdef const uint16_t* words
    cdef uint8_t* states
    cdef uint8_t state, flags = FLAG_BITS if exact else 0
    cdef Span span
    for low in range(n.board.count):
        span = higher_companions(n.board, low, False)
        states, words = n.table.states + n.table.row_start[low], word_of(n, Pair(low, 0))
        for high in range(span.start, span.stop):
            state = FREE if words[high] < ONE_LABEL else MATCHED + step_of(words[high])
            state = BANNED if states[high] & MATE_BITS == BANNED else state
            states[high] = state | flags & (CLOSED if words[high] >= UNREACHABLE else OPEN)
        count_work(n.board.meter, 1 + (span.stop - span.start) // 4)
    return 0
