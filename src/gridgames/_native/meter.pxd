from libc.stdint cimport int64_t, uint64_t


cdef enum:
    # Bytes ahead of each buffer. The first word is its capacity. The rest is wider than any item,
    # so that the checked build can catch an index of -1.
    HEADER = 64
    # Bytes or items that a tight loop handles between two counts of work: some milliseconds.
    SLAB = 1 << 20


# What a kernel may spend. It is the kernels' only way back to Python: to raise or to be stopped.
cdef struct Meter:
    uint64_t used          # bytes
    uint64_t budget
    int64_t until_poll     # steps of work, each some nanoseconds long
    void* poll             # a borrowed Python callable, or None
    # Guesses about the grid in hand, or 0:
    double done            # the share of its work, which `poll` is given
    double need            # the bytes that would do, which a refusal names

cdef void start_meter(Meter* meter, uint64_t budget, object poll) noexcept
cdef int run_poll(Meter* meter) except -1 with gil
cdef int refuse_budget(const Meter* meter) except -1 with gil
cdef void* grow(Meter* meter, void* buffer, uint64_t size) except NULL nogil
cdef void* zeroed(Meter* meter, uint64_t size) except NULL nogil
cdef void* release(Meter* meter, void* buffer) noexcept nogil
cdef int fill_bytes(Meter* meter, void* array, int byte, int64_t size) except -1 nogil
cdef int copy_bytes(Meter* meter, void* copy, const void* array, int64_t size) except -1 nogil


cdef inline int count_work(Meter* meter, int64_t steps) except -1 nogil:
    """Count work done; now and then, let Ctrl-C or the poll stop it."""
    meter.until_poll -= steps
    return run_poll(meter) if meter.until_poll < 0 else 0


cdef inline int check_need(Meter* meter, double least, double likely) except -1 nogil:
    """Refuse now if `least` more bytes are past the budget."""
    meter.need = meter.used + likely
    return refuse_budget(meter) if meter.used + least > meter.budget else 0


cdef inline int64_t slabs(int64_t size) noexcept nogil:
    return (size + SLAB - 1) // SLAB


cdef inline int64_t slab_stop(int64_t slab, int64_t size) noexcept nogil:
    return min((slab + 1) * SLAB, size)


cdef inline uint64_t capacity(const void* buffer) noexcept nogil:
    return (<const uint64_t*>(<const char*>buffer - HEADER))[0] if buffer else 0


cdef inline void* reserve(Meter* meter, void* buffer, uint64_t size) except NULL nogil:
    """`buffer`, which may be NULL, with its contents and room for `size` bytes."""
    return buffer if buffer and size <= capacity(buffer) else grow(meter, buffer, size)
