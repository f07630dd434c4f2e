from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from gridgames._native.intrinsics cimport load_word
from gridgames._native.meter cimport Meter


cdef enum:
    # Spare bytes after a plane or a piece of text, so that a word or a vector may overrun its end.
    SLACK = 64


# A packed grid is two bit planes. Column 0 is the lowest bit of a row's first byte, and a row is
# padded with zeros to whole bytes.
#
#     B.#.#.B.#.    open   11010111 01000000
#                   marks  10000010 00000000      (low bit first)
cdef struct Grid:
    int64_t rows
    int64_t columns
    int64_t stride          # bytes a row
    const uint8_t* open     # not a wall
    const uint8_t* marks    # a piece or a bean

cdef struct Extent:
    int64_t offset          # of the grid's first byte in each plane
    uint32_t rows
    uint32_t columns


cdef inline int64_t row_bytes(int64_t columns) noexcept nogil:
    return (columns + 7) >> 3


cdef inline bint bit_at(const uint8_t* row, int64_t column) noexcept nogil:
    return row[column >> 3] >> (column & 7) & 1


cdef inline uint64_t low_bits(int64_t count) noexcept nogil:
    """A word of `count` ones, or of 64 if `count` is more."""
    return ~<uint64_t>0 if count >= 64 else (<uint64_t>1 << count) - 1


cdef class Packed:
    cdef Meter meter
    cdef uint8_t* open
    cdef uint8_t* marks
    cdef Extent* extents
    cdef Py_ssize_t count

    cdef int make_room(self, int64_t size) except -1 nogil


cdef inline Grid grid_at(Packed packed, Py_ssize_t index) noexcept nogil:
    cdef Extent extent = packed.extents[index]
    cdef Grid grid
    grid.rows, grid.columns = extent.rows, extent.columns
    grid.stride = row_bytes(extent.columns)
    grid.open, grid.marks = packed.open + extent.offset, packed.marks + extent.offset
    return grid


cdef inline Py_ssize_t count_alike(Packed packed, Py_ssize_t start, Py_ssize_t stop) noexcept nogil:
    """How many grids in a row have the size of `start`: 1 at least. Each follows the one before."""
    cdef const Extent* first = packed.extents + start
    cdef uint64_t size = load_word(<const uint8_t*>&first.rows)  # and the columns
    cdef Py_ssize_t count = 1
    while count < stop - start and load_word(<const uint8_t*>&first[count].rows) == size:
        count += 1
    return count
