# The Grundy values of a row from those of the row below, in every slot at once.
#
# A committed value is mex(below, the committed value ahead). A "stop" is a wall or a dish over a
# zero, and a "run" is the dishes between two stops. For beans heading left:
#
#     below                                - 0 2 1 3 0 3 2     - is no dish
#     dishes                               0 1 1 1 1 1 1 1
#     runs = dishes & ~below.zero          0 0 1 1 1 0 1 1
#     over_zero = dishes ^ runs            0 1 0 0 0 1 0 0
#     alternating = alternate(runs)        0 0 1 0 1 0 1 0     worth 0
#     ones = runs & ~alternating
#                 & ~below.one             0 0 0 0 0 0 0 1     worth 1
#     over_zero & ~ahead(ones)             0 1 0 0 0 1 0 0     worth 1 too
#     committed value                      - 1 0 2 0 1 0 1     any other dish is worth 2

from libc.stdint cimport int64_t, uint64_t

from gridgames._native.intrinsics cimport (
    LANES, block, both, differ, either, is_zero, lane_down, lane_mirror, lane_plus, repeat, without
)
from gridgames.beans._kernel.slots cimport (
    Layout, Shape, ahead, all_ones, alternate, edge, has_none, odd_places, wrap
)
from gridgames.beans._kernel.strip cimport LEFT, RIGHT


# Which cells are worth 0, 1 and 2, or have a move that is.
cdef struct Planes:
    block zero
    block one
    block two

# What is known of one block of the rows.
cdef struct Part:
    Shape shape
    Planes below
    Planes left     # the committed values
    Planes right

# Truths about whole rows.
cdef struct Survey:
    block only_zeros    # lie below. They are then no stops, and runs alternate 1, 2 and not 0, 1
    block odd_left      # the run that a bean enters off the left end has an odd length from there
    block odd_right     # likewise; with no stop, the width is odd
    block no_stop
    block few_stops     # one or none

# The committed values that need no look at the cell ahead.
cdef struct Runs:
    block alternating
    block ones
    block over_zero
    block carry         # for the next block: its first run is counted from its second cell

# The XOR of the beans' values, as a plane for each of its two bits.
cdef struct Sum:
    block low
    block high


cdef inline block runs_in(const Part* part, block dishes, const Survey* survey) noexcept nogil:
    return without(dishes, without(part.below.zero, survey.only_zeros))


cdef inline bint has_no_stops(const Layout* layout, const Survey* survey) noexcept nogil:
    """Whether no row has a stop. Short rows do not ask: the branch would cost too much."""
    return (layout.split or layout.length > 1) and is_zero(without(all_ones(), survey.no_stop))


cdef inline void join_lanes(const Layout* layout, Survey* survey) noexcept nogil:
    """Turn a survey of each lane into that of the split row that they hold."""
    cdef Survey lane = survey[0]
    cdef block through, few = lane.few_stops, none = lane.no_stop
    cdef int _
    survey.odd_left = wrap(layout, lane.odd_left, LEFT)
    survey.odd_right = wrap(layout, lane.odd_right, RIGHT)
    if is_zero(few):
        return
    for _ in range(LANES - 1):
        # A run goes on through a lane with no stop.
        through = differ(lane.odd_left, both(lane.no_stop, survey.odd_left))
        survey.odd_left = wrap(layout, through, LEFT)
        through = differ(lane.odd_right, both(lane.no_stop, survey.odd_right))
        survey.odd_right = wrap(layout, through, RIGHT)
        few, none = wrap(layout, few, LEFT), wrap(layout, none, LEFT)
        survey.few_stops = either(both(survey.few_stops, none), both(survey.no_stop, few))
        survey.no_stop = both(survey.no_stop, none)


