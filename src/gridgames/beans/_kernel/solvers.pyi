from typing import Self, final

from gridgames._native.packed import Packed
from gridgames._native.solver import Solver

@final
class BeansSolver(Solver):
    def values(self, packed: Packed) -> bytearray: ...

@final
class Values:
    def __new__(cls, packed: Packed, values: bytes, zeros: bytes, ones: bytes) -> Self: ...
    def beans(self) -> bytes: ...
    def options(self, beans: bytes) -> bytes: ...
