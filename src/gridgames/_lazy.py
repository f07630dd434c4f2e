"""Imports on first use, so that the command starts without NumPy, typing or the other game.

For the same reason, modules on the command's path define their own `TYPE_CHECKING = False`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


def load(module: str) -> Any:
    """Import a module by its full name."""
    return __import__(module, fromlist=["__name__"])


def lazy_attributes(
    package: dict[str, Any], **homes: str
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """A package's `__getattr__` and `__dir__`, given the submodule that holds, or is, each name."""

    def get(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        module = load(f"{package['__name__']}.{homes[name]}")
        package[name] = module if homes[name] == name else getattr(module, name)
        return package[name]

    return get, lambda: sorted({*package, *homes})
