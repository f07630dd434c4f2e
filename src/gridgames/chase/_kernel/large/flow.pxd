# Push-relabel over every position, for when sources crowd each other and single searches stall.
#
# Each same-colour pair has a label: a lower bound on its distance to a target. A source takes the
# neighbour with the lowest label from its mate, which becomes a source in turn. Now and then
# `relabel` makes the labels exact. Both inner loops read padded tables, so neither has a branch.

from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memmove

from gridgames._native.intrinsics cimport leading_zeros
from gridgames._native.meter cimport (
    Meter, copy_bytes, count_work, fill_bytes, grow, release, zeroed
)
from gridgames.chase._kernel.board cimport (
    AWAY, NOWHERE, WHITE, Board, Cell, Span, cell_t, companions, group_of, higher_companions,
    home_size, steps_apart
)
from gridgames.chase._kernel.large.cover cimport Cover, default_mate
from gridgames.chase._kernel.large.table cimport Table, index_of, make_dense
from gridgames.chase._kernel.positions cimport (
    BANNED, CLOSED, DEAD, DEFAULT, FLAG_BITS, FREE, MATCHED, MATE_BITS, OPEN, STEPS, Pair, Pairs,
    after_step, append, on_board, ordered, reorder, step_back, step_of
)

cdef enum:
    # Labels count in eights, which leaves their low bits for a step.
    LABEL_STEP = 8
    UNREACHABLE = 0xFFF8
    TOO_FAR = UNREACHABLE - LABEL_STEP   # they stop here; such sources are left to `search`
    PAIRS_PER_PUSH = 5                   # pushes between two relabellings: one for so many
    FEWEST_PUSHES = 96                   # and these
    FLOW_PAIRS = 1 << 29                 # at most, so that a key fits 32 bits
    # Both loops read for a batch of pairs and only then write, so that no pair waits for the last.
    BATCH = 64

# A link is an ordered same-colour pair in 32 bits; 0 is none.
ctypedef uint32_t link_t


# How a cell finds its pairs. A wall beside it has an entry too, which leads to padding.
cdef struct Keys:
    int32_t own            # a mixed pair's two add up to its place in `mates`
    int32_t[4] near
    int32_t label_row      # plus the other cell is a same-colour pair's place in `labels`
    int32_t[4] near_cell

cdef struct Push:
    Pair taken
    uint8_t* state         # of `taken`
    int label
    int next_label
    int step
    int step_back
    int old_mate

cdef struct Flow:
    const Board* board
    const Cover* cover
    Table* table
    int too_far
    int shift
    Keys* keys
    link_t* mates          # of the mixed pairs
    link_t* unvisited      # a copy that `relabel` uses up
    uint16_t* labels       # each twice, once in either cell's row
    int64_t mate_count
    int64_t label_count
    link_t* queue
    int64_t targets
    Pair* active
    Pairs* settled


cdef inline link_t link(const Flow* f, Pair p) noexcept nogil:
    return <link_t>p.a << f.shift | <link_t>p.b


cdef inline Pair linked(const Flow* f, link_t item) noexcept nogil:
    return Pair(item >> f.shift, item & ((1U << f.shift) - 1))


cdef inline int bits_for(int64_t count) noexcept nogil:
    return 64 - leading_zeros(count - 1)


cdef inline double flow_bytes(const Table* table) noexcept nogil:
    """All that the flow allocates; infinite if its numbers would not fit."""
    cdef const Board* board = table.board
    if table.size > FLOW_PAIRS or bits_for(home_size(board)) + bits_for(board.count) > 32:
        return 1e300
    return 17.0 * table.size + (sizeof(Keys) + 32.0) * board.count + 4 * (STEPS * BATCH + 1)


cdef inline void release_flow(Flow* f) noexcept nogil:
    cdef Meter* meter = f.board.meter
    f.keys = <Keys*>release(meter, f.keys)
    f.mates = <link_t*>release(meter, f.mates)
    f.unvisited = <link_t*>release(meter, f.unvisited)
    f.labels = <uint16_t*>release(meter, f.labels)
    f.queue = <link_t*>release(meter, f.queue)
    f.active = <Pair*>release(meter, f.active)


cdef inline int32_t add_row(int64_t* count, Span span) noexcept nogil:
    """Make room for an entry of padding and one for each cell of `span`; returns cell 0's place."""
    count[0] += 1 + span.stop - span.start
    return <int32_t>count[0] - span.stop


cdef inline int give_keys(Flow* f) except -1 nogil:
    cdef const Board* board = f.board
    cdef cell_t cell, near, wall, rows = board.group_start[AWAY if board.apart else WHITE]
    cdef int direction, beside
    f.keys = <Keys*>grow(board.meter, NULL, board.count * sizeof(Keys))
    f.mate_count = board.count - rows  # a row of padding
    f.label_count = 0
    for cell in range(board.count):
        f.keys[cell].own = (
            add_row(&f.mate_count, companions(board, cell, True)) if cell < rows else cell
        )
        f.keys[cell].label_row = add_row(&f.label_count, companions(board, cell, False))
    for cell in range(board.count):
        beside = group_of(board, cell) ^ WHITE
        wall = board.group_start[beside] - 1
        for direction in range(4):
            near = board.cells[cell].near[direction]
            f.keys[cell].near_cell[direction] = wall if near == NOWHERE else near
            f.keys[cell].near[direction] = (
                f.keys[near].own if near != NOWHERE
                else -rows if beside < (AWAY if board.apart else WHITE) else wall
            )
    return 0


