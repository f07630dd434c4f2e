# The cover of the board by paths, and the default mate that it gives each same-colour pair.

from libc.stdint cimport INT32_MAX, int32_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from gridgames._native.meter cimport count_work, fill_bytes, release, reserve
from gridgames.chase._kernel.board cimport NOWHERE, Board, Cell, cell_t, place_of, place_t
from gridgames.chase._kernel.large.stack cimport (
    BOTTOM, HIGHER, MIDDLE, TOP, Stack, lies_flat, path_edges, way_to_mate
)
from gridgames.chase._kernel.positions cimport DIRECTION_BITS, FREE, MATCHED, SECOND, Pair

cdef enum:  # roles; the inner ones are 0 and 1
    LINKED, LOOSE           # inner cells
    FIRST, LAST, ODD_LAST   # ends; an odd path's last cell has no partner
    SINGLE
    ROLES

cdef enum:  # motions
    FORWARD, BACK           # along the path
    ACROSS                  # the link
    TO_PARTNER              # with the path's cells paired off from its start
    STAY = 8                # as a rule: neither piece moves

cdef enum:  # ranks
    ALONG_PATHS, BY_LINK


# A cell's part in the cover.
cdef struct Part:
    int32_t[2] ranks        # ALONG_PATHS and BY_LINK, a link's being the lower of its cells
    uint32_t directions     # a byte per motion
    uint8_t role

cdef struct Cover:
    const Board* board
    Part* parts             # by cell
    cell_t[8] roles         # how many cells have each
    # `rule` for each two roles, and for whether `a` or `b` is the earlier.
    uint8_t[8][8][2] rules
    bint has_rules


cdef inline void release_cover(Cover* cover) noexcept nogil:
    cover.parts = <Part*>release(cover.board.meter, cover.parts)


cdef inline int rule(int x, int y) noexcept nogil:
    """The motion to a same-colour pair's mate, with SECOND if the later piece makes it. `x` and
    `y` are the roles of the earlier and the later: by link if both are inner, else by order.
    """
    if x == SINGLE or y == SINGLE:
        return STAY if min(x, y) >= ODD_LAST else TO_PARTNER + SECOND * (x == SINGLE)
    if x <= LOOSE and y <= LOOSE:
        return STAY if x == LOOSE else ACROSS
    # One position back, round the rim of the rectangle that the two paths span.
    if x == FIRST and y != FIRST:
        return BACK + SECOND
    if y >= LAST and x != FIRST:
        return BACK
    if x >= LAST:
        return FORWARD + SECOND
    return FORWARD


cdef inline void tabulate_rules(Cover* cover) noexcept nogil:
    cdef int a, b
    for a in range(ROLES):
        for b in range(ROLES):
            cover.rules[a][b][0], cover.rules[a][b][1] = rule(a, b), rule(b, a) ^ SECOND
    cover.has_rules = True


cdef inline int mate_by_parts(const Cover* cover, const Part* a, const Part* b) noexcept nogil:
    """Found without a branch, since no pattern says which piece will move."""
    cdef bint inner = (a.role | b.role) <= LOOSE
    cdef bint later = a.ranks[inner] > b.ranks[inner]
    cdef int motion = cover.rules[a.role][b.role][later]
    cdef uint64_t directions = a.directions | <uint64_t>b.directions << 32  # SECOND picks b's
    cdef int step = motion & SECOND | directions >> 8 * (motion & 7) & DIRECTION_BITS
    return FREE if motion >= STAY else MATCHED + step


cdef inline int default_mate(const Cover* cover, Pair p) noexcept nogil:
    """FREE, or MATCHED and the step from `p`. If that makes the pieces adjacent, `p` is free."""
    return mate_by_parts(cover, cover.parts + p.a, cover.parts + p.b)


cdef inline int32_t trace_path(
    Cover* cover, const Stack* stack, cell_t start, place_t place, int32_t order
) except -1 nogil:
    """Fill in the path that begins at `start`, numbering from `order`; returns the next number."""
    cdef const Cell* cells = cover.board.cells
    cdef int layer = TOP if lies_flat(stack, place, TOP) else BOTTOM
    cdef int forward, across, back = way_to_mate(stack, place, BOTTOM - layer)
    cdef bint odd = True
    cdef cell_t cell = start
    cdef Part* part
    while True:
        part, forward = cover.parts + cell, way_to_mate(stack, place, layer)
        part.ranks[ALONG_PATHS], part.ranks[BY_LINK] = order, INT32_MAX
        part.directions = (
            forward << 8 * FORWARD | back << 8 * BACK
            | (forward if odd else back) << 8 * TO_PARTNER
        )
        order += 1
        if forward >= HIGHER:
            part.role = SINGLE if back >= HIGHER else ODD_LAST if odd else LAST
            cover.roles[part.role] += 1
            return order
        part.role = FIRST if back >= HIGHER else LOOSE
        across = way_to_mate(stack, place, MIDDLE)
        if (back < HIGHER and across < HIGHER
                and path_edges(stack, <place_t>(place + stack.offsets[across] // 4)) == 2):
            part.role, part.ranks[BY_LINK] = LINKED, min(cell, cells[cell].near[across])
            part.directions |= across << 8 * ACROSS
        cover.roles[part.role] += 1
        cell, place = cells[cell].near[forward], <place_t>(place + stack.offsets[forward] // 4)
        if cell == start:
            return order
        back, layer, odd = forward ^ 1, BOTTOM - layer, not odd
        count_work(cover.board.meter, 4)


cdef inline int trace_cover(Cover* cover, const Stack* stack) except -1 nogil:
    """Read the cover off a matched stack, once the cells are numbered."""
    cdef const Board* board = cover.board
    cdef int32_t order = 0
    cdef int most_edges
    cdef cell_t cell
    cdef place_t place
    if not cover.has_rules:
        tabulate_rules(cover)
    cover.parts = <Part*>reserve(board.meter, cover.parts, board.count * sizeof(Part))
    fill_bytes(board.meter, cover.parts, NOWHERE, board.count * sizeof(Part))
    memset(cover.roles, 0, sizeof(cover.roles))
    for most_edges in range(1, 3):  # paths from their ends; whatever is left is closed
        cell = 0
        while order < board.count and cell < board.count:
            if cover.parts[cell].ranks[ALONG_PATHS] == NOWHERE:
                place = place_of(board, board.cells[cell].row, board.cells[cell].column)
                if path_edges(stack, place) <= most_edges:
                    order = trace_path(cover, stack, cell, place, order)
            cell += 1
            count_work(board.meter, 1)
    return 0
