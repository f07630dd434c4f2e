# One row's Grundy values from the row below, a block of 64 * LANES cells at a time.
#
# For a bean heading left (column 0 is drawn leftmost, and is bit 0):
#
#     below              - 0 2 1 1 0 0 3      (- is no dish)
#     dish               0 1 1 1 1 1 1 1      (no dish in column 0 of this row either)
#     dish & ~zero       0 0 1 1 1 0 0 1
#     is0 = alt(that)    0 0 1 0 1 0 0 1
#     next(is0)          1 0 0 1 0 1 0 0      (the row wraps round)
#     may be 1           0 1 0 0 0 1 1 0      dish & (zero | next(is0) & ~one)
#     is1 = alt(that)    0 1 0 0 0 1 0 0
#     committed value    - 1 0 2 0 1 2 0

from gridgames._core cimport Grid, low_bits
from gridgames._intrinsics cimport (
    EACH_BYTE, LANES, bits_to_bytes, block, both, count_ones, differ, either, full_lanes,
    lane_bottoms, lane_double, lane_minus, lane_tops, load_block, mirror, repeat, shift_down,
    shift_up, store_block, store_word, without
)

include "_committed.pxi"

cdef enum:
    BLOCK_BYTES = 8 * LANES
    BLOCK_CELLS = 64 * LANES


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


cdef inline Options sideways(
    const Row* row, int64_t at, block dish, block next_dish, int heading, unsigned* carries,
    block seam, int seam_value
) noexcept nogil:
    """The values of a step in one direction, for the block at byte `at`."""
    cdef block zero = load_block(row.zero + at), one = load_block(row.one + at)
    cdef block may_be_0 = without(dish, zero)
    cdef Options step
    may_be_0 = either(may_be_0, both(seam, repeat(-<uint64_t>(seam_value == 0))))
    step.zero = next_of_alt(may_be_0, &carries[0], heading)
    cdef block may_be_1 = both(dish, either(zero, without(step.zero, one)))
    may_be_1 = either(may_be_1, both(seam, repeat(-<uint64_t>(seam_value == 1))))
    step.one = next_of_alt(may_be_1, &carries[1], heading)
    step.two = without(next_dish, either(step.zero, step.one))
    return step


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


cdef inline void scan_right(const Sweep* s, const Row* row, int beyond) noexcept nogil:
    """Store the options to the right. `beyond` is the value of the step off the last column."""
    cdef unsigned[2] carries = [0, 0]
    cdef int64_t at = last_block(row.width)
    cdef block seam = load_block(s.seam), dish = dishes(s, row, at), higher = repeat(0)
    cdef block joined = either(dish, both(seam, repeat(-<uint64_t>(beyond != NO_OPTION))))
    cdef Options step
    while True:
        step = sideways(row, at, dish, shift_down(joined, higher), RIGHT, carries, seam, beyond)
        store_block(s.right_zero + at, step.zero)
        store_block(s.right_one + at, step.one)
        store_block(s.right_two + at, step.two)
        if at == 0:
            return
        at, higher, seam = at - BLOCK_BYTES, joined, repeat(0)
        joined = dish = load_block(row.dish + at)


cdef inline void scan_left(const Sweep* s, const Row* row, int beyond) noexcept nogil:
    """Finish the row. `beyond` is the value of the step off column 0."""
    cdef unsigned[2] carries = [beyond == 0, beyond == 1]
    cdef block dish, lower = repeat(-<uint64_t>(beyond != NO_OPTION))
    cdef int64_t at = 0
    cdef Options step
    while at <= last_block(row.width):
        dish = dishes(s, row, at)
        step = sideways(row, at, dish, shift_up(dish, lower), LEFT, carries, repeat(0), NO_OPTION)
        step.zero = either(step.zero, load_block(s.right_zero + at))
        step.one = either(step.one, load_block(s.right_one + at))
        step.two = either(step.two, load_block(s.right_two + at))
        store_mex(row, at, dish, step)
        at, lower = at + BLOCK_BYTES, dish


cdef inline void scan_row(const Sweep* s, const Row* row) noexcept nogil:
    """Exact for a row with a wall; on a ring, for every bean that cannot feel its own start."""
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
    cdef bint first_is_zero = bit_at(row.zero, 0)
    cdef int64_t first_run = run_length(row, first_is_zero, 0, RIGHT, width)
    cdef Options sides
    if first_run == width:
        # Only zeros below, or none: every bean sees the same, and the width's parity decides.
        # An odd width offers nothing that the mex would miss.
        sides.zero = repeat(-<uint64_t>(width % 2 == 0 and not first_is_zero))
        sides.one = repeat(-<uint64_t>(width % 2 == 0 and first_is_zero))
        sides.two = repeat(0)
        while at <= last_block(width):
            store_mex(row, at, dishes(s, row, at), sides)
            at += BLOCK_BYTES
        return
    # The beans on either side of a run of zeros can feel their own start only if that run is the
    # only one. Solving two beans singly costs less than finding out.
    after = first_run
    if not first_is_zero:
        after += run_length(row, True, first_run, RIGHT, width)
    before = around(after - 1 - run_length(row, True, after - 1, LEFT, width), width)
    after = around(after, width)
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
        walls = without(repeat(~<uint64_t>0), bits_to_bytes(row.dish + at))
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
