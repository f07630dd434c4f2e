"""Arrays of character codes, and other libraries' arrays."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridgames._errors import InputError
from gridgames._formats.naming import named

SLAB = 1 << 16  # cells; a slab of 8-byte codes still fits the cache


def is_array(value: object) -> bool:
    """Whether NumPy can take it as an array. NumPy's own strings do not count."""
    return not isinstance(value, str | bytes) and (
        hasattr(value, "__array__")
        or hasattr(value, "__array_interface__")
        or isinstance(value, memoryview)
    )


def has_masked(array: NDArray[Any]) -> bool:
    return type(array) is not np.ndarray and np.ma.is_masked(array)  # np.ma is slow to load


def unmasked(value: object) -> NDArray[Any]:
    """It as a plain array. What lies under a mask is not data, so masked entries are refused."""
    array = np.asanyarray(value)
    if has_masked(array):
        raise InputError("the array has masked entries; say what they are with its `filled` method")
    return np.asarray(array)


def holds_codes(dtype: np.dtype[Any]) -> bool:
    """Whether each item is one character's code."""
    return dtype.kind in "iu" or (dtype.kind, dtype.itemsize) in (("S", 1), ("U", 4))


def check_holds_text(dtype: np.dtype[Any]) -> None:
    if dtype.kind not in "iuSUTO":
        hint = "; from_masks makes a grid from boolean masks" if dtype.kind == "b" else ""
        raise InputError(f"an array must hold characters, strings or integers, not {dtype}{hint}")


def _slabs(array: NDArray[Any]) -> Iterable[Any]:
    """The codes in reading order. They are unsigned, so one comparison finds negative ones too."""
    unsigned = np.dtype(f"u{array.itemsize}")
    codes = array.view(unsigned.newbyteorder(array.dtype.byteorder))
    if array.size <= SLAB:  # an iterator takes as long to make as such an array does to pack
        return [codes.astype(unsigned, copy=False).ravel()]
    flags: Any = ["external_loop", "buffered"]
    return np.nditer(codes, flags, order="C", op_dtypes=unsigned, buffersize=SLAB)


def cell_bytes(array: NDArray[Any]) -> Iterator[NDArray[np.uint8]]:
    """An array's codes as bytes in reading order, a slab at a time, up to any that is not ASCII."""
    dtype = array.dtype
    for slab in _slabs(array):
        if dtype.itemsize > 1 and slab.max() > 127:
            bad = int(np.argmax(slab > 127))
            yield slab[:bad].astype(np.uint8)  # so that the error names the right grid
            code = int(slab.view(f"i{dtype.itemsize}")[bad] if dtype.kind == "i" else slab[bad])
            if dtype.kind == "U" and code <= 0x10FFFF:
                raise InputError(f"unknown character {named(code)}")
            raise InputError(f"the character code {code} is outside 0 to 127")
        yield slab.astype(np.uint8)
