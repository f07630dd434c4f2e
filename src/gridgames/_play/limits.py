"""The largest grids that can be played on and drawn."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from gridgames._errors import LimitError
from gridgames._spec import Spec


class Limit(NamedTuple):
    cells: int
    purpose: str

    def check(
        self, shape: tuple[int, ...], file: str | None = None, index: int | None = None
    ) -> None:
        if shape[0] * shape[1] > self.cells:
            cause = f"the grid is past the limit of {self.cells:,} cells {self.purpose}"
            raise LimitError(cause, file=file, index=index)

    @contextmanager
    def reading(self, spec: Spec) -> Iterator[Spec]:
        """A spec with which the reader refuses a larger grid from its size, before its cells."""
        try:
            yield spec.replace(max_cells=min(spec.max_cells, self.cells))
        except LimitError as error:
            if error.cause.endswith(f" {self.cells:,} cells"):
                error.cause += f" {self.purpose}"
                error.args = (error.cause,)
            raise


GAME_LIMIT = Limit(50_000_000, "for a Game")  # about a gigabyte, if every cell has a bean
PICTURE_LIMIT = Limit(250_000, "for a picture")  # more is too much for most SVG viewers
