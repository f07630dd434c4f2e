"""beans' kernel. docs/beans.md gives the method and its terms. Each file uses only later ones.

solvers, values   what Python calls: batches, and one grid
moves             the moves of one bean
queues, bands     fill the scan's slots, from many grids and from one
scanner           calls the copy of the scan that is chosen here
scan              the loop over rows, compiled as scan_word and scan_vector
tile              copies rows into slots, and values out
row, slots        a row's values from those below; the bit operations for that
strip             the scan's input and output
"""

from gridgames._native.cpu import VECTOR_PATH

# The vector twin may be loaded only on a CPU that has its instructions.
if VECTOR_PATH == "portable":
    from gridgames.beans._kernel.scan_word import scan
else:
    from gridgames.beans._kernel.scan_vector import scan

__all__ = ["scan"]
