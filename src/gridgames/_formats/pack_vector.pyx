"""The reader's fast path, compiled with vector primitives."""

from cpython.pycapsule cimport PyCapsule_New

include "pack.pxi"

function = PyCapsule_New(<void*>pack_rows, NULL, NULL)
