"""`from_masks`, for either game."""

import numpy as np
from numpy.typing import ArrayLike

from gridgames._errors import InputError
from gridgames._formats.types import Characters
from gridgames._spec import Spec


def grid_from_masks(spec: Spec, walls: ArrayLike, marks: ArrayLike) -> Characters:
    walls, marks = np.asarray(walls), np.asarray(marks)
    for mask in (walls, marks):
        if mask.dtype != np.bool_ or mask.ndim not in (2, 3):
            raise InputError(
                f"a mask is a boolean array of 2 or 3 dimensions, not {mask.ndim} of {mask.dtype}"
            )
    # A single mask may serve a whole stack, but a row or column is never stretched to fit.
    shared = min(walls.ndim, marks.ndim)
    if walls.shape[-shared:] != marks.shape[-shared:]:
        raise InputError(f"the masks' shapes differ: {walls.shape} and {marks.shape}")
    clash = walls & marks
    if clash.any():
        where = tuple(map(int, np.unravel_index(clash.argmax(), clash.shape)))
        raise InputError(f"both masks are true at index {where}")
    codes = np.full(clash.shape, ord("."), np.uint8)
    codes -= walls * np.uint8(ord(".") - ord("#"))
    codes += marks * np.uint8(spec.mark - ord("."))
    return codes.view("S1")
