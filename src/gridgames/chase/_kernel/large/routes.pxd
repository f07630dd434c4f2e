# The sources, each with a target of its own.
#
# A source is a mixed pair of two ends: of two loose cells, or of a single and an odd path's last
# cell (a single is one too). Each kind's ends are paired, white with a near black, into long
# dominoes, and put in order, shortest first but singles last. A source's earlier end is its runner,
# which crosses its long domino. That names a different target for every source.

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t
from libc.stdlib cimport abs, qsort

from gridgames._native.meter cimport count_work, fill_bytes, release, reserve
from gridgames.chase._kernel.board cimport (
    BAND, NOWHERE, WHITE, Board, Cell, Span, cell_t, count_below, facing_group, group_of,
    span_of_group, steps_apart
)
from gridgames.chase._kernel.large.cover cimport LOOSE, ODD_LAST, SINGLE, Cover
from gridgames.chase._kernel.large.distances cimport (
    Distances, add_goal, clear_goals, distance, nearest_goal
)

cdef enum:
    NO_END = -1
    EXACT_ROUNDS = 4   # these pair nearly all the ends of a small board, and heed its walls
    MOST_EXACT_SEEKERS = 2048   # more are so close together that walls hardly matter


cdef struct End:
    cell_t cell
    cell_t goal             # the other end of its long domino, or NOWHERE
    int32_t length          # of that
    int32_t first_anchor    # the first later end that makes a source with this one
    int32_t next_anchor     # the next after this one, of the same group
    uint8_t group
    uint8_t role

# The ends of one kind.
cdef struct Ends:
    End* items
    int32_t size
    int64_t sources         # at most: those whose pieces would be adjacent count too
    int64_t steps           # that their runners have to take

cdef struct Routes:
    const Cover* cover
    Ends[2] kinds
    int32_t* end_at         # by cell, while it waits for a long domino


cdef inline void release_routes(Routes* r) noexcept nogil:
    cdef int kind
    for kind in range(2):
        r.kinds[kind].items = <End*>release(r.cover.board.meter, r.kinds[kind].items)
    r.end_at = <int32_t*>release(r.cover.board.meter, r.end_at)


cdef inline void link_ends(const Board* board, Ends* ends) noexcept nogil:
    """Chain each end to its anchors, and count the sources and their steps."""
    cdef int32_t[4] earliest = [NO_END, NO_END, NO_END, NO_END]
    cdef int64_t[4] anchors = [0, 0, 0, 0]
    cdef int32_t index
    cdef int facing
    cdef End* end
    ends.sources = ends.steps = 0
    for index in range(ends.size - 1, -1, -1):
        end = ends.items + index
        facing = facing_group(board, end.group, True)
        end.first_anchor, end.next_anchor = earliest[facing], earliest[end.group]
        ends.sources += anchors[facing]
        ends.steps += anchors[facing] * end.length
        if end.role != ODD_LAST:
            earliest[end.group] = index
            anchors[end.group] += 1


cdef inline int list_role(Routes* r, Ends* ends, int role) except -1 nogil:
    cdef const Board* board = r.cover.board
    cdef cell_t cell
    for cell in range(board.count):
        if r.cover.parts[cell].role == role:
            ends.items = <End*>reserve(board.meter, ends.items, (ends.size + 1) * sizeof(End))
            ends.items[ends.size] = End(
                cell, NOWHERE, 0, NO_END, NO_END, group_of(board, cell), role
            )
            ends.size += 1
    return count_work(board.meter, board.count)


cdef inline int list_ends(Routes* r) except -1 nogil:
    """List and chain the ends, with no long dominoes yet."""
    cdef int kind
    r.kinds[0].size = r.kinds[1].size = 0
    if r.cover.roles[LOOSE]:
        list_role(r, &r.kinds[0], LOOSE)
    if r.cover.roles[SINGLE]:
        list_role(r, &r.kinds[1], ODD_LAST)
        list_role(r, &r.kinds[1], SINGLE)
    for kind in range(2):
        link_ends(r.cover.board, &r.kinds[kind])
    return 0


