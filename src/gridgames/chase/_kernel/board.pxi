# The board as a graph: the cells that the pieces can reach, numbered, and its domino matching.

ctypedef int32_t cell_t

cdef enum:
    NOWHERE = -1             # also a wall, as a neighbour
    UNCOVERED = 0x7FFFFFFF   # a cell's domino, if it has none: later than every real one
    # While the board loads, `cell_at` holds these too:
    UNREACHED = -2
    FIRST_GROUP = -3         # and downward

cdef enum:  # directions; the opposite of d is d ^ 1
    LEFT, RIGHT, UP, DOWN


cdef struct Cell:
    cell_t[4] near
    cell_t domino      # the number of the domino that covers it, which is its black cell's
    int32_t crossing   # the direction of that domino's other cell
    int32_t row
    int32_t column

# Cells are numbered in four groups: black in the first piece's region, black in the second's,
# white in the first's, white in the second's. If the pieces share a region, the second is empty.
# Each connected part is coloured so that it has no more white cells than black.
cdef struct Board:
    Meter* meter
    Cell* cells
    cell_t[5] group_start
    cell_t blacks
    cell_t count
    bint apart             # whether the pieces are in different regions
    int64_t edges
    cell_t* cell_at        # by place: the grid with a border of walls
    int64_t pitch          # places a row; odd, so that a place's parity is its colour
    # Scratch, an entry a cell:
    cell_t* queue
    cell_t* origin
    cell_t* distance
    cell_t reached         # how many cells, the first in the queue, have a distance


cdef void release_board(Board* board) noexcept nogil:
    board.cells = <Cell*>release(board.meter, board.cells)
    board.cell_at = <cell_t*>release(board.meter, board.cell_at)
    board.queue = <cell_t*>release(board.meter, board.queue)
    board.origin = <cell_t*>release(board.meter, board.origin)
    board.distance = <cell_t*>release(board.meter, board.distance)


cdef inline int64_t place_of(const Board* board, int64_t row, int64_t column) noexcept nogil:
    return (row + 1) * board.pitch + column


cdef inline int region_of(const Board* board, cell_t cell) noexcept nogil:
    return cell >= board.group_start[1 if cell < board.blacks else 3]


cdef inline int group_of(const Board* board, cell_t cell) noexcept nogil:
    return 2 * (cell >= board.blacks) + region_of(board, cell)


cdef inline cell_t partner(const Cell* cells, cell_t cell) noexcept nogil:
    return cells[cell].near[cells[cell].crossing]


cdef inline int32_t steps_apart(const Cell* cells, cell_t a, cell_t b) noexcept nogil:
    """The distance between two cells if there were no walls."""
    return abs(cells[a].row - cells[b].row) + abs(cells[a].column - cells[b].column)


