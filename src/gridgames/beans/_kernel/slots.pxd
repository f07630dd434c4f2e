# Bit operations on many rows at once, each in a slot of its own.
#
# Rows of under 32 cells share a word, in slots of 8, 16 or 32 bits. The top bit of such a slot is
# spare, so that no carry or borrow leaves it. Column 0 is the lowest bit, drawn first:
#
#     cells     11111000 11100000     rows of 5 and 3 cells
#     last      00001000 00100000
#     first     10000000 10000000
#     spare     00000001 00000001
#
# A longer row has a lane to itself, in as many blocks as it needs, with some of its cells in each.
# A row that is `split` goes through every block in lane 0, then on through lane 1, and so on.
#
# A "truth" is a slot of ones or of zeros, whatever its spare bit holds.

from libc.stdint cimport int64_t, uint64_t

from gridgames._native.intrinsics cimport (
    EACH_BYTE, block, both, differ, either, lane_down, lane_minus, lane_plus, lane_up, repeat,
    rotate_down, rotate_up, without, zero_lanes
)
from gridgames.beans._kernel.strip cimport LEFT


# One text serves every layout, and is fast only once the layout's constants are folded into it.
cdef extern from *:
    """
    #undef CYTHON_INLINE
    #define CYTHON_INLINE ALWAYS_INLINE
    """


cdef struct Layout:
    block first         # each slot's lowest bit
    block spare         # and its highest
    block spare_index   # its place in the slot
    int64_t length      # of a row, in blocks
    bint shared         # rows share words
    bint split


# Where the cells are in one block.
cdef struct Shape:
    block cells
    block last
    block last_index    # its place in the word, unless rows share words


cdef inline block all_ones() noexcept nogil:
    return repeat(~<uint64_t>0)


cdef inline block odd_places() noexcept nogil:
    return repeat(0xAA * EACH_BYTE)


cdef inline block has_none(const Layout* layout, block bits) noexcept nogil:
    """The truth of a slot having none of `bits`. The spare bit may be among them only alone.

        bits                       01100000 00000000
        spare - bits               01011110 00000001     any bit borrows the spare
        what is left of spare      00000000 00000001
        that, less itself moved    00000000 11111110
    """
    if not layout.shared:
        return zero_lanes(bits)
    cdef block spare = both(lane_minus(layout.spare, bits), layout.spare)
    return lane_minus(spare, lane_down(spare, layout.spare_index))


cdef inline block alternate(block runs) noexcept nogil:
    """The 1st, 3rd, 5th... bit of each run of ones, counted from its lowest.

    Over a run, `2 * runs | odd` is all ones, but for the first bit if its place is even. Taking
    the run away leaves zeros if it starts at an odd place, while a borrow fills any other with
    ones. XOR with the odd places then makes each run alternate from its own start.

        runs              01110011 10
        odd               01010101 01
        2 * runs | odd    01111101 11
        less runs         00001111 00
        XOR odd           01011010 01
        AND runs          01010010 00
    """
    cdef block odd = odd_places()
    return both(runs, differ(lane_minus(either(lane_plus(runs, runs), odd), runs), odd))


cdef inline block edge(
    const Layout* layout, const Shape* shape, block bits, int heading
) noexcept nogil:
    """In each slot's lowest place, the bit of the cell where a bean with this heading comes in.
    Heading left in a shared word, a carry takes it from `last`, wherever that is, to `spare`:

        bits            01001000 11000000
        spare - last    00001110 00111110
        their sum       01000001 11111110
    """
    if heading != LEFT:
        return both(bits, layout.first) if layout.shared else bits
    if not layout.shared:
        return lane_down(bits, shape.last_index)
    bits = lane_plus(bits, lane_minus(layout.spare, shape.last))
    return lane_down(both(bits, layout.spare), layout.spare_index)


cdef inline block ahead(
    const Layout* layout, const Shape* shape, block bits, block beyond, int heading
) noexcept nogil:
    """Give each cell the bit of the one that it would move to. `beyond` is the `edge` of the
    block that lies that way. Places that are not cells get rubbish.
    """
    if heading == LEFT:
        return either(lane_plus(bits, bits), beyond)
    if layout.shared:  # a carry again, from the first place to the last
        beyond = both(lane_plus(beyond, lane_minus(shape.last, layout.first)), shape.last)
    else:
        beyond = lane_up(beyond, shape.last_index)
    return either(lane_down(bits, repeat(1)), beyond)


cdef inline block wrap(const Layout* layout, block bits, int heading) noexcept nogil:
    """Give each slot the `bits` of the one that a bean enters when it runs off the end."""
    if not layout.split:
        return bits
    return rotate_up(bits) if heading == LEFT else rotate_down(bits)
