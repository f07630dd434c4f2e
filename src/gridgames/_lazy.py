"""Imports on first use, so that the command starts without NumPy, typing or the other game.

For the same reason, modules on the command's path define their own `TYPE_CHECKING = False`.
"""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import ModuleType
    from typing import Any


def export_on_first_use(package: dict[str, Any], import_api: Callable[[], ModuleType]) -> None:
    """Give a package a module's public names, once any of them is asked for."""

    def exported() -> dict[str, Any]:
        public = {name: item for name, item in vars(import_api()).items() if name[0] != "_"}
        package.update(public, __all__=sorted(public))
        return package

    def get(name: str) -> object:
        if (name.startswith("_") and name != "__all__") or name not in exported():
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        return package[name]

    package.update(__getattr__=get, __dir__=lambda: sorted(exported()))
