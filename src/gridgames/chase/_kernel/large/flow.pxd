# Push-relabel over every position, for when sources crowd each other and single searches stall.
#
# In a push, a source takes the neighbour with the lowest label from its mate, which becomes a
# source in turn. Now and then `relabel` makes the labels exact. A source whose neighbours can
# reach no target is settled.

from libc.stdint cimport int32_t, int64_t, uint8_t, uint16_t
from libc.string cimport memmove

from gridgames._native.meter cimport (
    SLAB, Meter, copy_bytes, count_work, release, reserve, slab_stop, slabs
)
from gridgames.chase._kernel.board cimport Board
from gridgames.chase._kernel.large.network cimport (
    ONE_LABEL, UNREACHABLE, Keys, Network, link, link_t, linked, mate_entry, read_network,
    release_network, set_word, unmatch, word_of, write_network
)
from gridgames.chase._kernel.large.table cimport Table
from gridgames.chase._kernel.positions cimport (
    DIRECTION_BITS, SECOND, STEPS, UNDECIDED, Pair, Pairs, after_step, discard, is_mixed, make_room,
    mixed_pairs, mover_second, release_pairs, step_back, step_of, swapped
)


cdef enum:
    TOO_FAR = UNREACHABLE - ONE_LABEL   # labels stop here; such sources are left to the searches
    # A relabelling is due when the pushes since the last have cost about half as much as it does.
    PAIRS_PER_PUSH = 3
    FEWEST_PUSHES = 96
    PUSHES_PER_ROUND = 2                # what a round costs beyond its pushes
    USUAL_RELABELLINGS = 6              # to guess the share done; no count shows how many remain
    # Both loops read for a batch of pairs and only then write, so that no pair waits for the last.
    BATCH = 64


cdef struct Flow:
    Network network
    uint8_t* unvisited      # by `relabel`, of the mixed pairs that have a mate
    Pairs active
    Pairs settled
    int too_far             # TOO_FAR, unless a test has lowered it
    int64_t runs


cdef inline double flow_bytes(const Table* table, int64_t sources) noexcept nogil:
    """At least all that the flow allocates."""
    cdef const Board* board = table.board
    cdef double mates = mixed_pairs(board) + board.edges + 2 * board.count
    cdef double words = 2 * table.size + 2 * board.count
    return (
        (not table.dense) * table.size + sizeof(Keys) * board.count + sizeof(uint16_t) * words
        + sizeof(link_t) * (mates + table.size + 1) + mates
        + 2 * sizeof(Pair) * (sources + 1.0)
    )


cdef inline void release_flow(Flow* f) noexcept nogil:
    cdef Meter* meter = f.network.board.meter
    release_network(&f.network)
    f.unvisited = <uint8_t*>release(meter, f.unvisited)
    release_pairs(meter, &f.active)
    release_pairs(meter, &f.settled)


cdef inline int start_flow(Flow* f, const Pairs* sources) except -1 nogil:
    cdef Network* n = &f.network
    cdef Meter* meter = n.board.meter
    f.runs += 1
    write_network(n)
    f.unvisited = <uint8_t*>reserve(meter, f.unvisited, n.mate_count)
    make_room(meter, &f.active, sources.size + 1)
    make_room(meter, &f.settled, sources.size + 1)
    f.active.size, f.settled.size = sources.size, 0
    return copy_bytes(meter, f.active.items, sources.items, sources.size * sizeof(Pair))


