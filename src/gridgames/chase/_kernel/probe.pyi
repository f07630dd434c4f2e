from typing import Any

from gridgames._native.packed import Packed

def default_matching(packed: Packed) -> dict[str, Any]: ...
