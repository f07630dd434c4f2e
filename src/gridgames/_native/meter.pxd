from libc.stdint cimport int64_t, uint64_t


cdef enum:
    # Bytes ahead of each buffer. The first word is its capacity. The rest is wider than any item,
    # so that the checked build can catch an index of -1.
    HEADER = 64


# What a kernel may spend. It is the kernels' only way back to Python: to raise or to be stopped.
cdef struct Meter:
    uint64_t used          # bytes
    uint64_t budget
    int64_t until_poll     # steps of work, each some nanoseconds long
    void* poll             # a borrowed Python callable, or None

cdef void start_meter(Meter* meter, uint64_t budget, object poll) noexcept
cdef int run_poll(Meter* meter) except -1 with gil
cdef int refuse_budget(const Meter* meter, double estimate) except -1 with gil
cdef void* grow(Meter* meter, void* buffer, uint64_t size) except NULL nogil
cdef void* zeroed(Meter* meter, uint64_t size) except NULL nogil
cdef void* release(Meter* meter, void* buffer) noexcept nogil
cdef int fill_bytes(Meter* meter, void* array, int byte, int64_t size) except -1 nogil
cdef int copy_bytes(Meter* meter, void* copy, const void* array, int64_t size) except -1 nogil


cdef inline int count_work(Meter* meter, int64_t steps) except -1 nogil:
    """Count work done; now and then, let Ctrl-C or the poll stop it."""
    meter.until_poll -= steps
    return run_poll(meter) if meter.until_poll < 0 else 0


cdef inline uint64_t capacity(const void* buffer) noexcept nogil:
    return (<const uint64_t*>(<const char*>buffer - HEADER))[0] if buffer else 0


cdef inline void* reserve(Meter* meter, void* buffer, uint64_t size) except NULL nogil:
    """`buffer`, which may be NULL, with its contents and room for `size` bytes."""
    return buffer if buffer and size <= capacity(buffer) else grow(meter, buffer, size)
