"""The lines of `solve --json`. Python's own formatting would take longer than the solving."""

from cpython.bytearray cimport PyByteArray_AsString, PyByteArray_FromStringAndSize
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, strlen

cdef enum:
    VERDICTS = 4      # a verdict is 0 to 3
    DIRECTIONS = 4    # bytes per cell of a move map: up, down, left, right
    LEFT = 2
    RIGHT = 3
    WINS = 1          # in a move map
    LINE_ROOM = 48    # for a line's number, and its text around the list of moves
    MOVE_ROOM = 80    # for one move: 40 bytes of text, and four numbers of up to ten digits


cdef inline char* put(char* out, const char* text, size_t size) noexcept nogil:
    memcpy(out, text, size)
    return out + size


cdef inline char* put_text(char* out, const char* literal) noexcept nogil:
    return put(out, literal, strlen(literal))


cdef inline char* put_number(char* out, uint64_t number) noexcept nogil:
    cdef uint64_t rest = number
    while rest >= 10:
        rest //= 10
        out += 1
    cdef char* digit = out
    while number >= 10:
        digit[0] = <char>(c'0' + number % 10)
        number //= 10
        digit -= 1
    digit[0] = <char>(c'0' + number)
    return out + 1


cdef inline char* put_cell(char* out, int64_t row, int64_t column) noexcept nogil:
    out = put_number(put_text(out, "["), row)
    return put_text(put_number(put_text(out, ", "), column), "]")


cdef inline char* put_moves(
    char* out, const uint8_t* map, int64_t rows, int64_t columns
) noexcept nogil:
    """One grid's winning moves. A step off either side wraps round, where the map allows it."""
    cdef const char* first = out
    cdef int64_t[DIRECTIONS] down = [-1, 1, 0, 0]
    cdef int64_t[DIRECTIONS] across = [0, 0, columns - 1, 1]
    cdef int64_t row, column, target
    cdef int direction
    for row in range(rows):
        for column in range(columns):
            for direction in range(DIRECTIONS):
                if map[direction] != WINS:
                    continue
                if direction == RIGHT and columns == 2 and map[LEFT] == WINS:
                    continue  # round a ring of two, left and right are one move
                if out != first:
                    out = put_text(out, ", ")
                target = column + across[direction]
                target -= columns if target >= columns else 0
                out = put_cell(put_text(out, '{"source": '), row, column)
                out = put_cell(put_text(out, ', "target": '), row + down[direction], target)
                out = put_text(out, "}")
            map += DIRECTIONS
    return out


def json_lines(answers, uint64_t first, bytes head not None, list fields not None):
    """A line for each of `answers`, with the winning moves if they have move maps.

    A line is `head`, its number counted from `first`, and then the one of `fields` for its verdict.
    """
    cdef bytes verdict_bytes = answers.verdicts, shape_bytes = answers.shapes
    cdef bytearray map_bytes = answers.maps
    cdef const uint8_t* verdicts = verdict_bytes
    cdef const uint32_t* shape = <const uint32_t*><const char*>shape_bytes
    cdef const uint8_t* map = <const uint8_t*>PyByteArray_AsString(map_bytes)
    cdef Py_ssize_t index, count = len(verdict_bytes), map_size = len(map_bytes), moves = 0
    cdef const char* head_text = head
    cdef size_t head_size = len(head)
    cdef const char* field_texts[VERDICTS]
    cdef size_t[VERDICTS] field_sizes
    for index in range(VERDICTS):
        field_texts[index], field_sizes[index] = <bytes?>fields[index], len(fields[index])

    with nogil:
        for index in range(map_size):
            moves += map[index] == WINS
    cdef bytearray text = PyByteArray_FromStringAndSize(
        NULL, count * (head_size + max(field_sizes) + LINE_ROOM) + moves * MOVE_ROOM
    )
    cdef char* start = PyByteArray_AsString(text)
    cdef char* out = start
    with nogil:
        for index in range(count):
            out = put_number(put(out, head_text, head_size), first + index)
            out = put(out, field_texts[verdicts[index]], field_sizes[verdicts[index]])
            if map_size:
                out = put_moves(put_text(out, ', "winning_moves": ['), map, shape[0], shape[1])
                out = put_text(out, "]")
                map += <int64_t>DIRECTIONS * shape[0] * shape[1]
                shape += 2
            out = put_text(out, "}\n")
    del text[out - start:]
    return text
