# Many verdicts, or a whole strategy, from one matching.

from libc.stdint cimport int8_t, int64_t
from libc.string cimport memmove

from gridgames._native.meter cimport count_work
from gridgames.chase._kernel.board cimport Board, cell_t, steps_apart
from gridgames.chase._kernel.large.matching cimport Matching, mate_of
from gridgames.chase._kernel.large.maximise cimport mover_wins
from gridgames.chase._kernel.positions cimport (
    STEPS, Pair, Pairs, after_step, append, on_board, swapped
)


cdef inline int64_t square_of(const Board* board, cell_t cell) noexcept nogil:
    """A cell's index in the grid as it was given."""
    return board.cells[cell].row * board.columns + board.cells[cell].column


cdef inline int map_starts(
    Matching* m, cell_t stays, cell_t start, cell_t stop, int8_t* verdicts
) except -1 nogil:
    """Who wins with one piece on `stays` and the other on each of some cells, by square."""
    cdef cell_t cell
    for cell in range(start, stop):
        if cell != stays:
            verdicts[square_of(&m.board, cell)] = (
                steps_apart(m.board.cells, stays, cell) == 1
                or mover_wins(m, Pair(stays, cell), True)
            )
        count_work(m.board.meter, 8)
    return 0


cdef inline int8_t* entry_of(const Board* board, int8_t* table, Pair p) noexcept nogil:
    """Where a strategy gives the direction for the piece on `p.a`."""
    return table + square_of(board, p.a) * board.rows * board.columns + square_of(board, p.b)


cdef inline int add_reply(Matching* m, Pair asked, int8_t* table, Pairs* answers) except -1 nogil:
    """Enter the step to a position's mate, unless it is entered already."""
    if (entry_of(&m.board, table, asked)[0] & entry_of(&m.board, table, swapped(asked))[0]) >= 0:
        return 0
    cdef Pair mate = mate_of(m, asked)
    cdef int8_t direction = 0
    if mate.a == asked.a:
        asked, mate = swapped(asked), swapped(mate)
    while m.board.cells[asked.a].near[direction] != mate.a:
        direction += 1
    entry_of(&m.board, table, asked)[0] = direction
    return append(m.board.meter, answers, mate)


cdef inline int add_replies(Matching* m, Pairs* answers, int8_t* table) except -1 nogil:
    """Reply to each step from the `answers`, and so on. No such step may reach a free position."""
    cdef Pair answer, asked
    cdef int step
    cdef int64_t head = 0
    while head < answers.size:
        if 2 * head > answers.size:  # breadth first, the queue stays short
            answers.size -= head
            memmove(answers.items, answers.items + head, answers.size * sizeof(Pair))
            head = 0
        answer = answers.items[head]
        head += 1
        for step in range(STEPS):
            asked = after_step(m.board.cells, answer, step)
            if on_board(asked) and steps_apart(m.board.cells, asked.a, asked.b) != 1:
                add_reply(m, asked, table, answers)
        count_work(m.board.meter, 32)
    return 0
