"""The two errors that the package raises about a grid."""


def printable(text: str) -> str:
    """Escape what a terminal would obey instead of showing."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in text)


class GridError(Exception):
    """A cause, and as much as is known of where it lies.

    `line` counts from 1, as editors do. `index` is the grid's place in its file or batch and
    counts from 0; a message about a file shows it as an instance, counted from 1.
    """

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
    """The input is not a grid of this game, or asks for grids that cannot be had."""

    __module__ = "gridgames"


class LimitError(GridError):
    """The input is past a stated limit: its sides, its cells or the memory budget."""

    __module__ = "gridgames"
