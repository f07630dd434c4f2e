# Bytes into characters, and the kinds of character.

from libc.stdint cimport uint8_t, uint32_t

from gridgames._formats.faults cimport NOT_TEXT, refuse
from gridgames._formats.parser cimport Parser, Partial


cdef extern from "Python.h" nogil:
    # Both only look in constant tables.
    bint Py_UNICODE_ISSPACE(uint32_t c)
    bint Py_UNICODE_ISDECIMAL(uint32_t c)

cdef enum:
    CTRL_Z = 0x1A


cdef inline bint is_digit(uint32_t c) noexcept nogil:
    return c'0' <= c <= c'9'


cdef inline bint is_mark(const Parser* p, uint32_t c) noexcept nogil:
    return c | 0x20 == p.rules.mark | 0x20


cdef inline bint is_cell(const Parser* p, uint32_t c) noexcept nogil:
    return (c == c'.') | (c == c'#') | is_mark(p, c)


cdef inline bint is_space(uint32_t c) noexcept nogil:
    if c < 0x80:
        return c in (c' ', c'\t', c'\v', c'\f')
    # Zero-width spaces and joiners, direction marks and the byte-order mark are as invisible.
    return Py_UNICODE_ISSPACE(c) or 0x200B <= c <= 0x200F or c == 0x2060 or c == 0xFEFF


cdef inline bint is_any_digit(uint32_t c) noexcept nogil:
    """Whether it is a digit of any script."""
    return Py_UNICODE_ISDECIMAL(c)


cdef inline int decode(Parser* p, uint8_t byte) except -1 nogil:
    """Take a byte of a character past ASCII; returns the character, or 0 until it is whole."""
    cdef Partial* c = &p.partial
    if not c.missing:
        if not 0xC2 <= byte <= 0xF4:
            refuse(p, NOT_TEXT, byte)
        c.first_byte, c.missing = byte, 1 + (byte >= 0xE0) + (byte >= 0xF0)
        c.code = byte & (0x3F >> c.missing)
        c.least = 0x10000 if c.missing == 3 else 0x800 if c.missing == 2 else 0x80
        return 0
    if byte >> 6 != 2:
        refuse(p, NOT_TEXT, c.first_byte)
    c.code, c.missing = c.code << 6 | byte & 0x3F, c.missing - 1
    if c.missing:
        return 0
    if not c.least <= c.code <= 0x10FFFF or 0xD800 <= c.code <= 0xDFFF:
        refuse(p, NOT_TEXT, c.first_byte)
    return c.code
