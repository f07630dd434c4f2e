"""The reader's fast path, compiled with vector primitives."""

from cpython.pycapsule cimport PyCapsule_New

from gridgames._formats.pack cimport pack_grids

function = PyCapsule_New(<void*>pack_grids, NULL, NULL)
