"""What every kernel stands on: packed grids, the memory budget and Ctrl-C, vector primitives."""

# Other extensions import these from C, where tools that bundle an application cannot see it.
from gridgames._native import cpu, meter, packed, solver  # noqa: F401
