# The reader's fast path: clean rows of text into bit planes, SPAN characters at a time.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from gridgames._intrinsics cimport SPAN, match, store_half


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


cdef inline int64_t pack_cells(
    const uint8_t* text, int64_t count, uint8_t* open, uint8_t* marks, uint8_t mark, uint8_t fold
) noexcept nogil:
    """Pack `count` cells. Returns -1, or where the first span with another character begins."""
    cdef int64_t done = 0
    cdef uint64_t marked, free, cells, wanted
    while True:
        marked = match(text + done, fold, mark | fold)
        free = marked | match(text + done, 0, c'.')
        cells = free | match(text + done, 0, c'#')
        if count - done <= SPAN or cells != (<uint64_t>1 << SPAN) - 1:
            break
        store_half(open, <uint32_t>free)
        store_half(marks, <uint32_t>marked)
        open, marks, done = open + SPAN // 8, marks + SPAN // 8, done + SPAN
    wanted = (<uint64_t>1 << min(count - done, <int64_t>SPAN)) - 1
    if wanted & ~cells:
        return done
    store_half(open, <uint32_t>(free & wanted))
    store_half(marks, <uint32_t>(marked & wanted))
    return -1


cdef const uint8_t* pack_rows(Cursor* cursor, const uint8_t* at, const uint8_t* end) noexcept nogil:
    """Pack until the grid is full or the text is not clean; returns where it stopped.

    The cursor's column must be a multiple of 8. Reads up to SPAN bytes past `end`.
    """
    cdef Cursor c = cursor[0]  # a local copy stays in registers across the byte stores
    cdef int64_t run, clean, byte
    while c.row < c.rows:
        byte = c.offset + (c.column >> 3)
        run = min(c.columns - c.column, <int64_t>(end - at))
        clean = pack_cells(at, run, c.open + byte, c.marks + byte, c.mark, c.fold)
        if clean >= 0:
            # A branch, so that where the next row starts does not wait for this row's compares.
            at += clean
            c.column += clean
            break
        at += run
        c.column += run
        if c.column < c.columns:
            break
        if c.has_lines:
            if at < end and at[0] == c'\n':
                at += 1
            elif c.fold and end - at >= 2 and at[0] == c'\r' and at[1] == c'\n':
                at += 2
            else:
                break
        c.row, c.column = c.row + 1, 0
        c.offset += (c.columns + 7) >> 3
    cursor.row, cursor.column, cursor.offset = c.row, c.column, c.offset
    return at
