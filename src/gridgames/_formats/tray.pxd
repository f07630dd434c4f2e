# A tray gathers copies of small Python grids of one form and size, to be packed in one call.
# Copying checks nothing but the size.

from cpython.object cimport PyObject
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.string cimport memchr, memcpy

from gridgames._native.packed cimport SLACK


cdef extern from "Python.h":
    bint PyUnicode_IS_COMPACT_ASCII(PyObject* text)
    const uint8_t* PyUnicode_1BYTE_DATA(PyObject* text)
    Py_ssize_t PyUnicode_GET_LENGTH(PyObject* text)
    bint PyUnicode_CheckExact(PyObject* value)
    PyObject** PySequence_Fast_ITEMS(object sequence)
    Py_ssize_t PySequence_Fast_GET_SIZE(object sequence)

cdef enum:
    TRAY_SIZE = 1 << 14  # fits the first cache level, and any thread's stack

cdef enum Form:
    STRING
    ROWS
    ARRAY

cdef struct Tray:
    Form form
    int64_t rows
    int64_t columns
    int64_t line_end    # its length: only a string's copy has any
    int64_t size        # of one grid's copy
    int64_t count
    uint8_t[TRAY_SIZE + SLACK] text

# The starts of a NumPy type and array, as NumPy's binary interface fixes them. Reading these costs
# nothing, where asking an array for its buffer costs more than packing and solving a small grid.
cdef struct DtypeFields:
    PyObject head
    PyObject* scalar_type
    char kind
    char letter
    char byte_order

cdef struct ArrayFields:
    PyObject head
    const uint8_t* data
    int rank
    const Py_ssize_t* shape
    const Py_ssize_t* strides
    PyObject* base
    const DtypeFields* dtype


cdef inline uint8_t* find_place(
    Tray* tray, Form form, int64_t rows, int64_t columns
) noexcept nogil:
    """Where the next grid goes; NULL if it is unlike the others, or there is no room."""
    if tray.count == 0:
        if not (0 < rows <= TRAY_SIZE and 0 < columns <= TRAY_SIZE):
            return NULL
        tray.form, tray.rows, tray.columns = form, rows, columns
        tray.line_end = 1 if form == STRING else 0
        tray.size = rows * (columns + tray.line_end)
    elif form != tray.form or rows != tray.rows or columns != tray.columns:
        return NULL
    if (tray.count + 1) * tray.size > TRAY_SIZE:
        return NULL
    return tray.text + tray.count * tray.size


# Each of these returns whether it made the copy. The caller then counts it.

cdef inline bint copy_string(Tray* tray, PyObject* grid) noexcept:
    cdef int64_t length = PyUnicode_GET_LENGTH(grid), rows = tray.rows, columns = tray.columns
    if not (PyUnicode_IS_COMPACT_ASCII(grid) and 0 < length < TRAY_SIZE):
        return False
    cdef const uint8_t* text = PyUnicode_1BYTE_DATA(grid)
    cdef const uint8_t* line_end
    cdef int64_t size = length + (text[length - 1] != c'\n')
    if not (tray.count and size == tray.size and columns < length and text[columns] == c'\n'):
        line_end = <const uint8_t*>memchr(text, c'\n', length)
        columns = line_end - text if line_end else length
        rows = size // (columns + 1)
    cdef uint8_t* place = find_place(tray, STRING, rows, columns)
    if place == NULL or size != tray.size:
        return False
    memcpy(place, text, length)
    place[size - 1] = c'\n'
    return True


cdef inline bint copy_rows(Tray* tray, grid) noexcept:
    """`grid` is a list or a tuple."""
    cdef PyObject** items = PySequence_Fast_ITEMS(grid)
    cdef int64_t i, rows = PySequence_Fast_GET_SIZE(grid)
    if not (rows and PyUnicode_CheckExact(items[0])):
        return False
    cdef int64_t columns = PyUnicode_GET_LENGTH(items[0])
    cdef uint8_t* place = find_place(tray, ROWS, rows, columns)
    if place == NULL:
        return False
    for i in range(rows):
        if not (PyUnicode_CheckExact(items[i]) and PyUnicode_IS_COMPACT_ASCII(items[i])):
            return False
        if PyUnicode_GET_LENGTH(items[i]) != columns:
            return False
        memcpy(place + i * columns, PyUnicode_1BYTE_DATA(items[i]), columns)
    return True


cdef inline bint copy_array(Tray* tray, const ArrayFields* array, int64_t item_size) noexcept:
    """Its items are character codes, in the machine's byte order."""
    if array.rank != 2:
        return False
    cdef int64_t rows = array.shape[0], columns = array.shape[1], row, column, i
    cdef int64_t down = array.strides[0], across = array.strides[1]
    cdef uint8_t* place = find_place(tray, ARRAY, rows, columns)
    cdef const uint8_t* data = array.data
    cdef bint in_order = across == item_size and down == columns * item_size
    cdef uint32_t code = 0, high = 0
    if place == NULL:
        return False
    if in_order and item_size == 1:
        memcpy(place, data, rows * columns)
    elif in_order and item_size == 4:
        for i in range(rows * columns):
            memcpy(&code, data + 4 * i, 4)
            place[i], high = <uint8_t>code, high | code >> 7
    else:
        for row in range(rows):
            for column in range(columns):
                data = array.data + row * down + column * across
                place[row * columns + column], high = data[0], high | data[0] >> 7
                for i in range(1, item_size):
                    high |= data[i]
    return high == 0
