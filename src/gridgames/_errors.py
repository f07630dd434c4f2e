"""The two errors that the package raises about a grid."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from numpy.typing import NDArray


def printable(text: str) -> str:
    """Escape what a terminal would obey instead of showing."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


class GridError(Exception):
    """A cause, and as much as is known of where it lies. `InputError` lists the attributes."""

    def __init__(
        self,
        cause: str,
        *,
        file: str | None = None,
        line: int | None = None,
        index: int | None = None,
    ) -> None:
        super().__init__(cause)
        self.cause = cause
        self.file = file
        self.line = line
        self.index = index
        self.answers: NDArray[Any] | None = None

    def __str__(self) -> str:
        place = [] if self.line is None else [f"line {self.line}"]
        if self.file is not None:
            place.insert(0, printable(self.file))
            if self.index is not None:
                place.append(f"instance {self.index + 1}")
        elif self.index is not None:
            place.insert(0, f"grid at index {self.index}")
        return f"{', '.join(place)}: {self.cause}" if place else self.cause


class InputError(GridError, ValueError):
    """The input is not a grid of this game, or asks for grids that cannot be generated.

    Attributes
    ----------
    cause : str
        What is wrong, without the place.
    file : str or None
        The name of the file that was being read.
    line : int or None
        The line of the file or string, counted from 1 as editors do.
    index : int or None
        The grid's place in its batch or file, counted from 0. A message about a file shows it as
        an instance, counted from 1.
    answers : numpy.ndarray or None
        From a batch call, what that call returns for the grids before `index`. Otherwise None.

    Examples
    --------
    >>> from gridgames import InputError, chase
    >>> try:
    ...     chase.alice_wins_batch(["PP", "P...P", "P.."])
    ... except InputError as error:
    ...     print(error.index, error.answers)
    2 [ True False]
    """

    __module__ = "gridgames"


class LimitError(GridError):
    """The input is past a stated limit on its size, or needs more memory than it can have.

    It has the attributes of `InputError`: `cause`, `file`, `line`, `index` and `answers`.

    Examples
    --------
    >>> from gridgames import LimitError, chase
    >>> try:
    ...     chase.alice_wins_batch(["PP", "P" + "." * 100_000 + "P"], memory=1000)
    ... except LimitError as error:
    ...     print(error.index, error.answers)
    1 [ True]
    """

    __module__ = "gridgames"
