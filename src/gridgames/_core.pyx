"""What the reader and both kernels stand on. One extension, since each costs time to import."""

from cpython.bytes cimport PyBytes_AsString, PyBytes_FromStringAndSize
from cpython.exc cimport PyErr_CheckSignals
from cpython.pycapsule cimport PyCapsule_GetPointer
from libc.stdint cimport SIZE_MAX, UINT64_MAX
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy

from gridgames._intrinsics cimport prefer_huge_pages, vector_unit

import os

from gridgames._errors import LimitError

include "_meter.pxi"
include "_packed.pxi"
include "_solver.pxi"
include "_dispatch.pxi"
