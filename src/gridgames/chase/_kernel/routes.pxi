# Gives every source a target of its own, and a short way there.
#
# The uncovered cells are paired, white with a near black, into long dominoes, shortest first. A
# source then follows the default rule once more: the piece on the earlier long domino crosses it.

cdef enum:
    # A source gives up its own target after this many expansions, plus so many for each step.
    PATIENCE = 200
    PATIENCE_PER_STEP = 20
    # How much further than twice the way its goal is measured from, to allow for a detour.
    DETOUR = 16
    # With fewer positions than this for each step to be taken, filling a table beats hashing.
    POSITIONS_PER_STEP = 48


cdef int lay_long_dominoes(Matching* m, cell_t uncovered, cell_t whites) except -1 nogil:
    """Fill in the cell and the length of each of `m.ends`."""
    cdef Board* board = &m.board
    cdef cell_t cell, black, index, seeds, laid = 0
    m.ends = <End*>reserve(board.meter, m.ends, uncovered * sizeof(End))
    while True:
        forget_distances(board)
        # An uncovered cell has no use for `crossing`, so it notes here that the cell is paired.
        seeds = 0
        for cell in range(board.blacks):
            if board.cells[cell].domino == UNCOVERED and not board.cells[cell].crossing:
                board.queue[seeds] = m.ends[2 * laid + seeds].cell = cell
                seeds += 1
        measure_distances(board, seeds, board.count if laid < whites else 0)
        if laid == whites:
            return 0
        for index in range(seeds, board.reached):
            cell = board.queue[index]
            black = board.origin[cell]
            if (cell >= board.blacks and board.cells[cell].domino == UNCOVERED
                    and not board.cells[cell].crossing and not board.cells[black].crossing):
                board.cells[cell].crossing = board.cells[black].crossing = True
                m.ends[2 * laid].cell, m.ends[2 * laid + 1].cell = cell, black
                m.ends[2 * laid].length = m.ends[2 * laid + 1].length = board.distance[cell]
                laid += 1
            count_work(board.meter, 1)


cdef int64_t link_ends(Matching* m, cell_t uncovered) noexcept nogil:
    """Fill in which ends make a source with each; returns the steps that all the sources need."""
    cdef cell_t[4] earliest = [NOWHERE, NOWHERE, NOWHERE, NOWHERE]
    cdef int64_t[4] counts = [0, 0, 0, 0]
    cdef int64_t steps = 0
    cdef cell_t index
    cdef int group, opposite
    for index in range(uncovered - 1, -1, -1):
        group = group_of(&m.board, m.ends[index].cell)
        opposite = group ^ (3 if m.board.apart else 2)
        m.ends[index].first_opposite, m.ends[index].next_alike = earliest[opposite], earliest[group]
        earliest[group] = index
        counts[group] += 1
        if counts[opposite]:
            steps += counts[opposite] * m.ends[index].length
    return steps


cdef int route_sources(Matching* m) except -1 nogil:
    """List the sources, and send to its own target each that gets there without trouble."""
    cdef Board* board = &m.board
    cdef int64_t[4] counts = [0, 0, 0, 0]
    cdef int64_t total, steps, length, listed = 0
    cdef cell_t cell, runner, anchor, whites, uncovered
    cdef Pair source
    for cell in range(board.count):
        if board.cells[cell].domino == UNCOVERED:
            counts[group_of(board, cell)] += 1
    total = counts[0] * counts[3 if board.apart else 2] + counts[1] * counts[2]
    if total == 0:
        return 0
    whites = <cell_t>(counts[2] + counts[3])
    uncovered = <cell_t>(counts[0] + counts[1]) + whites
    resize(board.meter, &m.sources, total)
    lay_long_dominoes(m, uncovered, whites)
    steps = link_ends(m, uncovered)
    if steps > m.allowance:
        m.allowance = 0
    elif m.positions // POSITIONS_PER_STEP < steps and flow_fits(m):
        make_dense(&m.table)
    # If a piece cannot move, the positions are the other's cells, and the dominoes match them.
    cdef bint hopeless = board.apart and m.positions == board.count - 1
    for runner in range(2 * whites):
        anchor, length = m.ends[runner].first_opposite, m.ends[runner].length
        while anchor != NOWHERE:
            source = pair(m.ends[anchor].cell, m.ends[runner].cell)
            if not hopeless and spend(
                m, source, m.ends[runner ^ 1].cell, min(<cell_t>(2 * length + DETOUR), board.count),
                OWN_TARGET, PATIENCE + PATIENCE_PER_STEP * length,
            ) == FOUND:
                m.sources.size -= 1
            else:
                m.sources.items[listed] = source
                listed += 1
            anchor = m.ends[anchor].next_alike
            count_work(board.meter, 1)
    return 0
