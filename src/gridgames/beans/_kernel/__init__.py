"""beans' kernel. docs/beans.md gives the method and its terms."""

from gridgames._native.cpu import VECTOR_PATH

# The vector twin may be loaded only on a CPU that has its instructions.
if VECTOR_PATH == "portable":
    from gridgames.beans._kernel.scan_word import scan
else:
    from gridgames.beans._kernel.scan_vector import scan

__all__ = ["scan"]
