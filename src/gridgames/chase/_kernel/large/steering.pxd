# Sends each of the stack's sources straight at the nearest target.
#
# On a large board the last sources have far to go, and labels would lead them all to the same few
# targets, with a relabelling for each handful. Here a label only counts how often a node was taken,
# so that a source that is stuck tries another way.

from libc.stdint cimport INT32_MAX, INT64_MAX, int32_t, int64_t, uint16_t, uint32_t
from libc.stdlib cimport abs

from gridgames._native.meter cimport count_work
from gridgames.chase._kernel.board cimport DOWN, LEFT, RIGHT, UP, count_below
from gridgames.chase._kernel.large.stack cimport (
    HIGHEST_LABEL, NODES_PER_PLACE, NO_LABEL, NO_MATE, ONE_PUSH, WAYS, WAY_BITS, Stack,
    clear_labels, forget_taken_targets, node_t
)

cdef enum:
    STEPS_PER_VISIT = 8     # of detour that a source will make to shun a node that was taken once
    PUSHES = 64             # pushes before a source gives up, and so many more per step to go
    PUSHES_PER_STEP = 8


# From one node's place to another's.
cdef struct Offset:
    int32_t rows
    int32_t columns


cdef inline Offset offset_between(const Stack* s, node_t node, node_t goal) noexcept nogil:
    cdef uint32_t a = node // NODES_PER_PLACE, b = goal // NODES_PER_PLACE
    cdef uint32_t pitch = <uint32_t>s.board.pitch
    return Offset(<int32_t>(b // pitch - a // pitch), <int32_t>(b % pitch - a % pitch))


cdef inline Offset after_way(Offset to_go, int way) noexcept nogil:
    return Offset(
        to_go.rows + (way == UP) - (way == DOWN), to_go.columns + (way == LEFT) - (way == RIGHT)
    )


cdef inline int64_t steps_in(Offset offset) noexcept nogil:
    return abs(offset.rows) + abs(offset.columns)


cdef inline node_t nearest_target(const Stack* s, node_t node, int64_t* work) noexcept nogil:
    """The targets are in reading order, so look both ways from `node`, as far as can be nearer."""
    cdef const node_t* targets = s.targets.items
    cdef int64_t index, steps, fewest = INT32_MAX
    cdef int64_t middle = count_below(targets, <int32_t>s.targets.size, node)
    cdef int64_t row = NODES_PER_PLACE * s.board.pitch
    cdef node_t nearest = node
    cdef int side
    for side in range(2):
        index = middle - side
        while 0 <= index < s.targets.size and abs(targets[index] - node) < fewest * row:
            steps = steps_in(offset_between(s, node, targets[index]))
            if steps < fewest and s.words[targets[index]] & WAY_BITS == NO_MATE:
                nearest, fewest = targets[index], steps
            index += 1 - 2 * side
        work[0] += abs(<int32_t>(index - middle)) // 8
    return nearest


cdef inline node_t steer(Stack* s, node_t node, int64_t* work) noexcept nogil:
    """Push one source, and each that it frees in turn. Returns the one left, or 0 for none."""
    cdef uint16_t* words = s.words
    cdef Offset to_go = offset_between(s, node, nearest_target(s, node, work))
    cdef int64_t taken, cost, best, patience = PUSHES + PUSHES_PER_STEP * steps_in(to_go)
    cdef int way, word
    while patience:
        best = INT64_MAX
        for way in range(WAYS):
            word = words[node + s.offsets[way]]
            cost = steps_in(after_way(after_way(to_go, way), word & WAY_BITS))
            cost += 1 + STEPS_PER_VISIT * (word // ONE_PUSH)
            cost *= word != NO_MATE
            best = min(best, cost * ONE_PUSH + way if word < HIGHEST_LABEL else INT64_MAX)
        if best == INT64_MAX:
            break
        way = best & WAY_BITS
        taken = node + s.offsets[way]
        word = words[taken]
        words[node], words[taken] = way, (word & NO_LABEL) + ONE_PUSH | way ^ 1
        if word == NO_MATE:
            return 0
        node = <node_t>(taken + s.offsets[word & WAY_BITS])
        words[node], to_go = NO_MATE, after_way(after_way(to_go, way), word & WAY_BITS)
        patience -= 1
        work[0] += 1
    return node


cdef inline int steer_sources(Stack* s) except -1 nogil:
    """Spend at most about a push per cell. Returns whether that matched half of the sources."""
    cdef int64_t index, work, total = 0, kept = 0, before = s.sources.size
    cdef node_t node
    clear_labels(s)
    forget_taken_targets(s)
    for index in range(before):
        node, work = s.sources.items[index], 1
        if total < s.board.count:
            node = steer(s, node, &work)
        s.sources.items[kept] = node
        kept += node != 0
        total += work
        count_work(s.board.meter, 16 * work)
    s.sources.size = kept
    return 2 * kept <= before
