# The value of one committed bean, read straight from the row's bit planes.

from libc.stdint cimport int64_t, uint8_t, uint64_t

from gridgames._core cimport bit_at
from gridgames._intrinsics cimport leading_zeros, load_word, trailing_zeros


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


cdef inline int64_t run_length(
    const Row* row, bint over_zeros, int64_t column, int heading, int64_t reach
) noexcept nogil:
    """How many dishes from `column` on, up to `reach`, all lie over zeros, or all do not."""
    cdef int64_t length = 0, byte, room, steps
    cdef int bit
    cdef uint64_t zeros, stops
    while True:
        byte, bit = column >> 6 << 3, column & 63
        zeros = load_word(row.zero + byte)
        stops = ~(load_word(row.dish + byte) & (zeros if over_zeros else ~zeros))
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

    Its path crosses some zeros, then some other values, and then ends or meets a zero again.
    Either way the last of the others is worth 0, so only the two runs' parities matter.
    """
    cdef int64_t zeros = run_length(row, True, column, heading, reach)
    column = around(column + heading * zeros, row.width)
    cdef int64_t others = run_length(row, False, column, heading, reach - zeros)
    cdef int value = 1 + bit_at(row.one, column)
    value = 0 if others & 1 else value
    value = NO_OPTION if others == 0 else value
    return value if zeros == 0 else 2 - ((value == 1) != (zeros & 1))


cdef inline int value_below(const Row* row, int64_t column) noexcept nogil:
    """The value under `column`; a 3 and no dish are alike."""
    return (3 - 3 * bit_at(row.zero, column) - 2 * bit_at(row.one, column)
            - bit_at(row.two, column))
