"""A grid as it is to be shown, in a terminal or in SVG."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridgames._play.moves import Move

# Tints of Okabe and Ito's sky blue, orange, bluish green and yellow, which stay apart under the
# common kinds of colour blindness. A value is always shown by a symbol as well.
PALETTE = ("#9ad2f2", "#f0b84d", "#4dbb9d", "#f7f0a0")


class Picture(NamedTuple):
    rows: Sequence[str]  # '#', '.', or any other character for what stands on the cell
    token: str  # what that is called
    wraps: bool = False
    values: NDArray[np.int8] | None = None  # a map: an index into `legend`, or -1
    legend: Sequence[tuple[str, str]] = ()  # a symbol and its meaning
    arrows: Sequence[Move] = ()
    arrow_meaning: str = "winning move"
