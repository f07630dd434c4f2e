"""Arrays that are not plain bytes in reading order, made so a slab at a time."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridgames._formats.reader import Reader

SLAB = 1 << 16  # cells; a slab of 8-byte codes still fits the cache


def feed_cells(reader: Reader, array: NDArray[Any]) -> None:
    """Feed `reader` the array's cells as bytes, refusing any code that a byte cannot hold."""
    dtype = array.dtype
    if dtype.kind not in "iu" and dtype.str[1:] not in ("S1", "U1"):
        hint = "; from_masks makes a grid from boolean masks" if dtype.kind == "b" else ""
        raise reader.error(f"an array's type must be S1, U1 or an integer, not {dtype}{hint}")
    # Unsigned, so that one comparison catches negative codes too.
    unsigned = np.dtype(f"u{dtype.itemsize}")
    codes = np.asarray(array).view(unsigned.newbyteorder(dtype.byteorder))
    slabs: Any = np.nditer(
        codes,
        ["external_loop", "buffered", "zerosize_ok"],
        order="C",
        op_dtypes=unsigned,
        buffersize=SLAB,
    )
    for slab in slabs:
        if slab.max() > 255:
            bad = int(np.argmax(slab > 255))
            reader.feed(slab[:bad].astype(np.uint8))  # so that the error names the right grid
            code = slab.view(f"i{dtype.itemsize}")[bad] if dtype.kind == "i" else slab[bad]
            raise reader.error(f"the character code {code} is outside 0 to 255")
        reader.feed(slab.astype(np.uint8))
