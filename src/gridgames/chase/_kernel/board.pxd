# The board as a graph: the cells that the pieces can reach, coloured and numbered.
#
# A place is a square of the grid with a border of walls round it, counted row by row, so that a
# step is a fixed offset. A cell is a place that the pieces can reach. Cells are numbered group by
# group; if the pieces share a region, it is home and the last two groups are empty.
#
#     grid     P#P..      group   HOME   HOME + WHITE   AWAY   AWAY + WHITE
#     cells    0 132      cells   0      none           1 2    3

from libc.stdint cimport int32_t, int64_t, uint8_t, uint64_t
from libc.stdlib cimport abs
from libc.string cimport memset

from gridgames._native.intrinsics cimport EACH_BYTE, load_word, store_word, trailing_zeros
from gridgames._native.meter cimport Meter, count_work, release, reserve
from gridgames._native.packed cimport Grid, low_bits

ctypedef int32_t cell_t
ctypedef int32_t place_t

cdef enum:
    NOWHERE = -1   # no cell; a wall, as a neighbour
    # Cells are numbered in bands of this many rows, column by column, so that neighbours on the
    # board mostly share a cache line.
    BAND = 8

cdef enum:  # directions; the opposite of d is d ^ 1
    UP, DOWN, LEFT, RIGHT

cdef enum:  # what a place is
    HOME = 0       # the smaller region
    WHITE = 1      # each connected part is coloured so that it has no more white cells than black
    AWAY = 2
    WALL = 4
    UNREACHED = 5


cdef struct Cell:
    cell_t[4] near
    int32_t row
    int32_t column

cdef struct Span:  # of cells
    cell_t start
    cell_t stop

cdef struct Places:
    int64_t start
    int64_t stop

cdef struct Board:
    Meter* meter
    int64_t rows
    int64_t columns
    int64_t pitch          # places per row; odd, so that a place's parity gives its colour
    int64_t places
    uint8_t* groups        # by place
    place_t* reached       # the cells' places, as the floods found them
    cell_t[4] sizes        # of the groups
    cell_t count
    int64_t top            # the first row that has a cell
    int64_t bottom         # and the last
    bint apart             # whether the pieces are in different regions
    # Once the cells are numbered:
    Cell* cells
    cell_t* cell_at        # by place, of those in use
    cell_t[5] group_start
    int64_t edges


cdef inline void release_board(Board* board) noexcept nogil:
    board.groups = <uint8_t*>release(board.meter, board.groups)
    board.reached = <place_t*>release(board.meter, board.reached)
    board.cells = <Cell*>release(board.meter, board.cells)
    board.cell_at = <cell_t*>release(board.meter, board.cell_at)


cdef inline place_t place_of(const Board* board, int64_t row, int64_t column) noexcept nogil:
    return <place_t>((row + 1) * board.pitch + column)


cdef inline Places places_in_use(const Board* board) noexcept nogil:
    """The rows from `top` to `bottom`, and one either side. The pieces may reach few of all."""
    cdef int64_t rows = max(board.bottom - board.top + 3, 0)
    return Places(board.top * board.pitch, (board.top + rows) * board.pitch)


cdef inline int64_t offset_of(const Board* board, int direction) noexcept nogil:
    return (1 if direction >= LEFT else board.pitch) * (1 if direction & 1 else -1)


cdef inline int group_of(const Board* board, cell_t cell) noexcept nogil:
    return ((cell >= board.group_start[1]) + (cell >= board.group_start[2])
            + (cell >= board.group_start[3]))


cdef inline Span span_of_group(const Board* board, int group) noexcept nogil:
    return Span(board.group_start[group], board.group_start[group + 1])


cdef inline int facing_group(const Board* board, int group, bint mixed) noexcept nogil:
    """The other piece's group in a mixed, or a same-colour, pair with one piece in `group`."""
    return group ^ (AWAY if board.apart else 0) ^ (WHITE if mixed else 0)


cdef inline Span companions(const Board* board, cell_t cell, bint mixed) noexcept nogil:
    """The cells that make a mixed, or a same-colour, pair with `cell`."""
    return span_of_group(board, facing_group(board, group_of(board, cell), mixed))


cdef inline Span higher_companions(const Board* board, cell_t low, bint mixed) noexcept nogil:
    cdef Span span = companions(board, low, mixed)
    return Span(min(max(span.start, low + 1), span.stop), span.stop)


cdef inline int32_t steps_apart(const Cell* cells, cell_t a, cell_t b) noexcept nogil:
    """The distance between two cells if there were no walls."""
    return abs(cells[a].row - cells[b].row) + abs(cells[a].column - cells[b].column)


cdef inline bint side_by_side(const Board* board, place_t a, place_t b) noexcept nogil:
    return abs(a - b) == 1 or abs(a - b) == board.pitch


cdef inline int32_t count_below(const int32_t* rising, int32_t size, int32_t number) noexcept nogil:
    cdef int32_t low = 0, middle
    while low < size:
        middle = low + (size - low) // 2
        if rising[middle] < number:
            low = middle + 1
        else:
            size = middle
    return low


