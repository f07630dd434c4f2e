"""Turns text, rows and arrays into packed grids."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.string cimport memcpy, memmove, memset

from gridgames._native.meter cimport capacity, reserve, start_meter, count_work
from gridgames._native.packed cimport SLACK, Extent, Packed
from gridgames._native.intrinsics cimport count_ones, load_word

from collections.abc import Sequence

from gridgames._errors import InputError, LimitError
from gridgames._native.cpu import VECTOR_PATH


cdef extern from "Python.h":
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* size) except NULL

include "pack.pxi"

ctypedef const uint8_t* (*PackRows)(Cursor*, const uint8_t*, const uint8_t*) noexcept nogil

cdef PackRows pack = pack_rows
if VECTOR_PATH != "portable":
    from gridgames._formats.pack_vector import function
    pack = <PackRows>PyCapsule_GetPointer(function, NULL)

include "parser.pxi"
include "faults.pxi"
include "grammar.pxi"

cdef enum:
    # Text up to this long is copied to where it has slack, and is not worth releasing the GIL for.
    SHORT = 1024
    # Longer text goes in pieces, with a tick between them.
    PIECE = 1 << 17


@cython.final
cdef class Reader:
    """Packs one game's grids, from a file's bytes (`feed`) or from Python objects (`add`).

    Errors name `file` if there is one, and a grid's index if `first_index` is given. After an
    error, `packed` still holds the grids before it.
    """

    cdef Parser parser
    cdef readonly Packed packed  # the finished grids
    cdef object file, poll

    def __cinit__(
        self, spec, file=None, bint strict=False, first_index=None, poll=None, largest=None
    ):
        cdef Parser* p = &self.parser
        self.file, self.poll = file, poll
        self.packed = self.new_packed()
        p.file, p.strict, p.line = <void*>file, strict, 1
        p.numbered, p.finished = first_index is not None, first_index or 0
        p.cursor.mark, p.cursor.fold, p.cursor.has_lines = spec.mark, 0 if strict else 0x20, True
        p.pieces = -1 if spec.pieces is None else spec.pieces
        p.max_cells = spec.max_cells
        if strict:
            p.most_rows, p.most_columns = [min(n, MAX_SIDE) for n in largest or (MAX_SIDE,) * 2]
            p.judge_side, p.judge_takes_many = spec.judge_side, spec.judge_takes_many

    cdef Packed new_packed(self):
        cdef Packed packed = Packed.__new__(Packed)
        start_meter(&packed.meter, packed.meter.budget, self.poll)
        return packed

    cdef int push(self, const uint8_t* text, Py_ssize_t size, bint add_newline) except -1:
        cdef uint8_t[SHORT + SLACK] padded
        cdef Py_ssize_t piece
        if size > SHORT:
            with nogil:
                while size > SLACK:
                    piece = min(size - SLACK, <Py_ssize_t>PIECE)
                    parse(&self.parser, self.packed, text, text + piece)
                    count_work(&self.packed.meter, piece // 4)
                    text, size = text + piece, size - piece
        memcpy(padded, text, size)
        memset(padded + size, c'\n', SLACK)
        return parse(&self.parser, self.packed, padded, padded + size + add_newline)

    cpdef feed(self, data):
        """Take the next bytes, cut anywhere."""
        cdef Py_buffer view
        PyObject_GetBuffer(data, &view, PyBUF_SIMPLE)
        try:
            self.push(<const uint8_t*>view.buf, view.len, False)
        finally:
            PyBuffer_Release(&view)

    def finish(self):
        """Take the end of the file."""
        end_text(&self.parser, self.packed)

    cdef void begin(self, bint has_lines) noexcept:
        cdef Parser* p = &self.parser
        p.state, p.lone_grid, p.cursor.has_lines = AT_START, True, has_lines
        p.sizeless = p.after_ctrl_z = p.previous = 0

    cdef int add_text(self, str text) except -1:
        cdef Py_ssize_t size, width = 0
        cdef const char* encoded
        self.begin(True)
        try:
            encoded = PyUnicode_AsUTF8AndSize(text, &size)
        except UnicodeEncodeError:
            raise self.error("the grid holds a lone surrogate, which is no character") from None
        # A clean first row gives the width in advance, which lets it take the fast path too.
        while width < min(size, <Py_ssize_t>SHORT) and is_cell(&self.parser, encoded[width]):
            width += 1
        if width and (width == size or encoded[width] == c'\n'):
            open_sizeless_grid(&self.parser, width)
        self.push(<const uint8_t*>encoded, size, True)
        return end_text(&self.parser, self.packed)

    cpdef check_size(self, rows, columns):
        """Refuse a size that no grid may have."""
        self.parser.lone_grid = True
        check_size(&self.parser, max(0, min(rows, UNKNOWN)), max(0, min(columns, UNKNOWN)))

    cpdef add_array(self, array, int rank):
        """Take one grid (rank 2) or a stack of them (rank 3)."""
        cdef Parser* p = &self.parser
        shape, dtype = array.shape, array.dtype
        if len(shape) != rank:
            hint = "; pass strings as a list" if len(shape) == 1 else ""
            raise self.error(f"expected an array of {rank} dimensions, not of {len(shape)}{hint}")
        self.begin(False)
        self.check_size(shape[rank - 2], shape[rank - 1])
        p.cursor.rows, p.cursor.columns = shape[rank - 2], shape[rank - 1]
        open_grid(p)
        if dtype.itemsize == 1 and dtype.kind in "Siu" and array.flags.c_contiguous:
            self.feed(array)
        else:
            from gridgames._formats.arrays import feed_cells
            feed_cells(self, array)

    cpdef add(self, grid):
        """Take one grid: a string, a sequence of row strings or a 2-D array."""
        if isinstance(grid, str):
            self.add_text(str(grid))
        elif not isinstance(grid, (list, tuple)) and hasattr(grid, "dtype"):
            self.add_array(grid, 2)
        else:
            self.add_text(self.joined(grid))

    cdef str joined(self, rows):
        cdef str text = None
        # What `read` returns is a sequence of strings too, but each is a whole grid.
        if isinstance(rows, (list, tuple)) or (
            isinstance(rows, Sequence) and not hasattr(rows, "_packed")
        ):
            try:
                text = "\n".join(rows)
            except TypeError:
                pass
        if text is None:
            raise self.error(
                "a grid is a string, a sequence of row strings or a 2-D NumPy array; "
                f"this {type(rows).__name__} is none of them"
            )
        if text.count("\n") >= len(rows) and any(["\n" in row.strip() for row in rows]):
            raise self.error("a row has several lines; for many grids, use alice_wins_batch")
        return text

    def add_some(self, grids, int64_t size):
        """Add from an iterator until a plane holds `size` bytes; returns whether more may come."""
        for grid in grids:
            self.add(grid)
            if self.parser.grid_offset >= size:
                return True
        return False

    def error(self, cause):
        """An InputError about the grid now being added."""
        return InputError(cause, index=self.parser.finished if self.parser.numbered else None)

    cdef int carry_on_in(self, Packed packed) except -1:
        """Leave the finished grids behind, moving the unfinished one to the start of `packed`."""
        cdef Parser* p = &self.parser
        cdef int64_t stored = min(p.cursor.column, p.cursor.columns)  # a long row's excess is not
        cdef int64_t begun = p.cursor.offset + row_bytes(stored) - p.grid_offset
        if begun:
            packed.make_room(begun)
            memmove(packed.open, self.packed.open + p.grid_offset, begun)
            memmove(packed.marks, self.packed.marks + p.grid_offset, begun)
        p.cursor.offset -= p.grid_offset
        p.grid_offset = packed.count = 0
        self.packed = packed
        return 0

    def take(self):
        """Hand over the grids finished so far."""
        cdef Packed done = self.packed
        self.carry_on_in(self.new_packed())
        done.meter.poll = <void*>None
        return done

    def drop(self):
        """Forget the grids finished so far, and reuse their memory."""
        self.carry_on_in(self.packed)


def pack_grid(spec, grid):
    """One grid, packed."""
    cdef Reader reader = Reader.__new__(Reader, spec)
    reader.add(grid)
    return reader.packed
