# The verdict straight from the stack. That decides most open boards, in a third of the time.

from libc.stdint cimport int64_t

from gridgames._native.meter cimport count_work
from gridgames.chase._kernel.board cimport (
    AWAY, DOWN, HOME, LEFT, RIGHT, UP, WHITE, Board, offset_of, place_t
)
from gridgames.chase._kernel.large.stack cimport (
    BOTTOM, NODES_PER_PLACE, SPARE, TOP, Stack, path_edges, way_to_mate
)
from gridgames.chase._kernel.large.stacking cimport make_queue
from gridgames.chase._kernel.positions cimport UNDECIDED


cdef inline bint is_on_domino(const Stack* s, place_t place) noexcept nogil:
    """Whether a place's path has just two cells."""
    cdef int way = min(way_to_mate(s, place, TOP), way_to_mate(s, place, BOTTOM))
    return path_edges(s, place) == 1 and path_edges(s, place + offset_of(s.board, way)) == 1


cdef inline int joined_by_dominoes(Stack* s, place_t place, place_t goal) except -1 nogil:
    """A depth-first walk that tries the steps towards the goal first. It marks the spare fourth
    node of each place that it comes to.
    """
    cdef const Board* board = s.board
    cdef int64_t size = 1
    cdef int[4] directions
    cdef int direction
    cdef place_t near
    if not (is_on_domino(s, place) and is_on_domino(s, goal)):
        return False
    cdef place_t* todo = make_queue(s)
    todo[0] = place
    while size:
        size -= 1
        place = todo[size]
        directions[2] = DOWN if goal > place else UP
        directions[3] = RIGHT if goal % board.pitch > place % board.pitch else LEFT
        if goal % board.pitch == place % board.pitch:
            directions[2], directions[3] = directions[3], directions[2]
        directions[0], directions[1] = directions[3] ^ 1, directions[2] ^ 1
        for direction in directions:
            near = place + offset_of(board, direction)
            if near == goal:
                return True
            if s.words[NODES_PER_PLACE * near + SPARE] and is_on_domino(s, near):
                s.words[NODES_PER_PLACE * near + SPARE], todo[size] = 0, near
                size += 1
        count_work(board.meter, 16)
    return False


cdef inline bint is_balanced(const Board* board, int region) noexcept nogil:
    return board.sizes[region] == board.sizes[region + WHITE]


cdef inline int verdict_by_stack(Stack* s, const place_t* pieces) except -1 nogil:
    """Whether Alice wins, or UNDECIDED."""
    cdef const Board* board = s.board
    if not s.complete:
        return UNDECIDED
    if (board.groups[pieces[0]] ^ board.groups[pieces[1]]) & WHITE:
        return True  # with no source, every mixed pair is matched
    if board.apart:  # and if either region has as many whites as blacks, so is every other pair
        return 1 if is_balanced(board, HOME) or is_balanced(board, AWAY) else UNDECIDED
    # Over dominoes, an alternating path can bring the pieces together, where there is a target.
    return 0 if joined_by_dominoes(s, pieces[0], pieces[1]) else UNDECIDED
