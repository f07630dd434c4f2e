"""What each way in costs: a call, a batch, threads, and the command."""

import operator
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from peers import fastest, ours, write_file
from report import duration, times

from gridgames import beans, chase
from gridgames._formats.files import READ_SIZE, stream_runs
from gridgames._formats.reader import FileReader
from gridgames.beans._spec import SPEC as BEANS
from gridgames.chase._spec import SPEC as CHASE

GAMES = {"chase": chase, "beans": beans}
SPECS = {"chase": CHASE, "beans": BEANS}
COMMAND = Path(sysconfig.get_path("scripts"), "gridgames")


def quietly(*command):
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)


def side_by_side(*functions, rounds):
    """Each one's least time, taking turns so that all meet the same noise."""
    turns = [[fastest(function, 0, 1) for function in functions] for _ in range(rounds)]
    return [min(column) for column in zip(*turns, strict=True)]


def cost_of_each_form(game, seed, folder, count=100_000):
    module = GAMES[game]
    stack = module.generate((8, 8), count, seed=seed)
    path = write_file(folder / f"{game}.txt", [stack])
    packed, wide = module.read(path), stack.astype("U1")
    strings, arrays = list(packed), list(stack)
    rows = [grid.split() for grid in strings]
    batch = module.alice_wins_batch
    forms = {
        "a file, as the command takes it": lambda: ours(game, path),
        "a file, through `read` and a batch call": lambda: batch(module.read(path)),
        "what `read` returned": lambda: batch(packed),
        "a 3-D `S1` array": lambda: batch(stack),
        "a 3-D `U1` array": lambda: batch(wide),
        "a list of strings": lambda: batch(strings),
        "a list of lists of rows": lambda: batch(rows),
        "a list of 2-D arrays": lambda: batch(arrays),
        "one `alice_wins` call a string": lambda: list(map(module.alice_wins, strings)),
    }
    return dict(
        zip(forms, (t / count for t in side_by_side(*forms.values(), rounds=7)), strict=True)
    )


def test_forms(seed, tmp_path, record):
    costs = [cost_of_each_form(game, seed, tmp_path) for game in GAMES]
    for form in costs[0]:
        record("interfaces", form, *(duration(cost[form]) for cost in costs))


SIZES = [("chase", 8), *(("beans", side) for side in (8, 13, 40, 150, 1000))]
# Each form of a batch, and the most time that it may take, a file's being 1.
FORMS = {
    "A 3-D array": (lambda stack, path, module: stack, 1),
    "A list of strings": (lambda stack, path, module: list(module.read(path)), 2),
    # Made apart, as a user's are: each has memory and a dtype of its own.
    "A list of 2-D arrays": (lambda stack, path, module: [g.copy().view("S1") for g in stack], 2),
}


