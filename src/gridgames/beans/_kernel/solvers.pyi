from typing import Self, final

from typing_extensions import disjoint_base

from gridgames._native.packed import Packed
from gridgames._native.solver import Solver

@disjoint_base
class BeansSolver(Solver):
    def values(self, packed: Packed) -> bytearray: ...

@final
class MoveSolver(BeansSolver): ...

@final
class Values:
    def __new__(cls, packed: Packed, values: bytes, zeros: bytes, ones: bytes) -> Self: ...
    def beans(self) -> bytes: ...
    def options(self, beans: bytes) -> bytes: ...
