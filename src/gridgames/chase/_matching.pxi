# A maximum matching of the position graph, and what it says about who wins.
#
# The default mates leave free only the mixed pairs of two uncovered cells: the sources. Each is
# sent to a target, a free same-colour pair. To keep them out of each other's way the uncovered
# cells are first paired, white with a near black, into long dominoes, shortest first. A source
# then follows the default rule once more: the piece on the earlier long domino crosses it. That
# gives every source a target of its own, and a short way there.

cdef enum:
    # Single searches may expand one position in so many before the flow takes over.
    POSITIONS_PER_EXPANSION = 12
    FEWEST_EXPANSIONS = 48
    # A source with a target of its own gives up after this many expansions, plus so many a step.
    PATIENCE = 200
    PATIENCE_PER_STEP = 20
    # With fewer positions than this for each step to be taken, filling a table beats hashing.
    POSITIONS_PER_STEP = 48
    # The dense table and the flow's queues, generously.
    DENSE_BYTES_PER_POSITION = 9


cdef struct Matching:
    Board board
    Table table
    Search search
    Flow flow
    Pairs sources        # the free mixed pairs
    cell_t* ends         # of the long dominoes, two by two; then the black cells left over
    cell_t* lengths      # of the long dominoes
    int64_t positions
    int64_t surplus      # same-colour pairs less mixed pairs: so, targets less sources
    int64_t allowance    # expansions left before the flow takes over
    bint flags_stale     # a new target may have made STUCK untrue


cdef void wire(Matching* m, Meter* meter) noexcept nogil:
    m.board.meter = meter
    m.table.board = m.search.board = m.flow.board = &m.board
    m.search.table = m.flow.table = &m.table


cdef void release_matching(Matching* m) noexcept nogil:
    release_board(&m.board)
    release_table(&m.table)
    release_search(&m.search)
    release_flow(&m.flow)
    m.sources.items = <Pair*>release(m.board.meter, m.sources.items)
    m.ends = <cell_t*>release(m.board.meter, m.ends)
    m.lengths = <cell_t*>release(m.board.meter, m.lengths)


cdef void count_positions(Matching* m) noexcept nogil:
    cdef const cell_t* start = m.board.group_start
    cdef int64_t black = start[1], other_black = start[2] - start[1]
    cdef int64_t white = start[3] - start[2], other_white = start[4] - start[3]
    cdef int64_t same, mixed
    if m.board.apart:
        same = black * other_black + white * other_white
        mixed = black * other_white + white * other_black
    else:
        same = (black * (black - 1) + white * (white - 1)) // 2
        mixed = black * white - m.board.edges
    m.positions, m.surplus = same + mixed, same - mixed


cdef void renew_allowance(Matching* m) noexcept nogil:
    cdef uint64_t dense_size = DENSE_BYTES_PER_POSITION * <uint64_t>m.positions
    cdef bint affordable = (
        m.board.count <= FLOW_CELLS and m.positions <= FLOW_POSITIONS
        and dense_size < m.board.meter.budget - m.board.meter.used
    )
    m.allowance = FEWEST_EXPANSIONS + m.positions // POSITIONS_PER_EXPANSION
    if not affordable:
        m.allowance = INT64_MAX


cdef int spend(Matching* m, Pair root, cell_t goal, Aim aim, int64_t patience) except -1 nogil:
    """Search, within the allowance."""
    if m.allowance <= 0:
        return GAVE_UP
    m.search.work = 0
    m.search.no_targets = m.surplus + m.sources.size == 0
    cdef int outcome = search(&m.search, root, goal, aim, min(patience, m.allowance))
    m.allowance -= m.search.work
    return outcome


cdef inline cell_t usual_goal(const Matching* m, Pair p) noexcept nogil:
    """Where targets are sure to be: beside the diagonal, if there is one."""
    return ANY_UNCOVERED_BLACK if m.board.apart else p.a


cdef int lay_long_dominoes(Matching* m, cell_t blacks, cell_t whites) except -1 nogil:
    """Fill `ends` and `lengths`, given how many cells of each colour are uncovered."""
    cdef Board* board = &m.board
    cdef cell_t cell, black, index, seeds, laid = 0
    m.ends = <cell_t*>reserve(board.meter, m.ends, (blacks + whites) * sizeof(cell_t))
    m.lengths = <cell_t*>reserve(board.meter, m.lengths, whites * sizeof(cell_t))
    while True:
        # An uncovered cell has no use for `crossing`, so it notes here that the cell is paired.
        seeds = 0
        for cell in range(board.blacks):
            if board.cells[cell].domino == UNCOVERED and not board.cells[cell].crossing:
                board.queue[seeds] = cell
                seeds += 1
        if laid == whites:
            memcpy(m.ends + 2 * laid, board.queue, seeds * sizeof(cell_t))
            return 0
        for index in range(seeds, measure_distances(board, seeds)):
            cell = board.queue[index]
            black = board.origin[cell]
            if (cell >= board.blacks and board.cells[cell].domino == UNCOVERED
                    and not board.cells[cell].crossing and not board.cells[black].crossing):
                board.cells[cell].crossing = board.cells[black].crossing = True
                m.ends[2 * laid], m.ends[2 * laid + 1] = cell, black
                m.lengths[laid] = board.distance[cell]
                laid += 1
            tick(board.meter, 1)


