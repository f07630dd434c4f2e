# The state of every same-colour pair.
#
# Pairs are indexed row by row, a row being the pairs with one lower cell. A dense table is a byte
# for each. A sparse one holds only the states that were written, in shards of 2**25 indices, so
# that an entry takes four bytes and growing never needs room for a second copy of the whole:
#
#     bit   31       30 .. 6                    5 .. 0
#           IN_USE   the index in its shard     the state

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from gridgames._native.intrinsics cimport prefetch
from gridgames._native.meter cimport (
    SLAB, Meter, count_work, fill_bytes, release, reserve, slab_stop, slabs, zeroed
)
from gridgames.chase._kernel.board cimport Board, Span, cell_t, higher_companions
from gridgames.chase._kernel.positions cimport DEFAULT, FLAG_BITS, MATE_BITS, Pair

cdef enum:
    STATE_BITS = 6
    STATE_MASK = (1 << STATE_BITS) - 1
    SHARD_BITS = 25
    KEY_MASK = (1 << SHARD_BITS) - 1
    IN_USE = 1 << SHARD_BITS   # as part of a key
    FIRST_BUCKETS = 64


cdef struct Shard:
    uint32_t* buckets
    uint32_t size
    uint32_t entries

cdef struct Table:
    const Board* board
    int64_t* row_start     # plus the higher cell, a pair's index
    int64_t size           # how many same-colour pairs there are
    bint dense
    uint8_t* states
    Shard* shards
    int64_t shard_count
    int64_t entries        # in all the shards


cdef inline void release_shards(Table* table) noexcept nogil:
    cdef int64_t shard
    for shard in range(table.shard_count):
        release(table.board.meter, table.shards[shard].buckets)
    table.shards = <Shard*>release(table.board.meter, table.shards)
    table.shard_count = table.entries = 0


cdef inline void release_table(Table* table) noexcept nogil:
    release_shards(table)
    table.states = <uint8_t*>release(table.board.meter, table.states)
    table.row_start = <int64_t*>release(table.board.meter, table.row_start)


cdef inline int64_t index_of(const Table* table, Pair p) noexcept nogil:
    return table.row_start[min(p.a, p.b)] + max(p.a, p.b)


cdef inline uint32_t key_of(int64_t index) noexcept nogil:
    return <uint32_t>(index & KEY_MASK | IN_USE)


cdef inline uint32_t home_bucket(const Shard* shard, uint32_t key) noexcept nogil:
    """Fibonacci hashing, scaled to the shard's size."""
    return <uint32_t>((key * 0x9E3779B97F4A7C15ULL >> 32) * shard.size >> 32)


cdef inline uint32_t* probe(const Shard* shard, uint32_t key) noexcept nogil:
    """The bucket that holds `key`, or the empty one where it belongs."""
    cdef uint32_t bucket = home_bucket(shard, key)
    while shard.buckets[bucket] and shard.buckets[bucket] >> STATE_BITS != key:
        bucket = bucket + 1 if bucket + 1 < shard.size else 0
    return shard.buckets + bucket


cdef inline int widen(Meter* meter, Shard* shard) except -1 nogil:
    cdef Shard old = shard[0]
    cdef uint32_t bucket, size = max(<uint32_t>FIRST_BUCKETS, old.size + old.size // 2)
    shard.buckets, shard.size = <uint32_t*>zeroed(meter, size * sizeof(uint32_t)), size
    for bucket in range(old.size):
        if old.buckets[bucket]:
            probe(shard, old.buckets[bucket] >> STATE_BITS)[0] = old.buckets[bucket]
    release(meter, old.buckets)
    return count_work(meter, 2 * old.size)


cdef inline void expect_read(const Table* table, int64_t index) noexcept nogil:
    """Start to fetch a sparse table's entry."""
    cdef const Shard* shard = table.shards + (index >> SHARD_BITS)
    prefetch(<const uint8_t*>shard.buckets, sizeof(uint32_t) * home_bucket(shard, key_of(index)))


cdef inline int read_state(const Table* table, int64_t index) noexcept nogil:
    if table.dense:
        return table.states[index]
    cdef const Shard* shard = table.shards + (index >> SHARD_BITS)
    return probe(shard, key_of(index))[0] & STATE_MASK if shard.size else DEFAULT


cdef inline int change_state(Table* table, int64_t index, int mask, int bits) except -1 nogil:
    """Replace the part of a state that `mask` covers."""
    if table.dense:
        table.states[index] = table.states[index] & ~mask | bits
        return 0
    cdef Shard* shard = table.shards + (index >> SHARD_BITS)
    if 4 * <uint64_t>shard.entries >= 3 * <uint64_t>shard.size:  # fuller, probes get long
        widen(table.board.meter, shard)
    cdef uint32_t* bucket = probe(shard, key_of(index))
    shard.entries += bucket[0] == 0
    table.entries += bucket[0] == 0
    bucket[0] = key_of(index) << STATE_BITS | bucket[0] & STATE_MASK & ~mask | bits
    return 0


cdef inline int make_dense(Table* table) except -1 nogil:
    cdef Meter* meter = table.board.meter
    cdef int64_t shard
    cdef uint32_t bucket, entry
    if table.dense:
        return 0
    table.states = <uint8_t*>reserve(meter, table.states, table.size)
    fill_bytes(meter, table.states, DEFAULT, table.size)
    for shard in range(table.shard_count):
        for bucket in range(table.shards[shard].size):
            entry = table.shards[shard].buckets[bucket]
            if entry:
                table.states[shard << SHARD_BITS | entry >> STATE_BITS & KEY_MASK] = (
                    entry & STATE_MASK
                )
            count_work(meter, 2)
    release_shards(table)
    table.dense = True
    return 0


cdef inline int start_table(Table* table, int64_t most_dense) except -1 nogil:
    """Give every pair its default mate. The table is dense if it has at most `most_dense` pairs."""
    cdef const Board* board = table.board
    cdef cell_t low
    cdef Span span
    release_shards(table)
    table.row_start = <int64_t*>reserve(board.meter, table.row_start, board.count * sizeof(int64_t))
    table.size, table.dense = 0, False
    for low in range(board.count):
        span = higher_companions(board, low, False)
        table.row_start[low] = table.size - span.start
        table.size += span.stop - span.start
        count_work(board.meter, 1)
    if table.size <= most_dense:
        return make_dense(table)
    table.shards = <Shard*>zeroed(board.meter, ((table.size >> SHARD_BITS) + 1) * sizeof(Shard))
    table.shard_count = (table.size >> SHARD_BITS) + 1
    return 0


cdef inline int keep_flags(Table* table, uint8_t kept) except -1 nogil:
    """Clear every flag other than `kept`, which may be 0 for none."""
    cdef Meter* meter = table.board.meter
    cdef uint8_t* states = table.states
    cdef uint32_t* buckets
    cdef int64_t slab, index, shard
    for slab in range(slabs(table.size if table.dense else 0)):
        for index in range(slab * SLAB, slab_stop(slab, table.size)):
            states[index] &= 0xFF if states[index] & FLAG_BITS == kept else MATE_BITS
        count_work(meter, min(table.size, <int64_t>SLAB) // 8)
    for shard in range(table.shard_count):
        buckets = table.shards[shard].buckets
        for index in range(table.shards[shard].size):
            buckets[index] &= ~0U if buckets[index] & FLAG_BITS == kept else ~<uint32_t>FLAG_BITS
        count_work(meter, 1 + table.shards[shard].size // 2)
    return 0
