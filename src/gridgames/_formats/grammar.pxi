# The file format, as a machine that can stop after any byte. `tolerate` marks each form that
# `solve` accepts and `validate` does not, so the strict reader is this same code.

cdef inline int tolerate(const Parser* p, Fault fault) except -1 nogil:
    return refuse(p, fault, 0) if p.strict else 0


cdef inline bint is_cell(const Parser* p, uint8_t c) noexcept nogil:
    return (c == c'.') | (c == c'#') | (c | 0x20 == p.cursor.mark | 0x20)


cdef int check_size(const Parser* p, int64_t rows, int64_t columns) except -1 nogil:
    if rows == 0 or columns == 0:
        refuse(p, ZERO_SIDE, 0)
    if p.strict and max(rows, columns) > p.judge_side:
        refuse(p, PAST_JUDGE_RANGE, 0)
    if p.strict and (rows > p.most_rows or columns > p.most_columns):
        refuse(p, PAST_LARGEST, 0)
    if max(rows, columns) > MAX_SIDE:
        refuse(p, PAST_SIDE_LIMIT, 0)
    if rows * columns > p.max_cells:
        refuse(p, PAST_CELL_LIMIT, 0)
    return 0


cdef inline void open_grid(Parser* p) noexcept nogil:
    p.state = IN_GRID
    p.cursor.row = p.cursor.column = 0


cdef inline void open_sizeless_grid(Parser* p, int64_t columns) noexcept nogil:
    p.sizeless, p.cursor.rows, p.cursor.columns = True, UNKNOWN, columns
    open_grid(p)


cdef int close_grid(Parser* p, Packed packed) except -1 nogil:
    """Check the full grid and add it to the finished ones."""
    cdef int64_t at, end = p.cursor.offset, pieces = 0
    if p.pieces >= 0:
        for at in range(p.grid_offset, end, 8):
            pieces += count_ones(load_word(packed.marks + at) & low_bits(8 * (end - at)))
        if pieces != p.pieces:
            p.line = p.size_line
            refuse(p, PIECE_COUNT, pieces)
    packed.extents = <Extent*>reserve(
        &packed.meter, packed.extents, (packed.count + 1) * sizeof(Extent)
    )
    packed.extents[packed.count].offset = p.grid_offset
    packed.extents[packed.count].rows = <uint32_t>p.cursor.row
    packed.extents[packed.count].columns = <uint32_t>p.cursor.columns
    packed.count += 1
    p.finished += 1
    p.grid_offset, p.blank_lines, p.state = end, 0, BEFORE_SIZE
    p.cursor.column = 0
    return 0


cdef int end_row(Parser* p) except -1 nogil:
    cdef Cursor* cursor = &p.cursor
    if cursor.columns == UNKNOWN:
        cursor.columns = cursor.column
    if cursor.column != cursor.columns:
        refuse(p, ROW_LENGTH, 0)
    cursor.row, cursor.column = cursor.row + 1, 0
    cursor.offset += row_bytes(cursor.columns)
    if p.sizeless:
        check_size(p, cursor.row, cursor.columns)
    elif cursor.row == cursor.rows:
        p.state = GRID_FULL
    return 0


cdef inline int end_line(Parser* p, Packed packed) except -1 nogil:
    if p.state == IN_COLUMNS or p.state == AFTER_COLUMNS:
        check_size(p, p.cursor.rows, p.cursor.columns)
        open_grid(p)
    elif p.state == IN_GRID:
        if p.cursor.column:
            end_row(p)
        else:
            tolerate(p, BLANK_LINE)
    elif p.state == GRID_FULL or p.state == BEFORE_SIZE:
        if p.state == GRID_FULL and not p.lone_grid:
            close_grid(p, packed)
        p.blank_lines += 1
        if p.blank_lines > 1 or p.finished == 0 or not p.judge_takes_many:
            tolerate(p, BLANK_LINE)
    else:
        refuse(p, ONE_NUMBER, 0)
    p.line += 1
    return 0


