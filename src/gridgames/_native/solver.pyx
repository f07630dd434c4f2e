"""What a kernel looks like from Python: packed grids in, verdicts and maps out."""

cimport cython
from cpython.bytearray cimport PyByteArray_AsString, PyByteArray_FromStringAndSize
from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from libc.stdint cimport UINT64_MAX, uint32_t, uint64_t
from libc.string cimport memcpy

from gridgames._native.meter cimport start_meter
from gridgames._native.packed cimport SLACK, count_alike, grid_at

from gridgames._errors import LimitError

cdef enum:
    # Nanoseconds of work in a chunk: enough to hide the cost of handing it to a thread.
    CHUNK_EFFORT = 4_000_000
    # A chunk's maps take at most this many bytes, so that many chunks can be held at once.
    CHUNK_MAP_BYTES = 1 << 20
    # Room for the longest verdict line, so that each is one fixed-size copy.
    LINE_ROOM = 16


@cython.final
cdef class Answers:
    """The answers for a run of grids."""

    cdef public bytes verdicts    # a byte per grid: zero exactly where Bob wins
    cdef public bytearray maps    # one after another; empty if the solver makes none
    cdef public bytes shapes      # of the maps: rows and columns, 32 bits each
    cdef public object error      # the GridError that cut the run short, or None


cdef class Solver:
    """One thread's scratch space for one question about one game's grids.

    A subclass that makes maps sets `cell_bytes`, the size of a map per cell.
    A long solve calls `poll` now and then, with the share done or 0, and stops if it raises.
    """

    def __cinit__(self, uint64_t memory=UINT64_MAX, poll=None):
        self.poll = poll
        start_meter(&self.meter, memory, poll)

    cdef int answer(self, const Grid* grid, uint8_t* map) except -1 nogil:
        """Fill in the grid's map, if this solver makes any, and return its verdict."""
        with gil:
            raise NotImplementedError

    cdef int answer_run(
        self, Packed packed, Py_ssize_t start, Py_ssize_t stop, Output* out
    ) except -1 nogil:
        """Answer the grids in turn. A solver that gains from seeing many at once overrides this."""
        cdef Py_ssize_t index
        cdef Grid grid
        for index in range(start, stop):
            grid = grid_at(packed, index)
            self.meter.done = self.meter.need = 0
            out.verdicts[0] = <uint8_t>self.answer(&grid, out.maps)
            out.verdicts += 1
            out.maps += grid.rows * grid.columns * self.cell_bytes
        return 0

    cdef double effort(self, double rows, double columns) noexcept nogil:
        """A rough guess at a grid's nanoseconds, for sharing work among threads."""
        return rows * columns

    cdef double chunk_share(self, double rows, double columns) noexcept nogil:
        """How much of a chunk one grid fills, by its work or by its map."""
        return max(
            self.effort(rows, columns) * (1.0 / <double>CHUNK_EFFORT),
            rows * columns * self.cell_bytes / <double>CHUNK_MAP_BYTES,
        )

    def chunk_size(self, int64_t rows, int64_t columns):
        """How many grids of this shape make a chunk."""
        return max(1, <Py_ssize_t>(1 / self.chunk_share(rows, columns)))

    def chunk_end(self, Packed packed not None, Py_ssize_t start):
        """Where the chunk that begins at `start` ends. A large grid is a chunk by itself."""
        cdef double share, filled = 0
        cdef Py_ssize_t count, end = start
        with nogil:
            while 0 <= end < packed.count:
                share = self.chunk_share(packed.extents[end].rows, packed.extents[end].columns)
                count = <Py_ssize_t>min((1 - filled) / share, <double>(packed.count - end))
                count = count_alike(packed, end, end + count)
                filled += count * share
                if filled > 1 and end > start:
                    break
                end += count
        return end

    def solve_one(self, Packed packed not None):
        """The verdict for the first grid, from a solver that makes no maps."""
        packed.shape(0)  # raises if there is no grid
        cdef Grid grid = grid_at(packed, 0)
        cdef int answer
        with nogil:
            answer = self.answer(&grid, NULL)
        return answer

    def solve(self, Packed packed not None, Py_ssize_t start, Py_ssize_t stop):
        """The `Answers` for a range of grids."""
        if not 0 <= start <= stop <= packed.count:
            raise IndexError("grid index out of range")
        cdef Answers answers = Answers.__new__(Answers)
        cdef Py_ssize_t index, mapped = stop - start if self.cell_bytes else 0
        cdef int64_t size = 0
        answers.shapes = PyBytes_FromStringAndSize(NULL, mapped * 2 * sizeof(uint32_t))
        cdef uint32_t* shapes = <uint32_t*>PyBytes_AsString(answers.shapes)
        for index in range(mapped):
            shapes[2 * index] = packed.extents[start + index].rows
            shapes[2 * index + 1] = packed.extents[start + index].columns
            size += self.cell_bytes * shapes[2 * index] * shapes[2 * index + 1]
        try:
            answers.maps = PyByteArray_FromStringAndSize(NULL, size + SLACK)
        except MemoryError:
            answers.verdicts, answers.maps, answers.shapes = b"", bytearray(), b""
            answers.error = LimitError(f"out of memory for a map of {size:,} bytes")
            return answers
        answers.verdicts = PyBytes_FromStringAndSize(NULL, stop - start)
        cdef Output first, out
        first.verdicts = <uint8_t*>PyBytes_AsString(answers.verdicts)
        first.maps = <uint8_t*>PyByteArray_AsString(answers.maps)
        out = first
        try:
            with nogil:
                self.answer_run(packed, start, stop, &out)
        except LimitError as error:
            answers.error = error
            answers.verdicts = answers.verdicts[:out.verdicts - first.verdicts]
            answers.shapes = answers.shapes[:len(answers.verdicts) * 2 * sizeof(uint32_t)]
        del answers.maps[out.maps - first.maps:]
        return answers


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
