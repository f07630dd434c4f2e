from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t

from gridgames._native.intrinsics cimport span


cdef extern from "spans.h" nogil:
    uint16_t load_pair(const uint8_t* text)
    # SPAN / count characters, eight at least, from each of `count` rows that are `step` apart.
    span load_rows(const uint8_t* text, int64_t step, int count)

    # Of the cells, only '#' has bit 0 set and only a letter has bit 6. These gather that bit.
    uint32_t wall_bits(span cells)
    uint32_t mark_bits(span cells)

    span alphabet_of(uint8_t letter)          # '#', '.' and one of "BbPp", for `non_cells`
    span non_cells(span text, span alphabet)  # a zero byte exactly where there is a cell
