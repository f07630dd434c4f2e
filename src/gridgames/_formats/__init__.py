"""Grids in and out, for both games: the reader, the writer, arrays, masks and `Grids`."""

from gridgames._native.cpu import VECTOR_PATH

# The reader imports these from C, where tools that bundle an application cannot see it.
from gridgames._formats import faults, naming  # noqa: F401  # isort: skip

if VECTOR_PATH != "portable":
    from gridgames._formats import pack_vector  # noqa: F401
