from collections.abc import Callable
from typing import Self, final

from typing_extensions import disjoint_base

from gridgames._errors import GridError
from gridgames._native.packed import Packed

@final
class Answers:
    verdicts: bytes
    maps: bytearray
    shapes: bytes
    error: GridError | None

@disjoint_base
class Solver:
    def __new__(cls, memory: int = ..., poll: Callable[[float], None] | None = None) -> Self: ...
    @property
    def poll(self) -> Callable[[float], None] | None: ...
    @property
    def cell_bytes(self) -> int: ...
    def chunk_size(self, rows: int, columns: int) -> int: ...
    def chunk_end(self, packed: Packed, start: int) -> int: ...
    def solve_one(self, packed: Packed) -> int: ...
    def solve(self, packed: Packed, start: int, stop: int) -> Answers: ...

def verdict_lines(answers: bytes, bob: bytes, alice: bytes) -> bytes: ...
