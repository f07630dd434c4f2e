# The reader's fast path: clean rows of text into bit planes, SPAN characters at a time.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from gridgames._native.packed cimport low_bits, row_bytes
from gridgames._native.intrinsics cimport (
    SPAN, load_span, span, span_and, span_bits, span_equal, span_of, span_or, store_half
)

cdef enum:
    GROUP = 4  # spans checked at once


# The reader's place in the grid that it is packing.
cdef struct Cursor:
    int64_t row
    int64_t column
    int64_t rows
    int64_t columns
    int64_t offset      # of this row in the planes
    uint8_t* open
    uint8_t* marks
    uint8_t mark
    uint8_t fold        # 0x20 lets the mark be lower-case, and lines end in CRLF
    bint has_lines      # arrays have none


cdef inline span pack_span(
    const Cursor* c, const uint8_t* at, int64_t byte, uint32_t wanted
) noexcept nogil:
    """Pack the `wanted` ones of SPAN characters; returns which of them all are cells."""
    cdef span text = load_span(at)
    cdef span marked = span_equal(span_or(text, span_of(c.fold)), span_of(c.mark | c.fold))
    cdef span free = span_or(marked, span_equal(text, span_of(c'.')))
    store_half(c.open + byte, span_bits(free) & wanted)
    store_half(c.marks + byte, span_bits(marked) & wanted)
    return span_or(free, span_equal(text, span_of(c'#')))


cdef inline int64_t pack_whole_spans(Cursor* c, const uint8_t* at, int64_t count) noexcept nogil:
    """Pack up to `count` cells of this row, in whole spans; returns how many."""
    cdef int64_t done = 0, byte = c.offset + (c.column >> 3)
    cdef uint32_t whole = <uint32_t>low_bits(SPAN)
    cdef span cells
    cdef int i
    while done + GROUP * SPAN <= count:
        cells = pack_span(c, at + done, byte, whole)
        for i in range(1, GROUP):
            cells = span_and(cells, pack_span(c, at + done + i * SPAN, byte + i * SPAN // 8, whole))
        if span_bits(cells) != whole:
            break
        done, byte = done + GROUP * SPAN, byte + GROUP * SPAN // 8
    while done + SPAN <= count and span_bits(pack_span(c, at + done, byte, whole)) == whole:
        done, byte = done + SPAN, byte + SPAN // 8
    return done


cdef const uint8_t* pack_rows(Cursor* cursor, const uint8_t* at, const uint8_t* end) noexcept nogil:
    """Pack until the grid is full or the text is not clean; returns where it stopped.

    Reads up to SPAN bytes past `end`.
    """
    cdef Cursor c = cursor[0]  # a local copy stays in registers across the byte stores
    cdef int64_t run, last = (c.columns - 1) % SPAN + 1, body = c.columns - last
    cdef int64_t stride = row_bytes(c.columns), line_end
    cdef uint32_t wanted = <uint32_t>low_bits(last)
    while c.row < c.rows and c.column % SPAN == 0:
        if body:
            run = pack_whole_spans(&c, at, min(body - c.column, <int64_t>(end - at)))
            at, c.column = at + run, c.column + run
            if c.column < body:
                break
        line_end = 0
        if c.has_lines:
            line_end = 1
            if at + last >= end or at[last] != c'\n':
                line_end = 2
                if at + last + 2 > end or not c.fold or at[last] != c'\r' or at[last + 1] != c'\n':
                    break
        if at + last > end or wanted & ~span_bits(pack_span(&c, at, c.offset + body // 8, wanted)):
            break
        at += last + line_end
        c.row, c.column, c.offset = c.row + 1, 0, c.offset + stride
    cursor.row, cursor.column, cursor.offset = c.row, c.column, c.offset
    return at
