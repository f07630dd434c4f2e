# The Grundy values of a row from those of the row below, in every slot at once.
#
# A committed value is mex(below, the committed value ahead). For beans heading left:
#
#     below                             - 0 2 1 3 0 3 2     - is no dish
#     dishes                            0 1 1 1 1 1 1 1
#     runs = dishes & ~zero             0 0 1 1 1 0 1 1
#     alternating = alternate(runs)     0 0 1 0 1 0 1 0     worth 0
#     run_ones = the rest of runs,
#                unless over a 1        0 0 0 0 0 0 0 1     worth 1
#     dishes & zero & ~ahead(run_ones)  0 1 0 0 0 1 0 0     worth 1 too
#     committed value                   - 1 0 2 0 1 0 1     any other dish is worth 2
#
# A "stop" is a cell that is in no run: a wall, or a dish over a zero.

from libc.stdint cimport int64_t, uint64_t

from gridgames._native.intrinsics cimport (
    LANES, block, both, differ, either, is_zero, lane_down, lane_mirror, lane_plus, repeat, without
)
from gridgames.beans._kernel.slots cimport (
    Layout, Shape, ahead, alternate, edge, has_none, odd_places, wrap
)
from gridgames.beans._kernel.strip cimport LEFT, RIGHT


# Values in the two planes that strip.pxd describes.
cdef struct Planes:
    block even
    block small

# One block of the rows.
cdef struct Part:
    Shape shape
    block zero      # whether the value below is 0, 1 or 2
    block one
    block two
    Planes left     # the committed values
    Planes right

# Truths about whole rows.
cdef struct Survey:
    block only_zeros    # lie below. The runs then go over them, and alternate 1, 2 and not 0, 1
    block odd_left      # the run that a bean enters off the left end has an odd length from there
    block odd_right
    block no_stop
    block few_stops     # one or none

# The XOR of the beans' values, as a plane for each of its two bits.
cdef struct Sum:
    block low
    block high


cdef inline block runs_in(const Part* part, block dishes, const Survey* survey) noexcept nogil:
    return without(dishes, without(part.zero, survey.only_zeros))


cdef inline void join_lanes(const Layout* layout, Survey* survey) noexcept nogil:
    """Turn a survey of each lane into that of the split row that they hold."""
    cdef Survey lane = survey[0]
    cdef block few = lane.few_stops, none = lane.no_stop
    cdef int _
    survey.odd_left = wrap(layout, lane.odd_left, LEFT)
    survey.odd_right = wrap(layout, lane.odd_right, RIGHT)
    if is_zero(few):
        return
    for _ in range(LANES - 1):
        survey.odd_left = wrap(
            layout, differ(lane.odd_left, both(lane.no_stop, survey.odd_left)), LEFT
        )
        survey.odd_right = wrap(
            layout, differ(lane.odd_right, both(lane.no_stop, survey.odd_right)), RIGHT
        )
        few, none = wrap(layout, few, LEFT), wrap(layout, none, LEFT)
        survey.few_stops = either(both(survey.few_stops, none), both(survey.no_stop, few))
        survey.no_stop = both(survey.no_stop, none)


cdef inline Survey survey_row(
    const Layout* layout, const Part* parts, const block* dishes
) noexcept nogil:
    """Look in from each end of the rows, as far as their first stops."""
    cdef Survey survey
    cdef block runs, stops, first_stop, even, no_stop = repeat(~<uint64_t>0)
    cdef int64_t at
    # Zeros are side by side only where the row has nothing else, so one block tells.
    survey.only_zeros = has_none(layout, differ(parts.zero, parts.shape.cells))
    survey.odd_left = survey.odd_right = repeat(0)
    survey.no_stop = survey.few_stops = no_stop
    for at in range(layout.length):
        runs = runs_in(parts + at, dishes[at], &survey)
        stops = differ(parts[at].shape.cells, runs)
        first_stop = both(without(lane_plus(runs, layout.first), runs), survey.no_stop)
        even = has_none(layout, both(first_stop, odd_places()))
        survey.odd_right = differ(survey.odd_right, without(survey.no_stop, even))
        survey.few_stops = both(survey.few_stops, has_none(layout, without(stops, first_stop)))
        survey.no_stop = both(survey.no_stop, has_none(layout, stops))
        if is_zero(survey.few_stops):
            break
    for at in range(layout.length - 1, -1, -1):
        runs = runs_in(parts + at, dishes[at], &survey)
        even = has_none(layout, both(alternate(runs), parts[at].shape.last))
        survey.odd_left = differ(survey.odd_left, without(no_stop, even))
        no_stop = both(no_stop, has_none(layout, differ(parts[at].shape.cells, runs)))
        if is_zero(no_stop):
            break
    if layout.split:
        join_lanes(layout, &survey)
    return survey


# The committed values that need no look at the cell ahead.
cdef struct Runs:
    block alternating
    block ones
    block over_zero     # the dishes in no run
    block carry         # whether the next block's first run starts on its second cell


