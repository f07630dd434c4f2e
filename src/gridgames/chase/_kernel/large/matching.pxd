# A maximum matching of the position graph, and what it says about who wins.
#
# The default mates leave a few mixed pairs free: the sources. Each is sent to a target, a free
# same-colour pair: first to one of its own, then to any, and if that takes too long, all together
# by the flow. Afterwards the DEAD pairs are exactly those that the sources still left can reach.

from libc.stdint cimport INT64_MAX, int32_t, int64_t

from gridgames._native.meter cimport Meter, capacity, count_work
from gridgames.chase._kernel.board cimport (
    AWAY, HOME, NOWHERE, WHITE, Board, cell_t, home_size, make_home_smaller, number_cells,
    release_board, steps_apart
)
from gridgames.chase._kernel.large.cover cimport LOOSE, Cover, release_cover, trace_cover
from gridgames.chase._kernel.large.distances cimport add_goal, clear_goals, lead_to
from gridgames.chase._kernel.large.flow cimport (
    TOO_FAR, Flow, flag_dead, flag_open_or_closed, flow_bytes, may_be_dead, release_flow, run_flow
)
from gridgames.chase._kernel.large.routes cimport (
    NO_END, End, Ends, Routes, lay_long_dominoes, list_ends, release_routes
)
from gridgames.chase._kernel.large.search cimport (
    ANY_TARGET, FAILED, FOUND, GAVE_UP, NO_TARGET, Search, augment, explore, find_mate, flag_path,
    flag_tree, release_search
)
from gridgames.chase._kernel.large.stack cimport Stack, fill_stack, release_stack
from gridgames.chase._kernel.large.table cimport (
    Table, index_of, read_state, release_table, start_table
)
from gridgames.chase._kernel.positions cimport (
    BANNED, CLOSED, DEAD, FLAG_BITS, MATCHED, MATE_BITS, OPEN, STEPS, Pair, Pairs, after_step,
    append, is_mixed, make_room, on_board, release_pairs, remove_at
)

cdef enum:
    # Single searches may expand one same-colour pair in so many before the flow takes over.
    PAIRS_PER_EXPANSION = 6
    FEWEST_EXPANSIONS = 48
    # A source gives up its own target after this many expansions, plus so many for each step.
    PATIENCE = 200
    PATIENCE_PER_STEP = 20
    # A table of this many pairs is cleared in less time than one search takes.
    MOST_DENSE = 1 << 19
    # The stack is the position graph itself when one piece has no more cells than this.
    STACK_DEPTH = 3


cdef struct Matching:
    Board board
    Stack stack
    Cover cover
    Table table
    Routes routes
    Search search
    Flow flow
    Pairs sources        # the free mixed pairs
    int64_t surplus      # same-colour pairs less mixed pairs: so, targets less sources
    int64_t allowance    # expansions left before the flow takes over
    bint noted           # whether any pair is flagged OPEN or CLOSED
    Pair question        # the only position that will be asked about; or off the board
    # For tests to change:
    int64_t most_dense
    double patience      # scales the allowance


cdef inline void start_matching(Matching* m, Meter* meter) noexcept nogil:
    m.board.meter = meter
    m.stack.board = m.cover.board = m.table.board = m.flow.board = &m.board
    m.search.board = m.search.distances.board = &m.board
    m.routes.cover = m.search.cover = m.flow.cover = &m.cover
    m.search.table = m.flow.table = &m.table
    m.most_dense, m.patience, m.flow.too_far = MOST_DENSE, 1, TOO_FAR


cdef inline void release_matching(Matching* m) noexcept nogil:
    release_board(&m.board)
    release_stack(&m.stack)
    release_cover(&m.cover)
    release_table(&m.table)
    release_routes(&m.routes)
    release_search(&m.search)
    release_flow(&m.flow)
    release_pairs(m.board.meter, &m.sources)


cdef inline int64_t mixed_pairs(const Board* board) noexcept nogil:
    cdef const cell_t* sizes = &board.sizes[0]
    if board.apart:
        return <int64_t>sizes[HOME] * sizes[AWAY + WHITE] + <int64_t>sizes[WHITE] * sizes[AWAY]
    return <int64_t>sizes[HOME] * sizes[WHITE] - board.edges


