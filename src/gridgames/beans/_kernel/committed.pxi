# The value of one committed bean, read straight from the row's bit planes.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from gridgames._native.packed cimport bit_at
from gridgames._native.intrinsics cimport leading_zeros, load_word, trailing_zeros


cdef enum:
    LEFT = -1
    RIGHT = 1
    NO_OPTION = 3  # a committed value is 0 to 2, and a 3 changes no mex of three options


# A row of dishes, and bit planes of the values below it: whether each is 0, 1 or 2. Under a 3,
# or where there is no dish below, all three are clear.
cdef struct Row:
    int64_t width
    const uint8_t* dish
    uint8_t* zero
    uint8_t* one
    uint8_t* two


cdef inline int64_t around(int64_t column, int64_t width) noexcept nogil:
    """Bring a column that is at most one turn out of range back onto the cylinder."""
    return column + width if column < 0 else column - width if column >= width else column


cdef inline bint over_only_zeros(const Row* row) noexcept nogil:
    """Two zeros are side by side only in an odd ring that holds nothing else.

    A dish worth 0 lies over no zero, so stepping onto it is worth 0 unless the step after is.
    Beside a second such dish, whose steps are not worth 0, it would have a step worth 0.
    """
    return row.zero[0] & 3 == (1 if row.width == 1 else 3)


cdef inline int64_t run_length(
    const Row* row, int64_t column, int heading, int64_t reach
) noexcept nogil:
    """How many dishes from `column` on, up to `reach`, come before a wall or a lone zero below."""
    cdef int64_t length = 0, byte, room, steps
    cdef int bit
    cdef uint64_t stops, lone = <uint64_t>over_only_zeros(row) - 1
    while True:
        byte, bit = column >> 6 << 3, column & 63
        stops = ~load_word(row.dish + byte) | load_word(row.zero + byte) & lone
        if heading == RIGHT:
            room, steps = min(<int64_t>64 - bit, row.width - column), trailing_zeros(stops >> bit)
        else:
            room, steps = bit + 1, leading_zeros(stops << (63 - bit))
        if steps < room or length + room >= reach:
            return min(length + steps, reach)
        length += room
        column = around(column + heading * room, row.width)


cdef inline int committed_value(
    const Row* row, int64_t column, int heading, int64_t reach
) noexcept nogil:
    """The value of a bean on `column` that may visit `reach` dishes that way, this one included.

    The last dish before a zero, a wall or the end of its reach is worth 0, and from there every
    other one is. So only the parity of the run ahead matters, and the zero that it may stand over.
    """
    cdef int64_t length
    if over_only_zeros(row):
        length = run_length(row, column, heading, reach)
        return 2 - (length & 1) if length else NO_OPTION
    cdef bint over_zero = bit_at(row.dish, column) & bit_at(row.zero, column) & (reach > 0)
    column = around(column + heading * over_zero, row.width)
    length = run_length(row, column, heading, reach - over_zero)
    cdef int value = (1 + bit_at(row.one, column)) * <int>(~length & 1) | NO_OPTION * (length == 0)
    return value + over_zero * (1 + (value == 1) - value)  # over a zero: mex(0, value)


cdef inline int value_below(const Row* row, int64_t column) noexcept nogil:
    """The value under `column`; a 3 and no dish are alike."""
    return (3 - 3 * bit_at(row.zero, column) - 2 * bit_at(row.one, column)
            - bit_at(row.two, column))
