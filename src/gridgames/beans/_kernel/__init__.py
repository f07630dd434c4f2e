"""beans' kernel. docs/beans.md gives the method and its terms."""

from gridgames._native.cpu import VECTOR_PATH
from gridgames.beans._kernel.scan_word import scan as word_scan

# The vector twin may be loaded only on a CPU that has its instructions.
if VECTOR_PATH == "portable":
    widest_scan = word_scan
else:
    from gridgames.beans._kernel.scan_vector import scan as widest_scan

__all__ = ["widest_scan", "word_scan"]