cdef int take_cell(Parser* p, uint8_t c) except -1 nogil:
    cdef Cursor* cursor = &p.cursor
    cdef int64_t byte = cursor.offset + (cursor.column >> 3)
    cdef int bit = cursor.column & 7
    if not is_cell(p, c):
        if c'0' <= c <= c'9' and cursor.column == 0 and p.cursor.has_lines and not p.sizeless:
            refuse(p, TOO_FEW_ROWS, 0)
        refuse(p, UNKNOWN_CHARACTER, c)
    if c == cursor.mark | 0x20:
        tolerate(p, LOWER_CASE)
    if cursor.column < cursor.columns:
        if bit == 0:
            cursor.open[byte] = cursor.marks[byte] = 0
        cursor.open[byte] |= (c != c'#') << bit
        cursor.marks[byte] |= (c | 0x20 == cursor.mark | 0x20) << bit
    cursor.column += 1
    # A long row is read on only while it may yet show that rows and columns were swapped.
    if cursor.column > max(cursor.columns, 0 if p.sizeless else cursor.rows):
        refuse(p, PAST_SIDE_LIMIT if cursor.columns == UNKNOWN else ROW_LENGTH, 0)
    return 0


cdef inline int begin_instance(Parser* p, Packed packed, uint8_t c) except -1 nogil:
    """Take the first character of what should be a size line."""
    if p.state == GRID_FULL:
        if is_cell(p, c):
            refuse(p, TOO_MANY_ROWS, 0)
        if p.lone_grid:
            refuse(p, SECOND_GRID, 0)
        close_grid(p, packed)
    p.size_line = p.line
    if c'0' <= c <= c'9':
        if p.finished and not p.blank_lines:
            tolerate(p, NO_SEPARATOR if p.judge_takes_many else SECOND_GRID)
        p.cursor.rows, p.state = c - c'0', IN_ROWS
    elif p.lone_grid:
        open_sizeless_grid(p, UNKNOWN)
        take_cell(p, c)
    else:
        refuse(p, NO_SIZE if is_cell(p, c) else BAD_SIZE, c)
    return 0


cdef inline int append_digit(const Parser* p, int64_t* side, uint8_t c) except -1 nogil:
    if side[0] == 0:
        tolerate(p, LEADING_ZERO)
    side[0] = min(10 * side[0] + (c - c'0'), <int64_t>UNKNOWN)
    return 0


cdef inline int take_size(Parser* p, uint8_t c) except -1 nogil:
    if c'0' <= c <= c'9' and p.state != AFTER_COLUMNS:
        if p.state == IN_ROWS:
            append_digit(p, &p.cursor.rows, c)
        elif p.state == IN_COLUMNS:
            append_digit(p, &p.cursor.columns, c)
        else:
            p.cursor.columns, p.state = c - c'0', IN_COLUMNS
    elif c in b"xX," and (p.state == IN_ROWS or p.state == AFTER_ROWS):
        tolerate(p, SIZE_SIGN)
        p.state = AFTER_SIGN
    else:
        refuse(p, BAD_SIZE, c)
    return 0


cdef int take_start(Parser* p, uint8_t c) except -1 nogil:
    """Take a byte-order mark; returns whether `c` was part of one."""
    if p.state == AT_START:
        if c == 0xFF or c == 0xFE:
            refuse(p, UTF_16, 0)
        p.state = IN_BOM if c == 0xEF else BEFORE_SIZE
        return c == 0xEF
    if c != (0xBB if p.state == IN_BOM else 0xBF):
        refuse(p, BAD_SIZE, 0xEF)
    tolerate(p, BYTE_ORDER_MARK)
    p.state = LATE_IN_BOM if p.state == IN_BOM else BEFORE_SIZE
    return True


