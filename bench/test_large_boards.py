"""chase boards far past the baseline's reach: time, memory, odd shapes and refusals."""

import time
from statistics import mean, median

import pytest
from helpers import corridor, with_pocket
from peers import command_cost, fastest, write_file
from report import duration, times
from workloads import Workload

from gridgames import LimitError, chase


@pytest.mark.parametrize(
    ("side", "walls", "count", "target"),
    [
        (128, 0.2, 50, 512),
        (256, 0.15, 20, 512),
        (500, 0.2, 4, 512),
        (1000, 0, 20, 512),
        (1000, 0.1, 8, 512),
        (1000, 0.15, 2, 512),
        (1000, 0.2, 1, 2147),  # the default budget
        (2000, 0.1, 2, 1000),
    ],
)
def test_the_command(side, walls, count, target, seed, tmp_path, record):
    workload = Workload("chase", (side, side), count, "random", walls, target)
    seconds, megabytes = command_cost("chase", write_file(tmp_path / "in", workload.stacks(seed)))
    cells = str(count), duration(seconds / count), f"{megabytes:,.0f} MB", f"{target:,} MB"
    record("large", workload.name, *cells, met=megabytes <= target)


def test_ten_times_the_cells(seed, record):
    def seconds(side, count):
        boards = chase.generate((side, side), count, seed=seed, walls=0.1)
        return [fastest(lambda board=board: chase.alice_wins(board), 0) for board in boards]

    large, small = seconds(1000, 30), seconds(316, 300)
    ratio = mean(large) / mean(small)
    name = "A chase board's mean time at 1000×1000 (30 boards) over 316×316 (300), 10% walls"
    found = f"{times(ratio)} (medians: {times(median(large) / median(small))})"
    record("targets", name, found, "at most 25×", met=ratio <= 25)


def test_sealed_pockets(seed, record):
    board = chase.generate((1000, 1000), seed=seed)[0]
    seconds = [fastest(lambda n=n: chase.alice_wins(with_pocket(board, n))) for n in (1, 2, 3)]
    # Two cells are one domino, which leaves no source, so that board costs just its cover.
    ratio = max(seconds) / seconds[1]
    name = "A piece sealed in 1, 2 or 3 cells, over the cover: 1000×1000, 20% walls"
    found = f"{times(ratio)} ({', '.join(map(duration, seconds))})"
    record("targets", name, found, "at most 2×", met=ratio <= 2)


def test_a_larger_budget_is_no_slower(record):
    board = corridor(17_500, 32)
    usual = fastest(lambda: chase.alice_wins(board))
    ratio = usual / fastest(lambda: chase.alice_wins(board, memory=300 << 20))
    name = "The default budget's time over that of 300 MiB: a 3×17,500 corridor"
    record("targets", name, f"{times(ratio)} ({duration(usual)})", "about 1×", met=ratio <= 1.5)


@pytest.mark.parametrize(
    ("side", "family", "walls"), [(2000, "random", 0.2), (1000, "random", 0.3), (300, "maze", 0)]
)
def test_refusal(side, family, walls, seed, record):
    board = chase.generate((side, side), seed=seed, family=family, walls=walls)[0]
    began = time.perf_counter()
    with pytest.raises(LimitError, match="needs about"):
        chase.alice_wins(board)
    seconds = time.perf_counter() - began
    name = f"To refuse a board past the budget: {side}×{side} {family}, {walls:.0%} walls"
    record("targets", name, duration(seconds), "at most 10 s", met=seconds <= 10)
