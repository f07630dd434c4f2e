# Rows from the bottom up, with their beans' nim-sum. Compiled twice: for words and for vectors.

from gridgames._native.packed cimport Grid, low_bits
from gridgames._native.intrinsics cimport (
    EACH_BYTE, LANES, bits_to_bytes, block, both, count_ones, differ, either, full_lanes,
    lane_bottoms, lane_double, lane_down, lane_minus, lane_tops, load_block, mirror, prefetch,
    repeat, shift_down, shift_up, store_block, store_word, without
)

include "committed.pxi"
include "block.pxi"
include "row.pxi"

cdef enum:
    AHEAD = 3  # rows to prefetch: going up the rows but along each one defeats the CPU's own guess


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
