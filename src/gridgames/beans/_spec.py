"""beans' file format and limits."""

from gridgames._spec import Spec
from gridgames.beans._kernel.solvers import BeansSolver, MoveSolver

SPEC = Spec(
    name="beans",
    mark="B",
    pieces=None,
    max_cells=4_000_000_000,
    judge_side=1000,
    judge_takes_many=False,
    verdicts=(b"Bob\n", b"Alice\n"),
    verdict_field="nim_sum",
    solver=BeansSolver,
    move_solver=MoveSolver,
)
