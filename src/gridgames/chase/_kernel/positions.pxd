# Positions, the steps between them, and what a matching can say of one.

from libc.stdint cimport int64_t

from gridgames._native.meter cimport Meter, release, reserve
from gridgames.chase._kernel.board cimport AWAY, HOME, WHITE, Board, Cell, cell_t, group_of

cdef struct Pair:
    cell_t a
    cell_t b

cdef struct Pairs:
    Pair* items
    int64_t size

# A step from a pair is three bits: the direction, and SECOND if it is `b` that moves.
cdef enum:
    DIRECTION_BITS = 3
    SECOND = 4
    STEPS = 8

# Only same-colour pairs have a state; a mixed pair's mate is whichever of them names it. Its step
# is the one from the pair with its lower-numbered cell first.
#
#     bit   6      5  4     3  2  1  0
#           SEEN   flag     1  the step to its mate, or
#                           0  DEFAULT, FREE or BANNED
cdef enum:
    DEFAULT = 0
    FREE = 1
    BANNED = 2
    MATCHED = 8
    MATE_BITS = 15
    # What is known of the alternating paths through the pair:
    DEAD = 16      # one comes from a source that cannot be matched, so none leads to a target
    OPEN = 32      # one leads to a target
    CLOSED = 48    # none leads to a target
    FLAG_BITS = 48
    NO_WAY_ON = 16   # the bit that DEAD and CLOSED share
    SEEN = 64      # by the search under way

cdef enum:
    UNDECIDED = 2   # as a verdict, beside true and false


cdef inline Pair ordered(Pair p) noexcept nogil:
    return Pair(min(p.a, p.b), max(p.a, p.b))


cdef inline Pair swapped(Pair p) noexcept nogil:
    return Pair(p.b, p.a)


cdef inline bint same_position(Pair p, Pair q) noexcept nogil:
    return (p.a == q.a and p.b == q.b) or (p.a == q.b and p.b == q.a)


cdef inline bint is_mixed(const Board* board, Pair p) noexcept nogil:
    return (group_of(board, p.a) ^ group_of(board, p.b)) & WHITE


cdef inline int64_t mixed_pairs(const Board* board) noexcept nogil:
    cdef const cell_t* sizes = &board.sizes[0]
    if board.apart:
        return <int64_t>sizes[HOME] * sizes[AWAY + WHITE] + <int64_t>sizes[WHITE] * sizes[AWAY]
    return <int64_t>sizes[HOME] * sizes[WHITE] - board.edges


cdef inline int step_of(int state) noexcept nogil:
    return state & (STEPS - 1)


cdef inline int step_back(int step) noexcept nogil:
    return step ^ 1


cdef inline int reorder(Pair p, int step) noexcept nogil:
    """Turn a step from `p` into the same step from `ordered(p)`, or the other way round."""
    return step ^ SECOND * (p.a > p.b)


cdef inline Pair after_step(const Cell* cells, Pair p, int step) noexcept nogil:
    """The pair that a step gives, found without a branch. A wall gives a cell of NOWHERE."""
    cdef cell_t second = -((step & SECOND) // SECOND)  # all ones, or none
    cdef cell_t piece = p.a ^ ((p.a ^ p.b) & second)
    cdef cell_t change = piece ^ cells[piece].near[step & DIRECTION_BITS]
    return Pair(p.a ^ (change & ~second), p.b ^ (change & second))


cdef inline Pair mover_second(Pair p, int step) noexcept nogil:
    """The same position, with the piece that makes the step as `b`."""
    cdef cell_t change = (p.a ^ p.b) & ((step & SECOND) // SECOND - 1)
    return Pair(p.a ^ change, p.b ^ change)


cdef inline bint on_board(Pair p) noexcept nogil:
    return (p.a | p.b) >= 0


cdef inline int make_room(Meter* meter, Pairs* pairs, int64_t size) except -1 nogil:
    pairs.items = <Pair*>reserve(meter, pairs.items, size * sizeof(Pair))
    return 0


cdef inline int append(Meter* meter, Pairs* pairs, Pair p) except -1 nogil:
    make_room(meter, pairs, pairs.size + 1)
    pairs.items[pairs.size] = p
    pairs.size += 1
    return 0


cdef inline void remove_at(Pairs* pairs, int64_t index) noexcept nogil:
    pairs.size -= 1
    pairs.items[index] = pairs.items[pairs.size]


cdef inline void discard(Pairs* pairs, Pair p) noexcept nogil:
    cdef int64_t index
    for index in range(pairs.size):
        if same_position(pairs.items[index], p):
            remove_at(pairs, index)
            return


cdef inline void release_pairs(Meter* meter, Pairs* pairs) noexcept nogil:
    pairs.items, pairs.size = <Pair*>release(meter, pairs.items), 0
