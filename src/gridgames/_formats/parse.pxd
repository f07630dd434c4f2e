# Takes a piece of text or of an array. Whatever is clean goes by one of two fast paths: whole
# instances that are laid out like the last one, or else rows and parts of rows. A fast path never
# refuses anything. It stops, and the grammar takes the next byte.
#
# SLACK bytes past each piece must be readable.

from libc.stdint cimport int64_t, uint8_t

from gridgames._formats.cells cimport (
    add_grids, close_grid, end_row, open_grid, pass_rows, take_cell
)
from gridgames._formats.characters cimport is_cell
from gridgames._formats.grammar cimport take_byte
from gridgames._formats.pack cimport LONGEST_HEAD, Template, set_head, starts_with_head
from gridgames._formats.parser cimport ARRAY_CELLS, GRID_FULL, IN_GRID, Parser, still_promised
from gridgames._native.packed cimport Packed, row_bytes

cdef enum:
    # A try at clean rows succeeds or fails as a whole. So that little work is wasted, the reach
    # falls to the least on a failure, and grows fourfold on a success.
    LEAST_REACH = 32
    MOST_REACH = 1 << 20


cdef inline int64_t pack_headless(
    const Parser* p, Packed packed, const uint8_t* at, int64_t count,
    int64_t rows, int64_t columns, int64_t line_end,
) noexcept nogil:
    """Pack up to `count` clean blocks of rows at the parser's place; returns how many."""
    cdef Template t
    cdef int64_t offset = p.row_offset + (p.column >> 3)
    set_head(&t, at, 0)
    t.rows, t.columns, t.line_end, t.letter = rows, columns, line_end, p.letter
    return p.pack(&t, at, count, packed.open + offset, packed.marks + offset)


cdef inline const uint8_t* take_clean_rows(
    Parser* p, Packed packed, const uint8_t* at, const uint8_t* end
) except NULL nogil:
    """Take whole rows, or else a row's cells in eights; returns where it stopped."""
    cdef int64_t room, line_end, rows, cells
    while p.state == IN_GRID and p.column & 7 == 0 and at < end and is_cell(p, at[0]):
        room, rows = min(<int64_t>(end - at), p.reach), 0
        if p.column == 0 and p.columns <= room:
            line_end = 0
            if p.source != ARRAY_CELLS:
                line_end = 2 if at[p.columns] == c'\r' and not p.rules.strict else 1
            rows = min(p.rows - p.row, room // (p.columns + line_end))
        cells = min(room, p.columns - p.column - 1) & ~7  # the last cell is left, to end the row
        if rows and pack_headless(p, packed, at, 1, rows, p.columns, line_end):
            at += rows * (p.columns + line_end)
            p.line, p.previous = p.line + rows, c'\n'
            pass_rows(p, rows)
        elif not rows and cells > 0 and pack_headless(p, packed, at, 1, 1, cells, 0):
            at += cells
            p.column, p.previous = p.column + cells, (at - 1)[0]
        elif (rows or cells > 0) and p.reach > LEAST_REACH:
            p.reach = LEAST_REACH
            continue
        else:
            break
        p.reach = min(4 * p.reach, <int64_t>MOST_REACH)
    return at


cdef inline const uint8_t* take_like_instances(
    Parser* p, Packed packed, const uint8_t* at, const uint8_t* end
) except NULL nogil:
    """After a full grid, take instances that match its template; returns where it stopped.

    The grammar took that head after a full grid once, so it would again. As ever, the last grid
    is held back.
    """
    cdef Template* t = &p.last
    cdef int64_t size = t.head_size + t.rows * (t.columns + t.line_end)
    cdef int64_t count = (end - at) // size
    if p.count.line:
        count = min(count, still_promised(p) - 1)
    t.letter = p.letter
    count = p.pack(t, at, count, packed.open + p.row_offset, packed.marks + p.row_offset)
    if count:
        count = add_grids(p, packed, count)
        p.row_offset += count * t.rows * row_bytes(t.columns)
        p.line += count * (p.head_lines + t.rows)
    if count:
        p.size_line = p.line - t.rows - 1
    return at + count * size


cdef inline const uint8_t* take_head(
    Parser* p, Packed packed, const uint8_t* at, const uint8_t* end
) except NULL nogil:
    """Take the text from a full grid to the next one's first row, and make it the template."""
    cdef const uint8_t* head = at
    cdef int64_t first_line = p.line
    while at < end and (p.state != IN_GRID or p.previous == c'\r' and at[0] == c'\n'):
        take_byte(p, packed, at[0])
        at += 1
    if (
        p.state == IN_GRID and p.previous == c'\n' and at - head <= LONGEST_HEAD
        and p.count.line < first_line
    ):
        set_head(&p.last, head, at - head)
        p.head_lines = p.line - first_line
        p.last.rows, p.last.columns = p.rows, p.columns
        p.last.line_end = 2 if (at - 2)[0] == c'\r' else 1
    return at


cdef inline int parse_text(
    Parser* p, Packed packed, const uint8_t* at, const uint8_t* end
) except -1 nogil:
    while at < end:
        if not (p.partial.missing or p.after_ctrl_z):
            at = take_clean_rows(p, packed, at, end)
            if p.state == GRID_FULL and p.previous == c'\n':
                if p.last.head_size and starts_with_head(&p.last, at):
                    at = take_like_instances(p, packed, at, end)
                at = take_head(p, packed, at, end)
                continue
        if at < end:
            take_byte(p, packed, at[0])
            at += 1
    return 0


cdef inline int parse_cells(
    Parser* p, Packed packed, const uint8_t* at, const uint8_t* end
) except -1 nogil:
    """Take cells of an array's grids, whose size the parser has been given."""
    cdef int64_t count, size = p.rows * p.columns
    while at < end:
        if p.row == 0 and p.column == 0:
            count = pack_headless(p, packed, at, (end - at) // size, p.rows, p.columns, 0)
            at += size * add_grids(p, packed, count)
            open_grid(p)
        at = take_clean_rows(p, packed, at, end)
        if at < end and p.state == IN_GRID:
            take_cell(p, packed, at[0])
            at += 1
            if p.column == p.columns:
                end_row(p)
        if p.state == GRID_FULL:
            close_grid(p, packed)
            open_grid(p)
    return 0
