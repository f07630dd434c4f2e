# Distances on the board to the nearest of some goals, by a breadth-first walk that goes only as
# far as it is asked to.

from libc.stdint cimport int32_t

from gridgames._native.meter cimport count_work, fill_bytes, release, reserve
from gridgames.chase._kernel.board cimport NOWHERE, Board, cell_t

cdef enum:
    UNKNOWN = -1


cdef struct Distances:
    const Board* board
    int32_t* steps      # by cell, one entry late: the first is for NOWHERE, and never UNKNOWN
    cell_t* queue       # the cells that have a distance, nearest first
    cell_t goals        # how many
    cell_t head
    cell_t size
    bint ready          # whether the arrays are this board's


cdef inline void release_distances(Distances* d) noexcept nogil:
    d.steps = <int32_t*>release(d.board.meter, d.steps)
    d.queue = <cell_t*>release(d.board.meter, d.queue)


cdef inline int clear_goals(Distances* d) except -1 nogil:
    """After a short walk this costs no more than the walk did."""
    cdef const Board* board = d.board
    cdef cell_t index
    if not d.ready:
        d.steps = <int32_t*>reserve(board.meter, d.steps, (board.count + 1) * sizeof(int32_t))
        d.queue = <cell_t*>reserve(board.meter, d.queue, (board.count + 1) * sizeof(cell_t))
    if not d.ready or d.size > board.count // 16:
        fill_bytes(board.meter, d.steps + 1, UNKNOWN, board.count * sizeof(int32_t))
    else:
        for index in range(d.size):
            d.steps[d.queue[index] + 1] = UNKNOWN
    d.steps[0] = d.goals = d.head = d.size = 0
    d.ready = True
    return 0


cdef inline void add_goal(Distances* d, cell_t cell) noexcept nogil:
    d.queue[d.size], d.steps[cell + 1] = cell, 0
    d.goals = d.size = d.size + 1


cdef inline bint leads_to(const Distances* d, cell_t goal) noexcept nogil:
    return d.ready and d.goals == 1 and d.queue[0] == goal


cdef inline int lead_to(Distances* d, cell_t goal) except -1 nogil:
    """Make `goal` the only goal, keeping the walk so far if it already is."""
    if not leads_to(d, goal):
        clear_goals(d)
        add_goal(d, goal)
    return 0


cdef inline int walk_on(Distances* d, const int32_t* wanted) except -1 nogil:
    """Walk until an entry is known, or there is nowhere left to go."""
    cdef int32_t* steps = d.steps + 1
    cdef cell_t* queue = d.queue
    cdef cell_t cell, near, head = d.head, size = d.size
    cdef int32_t further
    cdef int direction, fresh
    while head < size and wanted[0] == UNKNOWN:
        cell = queue[head]
        further = steps[cell] + 1
        head += 1
        for direction in range(4):
            near = d.board.cells[cell].near[direction]
            fresh = steps[near] == UNKNOWN
            queue[size], steps[near] = near, steps[near] + (-fresh & (further - UNKNOWN))
            size += fresh
        count_work(d.board.meter, 2)
    d.head, d.size = head, size
    return 0


cdef inline int32_t distance(Distances* d, cell_t cell) except -1 nogil:
    """The steps from a cell to the nearest goal; 0 if it can reach none."""
    if d.steps[cell + 1] == UNKNOWN and d.head < d.size:
        walk_on(d, d.steps + cell + 1)
    return max(d.steps[cell + 1], 0)


cdef inline cell_t nearest_goal(const Distances* d, cell_t cell) noexcept nogil:
    """For a cell that the walk has reached."""
    cdef const cell_t* near
    cdef int direction
    while d.steps[cell + 1]:
        near, direction = d.board.cells[cell].near, 0
        while near[direction] == NOWHERE or d.steps[near[direction] + 1] != d.steps[cell + 1] - 1:
            direction += 1
        cell = near[direction]
    return cell
