# The chosen copy of the scan, with what it needs from one call to the next.

from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int64_t

from gridgames._native.intrinsics cimport trailing_zeros
from gridgames._native.meter cimport Meter
from gridgames.beans._kernel.strip cimport BUSY_BLOCKS, Group, Scan, Strip, slot_bytes


cdef enum:
    WIDEST_SHARING = 512  # past this width, one row that is split keeps the lanes busy by itself


cdef struct Scanner:
    const Scan* scan
    Meter* meter
    void* scratch


cdef inline const Scan* import_scan(capsule) except NULL:
    return <const Scan*>PyCapsule_GetPointer(capsule, NULL)


cdef inline int slots_in_block(const Scanner* scanner, int64_t columns) noexcept nogil:
    return <int>scanner.scan.block_bytes >> trailing_zeros(slot_bytes(columns) | 8)


cdef inline int most_strips(const Scanner* scanner, int64_t columns) noexcept nogil:
    """How many strips of this width to solve together."""
    cdef int length = <int>((columns + 63) // 64)
    return slots_in_block(scanner, columns) * ((BUSY_BLOCKS + length - 1) // length)


cdef inline int solve_rounds(
    Scanner* scanner, const Strip* strips, int count, int64_t rounds
) except -1 nogil:
    cdef Group group = Group(strips, count, rounds)
    return scanner.scan.solve(scanner.meter, &scanner.scratch, &group)


cdef inline int solve_together(Scanner* scanner, const Strip* strips, int count) except -1 nogil:
    return solve_rounds(scanner, strips, count, 1) if count else 0
