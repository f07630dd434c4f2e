# Mid-game: earlier positions leave the graph, and the matching is repaired.

cdef int set_free(Matching* m, Pair p) except -1 nogil:
    set_mate(state_of(&m.table, p), FREE)
    if is_mixed(&m.board, p):
        append(m.board.meter, &m.sources, p)
    return 0


cdef int repair(Matching* m, int64_t first_new_source, bint flags_stale) except -1 nogil:
    """`flags_stale` says that a new target may have made STUCK untrue, so every source retries."""
    renew_allowance(m)
    if flags_stale:
        clear_flags(&m.table)
        first_new_source = 0
    return match_sources(m, first_new_source)


cdef int ban(Matching* m, Pair p) except -1 nogil:
    """Take a position out of the graph. Only the mate that this frees can start a new path."""
    cdef int64_t index, old_sources = m.sources.size
    cdef uint8_t* state = state_of(&m.table, p)
    cdef Pair mate = p
    cdef bint matched = find_mate(m.board.cells, &mate, state[0])
    set_mate(state, BANNED)
    note_targets(m)
    cdef bint frees_stuck_pair = (
        matched and is_mixed(&m.board, p) and is_stuck(&m.search, state_of(&m.table, mate)[0])
    )
    m.surplus += 1 if is_mixed(&m.board, p) else -1
    if matched:
        set_free(m, mate)
    elif is_mixed(&m.board, p):
        for index in range(m.sources.size):
            if same_position(m.sources.items[index], p):
                m.sources.size -= 1
                m.sources.items[index] = m.sources.items[m.sources.size]
                break
    return repair(m, old_sources, frees_stuck_pair)


cdef int unban(Matching* m, Pair p) except -1 nogil:
    cdef int64_t old_sources = m.sources.size
    m.surplus -= 1 if is_mixed(&m.board, p) else -1
    set_free(m, p)
    # No search has looked at a banned pair, so its own flag cannot say whether it is needed.
    return repair(m, old_sources, not is_mixed(&m.board, p))


cdef inline bint same_position(Pair p, Pair q) noexcept nogil:
    return (p.a == q.a and p.b == q.b) or (p.a == q.b and p.b == q.a)
