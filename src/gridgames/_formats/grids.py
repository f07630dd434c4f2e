"""The grids of a file, kept packed."""

from __future__ import annotations

import io
import operator
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

from gridgames._formats.files import feed_file
from gridgames._formats.reader import Reader

if TYPE_CHECKING:
    from gridgames._formats.types import File
    from gridgames._native.packed import Packed
    from gridgames._spec import Spec


class Grids(Sequence[str]):
    """What `read` returns: an immutable sequence of one game's grids, at two bits a cell.

    An item is a multi-line string, made when asked for; a slice is a view. A batch call takes
    the whole at kernel speed.
    """

    __module__ = "gridgames"
    __slots__ = ("_indices", "_packed", "_spec")

    def __init__(self, spec: Spec, packed: Packed, indices: range) -> None:
        self._spec, self._packed, self._indices = spec, packed, indices

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: int) -> str: ...
    @overload
    def __getitem__(self, index: slice) -> Grids: ...
    def __getitem__(self, index: int | slice) -> str | Grids:
        if isinstance(index, slice):
            return Grids(self._spec, self._packed, self._indices[index])
        return self._packed.text(self._indices[index], self._spec.mark)

    def __repr__(self) -> str:
        return f"<Grids: {len(self)} of {self._spec.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle is the judge's format and a call to `read`, so it outlives the packed layout.
        if not self:
            return operator.getitem, (Grids(self._spec, self._packed, range(1)), slice(0))
        text = "\n".join(
            "{} {}\n{}\n".format(*self._packed.shape(index), grid)
            for index, grid in zip(self._indices, self, strict=True)
        )
        return self._spec.api.read, (io.BytesIO(text.encode()),)


def read_grids(spec: Spec, file: File, name: str | None = None) -> Grids:
    if isinstance(file, str | os.PathLike):
        with open(file, "rb", buffering=0) as opened:
            return read_grids(spec, opened)
    if not hasattr(file, "read"):
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
    reader = Reader(spec, name or str(getattr(file, "name", "<file>")), False, 0)
    for _ in feed_file(reader, file):
        pass
    return Grids(spec, reader.packed, range(len(reader.packed)))
