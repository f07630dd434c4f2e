"""The choice between the vector path and the portable one, made once, at import."""

from gridgames._native.intrinsics cimport vector_unit

import os

cdef bint portable = os.environ.get("GRIDGAMES_PORTABLE", "") not in ("", "0")

VECTOR_PATH = "portable" if portable else vector_unit().decode("ascii") or "portable"
