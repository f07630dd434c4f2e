# Push-relabel on the dense table, for when sources crowd each other and single searches stall.
#
# While it runs, the twelve bits above a slot's mate are its label. For a same-colour pair that is
# a lower bound on the steps to a target. For a mixed pair it only says whether the last
# relabelling has been there: zero if not.

cdef enum:
    LABEL_SHIFT = 4
    UNREACHABLE = 0xFFF
    TOO_FAR = 0xFFE             # labels stop counting here; such sources are left to `search`
    SLOTS_PER_PUSH = 16         # so many slots' worth of relabelling costs about one push
    BATCH = 256                 # pairs relabelled at a time, so that their neighbours stay cached


cdef struct Pairs:
    Pair* items
    int64_t size

cdef struct Flow:
    Board* board
    Table* table
    Pairs targets
    Pairs frontier
    Pairs next_frontier
    int64_t* keys      # by cell, one entry late: two cells' keys add up to their mixed pair's slot


cdef inline int make_room(Meter* meter, Pairs* pairs, int64_t more) except -1 nogil:
    pairs.items = <Pair*>reserve(meter, pairs.items, (pairs.size + more) * sizeof(Pair))
    return 0


cdef inline int append(Meter* meter, Pairs* pairs, Pair p) except -1 nogil:
    make_room(meter, pairs, 1)
    pairs.items[pairs.size] = p
    pairs.size += 1
    return 0


cdef void release_pairs(Meter* meter, Pairs* pairs) noexcept nogil:
    pairs.items, pairs.size = <Pair*>release(meter, pairs.items), 0


cdef void release_flow(Flow* f) noexcept nogil:
    release_pairs(f.board.meter, &f.targets)
    release_pairs(f.board.meter, &f.frontier)
    release_pairs(f.board.meter, &f.next_frontier)
    f.keys = <int64_t*>release(f.board.meter, f.keys)


