"""chase's file format and limits."""

from gridgames._spec import Spec
from gridgames.chase._kernel.solvers import ChaseSolver, MoveSolver

SPEC = Spec(
    name="chase",
    mark="P",
    pieces=2,
    max_cells=25_000_000,
    judge_side=8,
    judge_takes_many=True,
    verdicts=(b"Bob wins.\n", b"Alice wins.\n"),
    verdict_field=None,
    solver=ChaseSolver,
    move_solver=MoveSolver,
)

# For a question about the board alone.
ANY_PIECES = SPEC.replace(pieces=None)