cdef inline int take(Parser* p, Packed packed, uint8_t c) except -1 nogil:
    """Take one character of text."""
    if p.state < BEFORE_SIZE and take_start(p, c):
        pass
    elif c == c'\n':
        if p.previous != c'\r':
            end_line(p, packed)
    elif c == c' ' or c == c'\t':
        if c == c'\t' or p.state != IN_ROWS:
            tolerate(p, STRAY_SPACE)
        if p.state == IN_ROWS or p.state == IN_COLUMNS:
            p.state = AFTER_ROWS if p.state == IN_ROWS else AFTER_COLUMNS
    elif c == c'\r':
        tolerate(p, CARRIAGE_RETURN)
        end_line(p, packed)
    elif p.after_ctrl_z:
        refuse(p, EARLY_CTRL_Z, 0)
    elif c == CTRL_Z:
        tolerate(p, FINAL_CTRL_Z)
        p.after_ctrl_z = True
    elif p.state == IN_GRID:
        take_cell(p, c)
    elif p.state == BEFORE_SIZE or p.state == GRID_FULL:
        begin_instance(p, packed, c)
    else:
        take_size(p, c)
    p.previous = c
    return 0


cdef inline const uint8_t* take_clean_rows(
    Parser* p, const uint8_t* at, const uint8_t* end
) except NULL nogil:
    """Give the fast path its turn, if it can start here; returns where it stopped."""
    cdef Cursor* cursor = &p.cursor
    cdef int64_t row = cursor.row
    if p.state != IN_GRID or cursor.column & 7 or cursor.column >= cursor.columns or p.after_ctrl_z:
        return at
    cdef const uint8_t* stop = pack(cursor, at, end)
    if stop > at:
        p.previous = (stop - 1)[0]
        p.line += cursor.row - row
        if p.sizeless and cursor.row:
            check_size(p, cursor.row, cursor.columns)
        elif cursor.row == cursor.rows:
            p.state = GRID_FULL
    return stop


cdef int parse(Parser* p, Packed packed, const uint8_t* at, const uint8_t* end) except -1 nogil:
    """Take a piece of text, or of an array's cells. SLACK bytes past it must be readable."""
    cdef Cursor* cursor = &p.cursor
    # No character adds more than a byte to a plane.
    cdef int64_t needed = cursor.offset + (cursor.column >> 3) + (end - at), claimed
    if needed + SLACK > <int64_t>capacity(packed.marks):
        # Growing toward the size that a grid claims saves copies, but the data sets the bound.
        if p.state == IN_GRID and not p.sizeless:
            claimed = p.grid_offset + cursor.rows * row_bytes(cursor.columns) + (end - at)
            needed = max(needed, min(claimed, max(4 * needed, <int64_t>TRUSTED_BYTES)))
        packed.make_room(needed)
    cursor.open, cursor.marks = packed.open, packed.marks
    while at < end:
        at = take_clean_rows(p, at, end)
        if cursor.has_lines:
            if at < end:
                take(p, packed, at[0])
                at += 1
            continue
        if at < end and p.state == IN_GRID:
            take_cell(p, at[0])
            at += 1
            if cursor.column == cursor.columns:
                end_row(p)
        if p.state == GRID_FULL:
            close_grid(p, packed)
            open_grid(p)
    return 0


cdef int end_text(Parser* p, Packed packed) except -1 nogil:
    if p.state == IN_BOM or p.state == LATE_IN_BOM:
        refuse(p, BAD_SIZE, 0xEF)
    if p.state != AT_START and p.previous != c'\n' and p.previous != c'\r':
        if p.state == IN_GRID and 0 < p.cursor.column < p.cursor.columns < UNKNOWN:
            refuse(p, ROW_LENGTH, True)
        tolerate(p, NO_FINAL_NEWLINE)
        end_line(p, packed)
    p.line = max(p.line - 1, <int64_t>1)  # the last line that there is
    if p.state == GRID_FULL or p.sizeless:
        close_grid(p, packed)
    elif p.state == IN_GRID:
        refuse(p, CUT_SHORT, 0)
    elif p.finished == 0 or p.lone_grid:
        refuse(p, EMPTY, 0)
    elif p.blank_lines:
        tolerate(p, BLANK_LINE)
    return 0
