"""Checked allocation against a budget, and the poll that lets a kernel be stopped."""

from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport SIZE_MAX
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy, memset

from gridgames._native.intrinsics cimport forbid_access, prefer_huge_pages

from gridgames._errors import LimitError

cdef enum:
    # Milliseconds of work at the least, and far under half a second at the most.
    STEPS_PER_POLL = 1 << 21
    # From this size on, page faults and TLB misses cost as much as the work on a buffer.
    HUGE = 1 << 22


cdef void start_meter(Meter* meter, uint64_t budget, object poll) noexcept:
    meter.used = 0
    meter.done = meter.need = 0
    meter.budget = min(budget, <uint64_t>SIZE_MAX // 2)
    meter.until_poll = STEPS_PER_POLL
    meter.poll = <void*>poll


cdef int run_poll(Meter* meter) except -1 with gil:
    meter.until_poll = STEPS_PER_POLL
    PyErr_CheckSignals()
    if <object>meter.poll is not None:
        (<object>meter.poll)(meter.done)
    return 0


cpdef str size_text(double size):
    """A count of bytes as people write it."""
    for unit in ("bytes", "KiB", "MiB", "GiB", "TiB", "PiB"):
        if size < 999.5 or unit == "PiB":
            return f"{size:.3g} {unit}"
        size /= 1024


cdef int refuse_budget(const Meter* meter) except -1 with gil:
    need = f"about {size_text(meter.need)}, more" if meter.need > meter.budget else "more"
    raise LimitError(
        f"the search needs {need} than its memory budget of {size_text(meter.budget)}; "
        "raise that with --memory, or memory= in Python"
    )


cdef void* allocate(Meter* meter, void* buffer, uint64_t size, bint clear) except NULL nogil:
    cdef uint64_t more = size - capacity(buffer)
    cdef char* start
    if more > meter.budget - meter.used:
        refuse_budget(meter)
    if clear:
        start = <char*>calloc(HEADER + size, 1)
    else:
        start = <char*>realloc(<char*>buffer - HEADER if buffer else NULL, HEADER + size)
    if start == NULL:
        with gil:
            raise LimitError(f"out of memory: the system refused {size_text(more)} more")
    if size >= HUGE:
        prefer_huge_pages(start, HEADER + size)
    meter.used += more
    (<uint64_t*>start)[0] = size
    forbid_access(start + sizeof(uint64_t), HEADER - sizeof(uint64_t))
    return start + HEADER


cdef void* grow(Meter* meter, void* buffer, uint64_t size) except NULL nogil:
    """Grow by half at least. On failure `buffer` stays as it was.

    The new size ignores the budget, so that whatever fits one budget fits every larger one.
    """
    return allocate(meter, buffer, max(size, capacity(buffer) + capacity(buffer) // 2), False)


cdef void* zeroed(Meter* meter, uint64_t size) except NULL nogil:
    return allocate(meter, NULL, size, True)


cdef void* release(Meter* meter, void* buffer) noexcept nogil:
    """Free `buffer`, and return the NULL to put in its place."""
    if buffer:
        meter.used -= capacity(buffer)
        free(<char*>buffer - HEADER)
    return NULL


cdef int fill_bytes(Meter* meter, void* array, int byte, int64_t size) except -1 nogil:
    """A memset that can be stopped."""
    cdef int64_t slab, length
    for slab in range(slabs(size)):
        length = slab_stop(slab, size) - slab * SLAB
        memset(<char*>array + slab * SLAB, byte, length)
        count_work(meter, length // 16)
    return 0


cdef int copy_bytes(Meter* meter, void* copy, const void* array, int64_t size) except -1 nogil:
    """A memcpy that can be stopped."""
    cdef int64_t slab, length
    for slab in range(slabs(size)):
        length = slab_stop(slab, size) - slab * SLAB
        memcpy(<char*>copy + slab * SLAB, <const char*>array + slab * SLAB, length)
        count_work(meter, length // 16)
    return 0
