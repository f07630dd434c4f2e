# A maximum matching of the position graph, and what it says about who wins.
#
# The default mates leave free only the mixed pairs of two uncovered cells: the sources. Each is
# sent to a target, a free same-colour pair: first to one of its own, then to any, and if that
# takes too long, all together by the flow.

cdef enum:
    # Single searches may expand one position in so many before the flow takes over.
    POSITIONS_PER_EXPANSION = 12
    FEWEST_EXPANSIONS = 48
    # The dense table, the flow's tables and its queues, generously.
    FLOW_BYTES_PER_POSITION = 10
    FLOW_BYTES_PER_CELL = 128
    FLOW_BYTES_PER_SOURCE = 16


# An uncovered cell, as one end of a long domino. The black ones left over come last.
cdef struct End:
    cell_t cell
    cell_t length
    cell_t first_opposite   # the first later end that makes a source with this one
    cell_t next_alike       # the next of this colour and region

cdef struct Matching:
    Board board
    Table table
    Search search
    Flow flow
    Pairs sources        # the free mixed pairs
    End* ends
    int64_t positions
    int64_t surplus      # same-colour pairs less mixed pairs: so, targets less sources
    int64_t allowance    # expansions left before the flow takes over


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
    m.ends = <End*>release(m.board.meter, m.ends)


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


cdef bint flow_fits(const Matching* m) noexcept nogil:
    return m.board.count <= FLOW_CELLS and m.positions <= FLOW_POSITIONS and (
        FLOW_BYTES_PER_POSITION * m.positions + FLOW_BYTES_PER_CELL * m.board.count
        + FLOW_BYTES_PER_SOURCE * m.sources.size
        < <int64_t>(m.board.meter.budget - m.board.meter.used)
    )


cdef void renew_allowance(Matching* m) noexcept nogil:
    m.allowance = INT64_MAX
    if flow_fits(m):
        m.allowance = FEWEST_EXPANSIONS + m.positions // POSITIONS_PER_EXPANSION


cdef inline void note_targets(Matching* m) noexcept nogil:
    m.search.no_targets = m.surplus + m.sources.size == 0


cdef int spend(
    Matching* m, Pair root, cell_t goal, cell_t radius, Aim aim, int64_t patience
) except -1 nogil:
    """Search, within the allowance."""
    if m.allowance <= 0:
        return GAVE_UP
    note_targets(m)
    m.search.work = 0
    cdef int outcome = search(&m.search, root, goal, radius, aim, min(patience, m.allowance))
    m.allowance -= m.search.work
    return outcome


cdef inline int search_fully(Matching* m, Pair root, cell_t goal, Aim aim) except -1 nogil:
    return spend(m, root, goal, m.board.count, aim, INT64_MAX)


cdef inline cell_t usual_goal(const Matching* m, Pair p) noexcept nogil:
    """Where targets are sure to be: beside the diagonal, if there is one."""
    return ANY_UNCOVERED_BLACK if m.board.apart else p.a


cdef int hand_over_to_flow(Matching* m) except -1 nogil:
    if flow_fits(m):  # the searches may have used up the room that it had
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
        outcome = search_fully(m, source, usual_goal(m, source), AUGMENT)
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
    m.sources.size = 0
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
    outcome = search_fully(m, mate, goal, aim)
    if outcome == GAVE_UP:
        hand_over_to_flow(m)
        outcome = search_fully(m, mate, goal, aim)
    return outcome == FAILED
