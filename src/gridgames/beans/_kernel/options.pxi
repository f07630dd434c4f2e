# What beans can do in mid-game, when each has a path behind it.

cdef enum:
    ILLEGAL = 4


# A bean can never go back up, so all that matters of its path is the part in this row.
cdef struct Bean:
    int64_t cell   # row * columns + column
    int64_t run    # steps taken in this row: negative leftward, and 0 for a fresh bean


cdef inline int step_value(const Row* row, int64_t column, int64_t run, int heading) noexcept nogil:
    # At width 2 left and right are one move, which counts as right.
    if run * heading < 0 or (row.width == 2 and heading == LEFT):
        return ILLEGAL
    column = around(column + heading, row.width)
    cdef int value = committed_value(row, column, heading, row.width - 1 - llabs(run))
    return ILLEGAL if value == NO_OPTION else value


@cython.final
cdef class Values:
    """A solved grid: the values of its dishes, a byte each and as the planes of its 0s and 1s."""

    cdef Packed packed
    cdef bytes values, zeros, ones

    def __cinit__(self, Packed packed not None, bytes values, bytes zeros, bytes ones):
        rows, columns = packed.shape(0)
        plane_size = rows * row_bytes(columns)
        if (len(values), len(zeros), len(ones)) != (rows * columns, plane_size, plane_size):
            raise ValueError("these are not the values of this grid")
        no_row = bytes(row_bytes(columns) + SLACK)
        self.packed, self.values = packed, values
        self.zeros, self.ones = zeros + no_row, ones + no_row

    def beans(self):
        """A `Bean` for each in the starting grid, in reading order."""
        cdef Grid grid = grid_at(self.packed, 0)
        cdef int64_t byte, row, column, count = 0
        cdef uint64_t marks
        cdef Bean bean
        for byte in range(grid.rows * grid.stride):
            count += count_ones(grid.marks[byte])
        cdef bytes beans = PyBytes_FromStringAndSize(NULL, count * sizeof(Bean))
        cdef char* out = PyBytes_AsString(beans)
        bean.run = 0
        for row in range(grid.rows):
            for column in range(0, grid.columns, 64):
                marks = load_word(grid.marks + row * grid.stride + column // 8)
                marks &= low_bits(grid.columns - column)
                while marks:
                    bean.cell = row * grid.columns + column + trailing_zeros(marks)
                    memcpy(out, &bean, sizeof(Bean))
                    out, marks = out + sizeof(Bean), marks & (marks - 1)
            PyErr_CheckSignals()
        return beans

    def options(self, bytes beans not None):
        """For each `Bean`, the values of its moves down, left and right; 4 for an illegal one."""
        cdef Grid grid = grid_at(self.packed, 0)
        cdef Py_ssize_t index, count = len(beans) // sizeof(Bean)
        cdef bytes options = PyBytes_FromStringAndSize(NULL, 3 * count)
        cdef char* out = PyBytes_AsString(options)
        cdef int64_t below, column
        cdef Bean bean
        cdef Row row
        row.width = grid.columns
        for index in range(count):
            memcpy(&bean, <const char*>beans + index * sizeof(Bean), sizeof(Bean))
            if not (0 <= bean.cell < len(self.values) and -row.width < bean.run < row.width):
                raise ValueError("this bean is not on the grid")
            below, column = bean.cell // row.width + 1, bean.cell % row.width
            row.dish = grid.open + (below - 1) * grid.stride
            row.zero = <uint8_t*>self.zeros + below * grid.stride
            row.one = <uint8_t*>self.ones + below * grid.stride
            out[0] = ILLEGAL
            if below < grid.rows and bit_at(row.dish + grid.stride, column):
                out[0] = self.values[bean.cell + row.width]
            out[1] = step_value(&row, column, bean.run, LEFT)
            out[2] = step_value(&row, column, bean.run, RIGHT)
            out += 3
        return options
