from typing import final

from typing_extensions import disjoint_base

from gridgames._native.solver import Solver

@disjoint_base
class BeansSolver(Solver): ...

@final
class GrundySolver(BeansSolver): ...

@final
class MoveSolver(BeansSolver): ...
