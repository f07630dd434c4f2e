# Push-relabel on the dense table, for when sources crowd each other and single searches stall.
#
# Each same-colour pair has a label: a lower bound on its distance to a target. A source takes the
# neighbour with the lowest label from its mate, which becomes a source in turn. Now and then
# `relabel` makes the labels exact. Both inner loops read padded tables, so neither has a branch.

cdef enum:
    # Labels count in eights, which leaves their low bits for a move.
    LABEL_STEP = 8
    UNREACHABLE = 0xFFF8
    TOO_FAR = UNREACHABLE - LABEL_STEP   # they stop here; such sources are left to `search`
    POSITIONS_PER_PUSH = 10              # pushes between two relabellings: one for so many
    FEWEST_PUSHES = 96                   # and these
    FLOW_CELLS = 1 << 16                 # at most, so that a link holds two
    FLOW_POSITIONS = 1 << 30             # at most, so that a key fits 32 bits
    # Both loops read for a batch of pairs and only then write, so that no pair waits for the last.
    BATCH = 64

# A link is an ordered same-colour pair in 32 bits; 0 is none.
ctypedef uint32_t link_t


cdef struct Links:
    link_t* items
    int64_t size

# How a cell finds its pairs. A wall beside it has an entry too, which leads to padding.
cdef struct Keys:
    int32_t own            # a black cell's plus a white cell's is their place in `mates`
    int32_t[4] near
    int32_t label_row      # plus the other cell is a same-colour pair's place in `labels`
    int32_t[4] near_cell

cdef struct Push:
    Pair taken
    uint8_t* state         # of `taken`
    int label
    int next_label
    int move
    int move_back
    int old_move           # from `taken` to the mate that it loses

cdef struct Flow:
    Board* board
    Table* table
    Keys* keys
    link_t* mates          # of the mixed pairs
    link_t* unvisited      # a copy that `relabel` uses up
    uint16_t* labels       # each twice, once in either cell's row
    int64_t mate_count
    int64_t label_count
    Pairs active           # the sources that may still get somewhere
    Links targets
    Links frontier
    Links next_frontier


cdef inline link_t link(Pair p) noexcept nogil:
    return <link_t>p.a | <link_t>p.b << 16


cdef inline Pair linked(link_t item) noexcept nogil:
    return pair(item & 0xFFFF, item >> 16)


cdef inline link_t* end_of(Meter* meter, Links* links, int64_t room) except NULL nogil:
    """Where the next `room` links may be written."""
    links.items = <link_t*>reserve(meter, links.items, (links.size + room) * sizeof(link_t))
    return links.items + links.size


cdef void release_flow(Flow* f) noexcept nogil:
    cdef Meter* meter = f.board.meter
    f.keys = <Keys*>release(meter, f.keys)
    f.mates = <link_t*>release(meter, f.mates)
    f.unvisited = <link_t*>release(meter, f.unvisited)
    f.labels = <uint16_t*>release(meter, f.labels)
    f.active.items = <Pair*>release(meter, f.active.items)
    f.targets.items = <link_t*>release(meter, f.targets.items)
    f.frontier.items = <link_t*>release(meter, f.frontier.items)
    f.next_frontier.items = <link_t*>release(meter, f.next_frontier.items)


cdef inline Pair step_ordered(const Cell* cells, Pair p, int move) noexcept nogil:
    """`after_move` from one ordered pair to another, without a branch."""
    cdef cell_t piece = p.a + ((p.b - p.a) & -(move >> 2 & 1))
    return ordered(cells[piece].near[move & 3], p.a + p.b - piece)


cdef inline int32_t add_row(int64_t* count, Pair span) noexcept nogil:
    """Make room for an entry of padding and one for each cell of `span`; returns cell 0's place."""
    count[0] += 1 + span.b - span.a
    return <int32_t>count[0] - span.b


cdef int give_keys(Flow* f) except -1 nogil:
    cdef const Board* board = f.board
    cdef cell_t cell, near, wall
    cdef int direction
    cdef bint white
    f.keys = <Keys*>reserve(board.meter, f.keys, board.count * sizeof(Keys))
    f.mate_count = board.count - board.blacks  # a row of padding, for the black walls
    f.label_count = 0
    for cell in range(board.count):
        white = cell >= board.blacks
        f.keys[cell].own = cell if white else add_row(&f.mate_count, companions(board, cell, True))
        f.keys[cell].label_row = add_row(&f.label_count, companions(board, cell, white))
    for cell in range(board.count):
        white = cell >= board.blacks
        wall = board.group_start[2 * (not white) + region_of(board, cell)] - 1
        for direction in range(4):
            near = board.cells[cell].near[direction]
            f.keys[cell].near_cell[direction] = wall if near == NOWHERE else near
            f.keys[cell].near[direction] = (
                f.keys[near].own if near != NOWHERE else -board.blacks if white else wall
            )
    return 0


