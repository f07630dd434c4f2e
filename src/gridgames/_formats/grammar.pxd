# The file format, as a machine that can stop after any byte.

from libc.stdint cimport INT64_MAX, int64_t, uint8_t, uint32_t

from gridgames._formats cimport faults
from gridgames._formats.cells cimport (
    check_limits, close_grid, end_row, open_grid, take_cell, tolerate
)
from gridgames._formats.characters cimport (
    CTRL_Z, decode, is_any_digit, is_cell, is_digit, is_space
)
from gridgames._formats.faults cimport refuse
from gridgames._formats.parser cimport (
    AFTER_COLUMNS, AFTER_ROWS, AFTER_SIGN, BEFORE_SIZE, FILE_TEXT, GRID_FULL, GRID_TEXT,
    IN_COLUMNS, IN_GRID, IN_ROWS, IN_TITLE, UNKNOWN, Count, Parser, still_promised,
)
from gridgames._native.packed cimport Packed

cdef enum:
    # Characters: room for a problem's statement, while endless prose is still refused at once.
    LONGEST_TITLES = 10_000


cdef inline int end_title(Parser* p) except -1 nogil:
    # A line of which half is cells is no title: skipping it could hide a damaged instance.
    if p.title.cells >= p.title.others:
        refuse(p, faults.NO_SIZE, 0)
    p.title.line, p.title.last_start, p.state = p.line, p.title.start, BEFORE_SIZE
    return 0


cdef inline int take_title(Parser* p, uint32_t c) except -1 nogil:
    cdef int64_t length = p.title.cells + p.title.others
    # Nor is one that starts like a size, as "-1 5" does.
    if is_any_digit(c) and (length == 0 or length == 1 and p.title.start in (c'+', c'-')):
        refuse(p, faults.BAD_SIZE, p.title.start)
    p.title.cells += is_cell(p, c)
    p.title.others += not is_cell(p, c)
    p.title.total += 1
    if p.title.total > LONGEST_TITLES:
        end_title(p)
        refuse(p, faults.ONLY_TITLES, 0)
    return 0


cdef inline int end_count(Parser* p) except -1 nogil:
    """Take a line of one number. It may start the file, and then each file joined to it."""
    tolerate(p, faults.COUNT_LINE, 0)
    if p.source != FILE_TEXT or p.rows == 0 or (p.finished and not p.count.line):
        refuse(p, faults.ONE_NUMBER, 0)
    if p.count.line and still_promised(p):
        refuse(p, faults.WRONG_COUNT if p.finished > p.count.first else faults.ONE_NUMBER, 0)
    p.count, p.state = Count(p.line, p.rows, p.finished), BEFORE_SIZE
    return 0


cdef inline int end_line(Parser* p, Packed packed) except -1 nogil:
    if p.state == IN_COLUMNS or p.state == AFTER_COLUMNS:
        if p.count.line and not still_promised(p):
            refuse(p, faults.PAST_COUNT, 0)
        check_limits(p, p.rows, p.columns)
        open_grid(p)
    elif p.state == IN_GRID:
        if p.column:
            end_row(p)
        else:
            tolerate(p, faults.BLANK_LINE, 0)
    elif p.state == GRID_FULL or p.state == BEFORE_SIZE:
        if p.state == GRID_FULL and p.source == FILE_TEXT:
            close_grid(p, packed)
        p.blank_lines += 1
        if p.blank_lines > 1 or p.finished == 0 or not p.rules.judge_takes_many:
            tolerate(p, faults.BLANK_LINE, 0)
    elif p.state == IN_TITLE:
        end_title(p)
    elif p.state == AFTER_SIGN:
        refuse(p, faults.ONE_NUMBER, 0)
    else:
        end_count(p)
    p.line += 1
    return 0