cdef inline int prepare_flow(Flow* f) except -1 nogil:
    cdef const Board* board = f.board
    cdef cell_t low, high
    cdef uint8_t* states
    cdef int state
    cdef Span span
    cdef Pair mate
    make_dense(f.table)
    give_keys(f)
    f.shift = bits_for(board.count)
    f.mates = <link_t*>zeroed(board.meter, f.mate_count * sizeof(link_t))
    f.unvisited = <link_t*>grow(board.meter, NULL, f.mate_count * sizeof(link_t))
    f.labels = <uint16_t*>grow(board.meter, NULL, f.label_count * sizeof(uint16_t))
    f.queue = <link_t*>grow(board.meter, NULL, (f.table.size + STEPS * BATCH + 1) * sizeof(link_t))
    f.targets = 0
    for low in range(board.count):
        span, states = higher_companions(board, low, False), f.table.states + f.table.row_start[low]
        for high in range(span.start, span.stop):
            state = states[high] & MATE_BITS
            if state == DEFAULT:
                state = default_mate(f.cover, Pair(low, high))
            if state & MATCHED:
                mate = after_step(board.cells, Pair(low, high), step_of(state))
                if steps_apart(board.cells, mate.a, mate.b) == 1:
                    state = FREE
                else:
                    f.mates[f.keys[mate.a].own + f.keys[mate.b].own] = link(f, Pair(low, high))
            if state == FREE:
                f.queue[f.targets] = link(f, Pair(low, high))
                f.targets += 1
            states[high] = state
        count_work(board.meter, 1 + span.stop - span.start)
    return 0


cdef inline void set_label(const Keys* keys, uint16_t* labels, Pair p, int label) noexcept nogil:
    labels[keys[p.a].label_row + p.b] = labels[keys[p.b].label_row + p.a] = label


cdef inline int label_of(const Flow* f, Pair p) noexcept nogil:
    return f.labels[f.keys[p.a].label_row + p.b] & UNREACHABLE


cdef inline void visit(link_t* row, const int32_t* near, link_t* found) noexcept nogil:
    """Take the mates of the unvisited mixed pairs that one piece's steps give."""
    cdef link_t* entry
    cdef int direction
    for direction in range(4):
        entry = row + near[direction]
        found[direction] = entry[0]
        entry[0] = 0


cdef inline int relabel(Flow* flow) except -1 nogil:
    """Make the labels exact, by a breadth-first walk back from all the targets."""
    cdef Meter* meter = flow.board.meter
    cdef Flow f = flow[0]
    cdef link_t[BATCH][STEPS] found
    cdef link_t item
    cdef link_t* queue = f.queue
    cdef int label = 0, step
    cdef int64_t index, start, stop, level, size = 0
    cdef Pair p
    copy_bytes(meter, f.unvisited, f.mates, f.mate_count * sizeof(link_t))
    fill_bytes(meter, f.labels, 0xFF, f.label_count * sizeof(uint16_t))
    for index in range(f.targets):
        queue[size] = queue[index]
        size += f.table.states[index_of(f.table, linked(&f, queue[index]))] == FREE
    flow.targets = size
    while size:
        level, stop = size, 0
        while stop < level:
            start, stop = stop, min(stop + BATCH, level)
            for index in range(start, stop):
                p = linked(&f, queue[index])
                set_label(f.keys, f.labels, p, label)
                visit(f.unvisited + f.keys[p.a].own, f.keys[p.b].near, found[index - start])
                visit(f.unvisited + f.keys[p.b].own, f.keys[p.a].near, found[index - start] + 4)
            for index in range(stop - start):
                for step in range(STEPS):
                    queue[size] = item = found[index][step]
                    size += item != 0
            count_work(meter, 8 * (stop - start))
        size -= level
        if label == 0:
            queue += level
        else:
            memmove(queue, queue + level, size * sizeof(link_t))
        label = min(label + LABEL_STEP, f.too_far)
    return 0


cdef inline void choose_step(const Flow* f, Pair source, Push* push) noexcept nogil:
    """Find the lowest label a step away. The next lowest says what that label will rise to."""
    cdef uint32_t lowest = UINT32_MAX, second = UINT32_MAX, offer
    cdef const Keys* a = f.keys + source.a
    cdef const Keys* b = f.keys + source.b
    cdef int step
    for step in range(STEPS):
        if step < 4:
            offer = (f.labels + b.label_row)[a.near_cell[step]]
        else:
            offer = (f.labels + a.label_row)[b.near_cell[step - 4]]
        offer |= step
        second = min(second, max(lowest, offer))
        lowest = min(lowest, offer)
    push.label, push.step = lowest & UNREACHABLE, lowest % LABEL_STEP
    push.next_label = (second & UNREACHABLE) + (LABEL_STEP if second < <uint32_t>f.too_far else 0)


