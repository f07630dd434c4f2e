"""Storage for packed grids. The reader fills it; after that it is only read."""

from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from libc.stdint cimport UINT64_MAX

from gridgames._native.meter cimport release, reserve, start_meter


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
        rows, columns = self.shape(index)
        cdef bytes text = PyBytes_FromStringAndSize(NULL, rows * (columns + 1) - 1)
        cdef uint8_t* at = <uint8_t*>PyBytes_AsString(text)
        cdef Grid grid = grid_at(self, index)
        cdef uint8_t[3] symbols = [c'#', c'.', mark]
        cdef int64_t row, column
        for row in range(grid.rows):
            if row:
                at[0] = c'\n'
                at += 1
            for column in range(grid.columns):
                at[column] = symbols[bit_at(grid.open, column) + bit_at(grid.marks, column)]
            at += grid.columns
            grid.open += grid.stride
            grid.marks += grid.stride
            PyErr_CheckSignals()
        return text.decode("ascii")
