"""chase grids to and from files and masks."""

from numpy.typing import ArrayLike

from gridgames._formats.grids import Grids
from gridgames._formats.loading import read_grids
from gridgames._formats.masks import grid_from_masks
from gridgames._formats.types import Batch, Characters, File
from gridgames._formats.writer import write_grids
from gridgames.chase._spec import SPEC


def read(file: File) -> Grids:
    r"""The boards of a file in the judge's format.

    The file is read as leniently as by the command: any line ends, spaces between cells, a title or
    a count above the first size line, and any number of instances.

    Parameters
    ----------
    file : path or file object
        An open file may be binary or text. It is read to its end, and left open.

    Returns
    -------
    Grids
        An immutable sequence of multi-line strings, stored packed.

    Raises
    ------
    InputError
        If the file is not in that format. The error gives the line, the instance and the cause.
    LimitError
        If a size is past the limits.

    Examples
    --------
    >>> import io
    >>> from gridgames import chase
    >>> list(chase.read(io.StringIO("2 2\nP.\n#P\n")))
    ['P.\n#P']
    """
    return read_grids(SPEC, file)


def from_masks(walls: ArrayLike, pieces: ArrayLike) -> Characters:
    """A board from two boolean masks, or a stack of boards if either mask is 3-D.

    Parameters
    ----------
    walls, pieces : array_like of bool
        Each is (rows, columns) or (count, rows, columns). A 2-D mask serves the whole stack.

    Returns
    -------
    numpy.ndarray
        Of type ``S1``, with ``#`` for a wall, ``P`` for a piece and ``.`` elsewhere.

    Raises
    ------
    InputError
        If the shapes differ, a mask is not boolean, or both are true for one cell.

    Examples
    --------
    >>> from gridgames import chase
    >>> chase.from_masks([[False, True, False]], [[True, False, True]])
    array([[b'P', b'#', b'P']], dtype='|S1')
    """
    return grid_from_masks(SPEC, walls, pieces)


def write(grids: Batch, file: File) -> None:
    """Write boards in the judge's format, with an empty line between each two.

    Parameters
    ----------
    grids : iterable of boards, 3-D array or Grids
        A board is a multi-line string, a sequence of rows or a 2-D array of characters.
    file : path or file object
        A path is replaced only once all is written, so an error leaves an old file as it was. An
        open file may be binary or text, and is left open.

    Raises
    ------
    InputError
        If an item is no board of this game. An open file then holds those before it.

    Examples
    --------
    >>> import sys
    >>> from gridgames import chase
    >>> chase.write(["PP", ["P.", "#P"]], sys.stdout)
    1 2
    PP
    <BLANKLINE>
    2 2
    P.
    #P
    """
    write_grids(SPEC, grids, file)


# A pickle of `Grids` names this function, and must find it in every release.
read.__module__ = "gridgames.chase"
