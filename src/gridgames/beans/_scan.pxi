# One row's Grundy values from the row below, a block of 64 * LANES cells at a time.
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

from gridgames._core cimport Grid, low_bits
from gridgames._intrinsics cimport (
    EACH_BYTE, LANES, bits_to_bytes, block, both, count_ones, differ, either, full_lanes,
    lane_bottoms, lane_double, lane_down, lane_minus, lane_tops, load_block, mirror, prefetch,
    repeat, shift_down, shift_up, store_block, store_word, without
)

include "_committed.pxi"

cdef enum:
    BLOCK_BYTES = 8 * LANES
    BLOCK_CELLS = 64 * LANES
    AHEAD = 3  # rows to prefetch: going up the rows but along each one defeats the CPU's own guess


# Scratch for a sweep up one grid. Each plane has room for a cell past the row's end: the seam,
# which stands in for column 0 when a bean heads right off the last column.
cdef struct Sweep:
    Row row
    uint8_t* right_zero     # whether the option to the right is worth 0, 1, 2
    uint8_t* right_one
    uint8_t* right_two
    uint8_t[32] tail        # the cells of the row's last block that are on the grid
    uint8_t[32] seam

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

    Subtracting m from 2m turns each run into one bit at its start and one just past its end. Done
    on top of the odd bits, the borrow also flips the runs that start on an odd bit, which leaves
    every run alternating from its own start.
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


cdef inline int64_t last_block(int64_t width) noexcept nogil:
    """The byte at which the block with the seam begins."""
    return <uint64_t>width // BLOCK_CELLS * BLOCK_BYTES


cdef inline block dishes(const Sweep* s, const Row* row, int64_t at) noexcept nogil:
    cdef block dish = load_block(row.dish + at)
    return both(dish, load_block(s.tail)) if at == last_block(row.width) else dish


cdef inline void store_right(const Sweep* s, int64_t at, Options step) noexcept nogil:
    store_block(s.right_zero + at, step.zero)
    store_block(s.right_one + at, step.one)
    store_block(s.right_two + at, step.two)


cdef inline void scan_right(const Sweep* s, const Row* below, int beyond) noexcept nogil:
    """Store the options to the right. `beyond` is the value of the step off the last column."""
    cdef Row copy = below[0]  # needs no reloading after each store
    cdef const Row* row = &copy
    cdef Carries carries = carries_from(row, NO_OPTION)
    cdef int64_t at = last_block(row.width)
    cdef block dish = dishes(s, row, at)
    store_right(s, at, sideways(row, at, dish, RIGHT, &carries, load_block(s.seam), beyond))
    while at:
        at -= BLOCK_BYTES
        dish = load_block(row.dish + at)
        store_right(s, at, sideways(row, at, dish, RIGHT, &carries, repeat(0), NO_OPTION))


cdef inline void scan_left(const Sweep* s, const Row* below, int beyond) noexcept nogil:
    """Finish the row. `beyond` is the value of the step off column 0."""
    cdef Row copy = below[0]
    cdef const Row* row = &copy
    cdef Carries carries = carries_from(row, beyond)
    cdef block dish
    cdef int64_t at = 0
    cdef Options step
    while at <= last_block(row.width):
        dish = dishes(s, row, at)
        step = sideways(row, at, dish, LEFT, &carries, repeat(0), NO_OPTION)
        step.zero = either(step.zero, load_block(s.right_zero + at))
        step.one = either(step.one, load_block(s.right_one + at))
        step.two = either(step.two, load_block(s.right_two + at))
        store_mex(row, at, dish, step)
        at += BLOCK_BYTES


cdef inline void scan_twice_over(const Row* row) noexcept nogil:
    """A row that fits a word twice needs no seam: beans head from one copy into the other."""
    cdef uint64_t dish = load_word(row.dish) & low_bits(row.width)
    cdef uint8_t[2][BLOCK_BYTES] doubled
    cdef Row twice = row[0]
    twice.zero, twice.one = doubled[0], doubled[1]
    store_word(twice.zero, load_word(row.zero) | load_word(row.zero) << row.width)
    store_word(twice.one, load_word(row.one) | load_word(row.one) << row.width)
    cdef block none = repeat(0), both_copies = repeat(dish | dish << row.width)
    cdef Carries carries = carries_from(row, NO_OPTION)
    cdef Options step = sideways(&twice, 0, both_copies, RIGHT, &carries, none, NO_OPTION)
    carries = carries_from(row, NO_OPTION)
    cdef Options left = sideways(&twice, 0, both_copies, LEFT, &carries, none, NO_OPTION)
    step.zero = either(step.zero, lane_down(left.zero, row.width))
    step.one = either(step.one, lane_down(left.one, row.width))
    step.two = either(step.two, lane_down(left.two, row.width))
    store_mex(row, 0, repeat(dish), step)


cdef inline void scan_row(const Sweep* s, const Row* row) noexcept nogil:
    """Exact for a row with a wall; on a ring, for every bean that cannot feel its own start."""
    if LANES == 1 and row.width <= 32:
        scan_twice_over(row)
        return
    cdef int off_the_left = committed_value(row, row.width - 1, LEFT, row.width)
    scan_right(s, row, committed_value(row, 0, RIGHT, row.width))
    scan_left(s, row, off_the_left)


