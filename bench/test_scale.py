"""Peak memory, growth with size, and how soon Ctrl-C acts."""

import signal
import subprocess
import time

import pytest
from peers import COMMAND, command_cost, fastest, write_file
from report import duration, times
from workloads import Workload


def random_grids(game, size, count, walls, target=0):
    return Workload(game, size, count, "random", walls, target)


@pytest.mark.parametrize(
    "workload",
    [
        random_grids("beans", (10_000, 20_000), 1, 0.2, target=160),
        random_grids("chase", (8, 8), 100_000, 0.2, target=32),
        random_grids("chase", (8, 8), 10_000_000, 0.2, target=32),
    ],
    ids=lambda workload: f"{workload.game}-{workload.size[1]}-{workload.count}",
)
def test_peak_memory(workload, seed, tmp_path, record):
    path = write_file(tmp_path / "grids.txt", workload.stacks(seed))
    seconds, megabytes = command_cost(workload.game, path)
    path.unlink()
    name = f"The command's peak memory: {workload.count:,} of {workload.game} {workload.name}"
    found = f"{megabytes:.0f} MB ({duration(seconds)})"
    record(
        "targets", name, found, f"at most {workload.target} MB", met=megabytes <= workload.target
    )


@pytest.mark.parametrize(
    ("name", "small", "large"),
    [
        ("chase instances", ("chase", (8, 8), 100_000), ("chase", (8, 8), 1_000_000)),
        ("beans rows", ("beans", (8000, 10_000), 1), ("beans", (80_000, 10_000), 1)),
        ("beans columns", ("beans", (10_000, 8000), 1), ("beans", (10_000, 80_000), 1)),
    ],
)
def test_ten_times_the_input(name, small, large, seed, tmp_path, record):
    def seconds(game, size, count):
        path = write_file(tmp_path / "grids.txt", random_grids(game, size, count, 0.2).stacks(seed))
        command = [*COMMAND, "solve", game, path]
        return fastest(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True), 2)

    # A new process each time: within one, only the small grid's memory would be warm.
    start_up = seconds(small[0], (2, 2), 1)
    ratio = (seconds(*large) - start_up) / (seconds(*small) - start_up)
    record(
        "targets",
        f"The command's time past start-up for ten times the {name}",
        times(ratio),
        "about 10×",
        met=ratio <= 12,
    )


@pytest.mark.parametrize(
    "workload",
    [
        Workload("chase", (120, 120), 2, "split", 0.2, 0),
        random_grids("chase", (600, 600), 2, 0.2),
        random_grids("chase", (5000, 5000), 2, 0.01),
    ],
    ids=lambda workload: f"{workload.family}-{workload.size[0]}",
)
def test_ctrl_c(workload, seed, tmp_path, record):
    path = write_file(tmp_path / "grids.txt", workload.stacks(seed))
    waits = []
    for workers in ("1", "2"):
        for delay in (0.3, 0.7, 1.5, 3):
            with subprocess.Popen(
                [*COMMAND, "solve", "chase", path, "--workers", workers],
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            ) as process:
                time.sleep(delay)
                began = time.perf_counter()
                process.send_signal(signal.SIGINT)
                assert process.wait() == -signal.SIGINT
                waits.append(time.perf_counter() - began)
    name = f"From Ctrl-C to exit, worst of {len(waits)}: chase {workload.name}"
    record("targets", name, duration(max(waits)), "at most 500 ms", met=max(waits) <= 0.5)