@pytest.mark.parametrize("form", FORMS)
def test_a_batch_against_a_file(form, seed, tmp_path, record):
    make, target = FORMS[form]

    def ratio(game, side):
        module = GAMES[game]
        stack = module.generate((side, side), 20_000_000 // side**2, seed=seed)
        path = write_file(tmp_path / "grids.txt", [stack])
        grids = make(stack, path, module)
        calls = (lambda: module.alice_wins_batch(grids), lambda: ours(game, path))
        return operator.truediv(*side_by_side(*calls, rounds=9))

    worst, game, side = max((ratio(*size), *size) for size in SIZES)
    name = f"{form}: its time over a file's, at the worst of {len(SIZES)} sizes"
    found = f"{times(worst)} ({game} {side}×{side})"
    record("targets", name, found, f"at most {target}×", met=worst <= target)


def reading_over_bare_read(game, path, count):
    """The time to check and pack a file, over the time only to read its bytes."""

    def pack():
        with open(path, "rb", buffering=0) as file:
            reader = FileReader(SPECS[game], None, size=path.stat().st_size)
            assert sum(map(len, stream_runs(reader, file))) == count

    def bare_read():
        with open(path, "rb", buffering=0) as file:
            while file.read(READ_SIZE):
                pass

    return operator.truediv(*side_by_side(pack, bare_read, rounds=7))


# Each sweep's sizes by name, with the number of grids that fill a few megabytes.
SWEEPS = {
    "squares of side 8 to 300": {f"side {n}": ((n, n), 3_000_000 // n**2) for n in range(8, 301)},
    "tall grids of 1 to 64 columns": {
        f"width {n}": ((100_000, n), 1 + 30 // n) for n in range(1, 65)
    },
    "mixed sizes": {
        f"sides {low} to {high}": ((range(low, high + 1),) * 2, count)
        for low, high, count in [(2, 8, 50_000), (5, 60, 5000)]
    },
}


@pytest.mark.parametrize("sweep", SWEEPS)
def test_the_reader_against_a_bare_read(sweep, seed, tmp_path, record):
    """It has no target of its own, but shows the reader's share of any valley."""
    path, ratios = tmp_path / "grids.txt", []
    for name, (size, count) in SWEEPS[sweep].items():
        for game, module in GAMES.items():
            text = write_file(path, module.generate_chunks(size, count, seed=seed)).read_bytes()
            for line_end in (b"\n", b"\r\n"):
                path.write_bytes(text.replace(b"\n", line_end))
                ratios.append((reading_over_bare_read(game, path, count), f"{game}, {name}"))
    found = " to ".join(f"{times(ratio)} ({name})" for ratio, name in (min(ratios), max(ratios)))
    record("targets", f"The reader's time over a bare read's, LF and CRLF: {sweep}", found, "none")


@pytest.mark.parametrize("columns", [12, 64])
def test_ten_times_the_rows(columns, seed, tmp_path, record):
    def solve(rows):
        path = write_file(tmp_path / f"{rows}", beans.generate_chunks((rows, columns), seed=seed))
        return lambda: ours("beans", path)

    ratio = operator.truediv(*side_by_side(solve(1_000_000), solve(100_000), rounds=15))
    name = f"A file's time for 1,000,000 rows over 100,000: beans, {columns} columns"
    record("targets", name, times(ratio), "about 10×", met=ratio <= 12)


def test_crlf_is_as_fast(seed, tmp_path, record):
    path = write_file(tmp_path / "lf.txt", beans.generate_chunks((12, 12), 200_000, seed=seed))
    (twin := tmp_path / "crlf.txt").write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    crlf, lf = side_by_side(lambda: ours("beans", twin), lambda: ours("beans", path), rounds=15)
    name = "A CRLF file's time over an LF file's: beans 12×12"
    record("targets", name, times(crlf / lf), "at most 1.2×", met=crlf / lf <= 1.2)


def uneven(seed):
    for turn in range(12):
        yield from chase.generate_chunks((8, 8), 100_000, seed=seed + turn, walls=0.35)
        yield from chase.generate_chunks((40, 40), 10, seed=seed + turn, walls=0.3)
        yield from chase.generate_chunks((110, 110), seed=seed + turn)


BATCHES = {
    "chase 8×8": lambda seed: chase.generate_chunks((8, 8), 4_000_000, seed=seed, walls=0.35),
    "chase 8×8 to 110×110": uneven,
    "beans 8×8": lambda seed: beans.generate_chunks((8, 8), 10_000_000, seed=seed),
}


@pytest.mark.parametrize("way", ["Python", "the command"])
@pytest.mark.parametrize("batch", BATCHES, ids=lambda name: name.replace("×", "x"))
def test_two_workers(batch, way, seed, tmp_path, record):
    game = batch.split()[0]
    path = write_file(tmp_path / "grids.txt", BATCHES[batch](seed))
    grids = GAMES[game].read(path)

    def solve(workers):
        if way == "Python":
            return lambda: GAMES[game].alice_wins_batch(grids, workers=workers)
        return lambda: quietly(COMMAND, "solve", game, path, "--workers", str(workers))

    one, two = side_by_side(solve(1), solve(2), rounds=4)
    path.unlink()
    name = f"Two workers against one: {batch}, from {way}"
    record("targets", name, times(one / two), "at least 1.7×", met=one / two >= 1.7)


def test_start_up(seed, tmp_path, record, monkeypatch):
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)
    path = write_file(tmp_path / "grid.txt", beans.generate_chunks((1000, 1000), seed=seed))
    command, bare = side_by_side(
        lambda: quietly(COMMAND, "solve", "beans", path),
        lambda: quietly(sys.executable, "-c", "import argparse"),
        rounds=100,
    )
    name = 'The whole command on beans 1000×1000, over `python -c "import argparse"`'
    found = f"{times(command / bare)} ({duration(command)})"
    record("targets", name, found, "at most 1.4×", met=command / bare <= 1.4)
