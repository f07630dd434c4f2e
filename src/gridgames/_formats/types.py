"""Names for the types in the public signatures."""

import os
from collections.abc import Iterable, Sequence
from typing import IO, Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Cell: TypeAlias = tuple[int, int]
Grid: TypeAlias = str | Sequence[str] | NDArray[Any]
Batch: TypeAlias = Iterable[Grid] | NDArray[Any]
File: TypeAlias = str | os.PathLike[str] | IO[bytes] | IO[str]
Characters: TypeAlias = NDArray[np.bytes_]
