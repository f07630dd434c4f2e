"""What the shared code needs to know of a game."""

from __future__ import annotations

import sys

from gridgames._native.solver import Solver

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType


class Spec:
    """A game's file format, limits and kernel."""

    def __init__(
        self,
        *,
        name: str,
        mark: str,
        pieces: int | None,
        max_cells: int,
        judge_side: int,
        judge_takes_many: bool,
        verdicts: tuple[bytes, bytes],
        verdict_field: str | None,
        solver: type[Solver],
        move_solver: type[Solver],
    ) -> None:
        self.name = name
        self.mark = ord(mark)  # the letter for a piece or a bean
        self.pieces = pieces  # how many marks a grid must have, if that is fixed
        self.max_cells = max_cells
        self.judge_side = judge_side
        self.judge_takes_many = judge_takes_many
        self.verdicts = verdicts  # the judge's lines for Bob and for Alice
        self.verdict_field = verdict_field  # its name in JSON, if a verdict says more than who wins
        self.solver = solver
        self.move_solver = move_solver  # gives the same verdicts, and move maps

    def replace(self, **changes: object) -> Spec:
        """A copy with some attributes changed."""
        spec = object.__new__(Spec)
        vars(spec).update(vars(self), **changes)
        return spec

    @property
    def api(self) -> ModuleType:
        """The game's package, whose public names load on first use."""
        return sys.modules[f"gridgames.{self.name}"]
