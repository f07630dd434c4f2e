"""chase grids to and from files and masks."""

from numpy.typing import ArrayLike

from gridgames._formats.grids import Grids, read_grids
from gridgames._formats.masks import grid_from_masks
from gridgames._formats.types import Batch, Characters, File
from gridgames._formats.writer import write_grids
from gridgames.chase._spec import SPEC


def read(file: File) -> Grids:
    """The boards of a path or an open file in the judge's format."""
    return read_grids(SPEC, file)


def from_masks(walls: ArrayLike, pieces: ArrayLike) -> Characters:
    """A board from two boolean masks, or a stack of boards if either mask is 3-D."""
    return grid_from_masks(SPEC, walls, pieces)


def write(grids: Batch, file: File) -> None:
    """Write a batch in the judge's format, to a path or an open file."""
    write_grids(SPEC, grids, file)


# A pickle of `Grids` names this function, and must find it in every release.
read.__module__ = "gridgames.chase"
