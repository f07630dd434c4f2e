# The edges of the cover, from a maximum domino matching of the board stacked three deep.
#
# Dominoes that lie in the top or bottom layer are path edges, and those in the middle are links.
# An upright domino uses a cell's middle and one outer layer, which leaves it one path edge.
#
#     top       o--o  o     o  o--o
#                     |     |             Two paths of three, seen from the side. Their inner
#     middle    o  o  o     o  o  o       cells' middles are left over, so they are loose;
#               |                 |       were the two side by side, a link would join them.
#     bottom    o  o--o     o--o  o
#
# A node is a layer of a place, and has a word:
#
#     bits 15..3   a label: a lower bound on the pushes from here to a free node
#     bits  2..0   the way to its mate, or NO_MATE or NO_NODE

from libc.stdint cimport int32_t, int64_t, uint16_t

from gridgames._native.meter cimport Meter, count_work, release
from gridgames.chase._kernel.board cimport Board, Places, place_t, places_in_use


ctypedef int32_t node_t

cdef enum:  # layers; the spare one is a wall between one place and the next
    TOP, MIDDLE, BOTTOM, SPARE
    NODES_PER_PLACE = 4

cdef enum:  # ways, after the four directions; the opposite of w is still w ^ 1
    HIGHER = 4
    LOWER = 5
    WAYS = 6
    NO_MATE = 6
    NO_NODE = 7
    WAY_BITS = 7

cdef enum:
    ONE_PUSH = 8
    NO_LABEL = 0xFFF8                  # no free node can be reached, or none within 8,190 pushes
    HIGHEST_LABEL = NO_LABEL - ONE_PUSH


cdef struct Nodes:
    node_t* items
    int64_t size

cdef struct Stack:
    const Board* board
    uint16_t* words
    int64_t[8] offsets    # by way
    Nodes sources         # free white outer nodes and black middles: the side that has fewer
    Nodes targets         # free nodes of the other side
    Nodes dropped         # those that found nowhere to go
    node_t* queue
    bint complete         # whether no node but a white middle is left free, which leaves no source


cdef inline void release_stack(Stack* s) noexcept nogil:
    cdef Meter* meter = s.board.meter
    s.words = <uint16_t*>release(meter, s.words)
    s.sources.items = <node_t*>release(meter, s.sources.items)
    s.targets.items = <node_t*>release(meter, s.targets.items)
    s.dropped.items = <node_t*>release(meter, s.dropped.items)
    s.queue = <node_t*>release(meter, s.queue)


cdef inline int way_to_mate(const Stack* s, place_t place, int layer) noexcept nogil:
    return s.words[NODES_PER_PLACE * place + layer] & WAY_BITS


cdef inline bint lies_flat(const Stack* s, place_t place, int layer) noexcept nogil:
    return way_to_mate(s, place, layer) < HIGHER


cdef inline int path_edges(const Stack* s, place_t place) noexcept nogil:
    return lies_flat(s, place, TOP) + lies_flat(s, place, BOTTOM)


cdef inline int clear_labels(Stack* s) except -1 nogil:
    cdef uint16_t* words = s.words
    cdef Places used = places_in_use(s.board)
    cdef int64_t index
    for index in range(NODES_PER_PLACE * used.start, NODES_PER_PLACE * used.stop):
        words[index] &= 0xFFFF if words[index] & WAY_BITS == NO_NODE else WAY_BITS
    return count_work(s.board.meter, (used.stop - used.start) // 4)


cdef inline void forget_taken_targets(Stack* s) noexcept nogil:
    cdef int64_t index, kept = 0
    for index in range(s.targets.size):
        s.targets.items[kept] = s.targets.items[index]
        kept += s.words[s.targets.items[index]] & WAY_BITS == NO_MATE
    s.targets.size = kept