cdef inline int64_t push_each(const Flow* flow, Pair* sources, int64_t active) except -1 nogil:
    """Push each of the first `active` sources once; returns how many are still active. One that is
    matched is dropped, and one with nowhere to go is put behind the active ones.
    """
    cdef Flow f = flow[0]  # local copies need no reloading after each store
    cdef Table table = f.table[0]
    cdef const Cell* cells = f.board.cells
    cdef Push[BATCH] plans
    cdef Push* push
    cdef int64_t index, start, stop = 0, kept = 0
    cdef Pair source, taken
    cdef bint was_free
    while stop < active:
        start, stop = stop, min(stop + BATCH, active)
        for index in range(start, stop):
            choose_step(&f, sources[index], &plans[index - start])
        for index in range(start, stop):
            push = &plans[index - start]
            if push.label < f.too_far:
                taken = after_step(cells, sources[index], push.step)
                push.taken, push.step_back = ordered(taken), reorder(taken, step_back(push.step))
                push.state = table.states + index_of(&table, taken)
                push.old_mate = push.state[0]
        for index in range(start, stop):
            push, source = &plans[index - start], sources[index]
            if push.label >= f.too_far:
                append(f.board.meter, f.settled, source)
                continue
            # The plan holds unless another source has taken the pair, which raised its label.
            was_free = False
            if label_of(&f, push.taken) == push.label:
                was_free = push.old_mate == FREE
                push.state[0] = MATCHED + push.step_back
                set_label(f.keys, f.labels, push.taken, push.next_label)
                f.mates[f.keys[source.a].own + f.keys[source.b].own] = link(&f, push.taken)
                if not was_free:
                    source = after_step(cells, push.taken, step_of(push.old_mate))
                    f.mates[f.keys[source.a].own + f.keys[source.b].own] = 0
            sources[kept] = source
            kept += not was_free
        count_work(f.board.meter, 16 * (stop - start))
    return kept


cdef inline int run_flow(Flow* f, Pairs* sources) except -1 nogil:
    """Match what sources can be. Returns whether any is left for being too far from a target."""
    cdef int64_t index, pushes, active = sources.size
    cdef int64_t most_pushes = FEWEST_PUSHES + f.table.size // PAIRS_PER_PUSH
    cdef Push push
    prepare_flow(f)
    f.active = <Pair*>grow(f.board.meter, NULL, active * sizeof(Pair))
    copy_bytes(f.board.meter, f.active, sources.items, active * sizeof(Pair))
    f.settled, sources.size = sources, 0
    while active:
        relabel(f)
        pushes = 0
        while active and pushes < most_pushes:
            pushes += active
            active = push_each(f, f.active, active)
    for index in range(sources.size):
        choose_step(f, sources.items[index], &push)
        if push.label != UNREACHABLE:
            return True
    return False


cdef inline bint may_be_dead(const Flow* f, Pair mixed) noexcept nogil:
    cdef Push push
    choose_step(f, mixed, &push)
    return push.label == UNREACHABLE


cdef inline int flag_open_or_closed(Flow* f) except -1 nogil:
    cdef cell_t low, high
    cdef const uint16_t* labels
    cdef uint8_t* states
    cdef Span span
    relabel(f)
    for low in range(f.board.count):
        span = higher_companions(f.board, low, False)
        states, labels = f.table.states + f.table.row_start[low], f.labels + f.keys[low].label_row
        for high in range(span.start, span.stop):
            states[high] |= CLOSED if labels[high] >= UNREACHABLE else OPEN
        count_work(f.board.meter, 1 + (span.stop - span.start) // 8)
    return 0


cdef inline int flag_dead(Flow* f, const Pairs* sources) except -1 nogil:
    """Flag all that the sources can reach, once none can reach a target."""
    cdef const Cell* cells = f.board.cells
    cdef link_t* queue = f.queue
    cdef int64_t head, size = 0
    cdef uint8_t* state
    cdef Pair outer, inner
    cdef int step
    head = -sources.size
    while head < size:
        if head < 0:
            outer = sources.items[sources.size + head]
        else:
            inner = linked(f, queue[head])
            outer = after_step(cells, inner, step_of(f.table.states[index_of(f.table, inner)]))
        head += 1
        for step in range(STEPS):
            inner = after_step(cells, outer, step)
            if on_board(inner):
                state = f.table.states + index_of(f.table, inner)
                if state[0] & FLAG_BITS != DEAD and state[0] & MATE_BITS != BANNED:
                    state[0], queue[size] = state[0] & MATE_BITS | DEAD, link(f, ordered(inner))
                    size += 1
        count_work(f.board.meter, 8)
    return 0
