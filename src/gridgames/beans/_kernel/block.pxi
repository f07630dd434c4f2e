# The Grundy values of a block of 64 * LANES cells, from the row below.
#
# A committed value is mex(below, next committed value). One alternating scan finds where it is 0.
# Since zeros below are not side by side, the 1s then follow from a cell or two ahead. For beans
# heading left, where `next` gives each cell the bit of its left neighbour:
#
#     below                            - 0 2 1 3 0 3 2     - is no dish; column 0 is bit 0
#     dish                             0 1 1 1 1 1 1 1
#     other = dish & ~zero             0 0 1 1 1 0 1 1
#     alt(other)                       0 0 1 0 1 0 1 0     the 1st, 3rd... of each run
#     step.zero = next(that)           0 0 0 1 0 1 0 1
#     plain = next(other & ~one)
#             & ~step.zero             1 0 0 0 0 0 0 0     the row wraps round
#     next(dish & zero & ~plain)       0 0 1 0 0 0 1 0     these and `plain` make step.one
#     value of a step left             . - 1 0 2 0 1 0     2 where there is a step, but no 0 or 1

# Which of 0, 1 and 2 are among the values of a block's options.
cdef struct Options:
    block zero
    block one
    block two

# What one block of a scan hands to the next.
cdef struct Carries:
    bint only_zeros    # lie below this row
    unsigned alt
    block plain
    block over_zero
    block dish


cdef inline block next_of_lane_alt(block m, block carries) noexcept nogil:
    """`next(alt(m))` in each lane, where a carry says that the cell before the lane was kept.

    Over a run of m, `2m | odd` is all ones, but for the first cell if that is even. Taking m away
    leaves zeros on a run with an odd start, while a borrow fills any other with ones. XOR with the
    odd bits then makes each run alternate from its own start.
    """
    cdef block odd = repeat(0xAA * EACH_BYTE), fresh = without(m, carries)
    cdef block code = differ(lane_minus(either(lane_double(fresh), odd), fresh), odd)
    return differ(code, either(m, carries))


cdef inline block next_of_alt(block m, unsigned* carry, int heading) noexcept nogil:
    """Whether the cell that each would move to is the 1st, 3rd, 5th... of its run in `m`,
    counted from the far end. `carry` says so for the cell beyond the block, and is updated.
    """
    cdef unsigned carries = carry[0], full
    if heading == RIGHT:
        m = mirror(m)
    if LANES > 1:
        # A full lane passes its carry on, as a 1 bit does in a sum; any other makes its own.
        full = full_lanes(m)
        carries |= lane_tops(without(m, next_of_lane_alt(m, repeat(0)))) << 1
        carries = (carries + full) ^ full
    cdef block result = next_of_lane_alt(m, lane_bottoms(carries))
    carry[0] = carries >> LANES if LANES > 1 else lane_tops(without(m, result))
    return mirror(result) if heading == RIGHT else result


cdef inline block next_cells(block cells, block* carry, int heading) noexcept nogil:
    """Give each cell the bit of the one that it would move to. `carry` is the block beyond."""
    cdef block beyond = carry[0]
    carry[0] = cells
    return shift_down(cells, beyond) if heading == RIGHT else shift_up(cells, beyond)


cdef inline block everywhere(bint condition) noexcept nogil:
    return repeat(-<uint64_t>condition)


cdef inline block where(bint condition, block cells) noexcept nogil:
    return both(cells, everywhere(condition))


cdef inline Options sideways(
    const Row* row, int64_t at, block dish, int heading, Carries* carries, block seam, int beyond
) noexcept nogil:
    """The values of a step in one direction, for the block at byte `at`. If the block holds the
    seam, `beyond` is the committed value there.
    """
    cdef block zero = both(dish, load_block(row.zero + at)), other = without(dish, zero)
    cdef block seam_is1 = where(beyond == 1, seam), plain
    cdef Options step
    if carries.only_zeros:
        step.zero = repeat(0)
        step.one = next_of_alt(either(dish, seam_is1), &carries.alt, heading)
    else:
        step.zero = next_of_alt(either(other, where(beyond == 0, seam)), &carries.alt, heading)
        plain = either(without(other, load_block(row.one + at)), seam_is1)
        plain = without(next_cells(plain, &carries.plain, heading), step.zero)
        step.one = either(plain, next_cells(without(zero, plain), &carries.over_zero, heading))
    dish = next_cells(either(dish, where(beyond != NO_OPTION, seam)), &carries.dish, heading)
    step.two = without(dish, either(step.zero, step.one))
    return step


cdef inline Carries carries_from(const Row* row, int beyond) noexcept nogil:
    """What a scan starts with, if the cell before its first has the committed value `beyond`."""
    cdef Carries carries
    carries.only_zeros = over_only_zeros(row)
    carries.alt = beyond == carries.only_zeros
    carries.plain, carries.over_zero = everywhere(beyond == 1), repeat(0)
    carries.dish = everywhere(beyond != NO_OPTION)
    return carries


cdef inline void store_mex(const Row* row, int64_t at, block dish, Options sides) noexcept nogil:
    """Replace the values below with this row's: the mex of below, left and right."""
    cdef block has_zero = both(dish, either(sides.zero, load_block(row.zero + at)))
    cdef block has_one = either(sides.one, load_block(row.one + at))
    cdef block has_two = either(sides.two, load_block(row.two + at))
    store_block(row.zero + at, without(dish, has_zero))
    store_block(row.one + at, without(has_zero, has_one))
    store_block(row.two + at, without(both(has_zero, has_one), has_two))