cdef inline int forget_labels(Flow* f) except -1 nogil:
    """Make every label UNREACHABLE, and drop the targets that have been taken."""
    cdef Network* n = &f.network
    cdef uint16_t* words = n.words
    cdef const link_t* mates = n.mates
    cdef uint8_t* unvisited = f.unvisited
    cdef int64_t index, slab, kept = 0
    for index in range(n.targets):
        n.queue[kept] = n.queue[index]
        kept += word_of(n, linked(n, n.queue[index]))[0] < ONE_LABEL
    n.targets = kept
    for slab in range(slabs(max(n.word_count, n.mate_count))):
        for index in range(slab * SLAB, slab_stop(slab, n.word_count)):
            words[index] |= UNREACHABLE
        for index in range(slab * SLAB, slab_stop(slab, n.mate_count)):
            unvisited[index] = mates[index] != 0
        count_work(n.board.meter, min(n.word_count, <int64_t>SLAB) // 4)
    return 0


cdef inline int32_t* look(
    const uint8_t* unvisited, int32_t own, const int32_t* near_own, int32_t* found
) noexcept nogil:
    """List the unvisited mixed pairs that one piece's steps give."""
    cdef int64_t entry
    cdef int direction
    for direction in range(4):
        entry = own + near_own[direction]
        found[0] = <int32_t>entry
        found += unvisited[entry]
    return found


cdef inline link_t* label_batch(
    const Flow* f, const link_t* batch, int count, uint16_t label, link_t* end
) noexcept nogil:
    """Label some pairs, and queue the mates of their unvisited neighbours at `end`."""
    cdef Network n = f.network
    cdef uint8_t* unvisited = f.unvisited
    cdef int32_t[STEPS * BATCH + 1] entries
    cdef int32_t* found = entries
    cdef const Keys* a
    cdef const Keys* b
    cdef uint16_t* word
    cdef uint16_t* twin
    cdef int64_t index, entry
    cdef int32_t own_a, own_b
    cdef Pair p
    for index in range(count):
        p = linked(&n, batch[index])
        a, b, word, twin = n.keys + p.a, n.keys + p.b, word_of(&n, p), word_of(&n, swapped(p))
        own_a, own_b = a.own, b.own
        word[0] &= label
        twin[0] &= label
        found = look(unvisited, own_a, b.near_own, found)
        found = look(unvisited, own_b, a.near_own, found)
    for index in range(found - entries):  # one may have been listed twice
        entry = entries[index]
        end[0] = n.mates[entry]
        end += unvisited[entry]
        unvisited[entry] = False
    return end


cdef inline int relabel(Flow* f) except -1 nogil:
    """Make the labels exact, by a breadth-first walk back from all the targets."""
    forget_labels(f)
    cdef const Network* n = &f.network
    cdef link_t* level = n.queue
    cdef link_t* end = level + n.targets
    cdef int64_t done, size
    cdef int count
    cdef uint16_t label = ONE_LABEL - 1  # as a mask that keeps the step
    while end > level:
        size, done = end - level, 0
        while done < size:
            count = <int>min(size - done, <int64_t>BATCH)
            end = label_batch(f, level + done, count, label, end)
            done += count
            count_work(n.board.meter, 8 * count)
        if level == n.queue:
            level += size
        else:  # only the targets need to be kept, and a short queue stays in the cache
            end -= size
            memmove(level, level + size, (end - level) * sizeof(link_t))
        label += ONE_LABEL if label < f.too_far else 0
    return 0


cdef struct Offers:
    uint16_t[STEPS][BATCH] words   # a step away from each source of a batch
    uint16_t[BATCH] lowest         # label, above the step to it
    uint16_t[BATCH] second


cdef inline void take_offers(
    const Network* n, const Pair* sources, int count, Offers* offers
) noexcept nogil:
    """Find each source's two lowest labels. Compilers do the second loop a vector at a time."""
    cdef uint16_t lowest, second, offer
    cdef const Keys* a
    cdef const Keys* b
    cdef int index, step
    for index in range(count):
        a, b = n.keys + sources[index].a, n.keys + sources[index].b
        for step in range(4):
            offers.words[step][index] = (n.words + b.word_row)[a.near_cell[step]]
            offers.words[SECOND + step][index] = (n.words + a.word_row)[b.near_cell[step]]
    for index in range(count):
        lowest = second = 0xFFFF
        for step in range(STEPS):
            offer = offers.words[step][index] & UNREACHABLE | step
            second = min(second, max(lowest, offer))
            lowest = min(lowest, offer)
        offers.lowest[index], offers.second[index] = lowest, second


cdef inline int lowest_label(const Network* n, Pair mixed) noexcept nogil:
    cdef Offers offers
    take_offers(n, &mixed, 1, &offers)
    return offers.lowest[0] & UNREACHABLE


cdef inline int push_each(Flow* f) except -1 nogil:
    """Push each active source once. One that takes a target is dropped."""
    cdef Network n = f.network  # a local copy needs no reloading after each store
    cdef Offers offers
    cdef Pair* batch = f.active.items
    cdef Pair* kept = batch
    cdef Pair* end = batch + f.active.size
    cdef Pair source, taken
    cdef int index, count, lowest, word, raised, too_far = f.too_far
    while batch < end:
        count = <int>min(end - batch, <int64_t>BATCH)
        take_offers(&n, batch, count, &offers)
        for index in range(count):
            source, lowest = batch[index], offers.lowest[index]
            if lowest >= too_far:
                f.settled.items[f.settled.size] = source
                f.settled.size += 1
                continue
            source = mover_second(source, lowest)
            taken = Pair(source.a, n.keys[source.b].near_cell[lowest & DIRECTION_BITS])
            word = word_of(&n, taken)[0]
            if (word ^ lowest) >= ONE_LABEL:  # another source of the batch has just taken it
                kept[0] = source
                kept += 1
                continue
            raised = offers.second[index] & UNREACHABLE
            raised += ONE_LABEL * (raised < too_far)
            set_word(&n, taken, raised + SECOND + step_back(lowest & DIRECTION_BITS))
            mate_entry(&n, source)[0] = link(&n, taken)
            taken = mover_second(taken, word)
            kept[0] = Pair(taken.a, n.keys[taken.b].near_cell[word & DIRECTION_BITS])
            kept += word >= ONE_LABEL
        batch += count
        count_work(n.board.meter, 16 * count)
    f.active.size = kept - f.active.items
    return 0


cdef inline void clear_mates(const Network* n, const Pairs* sources) noexcept nogil:
    """A push leaves the mate of the pair that it frees for this to clear."""
    cdef int64_t index
    for index in range(sources.size):
        mate_entry(n, sources.items[index])[0] = 0


cdef inline int push_for_a_while(Flow* f) except -1 nogil:
    cdef Meter* meter = f.network.board.meter
    cdef int64_t pushes = FEWEST_PUSHES + f.network.table.size // PAIRS_PER_PUSH
    while f.active.size and pushes > 0:
        pushes -= f.active.size + PUSHES_PER_ROUND
        push_each(f)
    clear_mates(&f.network, &f.active)
    clear_mates(&f.network, &f.settled)
    meter.done += (1 - meter.done) / USUAL_RELABELLINGS
    return 0


cdef inline bint any_too_far(const Flow* f) noexcept nogil:
    """Whether a source was settled only because the labels stop."""
    cdef int64_t index
    for index in range(f.settled.size):
        if lowest_label(&f.network, f.settled.items[index]) != UNREACHABLE:
            return True
    return False


cdef inline int run_flow(Flow* f, Pairs* sources) except -1 nogil:
    """Match what sources can be. Unless one is left for being too far from a target, which is what
    this returns, it also flags every pair as OPEN or CLOSED.
    """
    start_flow(f, sources)
    relabel(f)
    while f.active.size:
        push_for_a_while(f)
        relabel(f)
    cdef bint unfinished = any_too_far(f)
    read_network(&f.network, not unfinished)
    sources[0], f.settled = f.settled, sources[0]
    return unfinished


cdef inline bint is_cut_off(const Network* n, Pair p, bint mixed) noexcept nogil:
    """Whether the labels show that no alternating path leads from a position to a target."""
    return (lowest_label(n, p) if mixed else word_of(n, p)[0]) >= UNREACHABLE


cdef inline int flow_verdict(Flow* f, const Pairs* sources, Pair start) except -1 nogil:
    """Whether the mover wins at one position; UNDECIDED if the labels do not reach far enough.
    The table's matching stays as it was.

    A mixed start is left out, and wins if it can then be matched last. A same-colour start loses if
    its mate can be matched without it. Either way the answer is known once the start is cut off.
    """
    cdef Network* n = &f.network
    cdef bint mixed = is_mixed(n.board, start)
    cdef int64_t index
    start_flow(f, sources)
    if mixed:
        unmatch(n, start)
        discard(&f.active, start)
    while True:
        relabel(f)
        if is_cut_off(n, start, mixed):
            return not mixed
        push_for_a_while(f)
        if f.active.size == 0:
            break
    if any_too_far(f):
        return UNDECIDED
    if not mixed:
        if word_of(n, start)[0] < ONE_LABEL:
            return False
        f.active.items[0] = after_step(n.board.cells, start, step_of(word_of(n, start)[0]))
        set_word(n, start, UNREACHABLE)
    else:
        f.active.items[0] = start
    f.active.size, index = 1, f.settled.size
    push_for_a_while(f)
    while f.active.size:
        relabel(f)
        push_for_a_while(f)
    return UNDECIDED if any_too_far(f) else (f.settled.size == index) == mixed
