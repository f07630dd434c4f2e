# One alternating search, best first, led by distances on the board.
#
# The root is an outer position. A step from an outer position gives an inner one, whose mate is
# outer again, and the search is over when an inner position is free. Of a pair, `a` is the anchor,
# which is asked to stay near home, and `b` is the runner, which is led to the goal.

cdef enum Outcome:
    FAILED, FOUND, GAVE_UP

cdef enum Aim:
    OWN_TARGET    # augment, but leave the other sources' targets alone
    AUGMENT
    ASK           # change no mate
    ASK_AND_NOTE  # and leave flags that shorten the next search

cdef enum:  # goals that are not a cell
    ANY_UNCOVERED_BLACK = -2   # for both pieces
    STAY_HOME = -3             # for both pieces


cdef struct Node:
    Pair outer
    Pair inner        # outer's mate
    int32_t step      # from the parent's outer to `inner`: the direction, plus 4 for the runner
    int32_t parent
    int32_t next      # in its rank's stack

cdef struct Search:
    Board* board
    Table* table
    Node* nodes
    int32_t size
    int32_t* stacks      # the top node at each rank; all NOWHERE between searches
    bint stacks_ready
    cell_t measured      # the goal that the board's distances lead to
    cell_t radius        # and from how far
    bint no_targets      # no same-colour pair is free, so all are stuck, flagged or not
    int64_t work         # outer positions expanded; the caller resets it


cdef void release_search(Search* s) noexcept nogil:
    s.nodes = <Node*>release(s.board.meter, s.nodes)
    s.stacks = <int32_t*>release(s.board.meter, s.stacks)


cdef inline bint is_stuck(const Search* s, int state) noexcept nogil:
    """Of a same-colour pair."""
    return s.no_targets or state & STUCK


cdef int lead_to(Search* s, cell_t goal, cell_t radius) except -1 nogil:
    cdef Board* board = s.board
    cdef int64_t ranks = 2 * <int64_t>board.count + 1
    cdef cell_t cell, seeds = 0
    if not s.stacks_ready:
        s.stacks = <int32_t*>reserve(board.meter, s.stacks, ranks * sizeof(int32_t))
        fill_ones(board.meter, s.stacks, ranks * sizeof(cell_t))
        s.stacks_ready = True
    forget_distances(board)
    if goal >= 0:
        board.queue[0], seeds = goal, 1
    elif goal == ANY_UNCOVERED_BLACK:
        for cell in range(board.blacks):
            board.queue[seeds] = cell
            seeds += board.cells[cell].domino == UNCOVERED
    measure_distances(board, seeds, radius)
    s.measured, s.radius = goal, radius
    return 0


cdef inline cell_t way_to_go(const Search* s, cell_t cell, cell_t home, bint led) noexcept nogil:
    if led and s.board.distance[cell] != NOWHERE:
        return s.board.distance[cell]
    return s.radius if led and s.measured >= 0 else steps_apart(s.board.cells, cell, home)


cdef inline Node* add_node(Search* s) except NULL nogil:
    if s.size == INT32_MAX:
        with gil:
            raise LimitError(f"one search is past the limit of {INT32_MAX:,} positions")
    s.nodes = <Node*>reserve(s.board.meter, s.nodes, (s.size + <uint64_t>1) * sizeof(Node))
    s.size += 1
    return s.nodes + s.size - 1


cdef int augment(Search* s, int32_t index, Pair inner, int step) except -1 nogil:
    """Swap the mates along the path that ends with a step from node `index` to `inner`."""
    cdef Pair outer
    while index != NOWHERE:
        outer = s.nodes[index].outer
        if step >= 4:
            outer, inner = pair(outer.b, outer.a), pair(inner.b, inner.a)
        set_mate(state_of(s.table, outer), move_of(outer.a, outer.b, step & 3))
        set_mate(state_of(s.table, inner), move_of(inner.a, inner.b, step & 3 ^ 1))
        inner, step, index = s.nodes[index].inner, s.nodes[index].step, s.nodes[index].parent
    return 0


