"""`read`, for either game."""

import os

from gridgames._formats.files import feed_file, size_on_disk
from gridgames._formats.grids import Grids
from gridgames._formats.reader import FileReader
from gridgames._formats.types import File
from gridgames._spec import Spec


def read_grids(spec: Spec, file: File, name: str | None = None) -> Grids:
    if isinstance(file, str | os.PathLike):
        with open(file, "rb", buffering=0) as opened:
            return read_grids(spec, opened, os.fsdecode(file))
    if not hasattr(file, "read"):
        raise TypeError(f"expected a path or an open file, not {type(file).__name__}")
    name = name or str(getattr(file, "name", "<file>"))
    reader = FileReader(spec, name, size=size_on_disk(file))
    for _ in feed_file(reader, file):
        pass
    return Grids(spec, reader.packed, range(len(reader.packed)))
