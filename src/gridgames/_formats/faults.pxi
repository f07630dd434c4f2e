# Everything that the reader can refuse, and the words for it.

cdef enum Fault:
    EMPTY
    UTF_16
    BAD_SIZE
    NO_SIZE
    ONE_NUMBER
    ZERO_SIDE
    UNKNOWN_CHARACTER
    ROW_LENGTH
    TOO_FEW_ROWS
    TOO_MANY_ROWS
    CUT_SHORT
    PIECE_COUNT
    EARLY_CTRL_Z
    SECOND_GRID
    PAST_SIDE_LIMIT
    PAST_CELL_LIMIT
    # Faults only for the strict reader:
    PAST_JUDGE_RANGE
    PAST_LARGEST
    BYTE_ORDER_MARK
    CARRIAGE_RETURN
    STRAY_SPACE
    BLANK_LINE
    NO_SEPARATOR
    LEADING_ZERO
    SIZE_SIGN
    LOWER_CASE
    NO_FINAL_NEWLINE
    FINAL_CTRL_Z


cdef str counted(int64_t count, str noun):
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


cdef str named(uint8_t character):
    return repr(chr(character)) if character < 0x80 else f"byte 0x{character:02X} (not ASCII)"


cdef str describe_row_length(const Parser* p, bint at_end):
    cdef const Cursor* at = &p.cursor
    cause = f"row {at.row + 1} has"
    if at.column > max(at.columns, 0 if p.sizeless else at.rows):
        cause = f"{cause} more than {counted(at.columns, 'cell')}"
    else:
        cause = f"{cause} {counted(at.column, 'cell')}, not {at.columns}"
    if at_end:
        return f"the input is cut short: {cause}"
    if at.row == 0 and at.column == at.rows:
        return f"{cause}; are rows and columns swapped in the size?"
    return cause


cdef str describe(const Parser* p, Fault fault, int64_t detail):
    cdef const Cursor* at = &p.cursor
    size = "expected the size, as 'rows columns'"
    mark = chr(at.mark)
    if fault == EMPTY:
        return "the grid is empty" if p.lone_grid else "the input is empty"
    if fault == UTF_16 or (fault == BAD_SIZE and detail == 0 and p.line == 1):
        return "this looks like UTF-16; save it as UTF-8 or ASCII"
    if fault == BAD_SIZE:
        return f"{size} in positive whole numbers, but found {named(detail)}"
    if fault == NO_SIZE:
        return f"{size}, but found a title or a row of cells"
    if fault == ONE_NUMBER:
        return f"{size}, but found one number (a count line is not part of the format)"
    if fault == ZERO_SIDE:
        return "a grid needs at least one row and one column"
    if fault == UNKNOWN_CHARACTER:
        return (f"unknown character {named(detail)} in row {at.row + 1}, column {at.column + 1}; "
                f"a cell is '.', '#' or '{mark}'")
    if fault == ROW_LENGTH:
        return describe_row_length(p, detail)
    if fault == TOO_FEW_ROWS:
        return f"expected row {at.row + 1} of {at.rows}, but found a number"
    if fault == TOO_MANY_ROWS:
        return f"the grid goes on past the {counted(at.rows, 'row')} that its size gives"
    if fault == CUT_SHORT:
        return f"the input is cut short after {at.row} of {counted(at.rows, 'row')}"
    if fault == PIECE_COUNT:
        return f"the board has {counted(detail, 'piece')} ('{mark}'); it needs exactly {p.pieces}"
    if fault == EARLY_CTRL_Z:
        return "text follows a Ctrl-Z end-of-file mark"
    if fault == SECOND_GRID:
        return "expected one grid, but more text follows it"
    if fault == PAST_SIDE_LIMIT:
        return f"a side is past the limit of {<int64_t>MAX_SIDE:,} cells"
    if fault == PAST_CELL_LIMIT:
        return f"the grid is past the limit of {p.max_cells:,} cells"
    if fault == PAST_JUDGE_RANGE:
        return f"a side is outside the judge's range of 1 to {p.judge_side}"
    if fault == PAST_LARGEST:
        return (f"the size {at.rows}x{at.columns} is past the largest allowed, "
                f"{p.most_rows}x{p.most_columns}")
    if fault == BLANK_LINE and p.finished and not p.judge_takes_many:
        return "the judge takes one grid a file, with no empty line after it"
    return "the judge's format has no " + {
        BYTE_ORDER_MARK: "byte-order mark",
        CARRIAGE_RETURN: "carriage returns; lines end in LF, not CRLF",
        STRAY_SPACE: "space or tab here",
        BLANK_LINE: "empty line here",
        NO_SEPARATOR: "two instances without an empty line between them",
        LEADING_ZERO: "leading zeros",
        SIZE_SIGN: "'x' or comma in the size, only one space",
        LOWER_CASE: f"lower-case '{mark.lower()}'",
        NO_FINAL_NEWLINE: "last line without a final newline",
        FINAL_CTRL_Z: "Ctrl-Z",
    }[fault]


cdef int refuse(const Parser* p, Fault fault, int64_t detail) except -1 with gil:
    kind = LimitError if fault == PAST_SIDE_LIMIT or fault == PAST_CELL_LIMIT else InputError
    raise kind(
        describe(p, fault, detail),
        file=<object>p.file,
        line=None if p.lone_grid else p.line,
        index=p.finished if p.numbered else None,
    )
