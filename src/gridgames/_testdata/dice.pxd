from libc.stdint cimport int64_t, uint32_t


cdef enum:
    SPARE_WORDS = 1024  # drawn at a time for `between`; seeds fix this for good


cdef class Dice:
    cdef object bits
    cdef uint32_t[SPARE_WORDS] spare
    cdef int left

    cdef int refill(self) except -1
    cpdef int64_t between(self, int64_t low, int64_t high) except? -1