cdef int prepare_flow(Flow* f) except -1 nogil:
    cdef const Board* board = f.board
    cdef cell_t low, high
    cdef const uint8_t* states
    cdef link_t* mates
    cdef Pair span
    if f.table.states == NULL:
        make_dense(f.table)
    give_keys(f)
    f.mates = <link_t*>zeroed(board.meter, f.mate_count * sizeof(link_t))
    f.unvisited = <link_t*>grow(board.meter, NULL, f.mate_count * sizeof(link_t))
    f.labels = <uint16_t*>grow(board.meter, NULL, f.label_count * sizeof(uint16_t))
    f.targets.size = 0
    for low in range(board.count):
        span = higher_companions(board, low, True)
        states, mates = f.table.states + f.table.mixed_row[low], f.mates + f.keys[low].own
        for high in range(span.a, span.b):
            if states[high] & MOVE:
                mates[high] = link(step_ordered(board.cells, pair(low, high), states[high]))
        span, states = higher_companions(board, low, False), f.table.states + f.table.same_row[low]
        for high in range(span.a, span.b):
            if states[high] & MATE_BITS == FREE:
                end_of(board.meter, &f.targets, 1)[0] = link(pair(low, high))
                f.targets.size += 1
        count_work(board.meter, board.count)
    return 0


cdef inline void set_label(const Keys* keys, uint16_t* labels, Pair p, int label) noexcept nogil:
    labels[keys[p.a].label_row + p.b] = labels[keys[p.b].label_row + p.a] = label


cdef inline void visit(link_t* row, const int32_t* near, link_t* found) noexcept nogil:
    """Take the mates of the unvisited mixed pairs that one piece's steps give."""
    cdef link_t* entry
    cdef int direction
    for direction in range(4):
        entry = row + near[direction]
        found[direction] = entry[0]
        entry[0] = 0


cdef int relabel(Flow* f) except -1 nogil:
    """Make the labels exact, by a breadth-first walk back from all the targets."""
    cdef Meter* meter = f.board.meter
    cdef const Keys* keys = f.keys
    cdef uint16_t* labels = f.labels
    cdef link_t* unvisited = f.unvisited
    cdef const link_t* frontier
    cdef link_t[BATCH][8] found
    cdef link_t item
    cdef int label = 0, move
    cdef int64_t index, start, stop
    cdef size_t size = 0
    cdef Pair p
    copy_bytes(meter, unvisited, f.mates, f.mate_count * sizeof(link_t))
    fill_ones(meter, labels, f.label_count * sizeof(uint16_t))
    f.frontier.size = 0
    cdef link_t* out = end_of(meter, &f.frontier, f.targets.size + 1)
    for index in range(f.targets.size):
        p, out[size] = linked(f.targets.items[index]), f.targets.items[index]
        size += f.table.states[f.table.same_row[p.a] + p.b] & MATE_BITS == FREE
    f.frontier.size = size
    while f.frontier.size:
        f.next_frontier.size = stop = 0
        while stop < f.frontier.size:
            start, stop = stop, min(stop + BATCH, f.frontier.size)
            frontier = f.frontier.items
            for index in range(start, stop):
                p = linked(frontier[index])
                set_label(keys, labels, p, label)
                visit(unvisited + keys[p.a].own, keys[p.b].near, found[index - start])
                visit(unvisited + keys[p.b].own, keys[p.a].near, found[index - start] + 4)
            out, size = end_of(meter, &f.next_frontier, 8 * BATCH + 1), 0
            for index in range(stop - start):
                for move in range(8):
                    out[size] = item = found[index][move]
                    size += item != 0
            f.next_frontier.size += size
            count_work(meter, 8 * (stop - start))
        f.frontier, f.next_frontier = f.next_frontier, f.frontier
        label = min(label + LABEL_STEP, <int>TOO_FAR)
    return 0


