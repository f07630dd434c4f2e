# Mid-game: earlier positions leave the graph, and the matching is repaired.
#
# A banned same-colour pair has the state BANNED. A banned mixed pair needs no mark: it is no
# pair's mate and no source, so no search can come to it.

from libc.stdint cimport int64_t

from gridgames.chase._kernel.board cimport steps_apart
from gridgames.chase._kernel.large.matching cimport Matching, is_dead_end, mate_of
from gridgames.chase._kernel.large.maximise cimport match_sources
from gridgames.chase._kernel.large.plan cimport renew_allowance
from gridgames.chase._kernel.large.table cimport change_state, index_of, keep_flags
from gridgames.chase._kernel.positions cimport (
    BANNED, DEAD, FLAG_BITS, FREE, MATE_BITS, STEPS, Pair, after_step, append, discard, is_mixed,
    on_board
)


cdef inline int set_mate(Matching* m, Pair p, int mate) except -1 nogil:
    return change_state(&m.table, index_of(&m.table, p), MATE_BITS | FLAG_BITS, mate)


cdef inline int repair(Matching* m, int64_t first_new_source, bint dead_changed) except -1 nogil:
    """If what the old sources can reach may have changed, they all search again."""
    if dead_changed or m.noted:
        keep_flags(&m.table, 0 if dead_changed else DEAD)
        m.noted = False
    renew_allowance(m)
    return match_sources(m, 0 if dead_changed else first_new_source)


cdef inline int ban(Matching* m, Pair p) except -1 nogil:
    """Take a position out of the graph. Only the mate that this frees can end a new path."""
    cdef int64_t old_sources = m.sources.size
    cdef Pair mate = mate_of(m, p)
    if not is_mixed(&m.board, p):
        m.surplus -= 1
        set_mate(m, p, BANNED)
        if on_board(mate):
            append(m.board.meter, &m.sources, mate)
        return repair(m, old_sources, False)
    cdef bint was_reached = is_dead_end(m, p)
    m.surplus += 1
    if on_board(mate):
        set_mate(m, mate, FREE)
    else:
        discard(&m.sources, p)
    return repair(m, m.sources.size, was_reached)


cdef inline int unban(Matching* m, Pair p) except -1 nogil:
    cdef int64_t old_sources = m.sources.size
    cdef bint reached = False
    cdef Pair near
    cdef int step
    if is_mixed(&m.board, p):
        m.surplus -= 1
        append(m.board.meter, &m.sources, p)
        return repair(m, old_sources, False)
    for step in range(STEPS if old_sources else 0):
        near = after_step(m.board.cells, p, step)
        if on_board(near) and steps_apart(m.board.cells, near.a, near.b) != 1:
            reached |= is_dead_end(m, near)
    m.surplus += 1
    set_mate(m, p, FREE)
    return repair(m, old_sources, reached)
