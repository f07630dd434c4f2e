"""The grids of a file, kept packed."""

from __future__ import annotations

import io
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

if TYPE_CHECKING:
    from gridgames._native.packed import Packed
    from gridgames._spec import Spec


class Grids(Sequence[str]):
    r"""What `read` returns: an immutable sequence of one game's grids, stored packed.

    An item is a multi-line string, made when asked for. A slice is a view, and copies nothing. A
    batch call or `write` takes the whole with no Python per grid. It pickles as text in the
    judge's format. `read` is the only way to make one.

    Examples
    --------
    >>> import io
    >>> from gridgames import chase
    >>> boards = chase.read(io.StringIO("1 2\nPP\n\n2 2\nP.\n#P\n"))
    >>> boards
    <Grids: 2 of chase>
    >>> print(boards[1])
    P.
    #P
    >>> chase.alice_wins_batch(boards[:1])
    array([ True])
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
        try:
            place = self._indices[index]
        except IndexError:
            raise IndexError("grid index out of range") from None
        return self._packed.text(place, self._spec.mark)

    def __repr__(self) -> str:
        return f"<Grids: {len(self)} of {self._spec.name}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # A pickle is the judge's format and a call to `read`, so it outlives the packed layout.
        if not self:
            return operator.getitem, (Grids(self._spec, self._packed, range(1)), slice(0))
        self._spec.api.write(self, text := io.BytesIO())
        text.seek(0)
        return self._spec.api.read, (text,)
