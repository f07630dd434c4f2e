"""One thread, from a file to verdicts, beside the baselines and SciPy, once all agree."""

import pytest
from peers import baseline, fastest, ours, scipy_matching, write_file
from report import duration, times
from workloads import WORKLOADS, Workload, hard_boards


@pytest.fixture
def race(benchmark, record):
    def race(table, names, path, target):
        theirs = baseline("chase", path)
        assert benchmark(ours, "chase", path) == theirs.verdicts
        path.unlink()
        mine, count = benchmark.stats.stats.min, theirs.verdicts.count(b"\n")
        benchmark.extra_info["ratio"] = ratio = theirs.seconds / mine
        each = duration(theirs.seconds / count), duration(mine / count)
        record(table, *names, *each, times(ratio), f"{target}×", met=ratio >= target)

    return race


@pytest.mark.benchmark(min_rounds=2, max_time=2)
@pytest.mark.parametrize(
    "workload", WORKLOADS, ids=lambda workload: workload.name.replace("×", "x")
)
def test_workload(workload, seed, tmp_path, race):
    path = write_file(tmp_path / "grids.txt", workload.stacks(seed))
    race("chase", (workload.name, f"{workload.count:,}"), path, workload.target)


@pytest.mark.benchmark(min_rounds=2, max_time=1)
@pytest.mark.parametrize("board", hard_boards(), ids=lambda board: "{}x{}".format(*board.shape))
def test_hard_board(board, tmp_path, race):
    path = write_file(tmp_path / "grids.txt", [board[None]])
    race("hard", ["{}×{}".format(*board.shape)], path, 1)


@pytest.mark.parametrize(
    ("game", "side", "count"),
    [
        *[("chase", 4, 2000), ("chase", 8, 1000), ("chase", 16, 50), ("chase", 24, 8)],
        *[("chase", 32, 4), ("chase", 64, 4), ("chase", 128, 8), ("chase", 256, 4)],
        ("chase", 512, 2),
        *(("beans", side, 1 + 10**7 // side**2) for side in (4, 16, 64, 256, 1024, 4096, 16384)),
    ],
)
def test_time_against_size(game, side, count, seed, tmp_path, record):
    workload = Workload(game, (side, side), count, "random", 0.2, 0)
    path = write_file(tmp_path / "grids.txt", workload.stacks(seed))
    verdicts, mine = ours(game, path), fastest(lambda: ours(game, path))
    record("plot", game, "gridgames", side, mine / count)
    if game == "chase" and side > 64:  # the baseline would need 5 GB and more
        return
    peers = {"baseline": baseline(game, path)}
    if game == "chase" and side <= 32:
        scipy = peers["SciPy"] = scipy_matching(path)
        cells = ["", "not done in 20 s", duration(mine / count), ""]
        if scipy:
            each = [duration(seconds / count) for seconds in (scipy.building, scipy.seconds, mine)]
            cells = [*each, times(scipy.seconds / mine)]
        record("scipy", workload.name, f"{count:,}", *cells)
    path.unlink()
    for name, timed in peers.items():
        if timed:
            assert timed.verdicts == verdicts
            record("plot", game, name, side, timed.seconds / count)