cdef inline Survey survey_row(
    const Layout* layout, const Part* parts, const block* dishes
) noexcept nogil:
    """Look in from each end of the rows, as far as their first stops."""
    cdef Survey survey
    cdef block runs, stops, first_stop, even, looking
    cdef int64_t at
    # Zeros are side by side only where the row has nothing else, so one block tells.
    survey.only_zeros = has_none(layout, differ(parts.below.zero, parts.shape.cells))
    survey.odd_left = survey.odd_right = repeat(0)
    survey.no_stop = survey.few_stops = looking = all_ones()
    for at in range(layout.length):
        runs = runs_in(parts + at, dishes[at], &survey)
        stops = differ(parts[at].shape.cells, runs)
        if at + 1 < layout.length and is_zero(stops):
            continue  # whole bytes of a run, which leave its parity as it is
        first_stop = both(without(lane_plus(runs, layout.first), runs), survey.no_stop)
        even = has_none(layout, both(first_stop, odd_places()))
        survey.odd_right = differ(survey.odd_right, without(survey.no_stop, even))
        survey.few_stops = both(survey.few_stops, has_none(layout, without(stops, first_stop)))
        survey.no_stop = both(survey.no_stop, has_none(layout, stops))
        if is_zero(survey.few_stops):
            break
    if not has_no_stops(layout, &survey):
        for at in range(layout.length - 1, -1, -1):
            runs = runs_in(parts + at, dishes[at], &survey)
            even = has_none(layout, both(alternate(runs), parts[at].shape.last))
            survey.odd_left = differ(survey.odd_left, without(looking, even))
            looking = both(looking, has_none(layout, differ(parts[at].shape.cells, runs)))
            if is_zero(looking):
                break
    if layout.split:
        join_lanes(layout, &survey)
    return survey


cdef inline Runs solve_runs(
    const Layout* layout, const Part* part, block dishes, const Survey* survey, int heading,
    block carry,
) noexcept nogil:
    """`carry` is from the block that beans go on to, or else a truth from the survey."""
    cdef Runs found
    cdef block mirrored, runs = runs_in(part, dishes, survey)
    if heading == LEFT:
        found.alternating = alternate(without(runs, both(carry, layout.first)))
        found.carry = edge(layout, &part.shape, found.alternating, LEFT)
    else:
        if layout.shared:
            mirrored = lane_mirror(without(runs, both(carry, part.shape.last)))
        else:
            carry = lane_down(both(carry, repeat(<uint64_t>1 << 63)), part.shape.last_index)
            mirrored = without(lane_mirror(runs), carry)
        found.carry = alternate(mirrored)
        found.alternating = lane_mirror(found.carry)
    found.ones = without(runs, differ(either(found.alternating, part.below.one), survey.only_zeros))
    found.over_zero = differ(dishes, runs)
    return found


cdef inline void store_committed(
    const Layout* layout, Part* part, block dishes, const Survey* survey, int heading,
    const Runs* runs, block beyond,
) noexcept nogil:
    """`beyond` is the edge of the `ones` in the block that beans go on to."""
    cdef Planes* committed = &part.left if heading == LEFT else &part.right
    cdef block before_one = ahead(layout, &part.shape, runs.ones, beyond, heading)
    # A step onto a ring's only zero counts as worth 1: see "Rings" in docs/beans.md.
    before_one = without(before_one, survey.few_stops)
    committed.zero = without(runs.alternating, survey.only_zeros)
    committed.one = either(runs.ones, without(runs.over_zero, before_one))
    committed.two = without(dishes, either(runs.alternating, committed.one))


cdef inline void commit_one_way(
    const Layout* layout, Part* parts, const block* row, const Survey* survey, int heading
) noexcept nogil:
    """Find the committed values one way, working back from the end that the beans head for.
    A row with no stop gets none.
    """
    cdef int64_t _, end = 0 if heading == LEFT else layout.length - 1, at = end
    cdef block dishes, end_dishes = without(row[end], survey.no_stop)
    cdef block odd = survey.odd_left if heading == LEFT else survey.odd_right
    cdef Runs end_runs = solve_runs(layout, parts + end, end_dishes, survey, heading, odd)
    cdef Runs runs = end_runs
    cdef block beyond = edge(layout, &parts[end].shape, runs.ones, heading)
    for _ in range(layout.length - 1):
        at -= heading
        dishes = without(row[at], survey.no_stop)
        runs = solve_runs(layout, parts + at, dishes, survey, heading, runs.carry)
        store_committed(layout, parts + at, dishes, survey, heading, &runs, beyond)
        beyond = edge(layout, &parts[at].shape, runs.ones, heading)
    beyond = wrap(layout, beyond, heading)
    store_committed(layout, parts + end, end_dishes, survey, heading, &end_runs, beyond)