cdef inline void choose_move(const Flow* f, Pair source, Push* push) noexcept nogil:
    """Find the lowest label a step away. The next lowest says what that label will rise to."""
    cdef uint32_t lowest = UINT32_MAX, second = UINT32_MAX, offer
    cdef const Keys* black = f.keys + source.a
    cdef const Keys* white = f.keys + source.b
    cdef int move
    for move in range(8):
        if move < 4:
            offer = (f.labels + white.label_row)[black.near_cell[move]]
        else:
            offer = (f.labels + black.label_row)[white.near_cell[move - 4]]
        offer |= move
        second = min(second, max(lowest, offer))
        lowest = min(lowest, offer)
    push.label, push.move = lowest & UNREACHABLE, lowest % LABEL_STEP
    push.next_label = (second & UNREACHABLE) + (LABEL_STEP if second < TOO_FAR else 0)


cdef inline void find_taken(
    const Table* table, const Cell* cells, Pair source, Push* push
) noexcept nogil:
    cdef Pair taken = step_ordered(cells, source, push.move)
    cdef cell_t stayed = source.b + ((source.a - source.b) & -(push.move >> 2))
    push.taken = taken
    push.move_back = move_of(taken.a + taken.b - stayed, stayed, push.move & 3 ^ 1)
    push.state = table.states + table.same_row[taken.a] + taken.b
    push.old_move = push.state[0] & MATE_BITS


cdef inline void set_mixed_mate(
    const Flow* f, const Table* table, Pair p, int move, link_t mate
) noexcept nogil:
    table.states[table.mixed_row[p.a] + p.b] = move
    f.mates[f.keys[p.a].own + p.b] = mate


cdef int push_each(const Flow* flow, Pairs* active, Pairs* settled) except -1 nogil:
    """Push every active source once. One that is matched is dropped; one with nowhere to go joins
    the settled ones.
    """
    cdef Flow f = flow[0]  # local copies need no reloading after each store
    cdef Table table = f.table[0]
    cdef const Cell* cells = f.board.cells
    cdef Pair* sources = active.items
    cdef Push[BATCH] plans
    cdef const Push* push
    cdef int64_t index, start, stop = 0, kept = 0
    cdef Pair source
    cdef bint was_free
    while stop < active.size:
        start, stop = stop, min(stop + BATCH, active.size)
        for index in range(start, stop):
            choose_move(&f, sources[index], &plans[index - start])
        for index in range(start, stop):
            if plans[index - start].label < TOO_FAR:
                find_taken(&table, cells, sources[index], &plans[index - start])
        for index in range(start, stop):
            push, source = &plans[index - start], sources[index]
            if push.label >= TOO_FAR:
                append(f.board.meter, settled, source)
                continue
            # The plan holds unless another source has taken the pair, which raised its label.
            was_free = False
            if f.labels[f.keys[push.taken.a].label_row + push.taken.b] == push.label:
                was_free = push.old_move == FREE
                push.state[0] = push.move_back
                set_label(f.keys, f.labels, push.taken, push.next_label)
                set_mixed_mate(&f, &table, source, MOVE + push.move, link(push.taken))
                if not was_free:
                    source = step_ordered(cells, push.taken, push.old_move)
                    set_mixed_mate(&f, &table, source, FREE, 0)
            sources[kept] = source
            kept += not was_free
        count_work(f.board.meter, 16 * (stop - start))
    active.size = kept
    return 0


cdef int run_flow(Flow* f, Pairs* sources) except -1 nogil:
    """Match what sources can be, and flag as STUCK pairs that can reach no target."""
    cdef int64_t index, pushes
    cdef cell_t low, high
    cdef const uint16_t* labels
    cdef uint8_t* states
    cdef Pair span
    prepare_flow(f)
    cdef int64_t most_pushes = FEWEST_PUSHES + f.table.state_count // POSITIONS_PER_PUSH
    f.active, sources[0] = sources[0], f.active
    sources.size = 0
    for index in range(f.active.size):
        f.active.items[index] = ordered(f.active.items[index].a, f.active.items[index].b)
    while True:
        relabel(f)
        pushes = 0
        while f.active.size and pushes < most_pushes:
            pushes += f.active.size
            push_each(f, &f.active, sources)
        if f.active.size == 0:
            break
    for low in range(f.board.count):
        span = higher_companions(f.board, low, False)
        states, labels = f.table.states + f.table.same_row[low], f.labels + f.keys[low].label_row
        for high in range(span.a, span.b):
            states[high] |= STUCK if labels[high] >= UNREACHABLE else 0
        count_work(f.board.meter, 1 + (span.b - span.a) // 8)
    release_flow(f)
    return 0