cdef inline int begin_instance(Parser* p, Packed packed, uint32_t c) except -1 nogil:
    """Take the first character of what should be a size line."""
    if p.state == GRID_FULL:
        if is_cell(p, c):
            refuse(p, faults.TOO_MANY_ROWS, 0)
        if p.source == GRID_TEXT:
            refuse(p, faults.SECOND_GRID, 0)
        close_grid(p, packed)
    p.size_line, p.last.head_size = p.line, 0
    if is_digit(c):
        if p.finished and not p.blank_lines:
            tolerate(p, faults.NO_SEPARATOR if p.rules.judge_takes_many else faults.SECOND_GRID, 0)
        p.rows, p.state = c - c'0', IN_ROWS
    elif p.source == GRID_TEXT:
        p.sizeless, p.rows, p.columns = True, UNKNOWN, UNKNOWN
        open_grid(p)
        take_cell(p, packed, c)
    elif p.finished or p.rules.strict:
        refuse(p, faults.NO_SIZE if is_cell(p, c) else faults.BAD_SIZE, c)
    else:
        p.title.start, p.title.cells, p.title.others, p.state = c, 0, 0, IN_TITLE
        take_title(p, c)
    return 0


cdef inline int append_digit(const Parser* p, int64_t* number, uint32_t c) except -1 nogil:
    if number[0] == 0:
        tolerate(p, faults.LEADING_ZERO, 0)
    number[0] = min(10 * number[0] + (c - c'0'), INT64_MAX // 16)
    return 0


cdef inline int take_size(Parser* p, uint32_t c) except -1 nogil:
    if is_digit(c) and p.state != AFTER_COLUMNS:
        if p.state == IN_ROWS:
            append_digit(p, &p.rows, c)
        elif p.state == IN_COLUMNS:
            append_digit(p, &p.columns, c)
        else:
            p.columns, p.state = c - c'0', IN_COLUMNS
    elif c in (c'x', c'X', c',', 0xD7) and (p.state == IN_ROWS or p.state == AFTER_ROWS):
        tolerate(p, faults.SIZE_SIGN, 0)
        p.state = AFTER_SIGN
    else:
        refuse(p, faults.BAD_SIZE, c)
    return 0


cdef inline int take_character(Parser* p, Packed packed, uint32_t c) except -1 nogil:
    if c == c'\n':
        if p.previous != c'\r':
            end_line(p, packed)
    elif c == c'\r':
        tolerate(p, faults.CARRIAGE_RETURN, 0)
        end_line(p, packed)
    elif is_space(c):
        if c != c' ' or p.state != IN_ROWS:
            tolerate(p, faults.STRAY_SPACE, c)
        if p.state == IN_ROWS or p.state == IN_COLUMNS:
            p.state = AFTER_ROWS if p.state == IN_ROWS else AFTER_COLUMNS
    elif p.after_ctrl_z:
        refuse(p, faults.EARLY_CTRL_Z, 0)
    elif c == CTRL_Z:
        tolerate(p, faults.FINAL_CTRL_Z, 0)
        p.after_ctrl_z = True
    elif p.state == IN_GRID:
        take_cell(p, packed, c)
    elif c < c' ' and p.source == FILE_TEXT:
        refuse(p, faults.NOT_TEXT, c)
    elif p.state == BEFORE_SIZE or p.state == GRID_FULL:
        begin_instance(p, packed, c)
    elif p.state == IN_TITLE:
        take_title(p, c)
    else:
        take_size(p, c)
    p.previous = c
    return 0


cdef inline int take_byte(Parser* p, Packed packed, uint8_t byte) except -1 nogil:
    cdef uint32_t c = byte
    if byte >= 0x80 or p.partial.missing:
        c = decode(p, byte)
        if not c:
            return 0
    return take_character(p, packed, c)


cdef inline int end_text(Parser* p, Packed packed) except -1 nogil:
    if p.partial.missing:
        refuse(p, faults.NOT_TEXT, p.partial.first_byte)
    if p.previous != c'\n' and p.previous != c'\r':
        if p.state == IN_GRID and 0 < p.column < p.columns < UNKNOWN:
            refuse(p, faults.CUT_IN_ROW, 0)
        tolerate(p, faults.NO_FINAL_NEWLINE, 0)
        end_line(p, packed)
    p.line = max(p.line - 1, <int64_t>1)  # the last line that there is
    if p.state == GRID_FULL or p.sizeless:
        close_grid(p, packed)
    elif p.state == IN_GRID:
        refuse(p, faults.CUT_SHORT, 0)
    elif p.source == GRID_TEXT or not (p.finished or p.count.line):
        refuse(p, faults.ONLY_TITLES if p.title.line else faults.EMPTY, 0)
    if p.count.line and still_promised(p):
        refuse(p, faults.WRONG_COUNT, 0)
    return 0
