# Whether searches or the flow do a board's work, and whether that can fit the budget.
#
# The budget decides only whether the flow may run and when to refuse. The work is otherwise the
# same under every budget, so a larger one never fails where a smaller one answers.

from libc.math cimport sqrt
from libc.stdint cimport INT64_MAX, int32_t, int64_t

from gridgames._native.meter cimport Meter, capacity, check_need
from gridgames.chase._kernel.board cimport home_size
from gridgames.chase._kernel.large.flow cimport flow_bytes
from gridgames.chase._kernel.large.matching cimport Matching, Trial
from gridgames.chase._kernel.large.network cimport numbers_fit
from gridgames.chase._kernel.large.routes cimport Ends, lay_long_dominoes
from gridgames.chase._kernel.large.table cimport make_dense
from gridgames.chase._kernel.positions cimport Pair, make_room

cdef enum:
    # Searches may expand one same-colour pair in so many, which takes about as long as the flow
    # does, before that takes over. The flow is slower once its tables outgrow the cache.
    PAIRS_PER_EXPANSION = 10
    PAIRS_PER_EXPANSION_UNCACHED = 4
    CACHED_PAIRS = 1 << 18
    FEWEST_EXPANSIONS = 48
    # What searches need at the least, on boards that have come near their allowance.
    EXPANSIONS_PER_SOURCE = 20
    EXPANSIONS_PER_STEP = 2
    # A runner's step changes about one state, which a sparse table holds in so many bytes.
    BYTES_PER_STEP = 7
    # A dense table is a quarter faster, so it is used if it is small and a fair share will change.
    MOST_DENSE_IF_BUSY = 1 << 25
    PAIRS_PER_STEP_IF_BUSY = 128
    # A crowded board of more pairs than this is tried with searches all the same, as most of its
    # sources may prove dead at once. The trial ends when routes that give up have cost so much.
    MOST_PAIRS_UNTRIED = 1 << 22
    PAIRS_PER_WASTE = 64
    MOST_WASTE = 1 << 23
    # The need is projected once the table has this part of the budget, from so many routes or more.
    BUDGET_PER_SAMPLE = 64
    FEWEST_ROUTES = 1 << 13
    # The stack is the position graph itself when one piece has no more cells than this.
    STACK_DEPTH = 3


cdef inline void renew_allowance(Matching* m) noexcept nogil:
    cdef int64_t cached = min(m.table.size, <int64_t>CACHED_PAIRS)
    m.allowance = <int64_t>(m.patience * (
        FEWEST_EXPANSIONS + cached // PAIRS_PER_EXPANSION
        + (m.table.size - cached) // PAIRS_PER_EXPANSION_UNCACHED
    ))


cdef inline double flow_need(const Matching* m) noexcept nogil:
    return flow_bytes(&m.table, capacity(m.sources.items) // sizeof(Pair))


cdef inline bint flow_is_due(Matching* m) noexcept nogil:
    """If it is due but cannot run, the searches go on for as long as they need."""
    cdef Meter* meter = m.board.meter
    if m.allowance <= 0 and (meter.used + flow_need(m) > meter.budget or not numbers_fit(&m.table)):
        m.allowance, meter.need = INT64_MAX, meter.used + flow_need(m)
    return m.allowance <= 0


cdef inline double table_need(const Matching* m, double steps) noexcept nogil:
    return min(BYTES_PER_STEP * steps, flow_need(m))


cdef inline void expect_expansions(Matching* m, int64_t sources, int64_t count) noexcept nogil:
    """A board is crowded if searches need more than their allowance, and it has more sources than
    one door lets through, which is one for each two cells that the other piece can wait on.
    """
    if count > m.allowance and 2 * sources > home_size(&m.board):
        if m.table.size <= MOST_PAIRS_UNTRIED:
            m.allowance = 0
        else:
            m.trial.waste_left = min(m.table.size // PAIRS_PER_WASTE, <int64_t>MOST_WASTE)


cdef inline int plan_work(Matching* m, int64_t sources) except -1 nogil:
    """Set the allowance, and give the sources their targets unless the flow is to start."""
    cdef Ends* kinds = m.routes.kinds
    cdef int kind
    # On a large random board, the mean long domino is about a third of the side.
    cdef double listed = sizeof(Pair) * sources, steps = sources * sqrt(m.board.count) / 3
    check_need(m.board.meter, listed, listed + table_need(m, steps))
    make_room(m.board.meter, &m.sources, sources)
    m.trial = Trial(0, 0, 0, INT64_MAX)
    renew_allowance(m)
    expect_expansions(m, sources, EXPANSIONS_PER_SOURCE * sources)
    if flow_is_due(m) or (m.board.apart and home_size(&m.board) <= STACK_DEPTH):
        return 0
    for kind in range(2):
        if kinds[kind].sources:
            lay_long_dominoes(&m.routes, kinds + kind, &m.search.distances)
            m.trial.steps += kinds[kind].steps
    expect_expansions(m, sources, EXPANSIONS_PER_STEP * m.trial.steps)
    if m.most_dense and m.table.size <= min(
        PAIRS_PER_STEP_IF_BUSY * m.trial.steps, <int64_t>MOST_DENSE_IF_BUSY
    ):
        make_dense(&m.table)
    return 0


cdef inline int note_route(Matching* m, int32_t length, int64_t waste) except -1 nogil:
    """Learn from one more route: call the flow, or refuse a board that is not going to fit."""
    cdef Meter* meter = m.board.meter
    cdef Trial* trial = &m.trial
    cdef double entries = m.table.entries, to_come
    trial.routes += 1
    trial.steps_tried += length
    trial.waste_left -= waste
    meter.done = 0.9 * trial.steps_tried / trial.steps  # the rest is for those that give up
    if trial.waste_left < 0:
        m.allowance = 0
        return check_need(meter, flow_need(m), flow_need(m))
    if trial.routes > FEWEST_ROUTES and BUDGET_PER_SAMPLE * BYTES_PER_STEP * entries > meter.budget:
        to_come = table_need(m, entries * (trial.steps - trial.steps_tried) / trial.steps_tried)
        check_need(meter, 0.8 * to_come, to_come)  # as if the table ended up as full as it gets
    return 0
