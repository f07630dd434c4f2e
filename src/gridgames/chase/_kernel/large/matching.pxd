# A matching of the position graph: its parts, and the default one that a board starts with.

from libc.stdint cimport int64_t

from gridgames._native.meter cimport Meter, release
from gridgames.chase._kernel.board cimport (
    NOWHERE, Board, cell_t, make_home_smaller, number_cells, place_t, release_board
)
from gridgames.chase._kernel.large.cover cimport Cover, release_cover, trace_cover
from gridgames.chase._kernel.large.flow cimport TOO_FAR, Flow, release_flow
from gridgames.chase._kernel.large.routes cimport Routes, list_ends, release_routes
from gridgames.chase._kernel.large.search cimport Search, find_mate, release_search
from gridgames.chase._kernel.large.stack cimport Stack, node_t, release_stack
from gridgames.chase._kernel.large.stacking cimport fill_stack
from gridgames.chase._kernel.large.table cimport (
    Table, index_of, read_state, release_table, start_table
)
from gridgames.chase._kernel.positions cimport (
    BANNED, DEAD, FLAG_BITS, MATCHED, MATE_BITS, STEPS, UNDECIDED, Pair, Pairs, after_step,
    is_mixed, mixed_pairs, on_board, release_pairs, same_position
)


cdef enum:
    # A table of this many pairs is cleared in less time than one search takes.
    MOST_DENSE = 1 << 19
    # Past this many cells scratch is worth freeing; below, the next board can use it again.
    MOST_SCRATCH_KEPT = 1 << 16


# How the routes to the sources' own targets are going.
cdef struct Trial:
    int64_t steps        # that all the runners have to take
    int64_t steps_tried
    int64_t routes       # tried
    int64_t waste_left   # expansions that routes which give up may yet cost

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
    Trial trial
    cell_t last_goal     # of a search by beeline
    int64_t goal_cost    # expansions spent on beelines to it
    bint noted           # whether any pair is flagged OPEN or CLOSED
    Pair question        # the only position that will be asked about; or off the board
    int verdict          # on the question, if the flow has found it
    # For tests to change:
    int64_t most_dense
    double patience      # scales the allowance


cdef inline void start_matching(Matching* m, Meter* meter) noexcept nogil:
    m.board.meter = meter
    m.stack.board = m.cover.board = m.table.board = m.flow.network.board = &m.board
    m.search.board = m.search.distances.board = &m.board
    m.routes.cover = m.search.cover = m.flow.network.cover = &m.cover
    m.search.table = m.flow.network.table = &m.table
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


cdef inline int stack_board(Matching* m) except -1 nogil:
    make_home_smaller(&m.board)
    return fill_stack(&m.stack)


cdef inline int match_by_default(Matching* m) except -1 nogil:
    """Give a stacked board its default matching."""
    if m.board.count > MOST_SCRATCH_KEPT:
        m.board.reached = <place_t*>release(m.board.meter, m.board.reached)
        m.stack.queue = <node_t*>release(m.board.meter, m.stack.queue)
    number_cells(&m.board)
    trace_cover(&m.cover, &m.stack)
    if m.board.count > MOST_SCRATCH_KEPT:
        release_stack(&m.stack)
    start_table(&m.table, m.most_dense)
    list_ends(&m.routes)
    m.search.distances.ready = m.noted = False
    m.search.home, m.sources.size = 0, 0
    m.search.ranks = 0  # an error in the last board's search may have left nodes on the stacks
    m.search.beeline = m.last_goal = NOWHERE
    m.surplus = m.table.size - mixed_pairs(&m.board)
    m.question, m.verdict = Pair(NOWHERE, NOWHERE), UNDECIDED
    return 0


cdef inline int cover_board(Matching* m) except -1 nogil:
    """Give a flooded board its default matching."""
    stack_board(m)
    return match_by_default(m)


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


cdef inline Pair mate_of(const Matching* m, Pair p) noexcept nogil:
    """Any position's mate, its pieces in the same order; off the board if it has none."""
    cdef Pair near, mate
    cdef int step
    if not is_mixed(&m.board, p):
        if find_mate(&m.search, &p, read_state(&m.table, index_of(&m.table, p))) == MATCHED:
            return p
        return Pair(NOWHERE, NOWHERE)
    for step in range(STEPS):
        mate = near = after_step(m.board.cells, p, step)
        if (on_board(near)
                and find_mate(&m.search, &mate, read_state(&m.table, index_of(&m.table, near)))
                == MATCHED and same_position(mate, p)):
            return near
    return Pair(NOWHERE, NOWHERE)