cdef inline void commit_row(
    const Layout* layout, Part* parts, const block* dishes, Survey survey
) noexcept nogil:
    if layout.length > 1 and is_zero(either(survey.few_stops, survey.only_zeros)):
        # Nearly all long rows. Told what is so already, the compiler drops a tenth of the work.
        survey.only_zeros = survey.no_stop = survey.few_stops = repeat(0)
        commit_one_way(layout, parts, dishes, &survey, RIGHT)
        commit_one_way(layout, parts, dishes, &survey, LEFT)
    elif not has_no_stops(layout, &survey):
        commit_one_way(layout, parts, dishes, &survey, RIGHT)
        commit_one_way(layout, parts, dishes, &survey, LEFT)


cdef inline Planes with_steps(
    const Layout* layout, Planes moves, const Part* part, const Part* next, int heading, bint wraps
) noexcept nogil:
    """`moves`, and the steps with this heading. `next` is the block that they lead on to."""
    cdef const Planes* here = &part.left if heading == LEFT else &part.right
    cdef const Planes* there = &next.left if heading == LEFT else &next.right
    cdef block zero = edge(layout, &next.shape, there.zero, heading)
    cdef block one = edge(layout, &next.shape, there.one, heading)
    cdef block two = edge(layout, &next.shape, there.two, heading)
    if wraps:
        zero, one = wrap(layout, zero, heading), wrap(layout, one, heading)
        two = wrap(layout, two, heading)
    moves.zero = either(moves.zero, ahead(layout, &part.shape, here.zero, zero, heading))
    moves.one = either(moves.one, ahead(layout, &part.shape, here.one, one, heading))
    moves.two = either(moves.two, ahead(layout, &part.shape, here.two, two, heading))
    return moves


cdef inline Planes with_ring_steps(Planes moves, const Survey* survey) noexcept nogil:
    """`moves`, and the steps in rows with no stop. Only at an even width do they affect a mex."""
    cdef block even = without(survey.no_stop, survey.odd_right)
    moves.zero = either(moves.zero, without(even, survey.only_zeros))
    moves.one = either(moves.one, both(even, survey.only_zeros))
    return moves


cdef inline void take_mex(
    Part* part, block dishes, block beans, Planes moves, Sum* sum
) noexcept nogil:
    """Make this row's values the ones below, and add up its beans."""
    cdef block from_one = both(dishes, moves.zero), from_two = both(from_one, moves.one)
    part.below.zero = differ(dishes, from_one)
    part.below.one = differ(from_one, from_two)
    part.below.two = without(from_two, moves.two)
    sum.low = differ(sum.low, both(beans, differ(from_one, part.below.two)))
    sum.high = differ(sum.high, both(beans, from_two))


cdef inline void finish_block(
    const Layout* layout, Part* parts, const block* dishes, const block* beans,
    const Survey* survey, Sum* sum, int64_t at, bint is_first, bint is_last,
) noexcept nogil:
    cdef Part* part = parts + at
    cdef const Part* left = parts + layout.length - 1 if is_first else part - 1
    cdef const Part* right = parts if is_last else part + 1
    cdef Planes moves = part.below if layout.split else with_ring_steps(part.below, survey)
    moves = with_steps(layout, moves, part, left, LEFT, is_first)
    moves = with_steps(layout, moves, part, right, RIGHT, is_last)
    take_mex(part, dishes[at], beans[at], moves, sum)


cdef inline void finish_row(
    const Layout* layout, Part* parts, const block* dishes, const block* beans,
    const Survey* survey, Sum* total,
) noexcept nogil:
    cdef int64_t at, last = layout.length - 1
    cdef Sum sum = total[0]
    cdef Planes moves
    if has_no_stops(layout, survey):
        for at in range(layout.length):
            moves = with_ring_steps(parts[at].below, survey)
            take_mex(parts + at, dishes[at], beans[at], moves, &sum)
    else:
        finish_block(layout, parts, dishes, beans, survey, &sum, 0, True, last == 0)
        for at in range(1, last):
            finish_block(layout, parts, dishes, beans, survey, &sum, at, False, False)
        if last:
            finish_block(layout, parts, dishes, beans, survey, &sum, last, False, True)
    total[0] = sum
