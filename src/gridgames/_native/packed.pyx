"""Storage for packed grids. The reader fills it; after that it is only read."""

from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.unicode cimport PyUnicode_DecodeASCII
from libc.stdint cimport UINT64_MAX

from gridgames._native.intrinsics cimport EACH_BYTE, store_word
from gridgames._native.meter cimport release, reserve, start_meter

cdef enum:
    PIECE = 1 << 18  # bytes of text made at a time: they are written while still in the cache
    LONGEST_SIZE_LINE = 24  # with the empty line above it


cdef inline uint64_t spread(uint8_t bits) noexcept nogil:
    """Eight bits as eight bytes of 0 or 1."""
    return ((bits * EACH_BYTE & 0x8040201008040201ULL) + 0x7F * EACH_BYTE) >> 7 & EACH_BYTE


cdef uint8_t* spell_rows(
    const Grid* grid, int64_t start, int64_t stop, uint8_t mark, uint8_t* text
) noexcept nogil:
    """Write rows as lines, and up to 7 bytes past them; returns where they end."""
    cdef const uint8_t* open = grid.open + start * grid.stride
    cdef const uint8_t* marks = grid.marks + start * grid.stride
    cdef int64_t byte, stride = grid.stride, columns = grid.columns
    for _ in range(stop - start):
        for byte in range(stride):
            store_word(
                text + 8 * byte,
                c'#' * EACH_BYTE
                + spread(open[byte]) * (c'.' - c'#')
                + spread(marks[byte]) * (mark - c'.'),
            )
        text[columns] = c'\n'
        text, open, marks = text + columns + 1, open + stride, marks + stride
    return text


cdef uint8_t* spell_number(int64_t number, uint8_t after, uint8_t* text) noexcept nogil:
    if number >= 10:
        text = spell_number(number // 10, 0, text) - 1
    text[0], text[1] = c'0' + number % 10, after
    return text + 2


cdef class Packed:
    """A run of packed grids of any sizes."""

    def __cinit__(self):
        start_meter(&self.meter, UINT64_MAX, None)

    def __dealloc__(self):
        release(&self.meter, self.open)
        release(&self.meter, self.marks)
        release(&self.meter, self.extents)

    cdef int make_room(self, int64_t size) except -1 nogil:
        self.open = <uint8_t*>reserve(&self.meter, self.open, size + SLACK)
        self.marks = <uint8_t*>reserve(&self.meter, self.marks, size + SLACK)
        return 0

    def __len__(self):
        return self.count

    def shape(self, Py_ssize_t index):
        """The rows and columns of one grid."""
        if not 0 <= index < self.count:
            raise IndexError("grid index out of range")
        return self.extents[index].rows, self.extents[index].columns

    def text(self, Py_ssize_t index, uint8_t mark):
        """One grid's rows, with a line break between each two."""
        self.shape(index)
        cdef Grid grid = grid_at(self, index)
        cdef int64_t row, line = grid.columns + 1, band = 1 + PIECE // line
        cdef bytes room = PyBytes_FromStringAndSize(NULL, grid.rows * line + SLACK)
        cdef uint8_t* text = <uint8_t*>PyBytes_AsString(room)
        for row in range(0, grid.rows, band):
            spell_rows(&grid, row, min(row + band, grid.rows), mark, text + row * line)
            PyErr_CheckSignals()
        return PyUnicode_DecodeASCII(<char*>text, grid.rows * line - 1, NULL)

    def instances(self, Py_ssize_t start, Py_ssize_t stop, uint8_t mark):
        """Grids in the judge's format, each after an empty line, in pieces of whole lines.

        Each piece comes with the number of grids that end in it.
        """
        if not 0 <= start <= stop <= self.count:
            raise IndexError("grid index out of range")
        cdef Grid grid
        cdef int64_t row = 0, rows, size, first
        cdef bytes room
        cdef uint8_t* text
        cdef uint8_t* at
        while start < stop:
            first = start
            size = PIECE + self.extents[start].columns  # so that a row always fits
            room = PyBytes_FromStringAndSize(NULL, size + LONGEST_SIZE_LINE + SLACK)
            at = text = <uint8_t*>PyBytes_AsString(room)
            while start < stop:
                grid = grid_at(self, start)
                rows = min(grid.rows - row, (text + size - at) // (grid.columns + 1))
                if rows <= 0:
                    break
                if row == 0:
                    at[0] = c'\n'
                    at = spell_number(grid.columns, c'\n', spell_number(grid.rows, c' ', at + 1))
                at = spell_rows(&grid, row, row + rows, mark, at)
                row += rows
                if row == grid.rows:
                    start, row = start + 1, 0
            yield room[:at - text], start - first
