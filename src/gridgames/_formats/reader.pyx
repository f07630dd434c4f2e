"""Turns files, text, rows and arrays into packed grids."""

cimport cython
from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from cpython.object cimport PyObject
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport int64_t, uint8_t
from libc.string cimport memcpy, memmove, memset

from gridgames._formats.cells cimport add_grids, check_limits, close_grid, open_grid
from gridgames._formats.grammar cimport end_text
from gridgames._formats.pack cimport PackGrids, pack_grids
from gridgames._formats.parse cimport (
    LEAST_REACH, MOST_REACH, pack_headless, parse_cells, parse_text
)
from gridgames._formats.parser cimport (
    ARRAY_CELLS, BEFORE_SIZE, FILE_TEXT, GRID_FULL, GRID_TEXT, IN_GRID, MAX_SIDE, UNKNOWN, Parser,
    Rules, Source, still_promised,
)
from gridgames._formats.tray cimport (
    ARRAY, STRING, ArrayFields, DtypeFields, Tray, copy_array, copy_rows, copy_string
)
from gridgames._native.meter cimport capacity, count_work, start_meter
from gridgames._native.packed cimport SLACK, Packed, row_bytes

from functools import partial

from gridgames._errors import GridError, InputError
from gridgames._native.cpu import VECTOR_PATH


cdef extern from "Python.h":
    const char* PyUnicode_AsUTF8AndSize(object text, Py_ssize_t* size) except NULL

cdef PackGrids best_pack = pack_grids
if VECTOR_PATH != "portable":
    from gridgames._formats.pack_vector import function
    best_pack = <PackGrids>PyCapsule_GetPointer(function, NULL)

cdef enum:
    # Text up to this long is copied to where it has slack, and is not worth releasing the GIL for.
    SHORT = 1 << 14
    # Longer text goes in pieces, so that Ctrl-C is seen between them.
    PIECE = 1 << 18
    # Address space that is set aside on a size line's word alone.
    TRUSTED_BYTES = 1 << 24

cdef object forms_module = None


cdef forms():
    """The module for the rarer forms of a grid. It needs NumPy, so files do without it."""
    global forms_module
    if forms_module is None:
        from gridgames._formats import forms as forms_module
    return forms_module


