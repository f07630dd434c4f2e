"""The words for everything that the reader can refuse."""

from gridgames._formats.parser cimport ARRAY_CELLS, FILE_TEXT, MAX_SIDE

from gridgames._errors import InputError, LimitError
from gridgames._formats.naming import named


cdef str counted(int64_t count, str noun):
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


cdef str describe_skipped(const Parser* p):
    """What became of the line above, which may have been meant as the size."""
    if p.count.line > p.title.line and p.finished == p.count.first:
        return f"; line {p.count.line} has one number, so it was taken for a count"
    if p.title.line and not p.finished:
        start = named(p.title.last_start)
        return f"; line {p.title.line} starts with {start}, so it was taken for a title"
    return ""


cdef str describe_count(const Parser* p, found):
    return (f"the count on line {p.count.line} says {counted(p.count.promised, 'instance')}, "
            f"but there {'is' if found == 1 else 'are'} {found}")


cdef str describe_row_length(const Parser* p):
    if p.column > max(p.columns, 0 if p.sizeless else p.rows):
        return f"row {p.row + 1} has more than {counted(p.columns, 'cell')}"
    return f"row {p.row + 1} has {counted(p.column, 'cell')}, not {p.columns}"


cdef str describe(const Parser* p, Fault fault, int64_t detail):
    size = "expected the size, as 'rows columns'"
    mark = chr(p.rules.mark)
    if fault == EMPTY:
        return "the grid is empty" if p.source != FILE_TEXT else "the input is empty"
    if fault == NOT_TEXT:
        return (f"this is not text in ASCII or UTF-8: it has the byte 0x{detail:02X}; "
                "is it compressed, or saved as UTF-16 or in another encoding?")
    if fault == BAD_SIZE:
        return f"{size} in positive whole numbers, but found {named(detail)}"
    if fault == NO_SIZE:
        return f"{size}, but found a title or a row of cells{describe_skipped(p)}"
    if fault == ONLY_TITLES:
        return f"{size}, but found none{describe_skipped(p)}"
    if fault == ONE_NUMBER:
        return f"{size}, but found one number"
    if fault == WRONG_COUNT:
        return describe_count(p, p.finished - p.count.first)
    if fault == PAST_COUNT:
        return describe_count(p, "more")
    if fault == ZERO_SIDE:
        return "a grid needs at least one row and one column"
    if fault == UNKNOWN_CHARACTER:
        is_byte = p.source == ARRAY_CELLS and detail >= 0x80
        found = f"byte 0x{detail:02X} (not ASCII)" if is_byte else named(detail)
        return (f"unknown character {found} in row {p.row + 1}, column {p.column + 1}; "
                f"a cell is '.', '#' or '{mark}'")
    if fault == ROW_LENGTH:
        if p.row == 0 and p.column == p.rows:
            return f"{describe_row_length(p)}; are rows and columns swapped in the size?"
        return describe_row_length(p)
    if fault == CUT_IN_ROW:
        return f"the input is cut short: {describe_row_length(p)}"
    if fault == TOO_FEW_ROWS:
        return f"expected row {p.row + 1} of {p.rows}, but found a number"
    if fault == TOO_MANY_ROWS:
        return f"the grid goes on past the {counted(p.rows, 'row')} that its size gives"
    if fault == CUT_SHORT:
        return f"the input is cut short after {p.row} of {counted(p.rows, 'row')}"
    if fault == PIECE_COUNT:
        return (f"the board has {counted(detail, 'piece')} ('{mark}'); "
                f"it needs exactly {p.rules.pieces}")
    if fault == EARLY_CTRL_Z:
        return "text follows a Ctrl-Z end-of-file mark"
    if fault == SECOND_GRID:
        return "expected one grid, but more text follows it"
    if fault == PAST_SIDE_LIMIT:
        return f"a side is past the limit of {<int64_t>MAX_SIDE:,} cells"
    if fault == PAST_CELL_LIMIT:
        return f"the grid is past the limit of {p.rules.max_cells:,} cells"
    if fault == PAST_JUDGE_RANGE:
        return f"a side is outside the judge's range of 1 to {p.rules.judge_side}"
    if fault == PAST_LARGEST:
        return (f"the size {p.rows}x{p.columns} is past the largest allowed, "
                f"{p.rules.most_rows}x{p.rules.most_columns}")
    if fault == BLANK_LINE and p.finished and not p.rules.judge_takes_many:
        return "the judge takes one grid a file, with no empty line after it"
    if fault == STRAY_SPACE and detail not in (0x20, 0x09):
        found = "byte-order mark" if detail == 0xFEFF else named(detail)
        return f"the judge's format has no {found}"
    return "the judge's format has no " + {
        COUNT_LINE: "count line, nor any other line of one number",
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
        line=p.line if p.source == FILE_TEXT else None,
        index=p.finished if p.numbered else None,
    )