cdef int prepare_flow(Flow* f) except -1 nogil:
    cdef Board* board = f.board
    cdef cell_t low, high
    cdef int64_t row
    cdef Pair span
    if f.table.slots == NULL:
        make_dense(f.table)
    f.keys = <int64_t*>reserve(board.meter, f.keys, (board.count + 1) * sizeof(int64_t))
    f.keys[0] = -(INT64_MAX // 2)  # a wall: so low that the sum is clamped to slot 0
    f.targets.size = 0
    for low in range(board.count):
        f.keys[low + 1] = f.table.mixed_row[low] if low < board.blacks else low
        span, row = companions(board, low, False), f.table.same_row[low]
        for high in range(span.a, span.b):
            if f.table.slots[row + high] & MATE_BITS == FREE:
                append(board.meter, &f.targets, pair(low, high))
        tick(board.meter, 1 + (span.b - span.a) // 4)
    return 0


cdef int wipe_labels(Table* table) except -1 nogil:
    cdef uint16_t* slots = table.slots
    cdef int64_t start, index, stop = 0, split
    cdef uint16_t mate, far = UNREACHABLE << LABEL_SHIFT
    while stop < table.slot_count:
        start, stop = stop, min(stop + SLAB, table.slot_count)
        split = max(start, min(stop, table.first_same))
        for index in range(start, split):
            mate = slots[index] & MATE_BITS
            slots[index] = mate | (far if mate == BANNED else 0)
        for index in range(split, stop):
            slots[index] |= far
        tick(table.board.meter, (stop - start) // 16)
    return 0


cdef inline Pair* spread_from(
    const Cell* cells, const int64_t* keys, uint16_t* slots, cell_t piece, cell_t other, Pair* out
) noexcept nogil:
    """Queue the unvisited mixed pairs that a step of `piece` gives, without a branch."""
    cdef int64_t index, key = keys[other]
    cdef int direction
    cdef uint8_t* visited
    for direction in range(4):
        out[0] = pair(cells[piece].near[direction], other)
        index = max(keys[cells[piece].near[direction]] + key, <int64_t>0)
        visited = <uint8_t*>(slots + index) + 1
        out += visited[0] == 0
        visited[0] = 0xFF
    return out


cdef int relabel(Flow* f) except -1 nogil:
    """Make the labels exact, by a breadth-first walk back from all the targets."""
    cdef const Cell* cells = f.board.cells
    cdef const int64_t* keys = f.keys + 1
    cdef const int64_t* same_row = f.table.same_row
    cdef uint16_t* slots = f.table.slots
    cdef uint16_t* slot
    cdef int64_t index, start, stop, kept
    cdef int label = 0, move
    cdef Pair p
    cdef Pair* out
    cdef Pair* items
    wipe_labels(f.table)
    f.frontier.size = 0
    for index in range(f.targets.size):
        p = f.targets.items[index]
        if slots[same_row[p.a] + p.b] & MATE_BITS == FREE:
            append(f.board.meter, &f.frontier, p)
        tick(f.board.meter, 2)
    while f.frontier.size:
        f.next_frontier.size = stop = 0
        while stop < f.frontier.size:
            start, stop = stop, min(stop + BATCH, f.frontier.size)
            make_room(f.board.meter, &f.next_frontier, 8 * BATCH + 1)
            out = items = f.next_frontier.items + f.next_frontier.size
            for index in range(start, stop):
                p = f.frontier.items[index]
                slot = slots + same_row[p.a] + p.b
                slot[0] = slot[0] & MATE_BITS | label << LABEL_SHIFT
                out = spread_from(cells, keys, slots, p.a, p.b, out)
                out = spread_from(cells, keys, slots, p.b, p.a, out)
            kept = 0
            for index in range(out - items):  # on to their mates
                p = ordered(items[index].a, items[index].b)
                move = slots[keys[p.a] + p.b] & MATE_BITS
                items[kept] = to_mate(cells, p, move)
                kept += move != FREE
            f.next_frontier.size += kept
            tick(f.board.meter, 8 * (stop - start))
        f.frontier, f.next_frontier = f.next_frontier, f.frontier
        label = min(label + 1, <int>TOO_FAR)
    return 0


cdef inline Pair to_mate(const Cell* cells, Pair p, int move) noexcept nogil:
    """`after_move` from one ordered pair to another, without a branch."""
    cdef cell_t piece = p.a + ((p.b - p.a) & -(move >> 2 & 1))
    return ordered(cells[piece].near[move & 3], p.a + p.b - piece)


cdef inline uint32_t two_lowest(const Flow* f, Pair p, uint32_t* second) noexcept nogil:
    """The two lowest labels a step away from the ordered pair `p`, each above its move."""
    cdef const Cell* cells = f.board.cells
    cdef uint32_t lowest = UINT32_MAX, runner_up = UINT32_MAX, offer
    cdef int move
    cdef int64_t index
    cdef Pair q
    for move in range(8):
        q = ordered(cells[p.a if move < 4 else p.b].near[move & 3], p.b if move < 4 else p.a)
        index = (f.table.same_row[max(q.a, 0)] + q.b) & -<int64_t>(q.a != NOWHERE)
        offer = f.table.slots[index] & ~MATE_BITS | MOVE + move
        runner_up = min(runner_up, max(lowest, offer))
        lowest = min(lowest, offer)
    second[0] = runner_up
    return lowest


cdef inline bint push(const Flow* f, Pair* source, int move, int next_label) noexcept nogil:
    """Let `source` take the pair that `move` gives. True if that had a mate, now `source`."""
    cdef const Cell* cells = f.board.cells
    cdef Pair p = source[0], taken = to_mate(cells, p, move)
    cdef cell_t stayed = p.a if move & 4 else p.b
    cdef uint16_t* slot = f.table.slots + f.table.same_row[taken.a] + taken.b
    cdef int old_move = slot[0] & MATE_BITS
    f.table.slots[f.table.mixed_row[p.a] + p.b] = move
    slot[0] = move_of(taken.a + taken.b - stayed, stayed, move & 3 ^ 1) | next_label << LABEL_SHIFT
    if old_move == FREE:
        return False
    source[0] = p = to_mate(cells, taken, old_move)
    f.table.slots[f.table.mixed_row[p.a] + p.b] = FREE
    return True


cdef int64_t push_sources(const Flow* f, Pairs* sources, int64_t* active) except -1 nogil:
    """Push the first `active` sources in turn, until relabelling would pay; returns how often.

    A source that is matched leaves the list. One with nowhere to go moves behind the active ones.
    """
    cdef Pair* items = sources.items
    cdef int64_t index, pushes = 0
    cdef uint32_t lowest, second
    while active[0] and pushes <= f.table.slot_count // SLOTS_PER_PUSH:
        index = 0
        while index < active[0]:
            tick(f.board.meter, 16)
            lowest = two_lowest(f, items[index], &second)
            if lowest >> LABEL_SHIFT >= TOO_FAR:
                active[0] -= 1
                items[index], items[active[0]] = items[active[0]], items[index]
                continue
            pushes += 1
            second >>= LABEL_SHIFT
            if push(f, items + index, lowest & MATE_BITS, second + (second < TOO_FAR)):
                index += 1
                continue
            active[0] -= 1
            sources.size -= 1
            items[index] = items[active[0]]
            items[active[0]] = items[sources.size]
    return pushes


cdef int run_flow(Flow* f, Pairs* sources) except -1 nogil:
    """Match what sources can be, and flag as STUCK the pairs that can reach no target."""
    cdef int64_t index, start, stop = 0, active = sources.size
    cdef uint16_t* slots
    prepare_flow(f)
    for index in range(active):
        sources.items[index] = ordered(sources.items[index].a, sources.items[index].b)
    relabel(f)
    while push_sources(f, sources, &active) and sources.size:
        relabel(f)
    slots = f.table.slots
    while stop < f.table.slot_count:
        start, stop = stop, min(stop + SLAB, f.table.slot_count)
        for index in range(start, stop):
            slots[index] = slots[index] & MATE_BITS | STUCK * (
                (index >= f.table.first_same) & (slots[index] >> LABEL_SHIFT == UNREACHABLE)
            )
        tick(f.board.meter, (stop - start) // 4)
    return 0
