# The moves of one bean, read from the row of values under it. `Game` and the move maps share it.
# row.pxd defines a stop and a run.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t

from gridgames._native.intrinsics cimport leading_zeros, load_word, trailing_zeros
from gridgames._native.packed cimport Grid, bit_at, low_bits
from gridgames.beans._kernel.strip cimport LEFT, RIGHT


cdef enum:
    WAYS = 3     # down, left and right, in that order
    ILLEGAL = 4  # in place of a move's value
    # A window is one word: FOCUS columns, and a margin on each side that few runs get across.
    FOCUS = 32
    MARGIN = 16


# Part of a row with the cylinder unrolled, so that a look along it needs no branch.
#
#     a row of 5 columns    abcde
#     its window            -----------abcde abcdeabcde---...     - is a wall
cdef struct Window:
    uint64_t dishes
    uint64_t stops
    uint64_t over_one

# The last long run that was measured, so that the many beans on one need not each measure it.
cdef struct Run:
    int64_t start
    int64_t length

cdef struct Row:
    int64_t width
    const uint8_t* dishes
    const uint8_t* dishes_below  # NULL for the bottom row
    const uint8_t* even          # the planes of the values below
    const uint8_t* small
    bint only_zeros              # lie below
    Run left
    Run right


cdef inline void set_row(
    Row* row, const Grid* grid, const uint8_t* values, int64_t index
) noexcept nogil:
    """`values` has a row for each of the grid's, and then one of no dishes."""
    row.width, row.dishes = grid.columns, grid.open + index * grid.stride
    row.dishes_below = row.dishes + grid.stride if index + 1 < grid.rows else NULL
    row.even = values + 2 * (index + 1) * grid.stride
    row.small = row.even + grid.stride
    # Zeros are side by side only where the row has nothing else.
    row.only_zeros = row.even[0] & row.small[0] & 3 == (1 if row.width == 1 else 3)
    row.left.start = row.left.length = row.right.start = row.right.length = -1


cdef inline int64_t around(int64_t column, int64_t width) noexcept nogil:
    """Bring a column that is at most one turn out of range back onto the cylinder."""
    return column + width if column < 0 else column - width if column >= width else column


cdef inline uint64_t stops_at(const Row* row, int64_t byte) noexcept nogil:
    cdef uint64_t zeros = load_word(row.even + byte) & load_word(row.small + byte)
    return ~load_word(row.dishes + byte) | (0 if row.only_zeros else zeros)


cdef inline Window window_at(const Row* row, int64_t first) noexcept nogil:
    """The window for the beans from column `first` on, which is a multiple of FOCUS."""
    cdef int64_t count, byte, margin = min(<int64_t>MARGIN, row.width), place = MARGIN - margin
    cdef int64_t end = MARGIN + min(<int64_t>FOCUS, row.width - first) + margin
    cdef int64_t column = around(first - margin, row.width)
    cdef uint64_t cells, ones, dishes = 0, runs = 0, over_one = 0
    cdef int bit
    while place < end:
        byte, bit = column >> 3, column & 7
        count = min(row.width - column, <int64_t>64 - bit)
        cells = low_bits(count)
        ones = load_word(row.small + byte) & ~load_word(row.even + byte)
        dishes |= (load_word(row.dishes + byte) >> bit & cells) << place
        runs |= (~stops_at(row, byte) >> bit & cells) << place
        over_one |= (ones >> bit & cells) << place
        place, column = place + count, around(column + count, row.width)
    return Window(dishes, ~runs, over_one)


cdef inline int64_t before_stop(uint64_t stops, int place, int heading) noexcept nogil:
    """The cells from `place` on before a stop; more than the word has left, if none comes."""
    if heading == RIGHT:
        return trailing_zeros(stops >> place)
    return leading_zeros(stops << (63 - place))


cdef inline int64_t run_length(Row* row, int64_t start, int heading) noexcept nogil:
    """How many dishes from `start` on come before a stop; the width, if there is none."""
    cdef Run* known = &row.right if heading == RIGHT else &row.left
    cdef int64_t room, steps, length = 0, column = start
    cdef int64_t to_known = (known.start - start) * heading
    cdef int bit
    if known.length == row.width:
        return row.width
    if -known.length <= to_known <= 0:
        return known.length + to_known
    while length < row.width:
        bit = column & 63
        room = min(<int64_t>64 - bit, row.width - column) if heading == RIGHT else bit + 1
        steps = before_stop(stops_at(row, column >> 6 << 3), bit, heading)
        length += min(steps, room)
        if steps < room:
            break
        if known.length >= 0 and 0 < to_known <= length:
            length = to_known + known.length
            break
        column = around(column + heading * room, row.width)
    known.start, known.length = start, min(length, row.width)
    return known.length


cdef inline int step_value(
    Row* row, Window window, int64_t column, int64_t steps, int heading
) noexcept nogil:
    """The committed value after a step from `column`, for a bean that has taken `steps` that way.

    The last dish before a stop, or before the bean's own start, is worth 0, and from there every
    other one is. So only the parity of the run ahead matters, and a zero that comes before it.
    """
    cdef int64_t reach = row.width - 1 - steps
    cdef int value, place = MARGIN + (column & (FOCUS - 1)) + heading
    cdef int legal = (window.dishes >> place & 1) & (reach > 0)
    cdef int over_zero = window.stops >> place & legal
    place, reach = place + heading * over_zero, reach - over_zero
    cdef int64_t length = min(before_stop(window.stops, place, heading), reach)
    if length + over_zero >= MARGIN:
        column = around(column + heading * (1 + over_zero), row.width)
        length = min(run_length(row, column, heading), reach)
    cdef int even = ~length & 1, over_one = window.over_one >> place & 1
    cdef int in_run = even + (1 if row.only_zeros else even & over_one)
    cdef int on_zero = 1 + ((in_run == 1) & (length > 0))  # the mex of 0 and the run's value
    # Sums, since a branch on any of these would be mispredicted.
    value = in_run + over_zero * (on_zero - in_run)
    return ILLEGAL + legal * (value - ILLEGAL)


cdef inline void find_options(
    Row* row, Window window, int64_t column, int64_t steps, int* out
) noexcept nogil:
    """The value of each way to move, for a bean that has taken `steps` in this row, negative if
    leftward. At width 2 left and right are one move, which counts as right.
    """
    cdef int below = 3 - bit_at(row.even, column) - 2 * bit_at(row.small, column)
    out[0] = out[1] = out[2] = ILLEGAL
    if row.dishes_below:
        out[0] += bit_at(row.dishes_below, column) * (below - ILLEGAL)
    if steps <= 0 and row.width != 2:
        out[1] = step_value(row, window, column, -steps, LEFT)
    if steps >= 0:
        out[2] = step_value(row, window, column, steps, RIGHT)


cdef inline void judge_options(const int* options, int nim_sum, int8_t* out) noexcept nogil:
    """For each way: 1 if the move wins, by making the nim-sum 0; 0 if it loses; -1 if illegal."""
    cdef int way, mex = trailing_zeros(~(1 << options[0] | 1 << options[1] | 1 << options[2]))
    for way in range(WAYS):
        out[way] = (options[way] == mex ^ nim_sum) - (options[way] == ILLEGAL)
