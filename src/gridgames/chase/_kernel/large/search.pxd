# One alternating search, best first, led by distances on the board.
#
# The root is a mixed pair. A step from a mixed pair gives a same-colour one, whose mate is mixed
# again, and the search is over when a same-colour pair is free. Of a pair, `a` is the anchor, which
# is asked to stay near home, and `b` is the runner, which is led to a goal of the `Distances`.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint64_t

from gridgames._native.meter cimport Meter, count_work, fill_bytes, refuse_budget, release, reserve
from gridgames.chase._kernel.board cimport NOWHERE, Board, Cell, cell_t, steps_apart
from gridgames.chase._kernel.large.cover cimport Cover, default_mate
from gridgames.chase._kernel.large.distances cimport Distances, distance, release_distances
from gridgames.chase._kernel.large.seen cimport Seen, release_seen, see, start_seen
from gridgames.chase._kernel.large.table cimport (
    Table, change_state, expect_read, index_of, read_state
)
from gridgames.chase._kernel.positions cimport (
    BANNED, DEFAULT, FLAG_BITS, FREE, MATCHED, MATE_BITS, NO_WAY_ON, OPEN, SEEN, STEPS, Pair,
    after_step, on_board, reorder, step_back, step_of
)

cdef enum Outcome:
    FAILED, FOUND, GAVE_UP

cdef enum:
    NO_NODE = -1
    ANY_TARGET = -1
    NO_TARGET = -2
    FIRST_SEEN_BITS = 11   # enough for most searches, and a third of the smallest cache


# A same-colour pair that the search has reached, and its mate.
cdef struct Node:
    uint64_t arrival    # the pair's index, above the state that would match it with its parent
    Pair mate
    int32_t parent
    int32_t next        # in its rank's stack

cdef struct Search:
    const Board* board
    const Cover* cover
    Table* table
    Distances distances
    Seen seen
    Node* nodes         # the first is the root; after a success, the last is the target
    int32_t size
    int32_t* stacks     # the top node of each rank; a search that ends leaves all NO_NODE
    int32_t ranks       # how many stacks there are
    int32_t lowest      # rank that may have a node
    int32_t highest
    bint passed_over    # a target that is not its own
    # The caller sets these:
    cell_t home         # of the anchor; or NOWHERE, to lead it to a goal like the runner
    cell_t beeline      # a goal that the runner heads for as if there were no walls; or NOWHERE
    int64_t own_target  # the only pair to be taken of those that the cover leaves free
    int64_t patience    # mixed pairs that it may yet expand


cdef inline void release_search(Search* s) noexcept nogil:
    release_distances(&s.distances)
    release_seen(s.board.meter, &s.seen)
    s.nodes = <Node*>release(s.board.meter, s.nodes)
    s.stacks, s.ranks = <int32_t*>release(s.board.meter, s.stacks), 0


cdef inline int64_t index_at(const Search* s, int32_t node) noexcept nogil:
    return s.nodes[node].arrival >> 8


cdef inline int find_mate(const Search* s, Pair* p, int state) noexcept nogil:
    """Replace a same-colour pair with its mate, and return MATCHED. If it has none, `p` is spoilt,
    and the result is BANNED, or FREE, or DEFAULT if the default mate's pieces are adjacent.
    """
    cdef int mate = default_mate(s.cover, p[0])
    if state & MATE_BITS:
        mate = MATCHED + reorder(p[0], step_of(state)) if state & MATCHED else state & MATE_BITS
    if mate < MATCHED:
        return mate
    p[0] = after_step(s.board.cells, p[0], step_of(mate))
    return MATCHED if steps_apart(s.board.cells, p.a, p.b) != 1 else DEFAULT


cdef inline int add_ranks(Search* s, int32_t rank) except -1 nogil:
    cdef int32_t ranks = 2 * rank + 64
    s.stacks = <int32_t*>reserve(s.board.meter, s.stacks, ranks * sizeof(int32_t))
    fill_bytes(s.board.meter, s.stacks + s.ranks, NO_NODE, (ranks - s.ranks) * sizeof(int32_t))
    s.ranks = ranks
    return 0


cdef inline int32_t way_to_go(Search* s, cell_t cell, cell_t goal) except -1 nogil:
    if goal == NOWHERE:
        return distance(&s.distances, cell)
    return steps_apart(s.board.cells, cell, goal)


cdef inline int stack_up(Search* s, int32_t node) except -1 nogil:
    """Queue a node by how far its pieces have to go."""
    cdef Pair p = s.nodes[node].mate
    cdef int32_t rank = way_to_go(s, p.a, s.home) + way_to_go(s, p.b, s.beeline)
    if rank >= s.ranks:
        add_ranks(s, rank)
    s.nodes[node].next, s.stacks[rank] = s.stacks[rank], node
    s.lowest, s.highest = min(s.lowest, rank), max(s.highest, rank)
    return 0


