"""Workers that read their own parts of a file give just what one worker gives."""

import os
import random

import pytest
from fuzzers.reader import SPECS, draw_file, draw_grids
from helpers import sample
from oracles.file_format import clean

from gridgames import InputError, LimitError
from gridgames._batch import parts
from gridgames._batch.jobs import solve_file

pytestmark = pytest.mark.skipif(not hasattr(os, "pread"), reason="no parts without pread")


@pytest.fixture
def solve(tmp_path, monkeypatch):
    """The verdicts, the error and the number of runs, with parts of only a few grids."""
    monkeypatch.setattr(parts, "PART_SIZE", 60)

    def solve(game, data, workers, start=0, **options):
        (tmp_path / "grids").write_bytes(data)
        runs, failure, spec = [], None, SPECS[game]
        with open(tmp_path / "grids", "rb", buffering=0) as file:
            file.seek(start)
            try:
                for answers in solve_file(spec, spec.solver, file, "f", workers, **options):
                    runs.append(answers.verdicts)
            except (InputError, LimitError) as error:
                failure = str(error)
        return b"".join(runs), failure, len(runs)

    return solve


@pytest.mark.parametrize(
    ("above", "fault", "cause"),
    [
        (b"", b"", None),
        (b"\xef\xbb\xbfSample Input\n200\n", b"", None),
        (b"120\n", b"", "there are more"),
        (b"201\n", b"", "there are 200"),
        (b"", b"\x1a\n", "Ctrl-Z"),
        (b"", b"Input\n", "'I'"),
        (b"", b"100\n", "one number"),
        (b"", b"2 2\n..\n", "row 2 of 2"),
        (b"", b"1 999999999\n", "limit"),
    ],
)
def test_a_fault_in_the_middle(solve, above, fault, cause):
    half = clean(sample("beans", (3, 4), 100)) + b"\n"
    for shift in range(4):  # so that the fault falls at each place in a part
        cut = len(half) // 100 * (100 - shift)
        data = b"skipped" + above + half[:cut] + fault + half[cut:] + half
        verdicts, failure, runs = solve("beans", data, 2, start=7)
        assert (verdicts, failure) == solve("beans", data, 1, start=7)[:2]
        assert cause in failure if cause else failure is None
        assert runs > 20


def test_a_kernel_error_has_its_place_in_the_whole_file(solve):
    data = clean([["PP"]] * 100 + sample("chase", (30, 30), 1, walls=0.1) + [["PP"]] * 100)
    verdicts, failure, _ = solve("chase", data, 2, memory=1000)
    assert verdicts == b"\1" * 100
    assert failure.startswith("f, instance 101: ")


def test_damaged_files(solve):
    dice = random.Random(0)
    for _ in range(150):
        data = draw_file(dice, draw_grids(dice, "beans") * 2)
        assert solve("beans", data, 3)[:2] == solve("beans", data, 1)[:2], data
