"""Names for the types in the public signatures."""

import os
from collections.abc import Iterable, Sequence
from typing import IO, Any, Protocol, TypeAlias

import numpy as np
from numpy.typing import NDArray


class Array(Protocol):
    """A NumPy array, or another library's that NumPy can convert."""

    def __array__(self) -> NDArray[Any]: ...


Cell: TypeAlias = tuple[int, int]
Grid: TypeAlias = str | Sequence[str] | Sequence[Sequence[str]] | Array
Batch: TypeAlias = Iterable[Grid] | Array
File: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
Characters: TypeAlias = NDArray[np.bytes_]