cdef inline double flow_need(const Matching* m) noexcept nogil:
    return m.board.meter.used + flow_bytes(&m.table) + capacity(m.sources.items)


cdef inline bint flow_fits(const Matching* m) noexcept nogil:
    return flow_need(m) <= m.board.meter.budget


cdef inline void renew_allowance(Matching* m) noexcept nogil:
    m.allowance = <int64_t>(m.patience * (FEWEST_EXPANSIONS + m.table.size // PAIRS_PER_EXPANSION))


cdef inline bint flow_is_due(Matching* m) noexcept nogil:
    """The budget has no other say in the work, so a larger one never fails where a smaller passes.
    """
    if m.allowance <= 0 and not flow_fits(m):
        m.allowance = INT64_MAX
    return m.allowance <= 0


cdef inline int search_from(Matching* m, Pair root, int64_t patience) except -1 nogil:
    m.search.patience = patience = min(patience, m.allowance)
    cdef int outcome = explore(&m.search, root)
    m.allowance -= patience - m.search.patience
    return outcome


cdef inline int lead_to_ends(Matching* m) except -1 nogil:
    """With the pieces apart, every target has a piece on an end that no long domino covers."""
    cdef int kind
    cdef int32_t index
    cdef const End* end
    clear_goals(&m.search.distances)
    for kind in range(2):
        for index in range(m.routes.kinds[kind].size):
            end = m.routes.kinds[kind].items + index
            if end.group & WHITE == (end.role == LOOSE):
                add_goal(&m.search.distances, end.cell)
    return 0


cdef inline int search_for_any(Matching* m, Pair root, cell_t home) except -1 nogil:
    """Head for where targets are sure to be: where the pieces meet, if they can."""
    if m.board.apart and m.search.home != NOWHERE:
        lead_to_ends(m)
    if not m.board.apart:
        lead_to(&m.search.distances, home)
    m.search.home, m.search.own_target = NOWHERE if m.board.apart else home, ANY_TARGET
    cdef int outcome = GAVE_UP
    while outcome == GAVE_UP and not flow_is_due(m):
        outcome = search_from(m, root, INT64_MAX)
    return outcome


cdef inline int route(Matching* m, const End* runner, cell_t anchor) except -1 nogil:
    """Send a source to its own target, if it gets there without trouble; returns an Outcome."""
    if runner.goal == NOWHERE or flow_is_due(m):
        return GAVE_UP
    lead_to(&m.search.distances, runner.goal)
    m.search.home = anchor
    m.search.own_target = (
        NO_TARGET if anchor == runner.goal else index_of(&m.table, Pair(anchor, runner.goal))
    )
    cdef int outcome = search_from(
        m, Pair(anchor, runner.cell), PATIENCE + PATIENCE_PER_STEP * <int64_t>runner.length
    )
    if outcome == FOUND:
        augment(&m.search)
    elif outcome == FAILED:
        flag_tree(&m.search, DEAD)
    return outcome


cdef inline int route_sources(Matching* m, const Ends* ends) except -1 nogil:
    """List the sources of one kind, less those that reach their own targets."""
    cdef const End* runner
    cdef int32_t index, anchor
    cdef cell_t cell
    for index in range(ends.size):
        runner = ends.items + index
        anchor = runner.first_anchor
        while anchor != NO_END:
            cell, anchor = ends.items[anchor].cell, ends.items[anchor].next_anchor
            if steps_apart(m.board.cells, cell, runner.cell) > 1:
                if route(m, runner, cell) != FOUND:
                    append(m.board.meter, &m.sources, Pair(runner.cell, cell))
            count_work(m.board.meter, 1)
    return 0


cdef inline int search_sources(Matching* m, int64_t first) except -1 nogil:
    """Search from each source from `first` on; returns whether the flow is due instead."""
    cdef int outcome
    cdef int64_t index
    cdef Pair source
    for index in range(m.sources.size - 1, first - 1, -1):
        source = m.sources.items[index]
        outcome = search_for_any(m, source, source.a)
        if outcome == GAVE_UP:
            return True
        if outcome == FOUND:
            augment(&m.search)
            remove_at(&m.sources, index)
        else:
            flag_tree(&m.search, DEAD)
    return False


cdef inline int hand_over_to_flow(Matching* m) except -1 nogil:
    cdef bint everything = not on_board(m.question)
    m.allowance = INT64_MAX
    if run_flow(&m.flow, &m.sources):
        search_sources(m, 0)
    else:
        if everything or not is_mixed(&m.board, m.question):
            flag_open_or_closed(&m.flow)
            m.noted = True
        if everything or (is_mixed(&m.board, m.question) and may_be_dead(&m.flow, m.question)):
            flag_dead(&m.flow, &m.sources)
    release_flow(&m.flow)
    return 0


cdef inline int match_sources(Matching* m, int64_t first) except -1 nogil:
    """Match each source from `first` on, or show that it cannot be."""
    if search_sources(m, first):
        hand_over_to_flow(m)
    return 0


cdef inline int cover_board(Matching* m) except -1 nogil:
    """Give a flooded board its default matching."""
    make_home_smaller(&m.board)
    fill_stack(&m.stack)
    number_cells(&m.board)
    trace_cover(&m.cover, &m.stack)
    if m.board.count > 1 << 16:
        release_stack(&m.stack)
    start_table(&m.table, m.most_dense)
    list_ends(&m.routes)
    m.search.distances.ready = m.noted = False
    m.search.home, m.sources.size = 0, 0
    m.surplus = m.table.size - mixed_pairs(&m.board)
    m.question = Pair(NOWHERE, NOWHERE)
    return 0


cdef inline int maximise(Matching* m) except -1 nogil:
    """Make the default matching a maximum one."""
    cdef Ends* kinds = m.routes.kinds
    cdef int kind
    cdef int64_t sources = kinds[0].sources + kinds[1].sources
    renew_allowance(m)
    if sources == 0:
        return 0
    make_room(m.board.meter, &m.sources, sources)
    if 20 * sources > m.allowance:
        m.allowance = 0
    if not (flow_is_due(m) or (m.board.apart and home_size(&m.board) <= STACK_DEPTH)):
        for kind in range(2):
            if kinds[kind].sources:
                lay_long_dominoes(&m.routes, kinds + kind, &m.search.distances)
        if 2 * (kinds[0].steps + kinds[1].steps) > m.allowance:
            m.allowance = 0
    for kind in range(2):
        route_sources(m, kinds + kind)
    match_sources(m, 0)
    return 0


cdef inline bint is_dead_end(const Matching* m, Pair mixed) noexcept nogil:
    """Whether a source can reach a mixed pair: whether every step from it is DEAD or banned."""
    cdef int step, state
    cdef Pair p
    for step in range(STEPS):
        p = after_step(m.board.cells, mixed, step)
        if on_board(p):
            state = read_state(&m.table, index_of(&m.table, p))
            if state & FLAG_BITS != DEAD and state & MATE_BITS != BANNED:
                return False
    return True


cdef inline int mover_wins(Matching* m, Pair p, bint note) except -1 nogil:
    """Whether every maximum matching covers a position. `note` leaves flags that shorten the next
    search, which heads for `p.a`.
    """
    if is_mixed(&m.board, p):
        return not is_dead_end(m, p)
    cdef int state = read_state(&m.table, index_of(&m.table, p)), outcome
    cdef Pair mate = p
    if state & FLAG_BITS or m.surplus + m.sources.size == 0:
        return state & FLAG_BITS != OPEN
    if find_mate(&m.search, &mate, state) != MATCHED:
        return False
    renew_allowance(m)
    outcome = search_for_any(m, mate, p.a)
    if outcome == GAVE_UP:
        hand_over_to_flow(m)
        return mover_wins(m, p, note)
    if note:
        m.noted = True
        if outcome == FOUND:
            flag_path(&m.search)
        else:
            flag_tree(&m.search, CLOSED)
    return outcome == FAILED