cdef class Reader:
    """Packs one game's grids. After an error, `packed` still holds the grids before it."""

    cdef Parser parser
    cdef readonly Packed packed  # the finished grids
    cdef object poll
    cdef int64_t trusted_bytes

    cdef int start(self, spec) except -1:
        cdef Parser* p = &self.parser
        self.packed, self.trusted_bytes = self.new_packed(), TRUSTED_BYTES
        p.rules.mark = p.letter = spec.mark
        p.rules.pieces = -1 if spec.pieces is None else spec.pieces
        p.rules.max_cells = spec.max_cells
        p.file, p.line, p.previous, p.pack, p.reach = <void*>None, 1, c'\n', best_pack, MOST_REACH
        return 0

    cdef Packed new_packed(self):
        cdef Packed packed = Packed.__new__(Packed)
        start_meter(&packed.meter, packed.meter.budget, self.poll)
        return packed

    cdef int parse(self, const uint8_t* text, int64_t size) except -1 nogil:
        cdef Parser* p = &self.parser
        # No character adds more than a byte to a plane.
        cdef int64_t needed = p.row_offset + (p.column >> 3) + size, claimed
        if needed + SLACK > <int64_t>capacity(self.packed.marks):
            # Growing toward the size that a grid claims saves copies, but the data sets the bound.
            if p.state == IN_GRID and not p.sizeless:
                claimed = p.grid_offset + p.rows * row_bytes(p.columns) + size
                needed = max(needed, min(claimed, max(4 * needed, self.trusted_bytes)))
            self.packed.make_room(needed)
        if p.source == ARRAY_CELLS:
            return parse_cells(p, self.packed, text, text + size)
        return parse_text(p, self.packed, text, text + size)

    cdef int push(self, const uint8_t* text, int64_t size) except -1:
        """Parse bytes that have no slack after them."""
        cdef uint8_t[SHORT + SLACK] padded
        cdef int64_t piece
        if size > SHORT:
            with nogil:
                while size > SLACK:
                    piece = min(size - SLACK, <int64_t>PIECE)
                    self.parse(text, piece)
                    count_work(&self.packed.meter, piece // 4)
                    text, size = text + piece, size - piece
        memcpy(padded, text, size)
        memset(padded + size, 0, SLACK)
        return self.parse(padded, size)

    cpdef feed(self, data):
        """Take the next bytes, cut anywhere."""
        cdef Py_buffer view
        PyObject_GetBuffer(data, &view, PyBUF_SIMPLE)
        try:
            self.push(<const uint8_t*>view.buf, view.len)
        finally:
            PyBuffer_Release(&view)

    cdef int move_unfinished_grid(self, Packed packed) except -1:
        """Leave the finished grids behind, and go on at the start of `packed`."""
        cdef Parser* p = &self.parser
        cdef int64_t stored = min(p.column, p.columns)  # a long row's excess is not
        cdef int64_t begun = p.row_offset + row_bytes(stored) - p.grid_offset
        if begun:
            packed.make_room(begun)
            memmove(packed.open, self.packed.open + p.grid_offset, begun)
            memmove(packed.marks, self.packed.marks + p.grid_offset, begun)
        p.row_offset -= p.grid_offset
        p.grid_offset = packed.count = 0
        self.packed = packed
        return 0

    def take(self):
        """Hand over the grids finished so far."""
        cdef Packed done = self.packed
        self.move_unfinished_grid(self.new_packed())
        done.meter.poll = <void*>None
        return done

    def drop(self):
        """Forget the grids finished so far, and reuse their memory."""
        self.move_unfinished_grid(self.packed)


@cython.final
cdef class FileReader(Reader):
    """Reads a file's bytes. Errors give `name`, the line and the instance.

    `size` is the file's length, if that is known.
    """

    cdef object name

    def __cinit__(self, spec, name, *, int64_t size=0):
        cdef Parser* p = &self.parser
        self.start(spec)
        self.name, self.trusted_bytes = name, max(size, self.trusted_bytes)
        p.source, p.file, p.numbered = FILE_TEXT, <void*>name, True

    def finish(self):
        """Take the end of the file."""
        end_text(&self.parser, self.packed)

    @property
    def lines(self):
        """How many lines have ended."""
        return self.parser.line - 1

    def end_part(self):
        """Learn that a size line comes next; returns whether one may."""
        cdef Parser* p = &self.parser
        if p.state == GRID_FULL:
            close_grid(p, self.packed)
        return p.state == BEFORE_SIZE and not (p.after_ctrl_z or p.partial.missing)

    def skip_part(self, int64_t lines, int64_t instances):
        """Pass over a part that another reader took, unless the count line forbids that many."""
        cdef Parser* p = &self.parser
        if p.count.line and instances > still_promised(p):
            return False
        p.line += lines
        p.finished += instances
        return True


def strict_reader(spec, name, largest):
    """A reader of the judge's format alone. `largest` is the most rows and columns, or None."""
    cdef FileReader reader = FileReader(spec, name)
    cdef Rules* rules = &reader.parser.rules
    rules.strict = True
    rules.judge_side, rules.judge_takes_many = spec.judge_side, spec.judge_takes_many
    rows, columns = largest or (MAX_SIDE, MAX_SIDE)
    rules.most_rows, rules.most_columns = min(rows, MAX_SIDE), min(columns, MAX_SIDE)
    return reader


@cython.final
cdef class Packer(Reader):
    """Reads grids from Python objects. Errors give a grid's index if `first_index` is given."""

    cdef object spec
    cdef object array_type  # NumPy's, once anything but text has come
    cdef object dtype       # of the last array
    cdef int64_t item_size  # of that, or 0 if the tray cannot take it

    def __cinit__(self, spec, *, first_index=None, poll=None):
        self.spec, self.poll = spec, poll
        self.start(spec)
        self.parser.source = GRID_TEXT
        if first_index is not None:
            self.parser.numbered, self.parser.finished = True, first_index

    cdef void begin(self, Source source) noexcept:
        cdef Parser* p = &self.parser
        p.source, p.state, p.previous = source, BEFORE_SIZE, c'\n'
        p.sizeless = p.after_ctrl_z = p.column = 0
        p.row_offset = p.grid_offset

    cdef void begin_cells(self, int64_t rows, int64_t columns) noexcept:
        self.begin(ARRAY_CELLS)
        self.parser.rows, self.parser.columns = rows, columns
        open_grid(&self.parser)

    cdef int add_text(self, str text) except -1:
        cdef Py_ssize_t size
        cdef const char* encoded
        try:
            encoded = PyUnicode_AsUTF8AndSize(text, &size)
        except UnicodeEncodeError:
            raise InputError("the grid holds a lone surrogate, which is no character") from None
        self.begin(GRID_TEXT)
        self.parser.reach = LEAST_REACH  # the first row's length is not known
        try:
            self.push(<const uint8_t*>encoded, size)
            self.push(<const uint8_t*>b"\n", 1)
            return end_text(&self.parser, self.packed)
        except InputError:
            if not forms().has_size_line(text):
                raise
        # There may be a title or a count above the size. Only a file's reader knows those.
        cdef FileReader reader = FileReader(self.spec, None)
        reader.feed(text.encode())
        reader.finish()
        if len(reader.packed) > 1:
            raise InputError("expected one grid, but more text follows it")
        return self.add_text(reader.packed.text(0, self.spec.mark))

    cpdef add_array(self, array):
        """Take a 2-D array of character codes, or a 3-D stack of them."""
        cdef Parser* p = &self.parser
        shape, dtype = array.shape, array.dtype
        self.begin_cells(shape[len(shape) - 2], shape[len(shape) - 1])
        check_limits(p, p.rows, p.columns)
        if len(shape) == 3:
            # With room for one piece of text too, `parse` never has to grow the planes.
            self.packed.make_room(shape[0] * p.rows * row_bytes(p.columns) + min(array.size, PIECE))
        if dtype.itemsize == 1 and array.flags.c_contiguous:
            return self.feed(array)
        try:
            for slab in forms().cell_bytes(array):
                self.feed(slab)
        except InputError as error:
            raise self.placed(error) from None

    cdef placed(self, error):
        """The error, as one about the grid now being added."""
        error.line, error.index = None, self.parser.finished if self.parser.numbered else None
        return error

    cdef int add_any(self, grid) except -1:
        try:
            if not (type(grid) is str or self.holds_codes(grid) and grid.ndim == 2):
                grid = forms().plain_grid(grid, partial(check_size, self.spec))
            if type(grid) is str:
                self.add_text(grid)
            else:
                self.add_array(grid)
        except GridError as error:
            raise self.placed(error) from None
        return 0

    cdef bint holds_codes(self, grid) except -1:
        """Whether it is a plain NumPy array whose items `copy_array` can read."""
        if self.array_type is None:
            self.array_type = forms().np.ndarray
        if type(grid) is not self.array_type:
            return False
        cdef const DtypeFields* dtype = (<ArrayFields*><PyObject*>grid).dtype
        cdef const DtypeFields* last = <DtypeFields*><PyObject*>self.dtype
        if dtype == last:
            return self.item_size != 0
        # Arrays of strings each have a dtype of their own, and `==` on those is slow.
        if self.item_size and dtype.kind == last.kind and dtype.byte_order == last.byte_order:
            if <int64_t>grid.itemsize == self.item_size:
                return True
        self.dtype = grid.dtype
        # The first test fails, harmlessly, if NumPy ever moves its fields.
        self.item_size = <void*>dtype == <void*>self.dtype and forms().code_size(self.dtype)
        return self.item_size != 0

    cdef bint put_on(self, Tray* tray, grid) except -1:
        """Copy the grid to the tray, if it can go there; returns whether it could."""
        cdef bint copied
        if type(grid) is str:
            copied = copy_string(tray, <PyObject*>grid)
        elif type(grid) is list or type(grid) is tuple:
            with cython.critical_section(grid):
                copied = copy_rows(tray, grid)
        else:
            copied = self.holds_codes(grid) and copy_array(
                tray, <ArrayFields*><PyObject*>grid, self.item_size
            )
        tray.count += copied
        return copied

    cdef int add_unclean(self, const Tray* tray, const uint8_t* copy) except -1:
        """Take a grid from the tray that has a fault, or needs leniency."""
        if tray.form == ARRAY:
            return self.parse(copy, tray.size)
        text = (<const char*>copy)[:tray.size].decode("ascii")
        if tray.form == STRING:
            return self.add_any(text)
        width = tray.columns
        return self.add_any([text[at:at + width] for at in range(0, len(text), width)])

    cdef int clear(self, Tray* tray) except -1:
        """Add the tray's grids."""
        cdef Parser* p = &self.parser
        cdef int64_t count, left = tray.count
        cdef const uint8_t* at = tray.text
        tray.count = 0
        while left:
            self.begin_cells(tray.rows, tray.columns)
            self.packed.make_room(p.grid_offset + left * p.rows * row_bytes(p.columns))
            count = pack_headless(p, self.packed, at, left, p.rows, p.columns, tray.line_end)
            count = add_grids(p, self.packed, count)
            open_grid(p)
            if count < left:
                self.add_unclean(tray, at + count * tray.size)
                count += 1
            at, left = at + count * tray.size, left - count
        return 0

    cpdef bint add_some(self, grids, int64_t size) except -1:
        """Add grids of any form until a plane holds `size` bytes; returns whether more may come."""
        cdef Tray tray
        tray.count = tray.rows = tray.columns = 0
        try:
            for grid in grids:
                if self.put_on(&tray, grid):
                    continue
                self.clear(&tray)
                if not self.put_on(&tray, grid):
                    self.add_any(grid)
                if self.parser.grid_offset >= size:
                    return True
            return False
        finally:
            self.clear(&tray)  # even if the iterator failed: an earlier grid's error comes first


def check_size(spec, rows, columns):
    """Refuse a size that no grid of the game may have."""
    cdef Packer packer = Packer(spec)
    check_limits(&packer.parser, max(0, min(rows, UNKNOWN)), max(0, min(columns, UNKNOWN)))


def pack_grid(spec, grid):
    """One grid, packed."""
    cdef Packer packer = Packer.__new__(Packer, spec)
    packer.add_some((grid,), 0)
    return packer.packed
