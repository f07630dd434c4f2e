# Builds a packed grid a cell at a time, whether from text or from an array, and checks it.

from libc.stdint cimport int64_t, uint8_t, uint32_t

from gridgames._formats cimport faults
from gridgames._formats.characters cimport is_cell, is_digit, is_mark
from gridgames._formats.faults cimport Fault, refuse
from gridgames._formats.parser cimport (
    ARRAY_CELLS, BEFORE_SIZE, GRID_FULL, IN_GRID, MAX_SIDE, UNKNOWN, Parser
)
from gridgames._native.intrinsics cimport count_ones, load_word
from gridgames._native.meter cimport reserve
from gridgames._native.packed cimport Extent, Packed, low_bits, row_bytes


cdef inline int tolerate(const Parser* p, Fault fault, int64_t detail) except -1 nogil:
    """Marks each form that `solve` accepts and `validate` does not, so that they share all code."""
    return refuse(p, fault, detail) if p.rules.strict else 0


cdef inline int check_limits(const Parser* p, int64_t rows, int64_t columns) except -1 nogil:
    if rows == 0 or columns == 0:
        refuse(p, faults.ZERO_SIDE, 0)
    if p.rules.strict:
        if max(rows, columns) > p.rules.judge_side:
            refuse(p, faults.PAST_JUDGE_RANGE, 0)
        if rows > p.rules.most_rows or columns > p.rules.most_columns:
            refuse(p, faults.PAST_LARGEST, 0)
    if max(rows, columns) > MAX_SIDE:
        refuse(p, faults.PAST_SIDE_LIMIT, 0)
    if rows * columns > p.rules.max_cells:
        refuse(p, faults.PAST_CELL_LIMIT, 0)
    return 0


cdef inline void open_grid(Parser* p) noexcept nogil:
    p.state = IN_GRID
    p.row = p.column = 0
    p.row_offset = p.grid_offset


cdef inline int take_cell(Parser* p, Packed packed, uint32_t c) except -1 nogil:
    cdef int64_t byte = p.row_offset + (p.column >> 3)
    cdef int bit = p.column & 7
    cdef bint marked = is_mark(p, c)
    if not is_cell(p, c):
        if is_digit(c) and p.column == 0 and p.source != ARRAY_CELLS and not p.sizeless:
            refuse(p, faults.TOO_FEW_ROWS, 0)
        refuse(p, faults.UNKNOWN_CHARACTER, c)
    if c == p.rules.mark | 0x20:
        tolerate(p, faults.LOWER_CASE, 0)
    p.letter = c if marked else p.letter
    if p.column < p.columns:
        if bit == 0:
            packed.open[byte] = packed.marks[byte] = 0
        packed.open[byte] |= (c != c'#') << bit
        packed.marks[byte] |= marked << bit
    p.column += 1
    # A long row is read on only while it may yet show that rows and columns were swapped.
    if p.column > max(p.columns, 0 if p.sizeless else p.rows):
        refuse(p, faults.PAST_SIDE_LIMIT if p.columns == UNKNOWN else faults.ROW_LENGTH, 0)
    return 0


cdef inline int pass_rows(Parser* p, int64_t count) except -1 nogil:
    """Move on past rows that have been packed."""
    p.row, p.column = p.row + count, 0
    p.row_offset += count * row_bytes(p.columns)
    if p.sizeless:
        check_limits(p, p.row, p.columns)
    elif p.row == p.rows:
        p.state = GRID_FULL
    return 0


cdef inline int end_row(Parser* p) except -1 nogil:
    if p.columns == UNKNOWN:
        p.columns = p.column
    if p.column != p.columns:
        refuse(p, faults.ROW_LENGTH, 0)
    return pass_rows(p, 1)


cdef inline int64_t count_marks(const uint8_t* marks, int64_t size) noexcept nogil:
    cdef int64_t at, count = 0
    for at in range(0, size, 8):
        count += count_ones(load_word(marks + at) & low_bits(8 * (size - at)))
    return count


cdef inline int64_t add_grids(Parser* p, Packed packed, int64_t count) except -1 nogil:
    """Finish up to `count` packed grids of the present size; returns how many.

    It stops at a grid with the wrong number of pieces.
    """
    cdef int64_t added = 0, size = p.rows * row_bytes(p.columns)
    cdef int pieces = p.rules.pieces
    cdef Extent extent = Extent(p.grid_offset, <uint32_t>p.rows, <uint32_t>p.columns)
    packed.extents = <Extent*>reserve(
        &packed.meter, packed.extents, (packed.count + count) * sizeof(Extent)
    )
    cdef Extent* extents = packed.extents + packed.count
    while added < count and (
        pieces < 0 or count_marks(packed.marks + extent.offset, size) == pieces
    ):
        extents[added] = extent
        extent.offset += size
        added += 1
    packed.count += added
    p.finished += added
    p.grid_offset = extent.offset
    return added


cdef inline int close_grid(Parser* p, Packed packed) except -1 nogil:
    """Finish the grid whose last row has come."""
    p.rows = p.row
    if not add_grids(p, packed, 1):
        p.line = p.size_line
        refuse(
            p,
            faults.PIECE_COUNT,
            count_marks(packed.marks + p.grid_offset, p.row_offset - p.grid_offset),
        )
    p.blank_lines, p.state = 0, BEFORE_SIZE
    return 0
