"""The row scan, compiled with vector primitives."""

from cpython.pycapsule cimport PyCapsule_New

include "scan.pxi"

function = PyCapsule_New(<void*>sweep_rows, NULL, NULL)