cdef inline int fresh_value(const Row* row, int64_t column) noexcept nogil:
    cdef int64_t reach = row.width - 1
    cdef unsigned options = (
        1 << value_below(row, column)
        | 1 << committed_value(row, around(column - 1, row.width), LEFT, reach)
        | 1 << committed_value(row, around(column + 1, row.width), RIGHT, reach)
    )
    return trailing_zeros(~(options & 7))


cdef inline void set_value(const Row* row, int64_t column, int value) noexcept nogil:
    cdef int64_t byte = column >> 3
    cdef int bit = column & 7
    row.zero[byte] = row.zero[byte] & ~(1 << bit) | (value == 0) << bit
    row.one[byte] = row.one[byte] & ~(1 << bit) | (value == 1) << bit
    row.two[byte] = row.two[byte] & ~(1 << bit) | (value == 2) << bit


cdef void solve_ring(const Sweep* s, const Row* row) noexcept nogil:
    cdef int64_t width = row.width, at = 0, before, after
    cdef bint zeros = over_only_zeros(row)
    cdef int64_t zero = run_length(row, 0, RIGHT, width)  # the first zero's column
    cdef Options sides
    if zero == width:
        # Only zeros below, or none: every bean sees the same, and the width's parity decides.
        # An odd width offers nothing that the mex would miss.
        sides.zero = everywhere(width % 2 == 0 and not zeros)
        sides.one = everywhere(width % 2 == 0 and zeros)
        sides.two = repeat(0)
        while at <= last_block(width):
            store_mex(row, at, dishes(s, row, at), sides)
            at += BLOCK_BYTES
        return
    # A bean can feel its own start only if it is beside the one zero below: solve those singly.
    before, after = around(zero - 1, width), around(zero + 1, width)
    if run_length(row, after, RIGHT, width) < width - 1:
        scan_row(s, row)
        return
    cdef int value_before = fresh_value(row, before), value_after = fresh_value(row, after)
    scan_row(s, row)
    set_value(row, before, value_before)
    set_value(row, after, value_after)


cdef inline bint is_ring(const Row* row) noexcept nogil:
    cdef int64_t column
    for column in range(0, row.width, 64):
        if ~load_word(row.dish + (column >> 3)) & low_bits(row.width - column):
            return False
    return True


cdef inline int parity(block bits) noexcept nogil:
    cdef uint8_t[BLOCK_BYTES] stored
    cdef uint64_t folded = 0
    cdef int lane
    store_block(stored, bits)
    for lane in range(LANES):
        folded ^= load_word(stored + 8 * lane)
    return count_ones(folded) & 1


cdef void spell_values(const Row* row, uint8_t* out) noexcept nogil:
    """Write the solved row as int8, with -1 for no dish. Writes up to 32 bytes past its end."""
    cdef int64_t at = 0
    cdef block low, high, values, walls
    while 8 * at < row.width:
        low = without(repeat(EACH_BYTE), bits_to_bytes(row.two + at))
        high = without(repeat(2 * EACH_BYTE), bits_to_bytes(row.one + at))
        values = without(either(low, high), bits_to_bytes(row.zero + at))
        walls = without(everywhere(True), bits_to_bytes(row.dish + at))
        store_block(out + 8 * at, either(values, walls))
        at += LANES


cdef void fit_tail(Sweep* s) noexcept nogil:
    cdef int64_t cells
    cdef int lane
    for lane in range(LANES):
        cells = s.row.width % BLOCK_CELLS - 64 * lane
        store_word(s.tail + 8 * lane, low_bits(cells) if cells > 0 else 0)
        store_word(s.seam + 8 * lane, <uint64_t>1 << cells if 0 <= cells < 64 else 0)


cdef int sweep_rows(Sweep* s, const Grid* rows, uint8_t* values) noexcept nogil:
    """Solve `rows` bottom-up, on top of the row in `s`; returns their beans' nim-sum.

    `values`, unless NULL, receives every cell's value; it needs SLACK bytes past its end.
    """
    cdef Row row = s.row
    cdef block beans, low = repeat(0), high = repeat(0), overrun = repeat(0)
    cdef int64_t index, at, last = last_block(row.width)
    fit_tail(s)
    for index in range(rows.rows - 1, -1, -1):
        row.dish = rows.open + index * rows.stride
        if is_ring(&row):
            solve_ring(s, &row)
        else:
            scan_row(s, &row)
        at = 0
        while at <= last:
            prefetch(rows.open, (index - AHEAD) * rows.stride + at)
            prefetch(rows.marks, (index - AHEAD) * rows.stride + at)
            beans = load_block(rows.marks + index * rows.stride + at)
            if at == last:
                beans = both(beans, load_block(s.tail))
            beans = without(beans, load_block(row.zero + at))
            low = differ(low, without(beans, load_block(row.two + at)))
            high = differ(high, without(beans, load_block(row.one + at)))
            at += BLOCK_BYTES
        if values:
            overrun = load_block(values + (index + 1) * row.width)
            spell_values(&row, values + index * row.width)
            store_block(values + (index + 1) * row.width, overrun)
    return parity(low) | parity(high) << 1