cdef inline int32_t take_best(Search* s) noexcept nogil:
    while s.lowest <= s.highest and s.stacks[s.lowest] == NO_NODE:
        s.lowest += 1
    if s.lowest > s.highest:
        return NO_NODE
    cdef int32_t node = s.stacks[s.lowest]
    s.stacks[s.lowest] = s.nodes[node].next
    return node


cdef inline int make_room_to_expand(Search* s) except -1 nogil:
    cdef Meter* meter = s.board.meter
    cdef int32_t node
    if s.size > INT32_MAX - STEPS:
        refuse_budget(meter)
    s.nodes = <Node*>reserve(meter, s.nodes, (s.size + <uint64_t>STEPS) * sizeof(Node))
    if not s.table.dense and s.seen.room <= 0:  # it also holds pairs that did not become nodes
        start_seen(meter, &s.seen, s.seen.bits + (2 if s.seen.bits < 20 else 1))
        for node in range(1, s.size):
            see(&s.seen, index_at(s, node))
            count_work(meter, 4)
    return 0


cdef inline int expand(Search* s, int32_t parent) except -1 nogil:
    """Add a node for each new pair that is a step from the parent's mate, up to the first that
    ends the search. Returns whether one did.
    """
    cdef const Cell* cells = s.board.cells
    cdef const Table* table = s.table
    cdef Pair outer = s.nodes[parent].mate, pair
    cdef Pair[STEPS] pairs
    cdef int64_t[STEPS] indices
    cdef int[STEPS] steps
    cdef int step, state, mate, at, count = 0
    cdef Node* node
    make_room_to_expand(s)
    for step in range(STEPS):
        pairs[count], steps[count] = after_step(cells, outer, step), step
        count += on_board(pairs[count])
    for at in range(count):
        indices[at] = index_of(table, pairs[at])
        if not table.dense:
            expect_read(table, indices[at])
    for at in range(count):
        if not (table.dense or see(&s.seen, indices[at])):
            continue
        state, pair = read_state(table, indices[at]), pairs[at]
        if state & (SEEN | NO_WAY_ON) or state & MATE_BITS == BANNED:
            continue
        node = s.nodes + s.size
        node.arrival = indices[at] << 8 | MATCHED + reorder(pair, step_back(steps[at]))
        mate = find_mate(s, &pair, state)
        node.mate, node.parent = pair, parent
        s.size += 1
        if mate == MATCHED and not state & OPEN:
            stack_up(s, s.size - 1)
        elif mate != FREE or s.own_target == ANY_TARGET or s.own_target == indices[at]:
            return True
        else:
            s.passed_over = True
        if table.dense:
            table.states[indices[at]] = state | SEEN
    return False


cdef inline int explore(Search* s, Pair root) except -1 nogil:
    """Grow the tree of alternating paths from a mixed pair; returns an Outcome."""
    cdef int32_t node = 0, rank
    cdef int outcome = GAVE_UP
    s.nodes = <Node*>reserve(s.board.meter, s.nodes, sizeof(Node))
    s.nodes[0].mate, s.size, s.lowest, s.highest = root, 1, INT32_MAX, -1
    s.passed_over = False
    if not s.table.dense:
        start_seen(s.board.meter, &s.seen, FIRST_SEEN_BITS)
    while outcome == GAVE_UP and node != NO_NODE and s.patience > 0:
        s.patience -= 1
        count_work(s.board.meter, 32)
        if expand(s, node):
            outcome = FOUND
        else:
            node = take_best(s)
            if node == NO_NODE:
                outcome = GAVE_UP if s.passed_over else FAILED
    for rank in range(s.lowest, s.highest + 1):
        s.stacks[rank] = NO_NODE
    for node in range(1, s.size if s.table.dense else 0):
        s.table.states[index_at(s, node)] &= ~SEEN
    return outcome


cdef inline int augment(Search* s) except -1 nogil:
    """Match each pair on the path just found with its parent."""
    cdef int32_t node = s.size - 1
    while node:
        change_state(s.table, index_at(s, node), MATE_BITS, s.nodes[node].arrival & MATE_BITS)
        node = s.nodes[node].parent
        count_work(s.board.meter, 8)
    return 0


cdef inline int flag_path(Search* s) except -1 nogil:
    """Flag the path just found as OPEN."""
    cdef int32_t node = s.size - 1
    while node:
        change_state(s.table, index_at(s, node), FLAG_BITS, OPEN)
        node = s.nodes[node].parent
        count_work(s.board.meter, 8)
    return 0


cdef inline int flag_tree(Search* s, int flag) except -1 nogil:
    """Flag all that the last search reached."""
    cdef int32_t node
    for node in range(1, s.size):
        change_state(s.table, index_at(s, node), FLAG_BITS, flag)
        count_work(s.board.meter, 8)
    return 0
