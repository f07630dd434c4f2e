"""`from_masks`, for either game."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from gridgames._errors import InputError
from gridgames._formats.arrays import unmasked
from gridgames._formats.types import Characters
from gridgames._spec import Spec


def _plain(mask: object) -> NDArray[Any]:
    """NumPy drops the masks of arrays inside a list, so those are looked at first."""
    if isinstance(mask, list | tuple) and mask and np.ndim(mask[0]):
        mask = [_plain(part) for part in mask]
    return unmasked(mask)


def grid_from_masks(spec: Spec, walls: ArrayLike, marks: ArrayLike) -> Characters:
    walls, marks = _plain(walls), _plain(marks)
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
