# The moves of one bean, read from the row of values under it.

from libc.stdint cimport int8_t, int64_t, uint8_t, uint64_t

from gridgames._native.intrinsics cimport leading_zeros, load_word, trailing_zeros
from gridgames._native.packed cimport Grid, bit_at
from gridgames.beans._kernel.strip cimport LEFT, RIGHT


cdef enum:
    WAYS = 3     # down, left and right, in that order
    ILLEGAL = 4  # in place of a move's value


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


cdef inline Row row_at(const Grid* grid, const uint8_t* values, int64_t index) noexcept nogil:
    """`values` has a row for each of the grid's, and then one of no dishes."""
    cdef Row row
    row.width, row.dishes = grid.columns, grid.open + index * grid.stride
    row.dishes_below = row.dishes + grid.stride if index + 1 < grid.rows else NULL
    row.even = values + 2 * (index + 1) * grid.stride
    row.small = row.even + grid.stride
    # Zeros are side by side only where the row has nothing else.
    row.only_zeros = row.even[0] & row.small[0] & 3 == (1 if row.width == 1 else 3)
    row.left.start = row.left.length = row.right.start = row.right.length = -1
    return row


cdef inline int value_at(const uint8_t* even, const uint8_t* small, int64_t column) noexcept nogil:
    return 3 - bit_at(even, column) - 2 * bit_at(small, column)


cdef inline int64_t around(int64_t column, int64_t width) noexcept nogil:
    """Bring a column that is at most one turn out of range back onto the cylinder."""
    return column + width if column < 0 else column - width if column >= width else column


cdef inline int64_t run_length(Row* row, int64_t start, int heading) noexcept nogil:
    """How many dishes from `start` on come before a stop; the width, if there is none."""
    cdef Run* known = &row.right if heading == RIGHT else &row.left
    cdef int64_t byte, room, steps, length = 0, column = start
    cdef int64_t to_known = (known.start - start) * heading
    cdef uint64_t stops, zeros_stop = <uint64_t>row.only_zeros - 1
    cdef int bit
    if known.length == row.width:
        return row.width
    if -known.length <= to_known <= 0:
        return known.length + to_known
    while length < row.width:
        byte, bit = column >> 6 << 3, column & 63
        stops = load_word(row.even + byte) & load_word(row.small + byte) & zeros_stop
        stops |= ~load_word(row.dishes + byte)
        if heading == RIGHT:
            room, steps = min(<int64_t>64 - bit, row.width - column), trailing_zeros(stops >> bit)
        else:
            room, steps = bit + 1, leading_zeros(stops << (63 - bit))
        length += min(steps, room)
        if steps < room:
            break
        if known.length >= 0 and 0 < to_known <= length:
            length = to_known + known.length
            break
        column = around(column + heading * room, row.width)
    length = min(length, row.width)
    if length >= 64:
        known.start, known.length = start, length
    return length


cdef inline int step_value(Row* row, int64_t column, int64_t steps, int heading) noexcept nogil:
    """The committed value after a step from `column`, for a bean that has taken `steps` that way.

    The last dish before a stop, or before the bean's own start, is worth 0, and from there every
    other one is. So only the parity of the run ahead matters, and a zero that comes before it.
    """
    cdef int64_t length, reach = row.width - 1 - steps
    column = around(column + heading, row.width)
    if reach == 0 or not bit_at(row.dishes, column):
        return ILLEGAL
    if row.only_zeros:
        return 2 - (min(run_length(row, column, heading), reach) & 1)
    cdef int over_zero = value_at(row.even, row.small, column) == 0
    column = around(column + heading * over_zero, row.width)
    length = min(run_length(row, column, heading), reach - over_zero)
    cdef int value = (1 + (value_at(row.even, row.small, column) == 1)) * <int>(~length & 1)
    return value + over_zero * (1 + ((value == 1) & (length > 0)) - value)  # mex(0, value)


cdef inline void find_options(Row* row, int64_t column, int64_t steps, uint8_t* out) noexcept nogil:
    """The value of each way to move, for a bean that has taken `steps` in this row, negative if
    leftward. At width 2 left and right are one move, which counts as right.
    """
    out[0] = out[1] = out[2] = ILLEGAL
    if row.dishes_below and bit_at(row.dishes_below, column):
        out[0] = value_at(row.even, row.small, column)
    if steps <= 0 and row.width != 2:
        out[1] = step_value(row, column, -steps, LEFT)
    if steps >= 0:
        out[2] = step_value(row, column, steps, RIGHT)


cdef inline void find_outcomes(
    Row* row, int64_t column, int64_t steps, int nim_sum, int8_t* out
) noexcept nogil:
    """For each way: 1 if the move wins, by making the nim-sum 0; 0 if it loses; -1 if illegal."""
    cdef uint8_t[WAYS] options
    cdef int way
    find_options(row, column, steps, options)
    cdef int value = trailing_zeros(~(1 << options[0] | 1 << options[1] | 1 << options[2]))
    for way in range(WAYS):
        out[way] = (options[way] == value ^ nim_sum) - (options[way] == ILLEGAL)
