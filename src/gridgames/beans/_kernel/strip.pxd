# What the scan is given, and what it gives back.
#
# A row of values is two bit planes, one after the other, each as long as a packed row:
#
#     value    0  1  2  3 or no dish
#     even     1  0  1  0
#     small    1  1  0  0

from libc.stdint cimport int64_t, uint8_t

from gridgames._native.meter cimport Meter
from gridgames._native.packed cimport Grid


cdef enum:
    LEFT = -1   # a heading is the change of column
    RIGHT = 1
    # A row's steps wait on one another. This many blocks side by side keep a CPU busy meanwhile.
    BUSY_BLOCKS = 4
    MOST_STRIPS = 32 * BUSY_BLOCKS  # in one call: the widest block has 32 bytes


# Rows to be solved: a whole grid, or a band of one.
cdef struct Strip:
    Grid grid
    const uint8_t* below   # the row of values under the last row, or NULL for no dishes
    uint8_t* nim_sum       # receives the XOR of its beans' values
    uint8_t* values        # receives the values of the first `kept` rows
    int64_t kept


# Strips that are solved side by side. They have one `slot_bytes`, and one stride if that is less
# than a word. All have a row below or none has, and all keep values or none does.
cdef struct Group:
    const Strip* strips
    int count
    # Where the strips are consecutive whole grids of one size, each further round solves the next
    # `count` of them. That spares small grids a set-up that takes as long as their scan.
    int64_t rounds


# One compiled copy of the scan.
cdef struct Scan:
    int64_t block_bytes
    int (*solve)(Meter*, void** scratch, const Group*) except -1 nogil  # grows `scratch` as needed
    # Writes a grid's values as int8, with -1 for no dish, and up to a block more.
    int (*unpack)(Meter*, const Grid*, const uint8_t* values, uint8_t* out) except -1 nogil


cdef inline void set_strip(
    Strip* strip, Grid grid, uint8_t* nim_sum, uint8_t* values
) noexcept nogil:
    """Make a strip of the whole grid. `values` may be NULL."""
    # Field by field: copying a struct that has just been written stalls the CPU.
    strip.grid.rows, strip.grid.columns, strip.grid.stride = grid.rows, grid.columns, grid.stride
    strip.grid.open, strip.grid.marks = grid.open, grid.marks
    strip.below, strip.nim_sum = NULL, nim_sum
    strip.values, strip.kept = values, grid.rows if values else 0


cdef inline int64_t slot_bytes(int64_t columns) noexcept nogil:
    """The room that a row takes in the scan: part of a word with a bit to spare, or whole words."""
    if columns < 32:
        return 1 << ((columns >= 8) + (columns >= 16))
    return (columns + 63) >> 6 << 3


cdef inline int64_t values_size(Grid grid) noexcept nogil:
    """Room for a grid's rows of values, and for one more under them."""
    return 2 * (grid.rows + 1) * grid.stride