cdef int route_sources(Matching* m) except -1 nogil:
    """List the sources, and send to its own target each that gets there without trouble."""
    cdef Board* board = &m.board
    cdef int64_t[4] uncovered = [0, 0, 0, 0]
    cdef int64_t total, steps = 0, listed = 0
    cdef cell_t cell, first, second, blacks, whites
    cdef Pair source
    for cell in range(board.count):
        if board.cells[cell].domino == UNCOVERED:
            uncovered[2 * (cell >= board.blacks) + region_of(board, cell)] += 1
    blacks, whites = <cell_t>(uncovered[0] + uncovered[1]), <cell_t>(uncovered[2] + uncovered[3])
    total = uncovered[0] * uncovered[3 if board.apart else 2] + uncovered[1] * uncovered[2]
    if total == 0:
        return 0
    resize(board.meter, &m.sources, total)
    lay_long_dominoes(m, blacks, whites)
    for first in range(whites):
        steps += <int64_t>m.lengths[first] * (blacks + whites - 2 * first - 1)
    if steps // (1 + board.apart) > m.allowance:
        m.allowance = 0
    elif m.positions < POSITIONS_PER_STEP * steps and m.allowance < INT64_MAX:
        make_dense(&m.table)
    for first in range(2 * whites):
        for second in range(first + 1, blacks + whites):
            source = pair(m.ends[second], m.ends[first])
            tick(board.meter, 1)
            if not is_mixed(board, source) or (
                board.apart and region_of(board, source.a) == region_of(board, source.b)
            ):
                continue
            if spend(m, source, m.ends[first ^ 1], OWN_TARGET,
                     PATIENCE + PATIENCE_PER_STEP * <int64_t>m.lengths[first // 2]) == FOUND:
                m.sources.size -= 1
            else:
                m.sources.items[listed] = source
                listed += 1
    return 0


cdef int hand_over_to_flow(Matching* m) except -1 nogil:
    run_flow(&m.flow, &m.sources)
    m.allowance = INT64_MAX  # whatever the flow has left, single searches must finish
    return 0


cdef int match_sources(Matching* m, int64_t first) except -1 nogil:
    """Search from each source from `first` on, until all are matched or have failed."""
    cdef Pairs* sources = &m.sources
    cdef int outcome
    cdef Pair source
    while first < sources.size:
        source = sources.items[first]
        outcome = spend(m, source, usual_goal(m, source), AUGMENT, INT64_MAX)
        if outcome == GAVE_UP:
            hand_over_to_flow(m)
            first = 0
        elif outcome == FOUND:
            sources.size -= 1
            sources.items[first] = sources.items[sources.size]
        else:
            first += 1
    return 0


cdef int maximise(Matching* m) except -1 nogil:
    """Match a board that has just been loaded."""
    release_table(&m.table)
    m.search.stacks_ready, m.search.measured = False, NOWHERE
    m.sources.size, m.flags_stale = 0, False
    count_positions(m)
    renew_allowance(m)
    route_sources(m)
    return match_sources(m, 0)


cdef int mover_wins(Matching* m, Pair p, Aim aim) except -1 nogil:
    """Whether every maximum matching covers `p`: whether its mate has nowhere else to go."""
    cdef int state = state_of(&m.table, p)[0], outcome
    cdef Pair mate = p
    if state & LEADS_ON or not find_mate(m.board.cells, &mate, state):
        return False
    if state & STUCK:
        return True
    cdef cell_t goal = STAY_HOME if is_mixed(&m.board, p) else usual_goal(m, p)
    if goal == STAY_HOME:
        if m.sources.size == 0:
            return True
        m.allowance = INT64_MAX  # the flow's labels say nothing about this direction
    else:
        renew_allowance(m)
    outcome = spend(m, mate, goal, aim, INT64_MAX)
    if outcome == GAVE_UP:
        hand_over_to_flow(m)
        outcome = spend(m, mate, goal, aim, INT64_MAX)
    return outcome == FAILED


cdef int set_free(Matching* m, Pair p) except -1 nogil:
    cdef uint8_t* state = state_of(&m.table, p)
    set_mate(state, FREE)
    if is_mixed(&m.board, p):
        append(m.board.meter, &m.sources, p)
    elif is_stuck(&m.search, state[0]):
        m.flags_stale = True
    return 0


cdef int repair(Matching* m, int64_t first_new_source) except -1 nogil:
    renew_allowance(m)
    if m.flags_stale:
        clear_flags(&m.table)
        m.flags_stale, first_new_source = False, 0
    return match_sources(m, first_new_source)


cdef int ban(Matching* m, Pair p) except -1 nogil:
    """Take a position out of the graph. Only the mate that this frees can start a new path."""
    cdef int64_t index, old_sources = m.sources.size
    cdef uint8_t* state = state_of(&m.table, p)
    cdef Pair mate = p
    cdef bint matched = find_mate(m.board.cells, &mate, state[0])
    set_mate(state, BANNED)
    m.search.no_targets = m.surplus + m.sources.size == 0
    m.surplus += 1 if is_mixed(&m.board, p) else -1
    if matched:
        set_free(m, mate)
    elif is_mixed(&m.board, p):
        for index in range(m.sources.size):
            if same_position(m.sources.items[index], p):
                m.sources.size -= 1
                m.sources.items[index] = m.sources.items[m.sources.size]
                break
    return repair(m, old_sources)


cdef int unban(Matching* m, Pair p) except -1 nogil:
    cdef int64_t old_sources = m.sources.size
    m.surplus -= 1 if is_mixed(&m.board, p) else -1
    set_free(m, p)
    # No search has looked at a banned pair, so its own flag cannot say whether it is needed.
    m.flags_stale = not is_mixed(&m.board, p)
    return repair(m, old_sources)


cdef inline bint same_position(Pair p, Pair q) noexcept nogil:
    return (p.a == q.a and p.b == q.b) or (p.a == q.b and p.b == q.a)