cdef int lay_out(Board* board, const Grid* grid) except -1 nogil:
    """Begin a board: no region yet."""
    cdef int64_t row, column, place, places
    board.pitch = (grid.columns + 1) | 1
    places = (grid.rows + 2) * board.pitch
    board.cell_at = <cell_t*>reserve(board.meter, board.cell_at, places * sizeof(cell_t))
    board.queue = <cell_t*>reserve(board.meter, board.queue, places * sizeof(cell_t))
    fill_ones(board.meter, board.cell_at, places * sizeof(cell_t))
    for row in range(grid.rows):
        place = place_of(board, row, 0)
        for column in range(grid.columns):
            board.cell_at[place + column] -= bit_at(grid.open + row * grid.stride, column)
        count_work(board.meter, grid.columns // 4 + 1)
    memset(board.group_start, 0, sizeof(board.group_start))
    return 0


cdef int flood(Board* board, int64_t place, int region) except -1 nogil:
    """Add the connected part around `place` to a region, unless it is in one already."""
    cdef cell_t* cell_at = board.cell_at
    cdef cell_t* queue = board.queue
    cdef int64_t[4] offsets = [-1, 1, -board.pitch, board.pitch]
    cdef int64_t head = 0, size = 1, odd = 0
    cdef int direction, black_parity
    if cell_at[place] != UNREACHED:
        return 0
    queue[0], cell_at[place] = <cell_t>place, FIRST_GROUP
    while head < size:
        for direction in range(4):
            place = queue[head] + offsets[direction]
            if cell_at[place] == UNREACHED:
                queue[size], cell_at[place] = <cell_t>place, FIRST_GROUP
                size += 1
        odd += queue[head] & 1
        head += 1
        count_work(board.meter, 2)
    black_parity = 2 * odd > size
    for head in range(size):
        cell_at[queue[head]] = FIRST_GROUP - region - 2 * ((queue[head] & 1) ^ black_parity)
        count_work(board.meter, 1)
    # For now `group_start` counts each group, one entry late.
    board.group_start[region + 1] += <cell_t>max(odd, size - odd)
    board.group_start[region + 3] += <cell_t>min(odd, size - odd)
    return 0


cdef inline void lay_domino(Cell* cells, cell_t cell, int direction) noexcept nogil:
    cdef cell_t other = cells[cell].near[direction]
    cells[cell].crossing, cells[other].crossing = direction, direction ^ 1
    cells[cell].domino = cells[other].domino = min(cell, other)


cdef inline void join(Board* board, cell_t cell, int direction, cell_t other) noexcept nogil:
    """Link a new cell to an earlier one, and lay a domino on them if both are bare."""
    board.cells[cell].near[direction] = other
    if other != NOWHERE:
        board.cells[other].near[direction ^ 1] = cell
        board.edges += 1
        if board.cells[other].domino == UNCOVERED and board.cells[cell].domino == UNCOVERED:
            lay_domino(board.cells, cell, direction)


cdef int finish_board(Board* board, const Grid* grid) except -1 nogil:
    """Number and link the flooded cells, and cover as many as can be with dominoes."""
    cdef cell_t[4] numbers
    cdef cell_t cell
    cdef cell_t* here
    cdef int group
    cdef int32_t row, column
    for group in range(4):
        numbers[group] = board.group_start[group]
        board.group_start[group + 1] += board.group_start[group]
    board.blacks, board.count, board.edges = board.group_start[2], board.group_start[4], 0
    board.apart = board.blacks > board.group_start[1]
    board.cells = <Cell*>reserve(board.meter, board.cells, board.count * sizeof(Cell))
    board.origin = <cell_t*>reserve(board.meter, board.origin, board.count * sizeof(cell_t))
    board.distance = <cell_t*>reserve(board.meter, board.distance, board.count * sizeof(cell_t))
    for row in range(<int32_t>grid.rows):
        for column in range(<int32_t>grid.columns):
            here = board.cell_at + place_of(board, row, column)
            if here[0] <= FIRST_GROUP:
                group = FIRST_GROUP - here[0]
                here[0] = cell = numbers[group]
                numbers[group] += 1
                board.cells[cell].near[RIGHT] = board.cells[cell].near[DOWN] = NOWHERE
                board.cells[cell].domino, board.cells[cell].crossing = UNCOVERED, 0
                board.cells[cell].row, board.cells[cell].column = row, column
                join(board, cell, UP, here[-board.pitch])
                join(board, cell, LEFT, (here - 1)[0])
            count_work(board.meter, 4)
    while add_dominoes(board):
        pass
    board.reached = board.count
    return 0


cdef int add_dominoes(Board* board) except -1 nogil:
    """Grow an alternating tree from every uncovered white cell at once, and shift the dominoes
    along each that meets an uncovered black one. Returns whether any did.
    """
    cdef Cell* cells = board.cells
    cdef cell_t* root = board.origin         # of a white cell
    cdef cell_t* way_back = board.distance   # of a black cell: a direction
    cdef cell_t white, black, head = 0, size = 0
    cdef int direction, grew = False
    for white in range(board.blacks, board.count):
        if cells[white].domino == UNCOVERED:
            board.queue[size] = root[white] = white
            size += 1
    count_work(board.meter, board.count // 4)
    if size:
        fill_ones(board.meter, way_back, board.blacks * sizeof(cell_t))
    while head < size:
        white = board.queue[head]
        head += 1
        count_work(board.meter, 4)
        if cells[root[white]].domino != UNCOVERED:
            continue
        for direction in range(4):
            black = cells[white].near[direction]
            if black == NOWHERE or way_back[black] != NOWHERE:
                continue
            way_back[black] = direction ^ 1
            if cells[black].domino == UNCOVERED:
                shift_dominoes(cells, way_back, black)
                grew = True
                break
            board.queue[size] = partner(cells, black)
            root[board.queue[size]] = root[white]
            size += 1
    return grew


cdef void shift_dominoes(Cell* cells, const cell_t* way_back, cell_t black) noexcept nogil:
    cdef cell_t displaced
    while black != UNCOVERED:
        displaced = cells[cells[black].near[way_back[black]]].domino
        lay_domino(cells, black, way_back[black])
        black = displaced


cdef int forget_distances(Board* board) except -1 nogil:
    """Call before queueing seeds. After a short walk it costs no more than the walk did."""
    cdef cell_t index
    if board.reached > board.count // 16:
        return fill_ones(board.meter, board.distance, board.count * sizeof(cell_t))
    for index in range(board.reached):
        board.distance[board.queue[index]] = NOWHERE
    return 0


cdef int measure_distances(Board* board, cell_t seeds, cell_t radius) except -1 nogil:
    """Walk up to `radius` steps from the first `seeds` cells of the queue. Each cell reached gets
    its distance and its nearest seed, and is queued, nearest first.
    """
    cdef cell_t* queue = board.queue
    cdef cell_t* distance = board.distance
    cdef cell_t cell, other, head, size = seeds
    cdef int direction
    for head in range(seeds):
        distance[queue[head]], board.origin[queue[head]] = 0, queue[head]
    head = 0
    while head < size and distance[queue[head]] < radius:
        cell = queue[head]
        head += 1
        for direction in range(4):
            other = board.cells[cell].near[direction]
            if other != NOWHERE and distance[other] == NOWHERE:
                distance[other], board.origin[other] = distance[cell] + 1, board.origin[cell]
                queue[size] = other
                size += 1
        count_work(board.meter, 2)
    board.reached = size
    return 0
