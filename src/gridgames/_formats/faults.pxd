# Everything that the reader can refuse.

from libc.stdint cimport int64_t

from gridgames._formats.parser cimport Parser


cdef enum Fault:
    EMPTY
    NOT_TEXT
    BAD_SIZE
    NO_SIZE
    ONLY_TITLES
    ONE_NUMBER
    WRONG_COUNT
    PAST_COUNT
    ZERO_SIDE
    UNKNOWN_CHARACTER
    ROW_LENGTH
    TOO_FEW_ROWS
    TOO_MANY_ROWS
    CUT_SHORT
    CUT_IN_ROW
    PIECE_COUNT
    EARLY_CTRL_Z
    SECOND_GRID
    PAST_SIDE_LIMIT
    PAST_CELL_LIMIT
    # Faults only for the strict reader:
    PAST_JUDGE_RANGE
    PAST_LARGEST
    COUNT_LINE
    CARRIAGE_RETURN
    STRAY_SPACE
    BLANK_LINE
    NO_SEPARATOR
    LEADING_ZERO
    SIZE_SIGN
    LOWER_CASE
    NO_FINAL_NEWLINE
    FINAL_CTRL_Z


# Raises the error. `detail` is the character or the number that the fault is about, if any.
cdef int refuse(const Parser* p, Fault fault, int64_t detail) except -1 with gil
