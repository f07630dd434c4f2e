"""Cuts every kind of batch into jobs."""

from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from gridgames._batch.jobs import packed_jobs
from gridgames._errors import GridError
from gridgames._formats.reader import Packer
from gridgames._formats.runs import checked_batch, packed_runs, run_length
from gridgames._formats.types import Batch
from gridgames._native.solver import Answers, Solver
from gridgames._spec import Spec

if TYPE_CHECKING:
    from gridgames._batch.run import Job


def _solve_stack(spec: Spec, stack: NDArray[Any], first: int, solver: Solver) -> Answers:
    packer = Packer(spec, first_index=first, poll=solver.poll)
    failure = None
    try:
        packer.add_array(stack)
    except GridError as error:
        failure = error  # the grids before it are still answered
    answers = solver.solve(packer.packed, 0, len(packer.packed))
    answers.error = answers.error or failure
    return answers


def batch_jobs(spec: Spec, kernel: type[Solver], grids: Batch) -> "Iterator[Job]":
    batch = checked_batch(spec, grids)
    if isinstance(batch, np.ndarray):
        # Each job packs its own slice, so the threads share that work too.
        size = min(kernel().chunk_size(*batch.shape[1:]), run_length(batch))
        for first in range(0, len(batch), size):
            yield partial(_solve_stack, spec, batch[first : first + size], first)
    else:
        for run in packed_runs(spec, batch):
            yield from packed_jobs(kernel, *run)
