from typing import final

from typing_extensions import disjoint_base

from gridgames._native.packed import Packed
from gridgames._native.solver import Solver

_Position = tuple[tuple[int, int], tuple[int, int]]

@disjoint_base
class ChaseSolver(Solver):
    def force(
        self,
        *,
        bitboard: bool = True,
        few_cells: bool = True,
        shortcut: bool = True,
        dense: bool = True,
        searches: bool = True,
        flow: bool = True,
        labels: int | None = None,
    ) -> None: ...
    @property
    def flow_runs(self) -> int: ...
    def load(self, packed: Packed) -> None: ...
    def ban(self, position: _Position) -> None: ...
    def unban(self, position: _Position) -> None: ...
    def mover_wins(self, position: _Position) -> bool: ...

@final
class MoveSolver(ChaseSolver): ...

@final
class Mapper(ChaseSolver):
    def win_map(self, packed: Packed, piece: bool) -> bytearray: ...
    def win_table(self, packed: Packed) -> bytearray: ...
    def strategy(self, packed: Packed) -> bytearray: ...
