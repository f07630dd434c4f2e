# A whole row's values: its blocks in turn, the seam where it wraps round, and rings.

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


cdef void fit_tail(Sweep* s) noexcept nogil:
    cdef int64_t cells
    cdef int lane
    for lane in range(LANES):
        cells = s.row.width % BLOCK_CELLS - 64 * lane
        store_word(s.tail + 8 * lane, low_bits(cells) if cells > 0 else 0)
        store_word(s.seam + 8 * lane, <uint64_t>1 << cells if 0 <= cells < 64 else 0)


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
