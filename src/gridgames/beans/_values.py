"""A solved grid's values."""

import numpy as np
from numpy.typing import NDArray

from gridgames._native.packed import Packed
from gridgames.beans._kernel.solvers import BeansSolver


def grid_values(packed: Packed) -> NDArray[np.int8]:
    rows, columns = packed.shape(0)
    values = np.frombuffer(BeansSolver().values(packed), np.int8, rows * columns)
    return values.reshape(rows, columns)
