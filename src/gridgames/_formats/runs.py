"""Packs any batch, a run of grids at a time."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from gridgames._errors import GridError, InputError
from gridgames._formats.forms import plain_batch
from gridgames._formats.grids import Grids
from gridgames._formats.reader import Packer, check_size
from gridgames._formats.types import Batch
from gridgames._native.packed import Packed
from gridgames._spec import Spec

Run = tuple[Packed, int, int]  # the grids from a start to a stop

PLANE_BYTES = 1 << 17  # packed at a time: few enough to be used while still in the cache


def checked_batch(spec: Spec, grids: Batch) -> Iterable[Any]:
    """The batch as `Grids` of this game, as a 3-D array of codes, or else as no array at all."""
    if isinstance(grids, Grids) and grids._spec is not spec:
        raise InputError(f"these grids were read for {grids._spec.name}, not {spec.name}")
    return plain_batch(grids, partial(check_size, spec))


def run_length(stack: NDArray[Any]) -> int:
    """How many of a 3-D array's grids to pack at a time."""
    _, rows, columns = stack.shape
    return 1 + PLANE_BYTES // int(rows * ((columns + 7) // 8))


def _fill(packer: Packer, grids: Iterable[Any]) -> Iterator[None]:
    """Add the grids, with a pause after each run."""
    if isinstance(grids, np.ndarray):
        for first in range(0, len(grids), length := run_length(grids)):
            packer.add_array(grids[first : first + length])
            yield
    else:
        items = iter(grids)
        while packer.add_some(items, PLANE_BYTES):
            yield


def packed_runs(spec: Spec, grids: Iterable[Any]) -> Iterator[Run]:
    """Runs of a checked batch. A bad grid raises in its turn."""
    if isinstance(grids, Grids) and grids._indices.step == 1:
        if grids:
            yield grids._packed, grids._indices.start, grids._indices.stop
        return
    packer = Packer(spec, first_index=0)
    try:
        for _ in _fill(packer, grids):
            packed = packer.take()
            yield packed, 0, len(packed)
    except GridError:
        yield packer.packed, 0, len(packer.packed)
        raise
    yield packer.packed, 0, len(packer.packed)


def stack_runs(spec: Spec, stacks: Iterable[NDArray[Any]]) -> Iterator[Run]:
    """A run for each 3-D array of codes. Each is overwritten by the next."""
    packer = Packer(spec)
    for stack in stacks:
        packer.add_array(stack)
        yield packer.packed, 0, len(stack)
        packer.drop()
