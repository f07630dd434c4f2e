# Finds the stack's maximum matching: greedily at first, then by push-relabel.

from libc.stdint cimport int64_t, uint8_t, uint16_t, uint32_t
from libc.string cimport memmove

from gridgames._native.meter cimport Meter, count_work, reserve
from gridgames.chase._kernel.board cimport (
    DOWN, LEFT, RIGHT, UP, WALL, WHITE, Board, Places, home_size, offset_of, place_t, places_in_use
)
from gridgames.chase._kernel.large.stack cimport (
    BOTTOM, HIGHER, HIGHEST_LABEL, LOWER, MIDDLE, NODES_PER_PLACE, NO_LABEL, NO_MATE, NO_NODE,
    ONE_PUSH, SPARE, TOP, WAYS, WAY_BITS, Nodes, Stack, clear_labels, forget_taken_targets, node_t,
    way_to_mate
)
from gridgames.chase._kernel.large.steering cimport steer_sources

cdef enum:
    # A bare cell nearly always has a path's end within a step or two. Giving up makes a single.
    ATTACHING_LABEL = 12 * ONE_PUSH
    CELLS_PER_PUSH = 2       # a relabelling costs as much as a push for so many cells
    FEWEST_CELLS_TO_STEER = 2048   # on a smaller board no source has far to go


cdef inline int lay_first_dominoes(Stack* s, bint flat) except -1 nogil:
    """Dominoes in the top layer, laid greedily, over upright ones. `flat` leaves out the latter."""
    cdef const Board* board = s.board
    cdef const uint8_t* groups = board.groups
    cdef uint16_t* words = s.words
    cdef uint16_t* here
    cdef int64_t place, above = NODES_PER_PLACE * board.pitch
    cdef uint16_t wall = NO_LABEL | NO_NODE, is_wall
    cdef bint up, left, bare = False
    cdef Places used = places_in_use(board)
    for place in range(used.start, used.stop):
        here, is_wall = words + NODES_PER_PLACE * place, wall * (groups[place] >= WALL)
        here[TOP], here[SPARE] = is_wall | NO_MATE, wall
        here[MIDDLE], here[BOTTOM] = is_wall | wall * flat | LOWER, is_wall | wall * flat | HIGHER
    for place in range(used.start + board.pitch, used.stop - board.pitch):
        here = words + NODES_PER_PLACE * place
        up = (here[TOP] == NO_MATE) & (here[-above] == NO_MATE)
        left = (here[TOP] == NO_MATE) & bare & (not up)
        here[-above] += up * (DOWN - NO_MATE)
        (here - NODES_PER_PLACE)[0] += left * (RIGHT - NO_MATE)
        here[TOP] += up * (UP - NO_MATE) + left * (LEFT - NO_MATE)
        bare = here[TOP] == NO_MATE
        count_work(board.meter, 2)
    return 0


cdef inline int add_node(Meter* meter, Nodes* nodes, int64_t node) except -1 nogil:
    nodes.items = <node_t*>reserve(meter, nodes.items, (nodes.size + 1) * sizeof(node_t))
    nodes.items[nodes.size] = <node_t>node
    nodes.size += 1
    return 0


cdef inline int list_free_nodes(Stack* s) except -1 nogil:
    """After the first dominoes, only top nodes can be free."""
    cdef const Board* board = s.board
    cdef Places used = places_in_use(board)
    cdef int64_t place
    s.sources.size = s.targets.size = s.dropped.size = 0
    for place in range(used.start, used.stop):
        if way_to_mate(s, <place_t>place, TOP) == NO_MATE:
            add_node(
                board.meter, &s.sources if board.groups[place] & WHITE else &s.targets,
                NODES_PER_PLACE * place + TOP,
            )
    return count_work(board.meter, used.stop - used.start)


cdef inline node_t* make_queue(Stack* s) except NULL nogil:
    """Room for half of the nodes, and one entry that is written ahead."""
    s.queue = <node_t*>reserve(s.board.meter, s.queue, (2 * s.board.count + 1) * sizeof(node_t))
    return s.queue


