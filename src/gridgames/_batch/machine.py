"""How much memory the machine can give this process."""

from __future__ import annotations

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator


def _lines(path: str) -> list[str]:
    try:
        with open(path, encoding="ascii", errors="surrogateescape") as file:
            return file.read().splitlines()
    except OSError:
        return []


def linux_limits(root: str = "") -> Iterator[int]:
    """The memory that is free, and the limit of each control group that the process is within."""
    for line in _lines(f"{root}/proc/meminfo"):
        if line.startswith("MemAvailable:"):
            yield int(line.split()[1]) << 10
    for line in _lines(f"{root}/proc/self/cgroup"):
        _, controllers, group = line.split(":", 2)
        if not controllers:  # version 2
            mount, name = f"{root}/sys/fs/cgroup", "memory.max"
        elif "memory" in controllers.split(","):
            mount, name = f"{root}/sys/fs/cgroup/memory", "memory.limit_in_bytes"
        else:
            continue
        # A parent's limit binds too, and a container sees its own group at the top.
        folders = group.rstrip("/").split("/")
        for depth in range(len(folders)):
            limit = _lines("/".join([mount, *folders[1 : depth + 1], name]))
            yield from map(int, filter(str.isdecimal, limit))


def address_space() -> int:
    """In bytes: what `ulimit -v` and `ulimit -d` allow."""
    if sys.platform == "win32":
        return sys.maxsize
    import resource

    caps = [resource.getrlimit(kind)[0] for kind in (resource.RLIMIT_AS, resource.RLIMIT_DATA)]
    return min((cap for cap in caps if cap != resource.RLIM_INFINITY), default=sys.maxsize)


def machine_memory() -> int:
    """In bytes: the least of all that the system says of its memory and of this process's."""
    if sys.platform == "win32":
        import ctypes

        status = (ctypes.c_uint64 * 8)(64)  # a MEMORYSTATUSEX, which begins with its own size
        ctypes.windll.kernel32.GlobalMemoryStatusEx(status)
        return int(status[2])  # ullAvailPhys
    installed = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE")
    return min(installed, address_space(), *linux_limits())