cdef int search(
    Search* s, Pair root, cell_t goal, cell_t radius, Aim aim, int64_t patience
) except -1 nogil:
    """Look for a free position by an alternating path from `root`; returns an Outcome.

    From a mixed root that is a target. From a same-colour root it is a source, and since every
    source has failed and flagged all that it reaches, the path can only run through stuck pairs.
    The search is led while within `radius` of the goal, and gives up after `patience` expansions.
    """
    cdef const Board* board = s.board
    cdef const Cell* cells = board.cells
    cdef bint backward = not is_mixed(board, root), passed_over = False
    cdef int32_t index = 0, rank, lowest = INT32_MAX, highest = -1
    cdef int outcome = FAILED, step
    cdef uint8_t* state
    cdef Node* node
    cdef Pair outer, inner, mate
    if s.no_targets and not backward:
        return FAILED
    s.size = 0
    node = add_node(s)
    node.outer, node.inner, node.step, node.parent = root, root, 0, NOWHERE
    while True:
        outer = s.nodes[index].outer
        s.work += 1
        count_work(board.meter, 64)
        for step in range(0 if backward and not is_stuck(s, state_of(s.table, outer)[0]) else 8):
            if step < 4:
                inner = pair(cells[outer.a].near[step], outer.b)
            else:
                inner = pair(outer.a, cells[outer.b].near[step - 4])
            if inner.a == NOWHERE or inner.b == NOWHERE:
                continue
            if backward and steps_apart(cells, inner.a, inner.b) == 1:
                continue
            state = state_of(s.table, inner)
            if state[0] & (SEEN | STUCK) or state[0] & MATE_BITS == BANNED:
                continue
            mate = inner
            if state[0] & LEADS_ON or not find_mate(cells, &mate, state[0]):
                if (aim == OWN_TARGET and cells[inner.a].domino == cells[inner.b].domino
                        and not (inner.a == root.a and inner.b == goal)):
                    passed_over = True
                    continue
                outcome = FOUND
                break
            state[0] |= SEEN
            if s.measured != goal or s.radius < radius:
                lead_to(s, goal, radius)
            rank = way_to_go(s, mate.a, root.a, goal < 0) + way_to_go(s, mate.b, root.b, True)
            node = add_node(s)
            node.outer, node.inner, node.step, node.parent = mate, inner, step, index
            node.next, s.stacks[rank] = s.stacks[rank], s.size - 1
            lowest, highest = min(lowest, rank), max(highest, rank)
        if outcome == FOUND:
            break
        while lowest <= highest and s.stacks[lowest] == NOWHERE:
            lowest += 1
        if lowest > highest or s.work >= patience:
            outcome = GAVE_UP if passed_over or lowest <= highest else FAILED
            break
        index = s.stacks[lowest]
        s.stacks[lowest] = s.nodes[index].next
    for rank in range(lowest, highest + 1):
        s.stacks[rank] = NOWHERE
    # A failed search's tree stays dead for all later searches. A backward one's is left unflagged
    # unless asked for, because the next move of a game can bring a new source.
    flag_tree(s, STUCK if outcome == FAILED and (aim == ASK_AND_NOTE or not backward) else 0)
    if outcome == FOUND and aim <= AUGMENT:
        augment(s, index, inner, step)
    while outcome == FOUND and aim == ASK_AND_NOTE and index > 0:
        state_of(s.table, s.nodes[index].inner)[0] |= LEADS_ON
        index = s.nodes[index].parent
    return outcome


cdef int flag_tree(Search* s, int flag) except -1 nogil:
    """Trade SEEN for `flag` on all that the last search saw."""
    cdef uint8_t* state
    cdef int32_t index
    for index in range(1, s.size):
        state = state_of(s.table, s.nodes[index].inner)
        state[0] = state[0] & ~SEEN | flag
        count_work(s.board.meter, 8)
    return 0
