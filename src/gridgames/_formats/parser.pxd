# All that the reader remembers from one byte to the next.

from libc.stdint cimport int64_t, uint8_t, uint32_t

from gridgames._formats.pack cimport PackGrids, Template


cdef enum State:
    BEFORE_SIZE
    IN_TITLE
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

cdef enum Source:
    FILE_TEXT
    GRID_TEXT       # one grid from Python, whose size line is optional
    ARRAY_CELLS     # cells alone, with no line ends


# What may be read. It is set once.
cdef struct Rules:
    uint8_t mark
    int pieces              # -1 for any number
    int64_t max_cells
    bint strict             # the rest is for the strict reader alone
    bint judge_takes_many
    int64_t judge_side
    int64_t most_rows
    int64_t most_columns

# A UTF-8 character of which only some bytes have come.
cdef struct Partial:
    int missing             # bytes
    uint8_t first_byte
    uint32_t code
    uint32_t least          # a lower code has a shorter spelling, so this one is not UTF-8

cdef struct Title:
    uint32_t start          # the first character of the line being read
    int64_t cells           # how many of its characters are cells
    int64_t others          # and how many are neither cells nor spaces
    int64_t total           # of both, in all the title lines
    int64_t line            # the last one skipped, or 0
    uint32_t last_start     # and its first character

# The last count line.
cdef struct Count:
    int64_t line            # 0 if there is none
    int64_t promised
    int64_t first           # the index of the instance after it


cdef struct Parser:
    Rules rules
    void* file              # its name for messages: a borrowed str, or None
    bint numbered           # whether messages give the grid's index
    Source source

    State state
    int64_t line
    uint32_t previous       # character
    bint after_ctrl_z
    Partial partial
    Title title
    Count count
    int64_t finished        # instances so far
    int64_t blank_lines     # since the last of them

    # The instance being read:
    bint sizeless           # it has no size line
    int64_t size_line
    int64_t rows
    int64_t columns
    int64_t row
    int64_t column
    int64_t grid_offset     # where it begins in the planes
    int64_t row_offset      # and where this row does

    # For the fast paths:
    PackGrids pack
    uint8_t letter          # the mark, in the case last seen
    int64_t reach           # how many bytes to try at once
    Template last           # of the last instance; `head_size` is 0 if there is none
    int64_t head_lines      # in its head


cdef inline int64_t still_promised(const Parser* p) noexcept nogil:
    """How many of the count line's instances are not finished."""
    return p.count.first + p.count.promised - p.finished
