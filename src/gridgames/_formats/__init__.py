"""Grids in and out.

    a file      files (loading, for `read`)  ->  reader.FileReader  ->  packed grids
    objects     runs, forms, arrays, tray    ->  reader.Packer      ->  packed grids
    a batch     runs                         ->  writer             ->  saving, waiting

Under both readers, `parse` sends clean text to `pack`, which is fast and refuses nothing. All other
text goes a byte at a time to `grammar` and `cells`, which alone say what is valid. `parser` is
their state, and `faults` has their messages.
"""

from gridgames._native.cpu import VECTOR_PATH

# The reader imports these from C, where tools that bundle an application cannot see it.
from gridgames._formats import faults, naming  # noqa: F401  # isort: skip

if VECTOR_PATH != "portable":
    from gridgames._formats import pack_vector  # noqa: F401