cdef inline uint64_t spread_bits(uint8_t bits) noexcept nogil:
    """Eight bytes of 0 or 1. Each byte keeps its own bit, which a carry then moves to its top."""
    return (((bits * EACH_BYTE) & 0x8040201008040201ULL) + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE


cdef inline int lay_out(Board* board, const Grid* grid) except -1 nogil:
    """Begin a board, with no region yet."""
    cdef int64_t row, byte, pitch = (grid.columns + 1) | 1
    cdef uint8_t* groups
    board.rows, board.columns, board.pitch = grid.rows, grid.columns, pitch
    board.places = (grid.rows + 2) * pitch
    # A row is written eight places at a time, and a flood writes one entry ahead.
    board.groups = <uint8_t*>reserve(board.meter, board.groups, board.places + 8)
    board.reached = <place_t*>reserve(
        board.meter, board.reached, (grid.rows * grid.columns + 1) * sizeof(place_t)
    )
    groups = board.groups
    memset(groups, WALL, pitch)
    for row in range(grid.rows):
        groups += pitch
        for byte in range(grid.stride):
            store_word(
                groups + 8 * byte,
                WALL * EACH_BYTE + spread_bits(grid.open[row * grid.stride + byte]),
            )
        store_word(groups + grid.columns, WALL * EACH_BYTE)
        count_work(board.meter, grid.stride)
    memset(groups + pitch, WALL, pitch)
    memset(board.sizes, 0, sizeof(board.sizes))
    board.count, board.apart, board.top, board.bottom = 0, False, grid.rows - 1, 0
    return 0


cdef inline void find_pieces(const Board* board, const Grid* grid, place_t* places) noexcept nogil:
    """The two pieces' places, in reading order."""
    cdef int64_t at, byte, size = grid.rows * grid.stride
    cdef uint64_t marks
    for at in range(0, size, 8):
        marks = load_word(grid.marks + at) & low_bits(8 * (size - at))
        while marks:
            byte = at + trailing_zeros(marks) // 8
            places[0] = place_of(
                board, byte // grid.stride, byte % grid.stride * 8 + trailing_zeros(marks) % 8
            )
            places += 1
            marks &= marks - 1


cdef inline int flood(Board* board, place_t place, int region) except -1 nogil:
    """Add the connected part around `place` to HOME or AWAY, unless it is in one already."""
    cdef uint8_t* groups = board.groups
    cdef place_t* queue = board.reached + board.count
    cdef int64_t[4] offsets = [-board.pitch, board.pitch, -1, 1]
    cdef int64_t head = 0, size = 1, odd = 0, near
    cdef int direction, fresh, white_parity
    cdef place_t first = place, last = place
    if groups[place] != UNREACHED:
        return 0
    queue[0], groups[place] = place, WALL  # until its colour is known
    while head < size:
        place = queue[head]
        for direction in range(4):
            near = place + offsets[direction]
            fresh = groups[near] == UNREACHED
            queue[size], groups[near] = <place_t>near, groups[near] - fresh
            size += fresh
        odd += place & 1
        head += 1
        count_work(board.meter, 2)
    white_parity = 2 * odd <= size
    for head in range(size):
        groups[queue[head]] = region + ((queue[head] & 1) == white_parity)
        first, last = min(first, queue[head]), max(last, queue[head])
    board.top = min(board.top, first // board.pitch - 1)
    board.bottom = max(board.bottom, last // board.pitch - 1)
    board.sizes[region] += <cell_t>max(odd, size - odd)
    board.sizes[region + WHITE] += <cell_t>min(odd, size - odd)
    board.count += <cell_t>size
    board.apart |= region == AWAY
    return count_work(board.meter, size)


cdef inline int flood_from_pieces(Board* board, const Grid* grid, place_t* pieces) except -1 nogil:
    find_pieces(board, grid, pieces)
    flood(board, pieces[0], HOME)
    return flood(board, pieces[1], AWAY)


cdef inline cell_t home_size(const Board* board) noexcept nogil:
    return board.sizes[HOME] + board.sizes[HOME + WHITE]


cdef inline void make_home_smaller(Board* board) noexcept nogil:
    """Call after the last flood."""
    cdef cell_t index
    cdef cell_t* sizes = board.sizes
    if board.apart and 2 * home_size(board) > board.count:
        for index in range(board.count):
            board.groups[board.reached[index]] ^= AWAY
        sizes[0], sizes[1], sizes[2], sizes[3] = sizes[2], sizes[3], sizes[0], sizes[1]


cdef inline int number_cells(Board* board) except -1 nogil:
    """Number the cells, and join each to its neighbours."""
    cdef cell_t[4] numbers
    cdef cell_t cell
    cdef int group, direction
    cdef int32_t band, row, column
    cdef int64_t place, pitch = board.pitch, sides = 0
    board.group_start[0] = 0
    for group in range(4):
        numbers[group] = board.group_start[group]
        board.group_start[group + 1] = numbers[group] + board.sizes[group]
    board.cells = <Cell*>reserve(board.meter, board.cells, board.count * sizeof(Cell))
    board.cell_at = <cell_t*>reserve(board.meter, board.cell_at, board.places * sizeof(cell_t))
    cdef Cell* cells = board.cells
    cdef cell_t* cell_at = board.cell_at
    cdef const uint8_t* groups = board.groups
    cdef Places used = places_in_use(board)
    memset(cell_at + used.start, NOWHERE, (used.stop - used.start) * sizeof(cell_t))
    for band in range(board.top // BAND, board.bottom // BAND + 1):
        for column in range(<int32_t>board.columns):
            for row in range(band * BAND, min(band * BAND + BAND, board.rows)):
                place = place_of(board, row, column)
                if groups[place] < WALL:
                    cell_at[place] = cell = numbers[groups[place]]
                    numbers[groups[place]] += 1
                    cells[cell].row, cells[cell].column = row, column
            count_work(board.meter, 4 * BAND)
    for cell in range(board.count):
        place = (cells[cell].row + 1) * pitch + cells[cell].column
        for direction in range(4):
            cells[cell].near[direction] = cell_at[place + offset_of(board, direction)]
            sides += cells[cell].near[direction] != NOWHERE
        count_work(board.meter, 2)
    board.edges = sides // 2
    return 0
