# Filling and copying arrays that may be too big to do between two ticks.

cdef enum:
    SLAB = 1 << 20  # bytes


cdef int fill_ones(Meter* meter, void* array, int64_t size) except -1 nogil:
    """Set every bit: each cell NOWHERE, each label UNREACHABLE."""
    cdef int64_t piece
    while size:
        piece = min(size, <int64_t>SLAB)
        size -= piece
        memset(<char*>array + size, 0xFF, piece)
        count_work(meter, piece // 16)
    return 0


cdef int copy_bytes(Meter* meter, void* copy, const void* array, int64_t size) except -1 nogil:
    cdef int64_t piece
    while size:
        piece = min(size, <int64_t>SLAB)
        size -= piece
        memcpy(<char*>copy + size, <const char*>array + size, piece)
        count_work(meter, piece // 16)
    return 0