cdef inline Runs solve_runs(
    const Layout* layout, const Part* part, block dishes, const Survey* survey, int heading,
    const Runs* previous,
) noexcept nogil:
    """`previous` is the block that beans go on to, or NULL at the end of the row."""
    cdef Runs found
    cdef block runs = runs_in(part, dishes, survey), counted = without(runs, survey.no_stop)
    if heading == LEFT:
        counted = without(
            counted, previous.carry if previous else both(survey.odd_left, layout.first)
        )
        found.alternating = alternate(counted)
        found.carry = edge(layout, &part.shape, found.alternating, LEFT)
    else:
        if previous:
            counted = without(
                lane_mirror(counted), lane_down(previous.carry, part.shape.last_index)
            )
        else:
            counted = lane_mirror(without(counted, both(survey.odd_right, part.shape.last)))
        counted = alternate(counted)
        found.alternating = lane_mirror(counted)
        found.carry = both(counted, repeat(<uint64_t>1 << 63))
    # With no stop, every bean has a run of width - 1 ahead: all of them count as odd, or none.
    found.alternating = either(
        found.alternating, both(runs, without(survey.no_stop, survey.odd_right))
    )
    found.ones = without(runs, differ(either(found.alternating, part.one), survey.only_zeros))
    found.over_zero = differ(dishes, runs)
    return found


cdef inline void store_committed(
    const Layout* layout, Part* part, block dishes, const Survey* survey, int heading,
    const Runs* runs, block beyond,
) noexcept nogil:
    """`beyond` is the edge of the `ones` in the block that beans go on to."""
    # A step onto a ring's only zero counts as worth 1: see "Rings" in docs/beans.md.
    cdef block twos = without(
        ahead(layout, &part.shape, runs.ones, beyond, heading), survey.few_stops
    )
    cdef block ones = either(runs.ones, without(runs.over_zero, twos))
    cdef Planes* committed = &part.left if heading == LEFT else &part.right
    committed.even = without(dishes, ones)
    committed.small = either(runs.alternating, ones)


cdef inline void commit_row(
    const Layout* layout, Part* parts, const block* dishes, const Survey* survey, int heading
) noexcept nogil:
    """Find the committed values one way, working back from the end that the beans head for."""
    cdef int64_t _, end = 0 if heading == LEFT else layout.length - 1, at = end
    cdef Runs at_end = solve_runs(layout, parts + end, dishes[end], survey, heading, NULL)
    cdef Runs runs = at_end
    cdef block beyond = edge(layout, &parts[end].shape, runs.ones, heading)
    for _ in range(layout.length - 1):
        at -= heading
        runs = solve_runs(layout, parts + at, dishes[at], survey, heading, &runs)
        store_committed(layout, parts + at, dishes[at], survey, heading, &runs, beyond)
        beyond = edge(layout, &parts[at].shape, runs.ones, heading)
    beyond = wrap(layout, beyond, heading)
    store_committed(layout, parts + end, dishes[end], survey, heading, &at_end, beyond)


cdef inline Planes edges(const Layout* layout, const Part* part, int heading) noexcept nogil:
    cdef Planes planes = part.left if heading == LEFT else part.right
    planes.even = edge(layout, &part.shape, planes.even, heading)
    planes.small = edge(layout, &part.shape, planes.small, heading)
    return planes


cdef inline Planes wrapped_edges(
    const Layout* layout, const Part* parts, int heading
) noexcept nogil:
    cdef Planes planes = edges(
        layout, parts + (layout.length - 1 if heading == LEFT else 0), heading
    )
    planes.even = wrap(layout, planes.even, heading)
    planes.small = wrap(layout, planes.small, heading)
    return planes


cdef inline void take_mex(
    const Layout* layout, Part* part, block dishes, block beans, Planes left, Planes right, Sum* sum
) noexcept nogil:
    """Replace the values below with the mex of below, left and right, and add up the beans.
    `left` and `right` are the edges of the blocks on either side.
    """
    left.even = ahead(layout, &part.shape, part.left.even, left.even, LEFT)
    left.small = ahead(layout, &part.shape, part.left.small, left.small, LEFT)
    right.even = ahead(layout, &part.shape, part.right.even, right.even, RIGHT)
    right.small = ahead(layout, &part.shape, part.right.small, right.small, RIGHT)
    cdef block left_zero = both(left.even, left.small), right_zero = both(right.even, right.small)
    cdef block has_one = either(differ(left.small, left_zero), differ(right.small, right_zero))
    cdef block has_two = either(differ(left.even, left_zero), differ(right.even, right_zero))
    cdef block from_one = both(dishes, either(part.zero, either(left_zero, right_zero)))
    cdef block from_two = both(from_one, either(part.one, has_one))
    part.zero = differ(dishes, from_one)
    part.one = differ(from_one, from_two)
    part.two = without(from_two, either(part.two, has_two))
    sum.low = differ(sum.low, both(beans, differ(from_one, part.two)))
    sum.high = differ(sum.high, both(beans, from_two))


cdef inline void finish_row(
    const Layout* layout, Part* parts, const block* dishes, const block* beans, Sum* total
) noexcept nogil:
    cdef int64_t at, last = layout.length - 1
    cdef Sum sum = total[0]
    cdef Planes right, left = wrapped_edges(layout, parts, LEFT)
    for at in range(last):
        right = edges(layout, parts + at + 1, RIGHT)
        take_mex(layout, parts + at, dishes[at], beans[at], left, right, &sum)
        left = edges(layout, parts + at, LEFT)
    right = wrapped_edges(layout, parts, RIGHT)
    take_mex(layout, parts + last, dishes[last], beans[last], left, right, &sum)
    total[0] = sum
