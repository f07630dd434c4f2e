# Who wins a small board, and by which moves.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from gridgames._native.intrinsics cimport leading_zeros, trailing_zeros
from gridgames.chase._kernel.small.search cimport (
    Small, flip_seen, is_one_cell, is_start, small_mate, small_search
)


cdef inline bint is_seen(const Small* s, int a, int b) noexcept nogil:
    return s.seen[a] >> b & 1


cdef inline bint is_hemmed_in(const Small* s, int a, int b) noexcept nogil:
    """Whether every step from a mixed pair is seen, which puts it in a failed search's tree."""
    cdef uint64_t steps = s.shape.beside[a] & ~s.seen[b] | s.shape.beside[b] & ~s.seen[a]
    return steps & (s.home | s.away) == 0


cdef inline bint can_be_freed(Small* s, int a, int b) noexcept nogil:
    """Whether a maximum matching can miss a same-colour pair, once the start is left out."""
    if is_seen(s, a, b):
        return False
    return not small_mate(s, &a, &b) or is_start(s, a, b) or small_search(s, a, b, True)


cdef inline bint match_small(Small* s, bint verdict_only) noexcept nogil:
    """Search from each source. Returns whether a failed search reached the start, which may then
    end the work: in its tree, a maximum matching can miss any mixed pair and no same-colour one.
    """
    cdef uint64_t blacks = s.bare & s.black, whites
    cdef int black, a = trailing_zeros(s.pieces), b = 63 - leading_zeros(s.pieces)
    cdef bint mixed = is_one_cell(s.pieces & s.black), reached = False
    memset(s.seen, 0, sizeof(s.seen))
    memset(s.changed, 0, sizeof(s.changed))
    while blacks:
        black = trailing_zeros(blacks)
        blacks &= blacks - 1
        whites = s.bare & ~s.black & (s.away if s.home >> black & 1 else s.home)
        while whites:
            if not small_search(s, black, trailing_zeros(whites), False):
                reached = is_hemmed_in(s, a, b) if mixed else is_seen(s, a, b)
                if reached and verdict_only:
                    return True
            whites &= whites - 1
    return reached


cdef inline bint small_wins(Small* s) noexcept nogil:
    """Whether Alice wins, with the board's part of `s` filled in and the pieces not adjacent."""
    cdef bint mixed = is_one_cell(s.pieces & s.black)
    if match_small(s, True):
        return not mixed
    return mixed or not can_be_freed(s, trailing_zeros(s.pieces), 63 - leading_zeros(s.pieces))


cdef inline void find_winning_steps(Small* s, uint64_t* wins) noexcept nogil:
    """For each piece, add the cells to which it can move and win.

    A move wins if a maximum matching without the start can miss the position that it leads to.
    """
    cdef int[2] pieces = [trailing_zeros(s.pieces), 63 - leading_zeros(s.pieces)]
    cdef bint mixed = is_one_cell(s.pieces & s.black), wins_there
    cdef bint adjacent = s.shape.beside[pieces[0]] & s.pieces != 0
    cdef int piece, cell, other
    cdef uint64_t steps
    if match_small(s, False) and mixed and not adjacent:
        return
    if not mixed:
        if can_be_freed(s, pieces[0], pieces[1]):
            return
        if not is_seen(s, pieces[0], pieces[1]):  # its mate has now failed as a source would
            flip_seen(s, pieces[0], pieces[1])
    for piece in range(2):
        steps, other = s.shape.beside[pieces[piece]] & (s.home | s.away), pieces[1 - piece]
        while steps:
            cell = trailing_zeros(steps)
            steps &= steps - 1
            if mixed:
                wins_there = cell == other or can_be_freed(s, cell, other)
            else:
                wins_there = not s.shape.beside[cell] >> other & 1 and is_hemmed_in(s, cell, other)
            wins[piece] |= <uint64_t>wins_there << cell
