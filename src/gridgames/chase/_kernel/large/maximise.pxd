# Making the matching a maximum one, and what it then says about who wins.
#
# The default mates leave a few mixed pairs free: the sources. Each is sent to a target, a free
# same-colour pair: first to one of its own, then to any, and if that takes too long, all together
# by the flow. Afterwards the DEAD pairs are exactly those that the sources still left can reach.

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint8_t

from gridgames._native.meter cimport count_work
from gridgames.chase._kernel.board cimport NOWHERE, WHITE, Cell, cell_t, steps_apart
from gridgames.chase._kernel.large.cover cimport LOOSE
from gridgames.chase._kernel.large.distances cimport add_goal, clear_goals, lead_to, leads_to
from gridgames.chase._kernel.large.flow cimport flow_verdict, release_flow, run_flow
from gridgames.chase._kernel.large.matching cimport Matching, is_dead_end
from gridgames.chase._kernel.large.network cimport Network, link, linked
from gridgames.chase._kernel.large.plan cimport flow_is_due, note_route, plan_work, renew_allowance
from gridgames.chase._kernel.large.routes cimport NO_END, End, Ends
from gridgames.chase._kernel.large.search cimport (
    ANY_TARGET, FAILED, FOUND, GAVE_UP, NO_TARGET, augment, explore, find_mate, flag_path, flag_tree
)
from gridgames.chase._kernel.large.table cimport index_of, read_state
from gridgames.chase._kernel.positions cimport (
    BANNED, CLOSED, DEAD, FLAG_BITS, MATCHED, MATE_BITS, OPEN, STEPS, UNDECIDED, Pair, after_step,
    append, is_mixed, on_board, remove_at, step_of
)


cdef enum:
    # A source gives up its own target after this many expansions, plus so many for each step.
    PATIENCE = 200
    PATIENCE_PER_STEP = 20
    # A search by beeline is tried for so many expansions per step, if it is worth the least.
    LEAST_PER_BEELINE_STEP = 4
    MOST_PER_BEELINE_STEP = 12
    SQUARES_PER_EXPANSION = 8   # by the cost of a walk, and the expansions that distances save


cdef inline int search_from(Matching* m, Pair root, int64_t patience) except -1 nogil:
    m.search.patience = patience = min(patience, m.allowance)
    cdef int outcome = explore(&m.search, root)
    m.allowance -= patience - m.search.patience
    return outcome


cdef inline int try_beeline(Matching* m, Pair root, cell_t goal) except -1 nogil:
    """Search without distances, for as long as that costs less than finding them would: a walk
    out to n steps covers about 2n² cells. Returns an Outcome.
    """
    cdef int64_t steps = steps_apart(m.board.cells, root.b, goal), before = m.allowance
    cdef int outcome = GAVE_UP
    if goal != m.last_goal:
        m.last_goal, m.goal_cost = goal, 0
    cdef int64_t patience = steps * steps // SQUARES_PER_EXPANSION - m.goal_cost
    if patience > LEAST_PER_BEELINE_STEP * steps and not leads_to(&m.search.distances, goal):
        m.search.beeline = goal
        outcome = search_from(m, root, min(patience, MOST_PER_BEELINE_STEP * steps))
        m.search.beeline = NOWHERE
        m.goal_cost += before - m.allowance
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
    if flow_is_due(m):  # before the distances take memory that the flow was found to have
        return GAVE_UP
    if m.board.apart and m.search.home != NOWHERE:
        lead_to_ends(m)
    m.search.home, m.search.own_target = NOWHERE if m.board.apart else home, ANY_TARGET
    cdef int outcome = GAVE_UP if m.board.apart else try_beeline(m, root, home)
    if outcome == GAVE_UP and not m.board.apart:
        lead_to(&m.search.distances, home)
    while outcome == GAVE_UP and not flow_is_due(m):
        outcome = search_from(m, root, INT64_MAX)
    return outcome


cdef inline int route(Matching* m, const End* runner, cell_t anchor) except -1 nogil:
    """Send a source to its own target, if it gets there without trouble; returns an Outcome."""
    if runner.goal == NOWHERE or flow_is_due(m):
        return GAVE_UP
    m.search.home = anchor
    m.search.own_target = (
        NO_TARGET if anchor == runner.goal else index_of(&m.table, Pair(anchor, runner.goal))
    )
    cdef int64_t patience = PATIENCE + PATIENCE_PER_STEP * <int64_t>runner.length
    cdef int outcome = try_beeline(m, Pair(anchor, runner.cell), runner.goal)
    if outcome == GAVE_UP:
        lead_to(&m.search.distances, runner.goal)
        outcome = search_from(m, Pair(anchor, runner.cell), patience)
    if outcome == FOUND:
        augment(&m.search)
    elif outcome == FAILED:
        flag_tree(&m.search, DEAD)
    note_route(m, runner.length, patience if outcome == GAVE_UP else 0)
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


cdef inline int flag_dead(Matching* m) except -1 nogil:
    """Flag all that the sources can reach, once the flow has shown that to hold no target."""
    cdef const Cell* cells = m.board.cells
    cdef const Network* n = &m.flow.network
    cdef int64_t head = -m.sources.size, size = 0
    cdef uint8_t* state
    cdef Pair outer, inner
    cdef int step
    while head < size:
        if head < 0:
            outer = m.sources.items[m.sources.size + head]
        else:
            inner = linked(n, n.queue[head])
            outer = after_step(cells, inner, step_of(m.table.states[index_of(&m.table, inner)]))
        head += 1
        for step in range(STEPS):
            inner = after_step(cells, outer, step)
            if on_board(inner):
                state = m.table.states + index_of(&m.table, inner)
                if state[0] & FLAG_BITS != DEAD and state[0] & MATE_BITS != BANNED:
                    state[0], n.queue[size] = state[0] & MATE_BITS | DEAD, link(n, inner)
                    size += 1
        count_work(m.board.meter, 8)
    return 0


cdef inline int hand_over_to_flow(Matching* m) except -1 nogil:
    m.allowance = INT64_MAX
    if on_board(m.question):
        m.verdict = flow_verdict(&m.flow, &m.sources, m.question)
        if m.verdict != UNDECIDED:
            return 0
    cdef bint unfinished = run_flow(&m.flow, &m.sources)
    if not unfinished:
        flag_dead(m)
        m.noted = True
    release_flow(&m.flow)
    return search_sources(m, 0) if unfinished else 0


cdef inline int match_sources(Matching* m, int64_t first) except -1 nogil:
    """Match each source from `first` on, or show that it cannot be."""
    if search_sources(m, first):
        hand_over_to_flow(m)
    return 0


cdef inline int maximise(Matching* m) except -1 nogil:
    """Make the default matching a maximum one."""
    cdef Ends* kinds = m.routes.kinds
    cdef int kind
    cdef int64_t sources = kinds[0].sources + kinds[1].sources
    if sources == 0:
        return 0
    plan_work(m, sources)
    for kind in range(2):
        route_sources(m, kinds + kind)
    match_sources(m, 0)
    return 0


cdef inline int mover_wins(Matching* m, Pair p, bint note) except -1 nogil:
    """Whether every maximum matching covers a position. `note` leaves flags that shorten the next
    search, which heads for `p.a`.
    """
    if m.verdict != UNDECIDED:
        return m.verdict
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