cdef inline int relabel_stack(Stack* s) except -1 nogil:
    """Make the labels exact, by a breadth-first walk back from the targets."""
    cdef uint16_t* words = s.words
    cdef node_t* queue = make_queue(s)
    cdef int64_t[8] offsets = s.offsets
    cdef int64_t index, node, near, level, size
    cdef int way, label = 0, fresh
    cdef Places used = places_in_use(s.board)
    for index in range(NODES_PER_PLACE * used.start, NODES_PER_PLACE * used.stop):
        words[index] |= NO_LABEL
    forget_taken_targets(s)
    size = s.targets.size
    for index in range(size):
        queue[index] = s.targets.items[index]
    # The queue holds nodes of the sources' side, each standing for its mate; a target, for itself.
    while size and label < NO_LABEL:
        level = size
        for index in range(level):
            node = queue[index] + offsets[words[queue[index]] & WAY_BITS]
            words[node] = words[node] & WAY_BITS | label
            for way in range(WAYS):
                near = node + offsets[way]
                fresh = <uint16_t>(words[near] - NO_LABEL) < WAYS
                queue[size], words[near] = <node_t>near, words[near] - fresh * ONE_PUSH
                size += fresh
        size -= level
        memmove(queue, queue + level, size * sizeof(node_t))
        label += ONE_PUSH
        count_work(s.board.meter, 4 * level)
    return 0


cdef inline int push_nodes(Stack* s, int highest, bint attaching) except -1 nogil:
    """Each source takes its neighbour of lowest label, whose old mate is a source in its turn.
    One whose labels are all past `highest` is dropped. When `attaching`, a middle just stays free.
    """
    cdef uint16_t* words = s.words
    cdef int64_t[8] offsets = s.offsets
    cdef Nodes* active = &s.sources
    cdef int64_t index, node, taken, kept = 0
    cdef uint32_t lowest, second, offer
    cdef int way, old_way
    for index in range(active.size):
        node, lowest, second = active.items[index], NO_LABEL, NO_LABEL
        for way in range(WAYS):
            offer = words[node + offsets[way]] & NO_LABEL | way
            second = min(second, max(lowest, offer))
            lowest = min(lowest, offer)
        if lowest & NO_LABEL > <uint32_t>highest:
            add_node(s.board.meter, &s.dropped, node)
            continue
        way = lowest & WAY_BITS
        taken = node + offsets[way]
        old_way = words[taken] & WAY_BITS
        words[taken] = min(second & NO_LABEL, <uint32_t>HIGHEST_LABEL) + ONE_PUSH | way ^ 1
        words[node] = way
        if old_way != NO_MATE:
            node = taken + offsets[old_way]
            active.items[kept], words[node] = <node_t>node, NO_MATE
            kept += not (attaching and node % NODES_PER_PLACE == MIDDLE)
    count_work(s.board.meter, 8 * active.size)
    active.size = kept
    return 0


cdef inline int match_stack(Stack* s) except -1 nogil:
    cdef const Board* board = s.board
    cdef bint steering = board.count >= FEWEST_CELLS_TO_STEER
    cdef int64_t pushes
    while True:
        pushes = 0
        while s.sources.size and pushes * CELLS_PER_PUSH < board.count:
            pushes += s.sources.size
            push_nodes(s, HIGHEST_LABEL, False)
        if s.sources.size and steering:
            steering = steer_sources(s)
        if s.sources.size == 0:
            return 0
        relabel_stack(s)


cdef inline int attach_bare_cells(Stack* s, const Nodes* nodes) except -1 nogil:
    """Let each free outer node of one side free a middle instead: a loose cell for a single."""
    cdef int64_t index, node
    cdef uint16_t* words = s.words
    for index in range(nodes.size):
        node = nodes.items[index]
        if words[node] & WAY_BITS == NO_MATE and node % NODES_PER_PLACE != MIDDLE:
            add_node(s.board.meter, &s.sources, node)
    if s.sources.size:
        clear_labels(s)
    while s.sources.size:
        push_nodes(s, ATTACHING_LABEL, True)
    return 0


cdef inline int fill_stack(Stack* s) except -1 nogil:
    """Match the stack of a board whose regions are flooded."""
    cdef const Board* board = s.board
    cdef int way
    # If one piece cannot move, the positions are the other's cells, and dominoes match them best.
    cdef bint flat = board.apart and home_size(board) == 1
    for way in range(4):
        s.offsets[way] = NODES_PER_PLACE * offset_of(board, way)
    s.offsets[HIGHER], s.offsets[LOWER], s.offsets[NO_MATE] = -1, 1, 0
    s.words = <uint16_t*>reserve(
        board.meter, s.words, NODES_PER_PLACE * board.places * sizeof(uint16_t)
    )
    lay_first_dominoes(s, flat)
    list_free_nodes(s)
    match_stack(s)
    if not flat:
        attach_bare_cells(s, &s.dropped)
        attach_bare_cells(s, &s.targets)
    s.complete = not flat and s.dropped.size == 0
    return 0
