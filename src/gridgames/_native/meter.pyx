"""Checked allocation against a budget, and the poll that lets a kernel be stopped."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport calloc, free, realloc

from gridgames._native.intrinsics cimport prefer_huge_pages

from gridgames._errors import LimitError

cdef enum:
    # Milliseconds of work at the least, and far under half a second at the most.
    STEPS_PER_POLL = 1 << 21
    # Ahead of each buffer: holds its capacity and keeps malloc's alignment.
    HEADER = 16
    # From this size on, page faults and TLB misses cost as much as the work on a buffer.
    HUGE = 1 << 22


cdef void start_meter(Meter* meter, uint64_t budget, object poll) noexcept:
    meter.used = 0
    meter.budget = min(budget, <uint64_t>SIZE_MAX // 2)
    meter.until_poll = STEPS_PER_POLL
    meter.poll = <void*>poll


cdef int run_poll(Meter* meter) except -1 with gil:
    meter.until_poll = STEPS_PER_POLL
    PyErr_CheckSignals()
    if <object>meter.poll is not None:
        (<object>meter.poll)()
    return 0


cdef int refuse_memory(const Meter* meter, uint64_t more) except -1 with gil:
    if more > meter.budget - meter.used:
        raise LimitError(f"the search needs more than its memory budget of {meter.budget:,} bytes")
    raise LimitError(f"out of memory: the system refused {more:,} more bytes")


cdef void* allocate(Meter* meter, void* buffer, uint64_t size, bint clear) except NULL nogil:
    cdef uint64_t more = size - capacity(buffer)
    cdef char* start = NULL
    if more <= meter.budget - meter.used:
        if clear:
            start = <char*>calloc(HEADER + size, 1)
        else:
            start = <char*>realloc(<char*>buffer - HEADER if buffer else NULL, HEADER + size)
    if start == NULL:
        refuse_memory(meter, more)
    if size >= HUGE:
        prefer_huge_pages(start, HEADER + size)
    meter.used += more
    (<uint64_t*>(start + HEADER) - 1)[0] = size
    return start + HEADER


cdef void* grow(Meter* meter, void* buffer, uint64_t size) except NULL nogil:
    """Grow by half at least, budget allowing. On failure `buffer` stays as it was."""
    cdef uint64_t spare = min(capacity(buffer), meter.budget - meter.used) // 2
    return allocate(meter, buffer, max(size, capacity(buffer) + spare), False)


cdef void* zeroed(Meter* meter, uint64_t size) except NULL nogil:
    return allocate(meter, NULL, size, True)


cdef void* release(Meter* meter, void* buffer) noexcept nogil:
    """Free `buffer`, and return the NULL to put in its place."""
    if buffer:
        meter.used -= capacity(buffer)
        free(<char*>buffer - HEADER)
    return NULL
