# The pairs that one search has seen, for a sparse table. Kept apart from the table, the set stays
# in the cache, and the table holds nothing but results.
#
# An entry is a pair's index above a stamp. A new stamp empties the set without touching it.

from libc.stdint cimport int64_t, uint64_t

from gridgames._native.meter cimport Meter, capacity, fill_bytes, release, zeroed

cdef enum:
    STAMP_BITS = 15   # the 25 million cells of the largest board make under 2**49 pairs
    LAST_STAMP = (1 << STAMP_BITS) - 1


cdef struct Seen:
    uint64_t* buckets
    int bits          # only the first 2**bits buckets are in use
    uint64_t stamp
    int64_t room      # entries to go until it is half full


cdef inline void release_seen(Meter* meter, Seen* seen) noexcept nogil:
    seen.buckets = <uint64_t*>release(meter, seen.buckets)


cdef inline int start_seen(Meter* meter, Seen* seen, int bits) except -1 nogil:
    if capacity(seen.buckets) < sizeof(uint64_t) << bits:
        release_seen(meter, seen)
        seen.buckets, seen.stamp = <uint64_t*>zeroed(meter, sizeof(uint64_t) << bits), 0
    elif seen.stamp == LAST_STAMP:
        fill_bytes(meter, seen.buckets, 0, capacity(seen.buckets))
        seen.stamp = 0
    seen.bits, seen.stamp, seen.room = bits, seen.stamp + 1, <int64_t>1 << (bits - 1)
    return 0


cdef inline bint see(Seen* seen, int64_t index) noexcept nogil:
    """Add a pair; returns whether it is new."""
    cdef uint64_t entry = <uint64_t>index << STAMP_BITS | seen.stamp
    cdef uint64_t bucket = index * 0x9E3779B97F4A7C15ULL >> (64 - seen.bits)
    while seen.buckets[bucket] & LAST_STAMP == seen.stamp:
        if seen.buckets[bucket] == entry:
            return False
        bucket = (bucket + 1) & ((<uint64_t>1 << seen.bits) - 1)
    seen.buckets[bucket] = entry
    seen.room -= 1
    return True
