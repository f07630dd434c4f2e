# Checks clean text and packs it into bit planes, a span of characters at a time. It is compiled
# twice: in reader.pyx for words, and in pack_vector.pyx for vectors.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from gridgames._native.intrinsics cimport (
    SPAN, alphabet_of, bits_to_bytes, block, both, bytes_to_bits, either, is_zero, load_block,
    load_rows, load_word, non_cells, repeat, store_half, store_word,
)
from gridgames._native.packed cimport low_bits, row_bytes

cdef enum:
    LONGEST_HEAD = 16  # two words: room for CRLF, "99999 99999" and CRLF


# What the text of a grid is expected to be: a fixed head, then rows of cells.
#
#     \n 2 _ 3 \n    B . # \n    . . B \n       head_size 5, rows 2, columns 3, line_end 1
cdef struct Template:
    uint64_t[2] head
    uint64_t[2] head_mask
    int64_t head_size
    int64_t rows
    int64_t columns
    int64_t line_end    # its length: 1 for LF, 2 for CRLF, 0 in an array
    uint8_t letter      # the mark, in upper or lower case

ctypedef int64_t (*PackGrids)(
    const Template*, const uint8_t*, int64_t, uint8_t*, uint8_t*
) noexcept nogil

# The loop below is compiled once for each of these kinds of row, and tells them apart by type.
ctypedef char Quarter     # up to 8 cells: four rows to a span of 32
ctypedef short Half       # up to 16 cells
ctypedef int Whole        # up to a span
ctypedef long long Wide   # several spans

ctypedef fused RowKind:
    Quarter
    Half
    Whole
    Wide


cdef inline void set_head(Template* t, const uint8_t* text, int64_t size) noexcept nogil:
    t.head[0], t.head_mask[0] = load_word(text), low_bits(8 * size)
    t.head[1], t.head_mask[1] = load_word(text + 8), low_bits(8 * max(size - 8, 0))
    t.head_size = size


cdef inline bint starts_with_head(const Template* t, const uint8_t* text) noexcept nogil:
    cdef uint64_t first = load_word(text) ^ t.head[0], second = load_word(text + 8) ^ t.head[1]
    return not (first & t.head_mask[0] | second & t.head_mask[1])


cdef inline uint32_t wall_bits(block cells) noexcept nogil:
    return bytes_to_bits(cells, 0)  # of the cells, only '#' has this bit


cdef inline uint32_t mark_bits(block cells) noexcept nogil:
    return bytes_to_bits(cells, 6)  # and only a letter has this one


cdef inline block pack_spans(
    const uint8_t* text, int64_t size, block alphabet, uint8_t* open, uint8_t* marks
) noexcept nogil:
    """Pack `size` characters, a whole number of spans; returns their `non_cells` together."""
    cdef block wrong = repeat(0), cells, more
    cdef int64_t byte = 0, step = SPAN // 8
    while 8 * (byte + 2 * step) <= size:  # two at a time halves the stores and the loop's own work
        cells, more = load_block(text + 8 * byte), load_block(text + 8 * (byte + step))
        wrong = either(wrong, either(non_cells(cells, alphabet), non_cells(more, alphabet)))
        store_word(open + byte, ~(wall_bits(cells) | <uint64_t>wall_bits(more) << SPAN))
        store_word(marks + byte, mark_bits(cells) | <uint64_t>mark_bits(more) << SPAN)
        byte += 2 * step
    if 8 * byte < size:
        cells = load_block(text + 8 * byte)
        wrong = either(wrong, non_cells(cells, alphabet))
        store_half(open + byte, ~wall_bits(cells))
        store_half(marks + byte, mark_bits(cells))
    return wrong


cdef inline int64_t pack_kind(
    RowKind* kind, const Template* t, const uint8_t* text, int64_t count,
    uint8_t* open, uint8_t* marks,
) noexcept nogil:
    cdef int i, together = 1  # rows in a span
    cdef int64_t stride = row_bytes(t.columns)
    if RowKind is Quarter:
        together, stride = SPAN // 8, 1
    elif RowKind is Half:
        together, stride = max(SPAN // 16, 1), 2
    # Local copies stay in registers across the byte stores.
    cdef Template local = t[0]
    cdef int64_t rows = t.rows, columns = t.columns, head_size = t.head_size
    cdef int64_t line = columns + t.line_end
    cdef int64_t body = 0  # cells before a row's last span
    if RowKind is Wide:
        body = (columns - 1) // SPAN * SPAN
    cdef uint32_t wanted = 0  # the cells in that span
    for i in range(together):
        wanted |= <uint32_t>low_bits(columns - body) << (i * SPAN // together)
    cdef uint64_t wanted_word = wanted
    cdef block wanted_bytes = bits_to_bytes(<const uint8_t*>&wanted_word)
    cdef uint64_t ending = 0x0A0D if t.line_end == 2 else 0x0A, wrong_ends
    cdef uint64_t ending_mask = low_bits(8 * t.line_end)
    cdef block alphabet = alphabet_of(t.letter), cells, wrong_body, wrong_last
    # Where the rows do not divide evenly, a grid's second span overlaps its first.
    cdef int64_t first_rows = (rows - 1) % together + 1
    cdef int64_t done, text_step, plane_step
    cdef const uint8_t* end

    for done in range(count):
        if not starts_with_head(&local, text):
            return done
        text += head_size
        # Faults are gathered with no branch, and looked at once per grid.
        wrong_body = wrong_last = repeat(0)
        wrong_ends, end = 0, text + rows * line
        text_step, plane_step = first_rows * line, first_rows * stride
        while text < end:
            if RowKind is Wide:
                wrong_body = either(wrong_body, pack_spans(text, body, alphabet, open, marks))
            cells = load_rows(text + body, line, together)
            wrong_last = either(wrong_last, non_cells(cells, alphabet))
            store_half(open + (body >> 3), ~wall_bits(cells) & wanted)
            store_half(marks + (body >> 3), mark_bits(cells) & wanted)
            for i in range(together):
                wrong_ends |= load_word(text + i * line + columns) ^ ending
            text, open, marks = text + text_step, open + plane_step, marks + plane_step
            text_step, plane_step = together * line, together * stride
        if wrong_ends & ending_mask or not is_zero(
            either(wrong_body, both(wrong_last, wanted_bytes))
        ):
            return done
    return count


cdef inline int64_t pack_grids(
    const Template* t, const uint8_t* text, int64_t count, uint8_t* open, uint8_t* marks
) noexcept nogil:
    """Pack up to `count` grids, as long as they match the template; returns how many did.

    Reads up to a span past the text, and writes up to eight bytes past the grids.
    """
    if t.columns > SPAN:
        return pack_kind(<Wide*>NULL, t, text, count, open, marks)
    if t.columns <= 8 and t.rows >= SPAN // 8:
        return pack_kind(<Quarter*>NULL, t, text, count, open, marks)
    if 8 < t.columns <= 16 and t.rows >= SPAN // 16:
        return pack_kind(<Half*>NULL, t, text, count, open, marks)
    return pack_kind(<Whole*>NULL, t, text, count, open, marks)
