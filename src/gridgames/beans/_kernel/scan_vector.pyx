"""The scan, compiled for vectors."""

from gridgames.beans._kernel.scan cimport export_scan
from gridgames.beans._kernel.strip cimport Scan

cdef Scan functions
scan = export_scan(&functions)
