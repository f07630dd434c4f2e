# What a kernel looks like from Python: packed grids in, a byte a grid out.

cdef enum:
    # Nanoseconds of work in a chunk: enough to hide the cost of handing it to a thread.
    CHUNK_EFFORT = 4_000_000
    # Room for the longest verdict line, so that each is one fixed-size copy.
    LINE_ROOM = 16


cdef class Solver:
    """One thread's scratch space for one game. An answer is zero exactly when Bob wins.

    A long solve calls `pulse` now and then, and stops if it raises.
    """

    def __cinit__(self, uint64_t memory=UINT64_MAX, pulse=None):
        self.pulse = pulse
        start_meter(&self.meter, memory, pulse)

    cdef int answer(self, const Grid* grid) except -1 nogil:
        with gil:
            raise NotImplementedError

    cdef double effort(self, double rows, double columns) noexcept nogil:
        """A rough guess at a grid's nanoseconds, for sharing work among threads."""
        return rows * columns

    def chunk_size(self, int64_t rows, int64_t columns):
        """How many grids of this shape make a chunk."""
        return 1 + <Py_ssize_t>(CHUNK_EFFORT / self.effort(rows, columns))

    def chunk_end(self, Packed packed not None, Py_ssize_t start):
        """Where the chunk that begins at `start` ends. A large grid is a chunk by itself."""
        cdef double effort = 0
        cdef Py_ssize_t end = start
        with nogil:
            while 0 <= end < packed.count:
                effort += self.effort(packed.extents[end].rows, packed.extents[end].columns)
                if effort > CHUNK_EFFORT and end > start:
                    break
                end += 1
        return end

    def solve_one(self, Packed packed not None):
        """The answer for the first grid."""
        packed.shape(0)
        cdef Grid grid = grid_at(packed, 0)
        cdef int answer
        with nogil:
            answer = self.answer(&grid)
        return answer

    def solve(self, Packed packed not None, Py_ssize_t start, Py_ssize_t stop):
        """The answers for a range of grids, and the LimitError that cut them short, if any."""
        if not 0 <= start <= stop <= packed.count:
            raise IndexError("grid index out of range")
        cdef bytes answers = PyBytes_FromStringAndSize(NULL, stop - start)
        cdef char* out = PyBytes_AsString(answers)
        cdef Py_ssize_t done = 0
        cdef Grid grid
        try:
            with nogil:
                while start + done < stop:
                    grid = grid_at(packed, start + done)
                    out[done] = <char>self.answer(&grid)
                    done += 1
        except LimitError as error:
            return answers[:done], error
        return answers, None


def verdict_lines(bytes answers not None, bytes bob not None, bytes alice not None):
    """The line `bob` or `alice` for each answer."""
    cdef bytes lines = bob.ljust(LINE_ROOM)[:LINE_ROOM] + alice.ljust(LINE_ROOM)
    cdef Py_ssize_t[2] lengths = [len(bob), len(alice)]
    cdef Py_ssize_t count = len(answers), size = 0, i
    cdef const char* winners = answers
    cdef const char* source = lines
    if max(lengths[0], lengths[1]) > LINE_ROOM:
        raise ValueError("a verdict line is too long")
    cdef bytes text = PyBytes_FromStringAndSize(NULL, count * LINE_ROOM)
    cdef char* out = PyBytes_AsString(text)
    with nogil:
        for i in range(count):
            memcpy(out + size, source + LINE_ROOM * (winners[i] != 0), LINE_ROOM)
            size += lengths[winners[i] != 0]
    return text[:size]
