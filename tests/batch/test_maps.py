"""A batch's maps go into one array. What is in them is tested with each game."""

import io
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from helpers import measures_memory, sample
from oracles.file_format import clean

from gridgames import InputError, beans
from gridgames._batch.batches import batch_jobs
from gridgames.beans._kernel.solvers import MoveSolver
from gridgames.beans._spec import SPEC

GRIDS = sample("beans", (30, 40), 10) * 70  # several jobs' worth
FORMS = {
    "list": list,
    "iterator": lambda grids: (grid for grid in grids),
    "read": lambda grids: beans.read(io.BytesIO(clean(grids))),
}


def assert_maps_of_grids(found, count, call="move_map"):
    expected = np.array([getattr(beans, call)(grid) for grid in GRIDS[:10]] * 70)
    np.testing.assert_array_equal(found, expected[:count], strict=True)


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("count", [1, 700])
def test_maps_come_in_order_in_a_writable_array(workers, form, count):
    maps = beans.move_map_batch(FORMS[form](GRIDS[:count]), workers=workers)
    assert_maps_of_grids(maps, count)
    assert maps.flags.writeable
    assert maps.flags.c_contiguous


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("index", [1, 218, 699])
def test_the_first_grid_of_another_size_is_refused(workers, form, index):
    turned = ["." * 30] * 40  # as many cells as the others
    batch = FORMS[form]([*GRIDS[:index], turned, ["B"], *GRIDS])
    with pytest.raises(InputError, match=f"^grid at index {index}: .*40x30.*30x40") as caught:
        beans.move_map_batch(batch, workers=workers)
    assert_maps_of_grids(caught.value.answers, index)


@pytest.mark.parametrize("call", ["move_map"])
def test_the_maps_before_a_bad_grid_are_kept(call):
    with pytest.raises(InputError, match="index 300") as caught:
        getattr(beans, f"{call}_batch")([*GRIDS[:300], "x"], workers=2)
    assert_maps_of_grids(caught.value.answers, 300, call)


@pytest.mark.parametrize(
    ("batch", "shape"),
    [([], (0, 0, 0, 4)), (iter(()), (0, 0, 0, 4)), (np.empty((0, 2, 3), "S1"), (0, 2, 3, 4))],
)
def test_an_empty_batch(batch, shape):
    maps = beans.move_map_batch(batch)
    assert (maps.shape, maps.dtype) == (shape, np.int8)


def test_a_length_that_is_too_short_loses_nothing():
    class Understated(list):
        def __len__(self):
            return 218  # just one job's worth

    assert_maps_of_grids(beans.move_map_batch(Understated(GRIDS)), 700)


def test_no_job_has_more_than_a_megabyte_of_maps():
    stack = np.broadcast_to(b".", (5000, 2, 1000))
    for batch in (stack, iter(stack)):
        sizes = [len(job(MoveSolver()).maps) for job in batch_jobs(SPEC, MoveSolver, batch)]
        assert sum(sizes) == 4 * stack.size
        assert max(sizes) <= 1 << 20


@pytest.mark.parametrize(
    ("shape", "form", "workers"),
    [((1000, 100, 100), np.asarray, 2), ((1000, 100, 100), iter, 1), ((1, 3000, 3000), list, 1)],
)
def test_a_large_result_is_held_once(shape, form, workers):
    batch = form(np.broadcast_to(b".", shape))
    tracemalloc.start()
    try:
        size = beans.move_map_batch(batch, workers=workers).nbytes
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert size <= peak < 1.4 * size


@measures_memory
def test_a_result_that_cannot_be_allocated_is_past_a_limit():
    script = """
import itertools, mmap, resource, numpy as np
from gridgames import LimitError, beans
cap = int(open("/proc/self/statm").read().split()[0]) * mmap.PAGESIZE + (250 << 20)
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
grid = np.full((500, 500), b".")
huge = np.broadcast_to(b".", (17_000, 17_000))  # free-threaded Python has reserved a GiB already
for batch in (np.broadcast_to(grid, (10**6, 500, 500)), [huge], itertools.repeat(grid)):
    try:
        beans.move_map_batch(batch)
    except LimitError as error:
        print("out of memory" in error.cause, len(error.answers) == error.index, error.index > 0)
"""
    said = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert said.splitlines() == ["True True False", "True True False", "True True True"]