cdef inline cell_t stand_in(const Routes* r, const Distances* d, cell_t taken) except -1 nogil:
    """The waiting goal that lies nearest to a taken one, walls aside; `taken` if there is none.
    The goals are in the cells' order, so look both ways from it, as far as a band can be nearer.
    """
    cdef const Board* board = r.cover.board
    cdef const Cell* cells = board.cells
    cdef Span group = span_of_group(board, group_of(board, taken))
    cdef cell_t index, goal, best = taken, middle = count_below(d.queue, d.goals, taken)
    cdef int32_t steps, side, fewest = INT32_MAX
    for side in range(2):
        index = middle - side
        while 0 <= index < d.goals and group.start <= d.queue[index] < group.stop:
            goal, index = d.queue[index], index + 1 - 2 * side
            if abs(cells[goal].row - cells[taken].row) - BAND > fewest:
                break
            steps = steps_apart(cells, goal, taken)
            if steps < fewest and r.end_at[goal] != NO_END:
                best, fewest = goal, steps
        count_work(board.meter, abs(index - middle))
    return best


cdef inline int lay_one_round(
    Routes* r, Ends* ends, Distances* d, int colour, int64_t rounds
) except -1 nogil:
    """Pair each waiting end with the nearest of the given colour, unless a nearer one has taken
    that. Returns whether another round may pair more.

    Where many ends of one colour face many of the other, a round pairs only the front ranks. So
    after a few rounds, stand-ins are used.
    """
    cdef const Board* board = r.cover.board
    cdef int32_t index, length, seekers = 0, laid = 0
    cdef cell_t cell, nearest, goal
    clear_goals(d)
    for index in range(ends.size):
        if ends.items[index].goal == NOWHERE and ends.items[index].group & WHITE == colour:
            add_goal(d, ends.items[index].cell)
    for index in range(ends.size):
        if ends.items[index].goal == NOWHERE and ends.items[index].group & WHITE != colour:
            seekers += distance(d, ends.items[index].cell) > 0
    cdef bint stand_ins = rounds >= EXACT_ROUNDS or (rounds and seekers > MOST_EXACT_SEEKERS)
    for index in range(d.goals, d.size):
        cell = d.queue[index]
        if r.end_at[cell] != NO_END:
            goal = nearest = nearest_goal(d, cell)
            if stand_ins and r.end_at[goal] == NO_END:
                goal = stand_in(r, d, nearest)
            length = distance(d, cell) + steps_apart(board.cells, nearest, goal)
            count_work(board.meter, length)
            if r.end_at[goal] != NO_END:
                lay_half(r, ends, cell, goal, length)
                lay_half(r, ends, goal, cell, length)
                laid += 1
    return laid < seekers


cdef inline void lay_half(
    Routes* r, Ends* ends, cell_t cell, cell_t goal, int32_t length
) noexcept nogil:
    ends.items[r.end_at[cell]].goal, ends.items[r.end_at[cell]].length = goal, length
    r.end_at[cell] = NO_END


cdef inline int64_t precedence(const End* end) noexcept nogil:
    """Equal for both ends of a long domino, unless just one is a single."""
    cdef int64_t length = INT32_MAX if end.goal == NOWHERE else end.length
    return <int64_t>(end.role == SINGLE) << 62 | length << 31 | max(end.cell, end.goal)


cdef inline int compare_ends(const void* a, const void* b) noexcept nogil:
    cdef int64_t x = precedence(<const End*>a), y = precedence(<const End*>b)
    return (x > y) - (x < y) if x != y else (<const End*>a).cell - (<const End*>b).cell


cdef inline int lay_long_dominoes(Routes* r, Ends* ends, Distances* d) except -1 nogil:
    cdef const Board* board = r.cover.board
    cdef int32_t index, whites = 0, rounds = 0
    r.end_at = <int32_t*>reserve(board.meter, r.end_at, board.count * sizeof(int32_t))
    fill_bytes(board.meter, r.end_at, NO_END, board.count * sizeof(int32_t))
    for index in range(ends.size):
        r.end_at[ends.items[index].cell] = index
        whites += ends.items[index].group & WHITE
    while lay_one_round(r, ends, d, 2 * whites > ends.size, rounds):
        rounds += 1
    qsort(ends.items, ends.size, sizeof(End), compare_ends)
    link_ends(board, ends)
    return 0
