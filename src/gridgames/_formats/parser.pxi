# All that the reader remembers from one byte to the next.

cdef enum State:
    AT_START
    IN_BOM          # after the first byte of a UTF-8 byte-order mark
    LATE_IN_BOM
    BEFORE_SIZE
    IN_ROWS         # having read "12"
    AFTER_ROWS      # "12 "
    AFTER_SIGN      # "12 x"
    IN_COLUMNS      # "12 x 34"
    AFTER_COLUMNS   # "12 x 34 "
    IN_GRID
    GRID_FULL       # held back until the next line shows that it is not one row too many

cdef enum:
    MAX_SIDE = 100_000_000
    UNKNOWN = MAX_SIDE + 1  # a side that is past the limit, or not known yet
    TRUSTED_BYTES = 1 << 24  # of address space, set aside on a size line's word alone
    CTRL_Z = 0x1A


cdef struct Parser:
    Cursor cursor
    State state
    int64_t line
    int64_t size_line       # where this instance began
    int64_t grid_offset     # and where it begins in the planes
    int64_t finished        # instances so far
    int64_t blank_lines     # since the last of them
    uint8_t previous        # character
    bint after_ctrl_z
    # Settings:
    void* file              # its name for messages: a borrowed str, or None
    bint numbered           # whether messages give the grid's index
    bint strict
    bint lone_grid          # one grid from Python, whose size line is optional
    bint sizeless           # and is absent
    bint judge_takes_many
    int64_t judge_side
    int64_t most_rows
    int64_t most_columns
    int64_t max_cells
    int pieces              # -1 for any number
