"""The cases, and what `suite` and `stress` make of right and wrong solutions, run in-process."""

import math
from functools import cache
from types import SimpleNamespace
from unittest import mock

import numpy as np
import pytest
from helpers import call, each_game, rows_of
from oracles import beans_cells, chase_graph
from scipy.ndimage import label
from solutions import beans, chase

from gridgames._testdata import stress
from gridgames._testdata.dice import Dice
from gridgames._testdata.program import Run
from gridgames._testdata.stress import Fault, Stress
from gridgames._testdata.suite import suite_files
from gridgames.cli._games import GAMES

SOLUTIONS = {"chase": chase, "beans": beans}
each_mistake = pytest.mark.parametrize(
    ("game", "mistake"), [(game, m) for game, s in SOLUTIONS.items() for m in s.MISTAKES]
)


@cache
def groups(game):
    return GAMES[game].cases()(Dice(0))


@cache
def suite(game):
    """Each file's input and answer, the shortest first."""
    files = list(suite_files(GAMES[game].spec(), lambda _: groups(game), 0).values())
    return sorted(zip(files[::2], files[1::2], strict=True), key=lambda test: len(test[0]))


def output(game, text, mistake=None):
    try:
        return "".join(f"{a}\n" for a in SOLUTIONS[game].answers(text.decode(), mistake)).encode()
    except IndexError:
        return None


def under_test(game, program):
    return Stress(GAMES[game].spec(), lambda _: dict(groups(game)), program, 0, 5)


def smallest(test, failure):
    failures = [failure]
    with mock.patch.object(stress, "SHRINK_SECONDS", (math.inf, math.inf)):
        assert test.shrink(failure, failures.append) or failure.fault is Fault.TIME_OUT
    return failures[-1]


def shrunk(game, program):
    test = under_test(game, program)
    return smallest(test, test.search(60, lambda _: None))


def solution(game, mistake=None):
    def program(text, _limit):
        answer = output(game, text, mistake)
        return Run(answer or b"", b"", int(answer is None), 0.001)

    return program


@each_mistake
def test_a_wrong_solution_fails_the_suite(game, mistake):
    assert any(output(game, text, mistake) != answer for text, answer in suite(game))


@each_mistake
def test_stress_shrinks_a_wrong_solution_to_a_few_cells(game, mistake):
    failure = shrunk(game, solution(game, mistake))
    assert sum(case.size for case in failure.cases) <= SOLUTIONS[game].MISTAKES[mistake]
    assert len(failure.cases) == 1 + (mistake == "does not clear the board")
    assert output(game, failure.input, mistake) != failure.expected == output(game, failure.input)
    assert failure.fault is (Fault.CRASH if "room" in mistake else Fault.WRONG)


@each_game
@pytest.mark.parametrize("longest", [5000, pytest.param(math.inf, marks=pytest.mark.long)])
def test_a_right_solution_passes_the_suite(game, longest):
    tests = [(text, answer) for text, answer in suite(game) if len(text) < longest]
    assert len(tests) >= 3
    assert all(output(game, text) == answer for text, answer in tests)


@each_game
def test_a_right_solution_passes_stress(game):
    test = under_test(game, solution(game))
    assert test.search(0.2, lambda _: None) is None
    assert test.passed > 0


@each_game
def test_stress_goes_through_every_case_and_then_fresh_ones(game):
    spec, given = GAMES[game].spec(), []

    def program(text, _limit):
        given.append(text.count(b" "))
        if sum(given) > test.prepared + 50:
            return Run(b"", b"", 1, 0)
        return Run(call("solve", game, stdin=text).stdout, b"", 0, 0)

    test = under_test(game, program)
    assert test.search(300, lambda _: None).fault is Fault.CRASH
    assert test.passed == sum(given[:-1]) > len(groups(game)["tiny"])
    assert (given[0], max(given)) == (1, 1000 if spec.judge_takes_many else 1)


def test_a_hang_is_shrunk_with_one_more_full_wait():
    waits = []

    def program(text, limit):
        if b"##" in text and b".." in text:
            waits.append(limit)
            return Run(b"", b"", None, limit)
        return solution("beans")(text, limit)

    failure = shrunk("beans", program)
    assert (failure.fault, failure.cases[0].size) == (Fault.TIME_OUT, 4)
    assert (waits.count(5), waits[0], waits[-1]) == (2, 5, 5)
    assert 0 < max(waits[1:-1]) < 0.2


def test_a_slow_program_is_shown_only_an_input_that_passes_the_real_limit():
    def program(text, limit):
        if len(text) / 10 > limit:
            return Run(b"", b"", None, limit)
        return solution("beans")(text, limit)

    assert len(shrunk("beans", program).input) > 50


def test_shrinking_stops_when_its_time_is_up(monkeypatch):
    waits = []

    def program(text, limit):
        waits.append(3)
        return Run(b"", b"", 1, 3) if len(text) > 999 else solution("beans")(text, limit)

    monkeypatch.setattr(stress, "time", SimpleNamespace(monotonic=lambda: sum(waits)))
    test = under_test("beans", program)
    failure = test.search(math.inf, lambda _: None)
    waits.clear()
    assert not test.shrink(failure, lambda _: None)
    assert sum(waits) == 12


def test_the_tiny_grids_are_all_there():
    sizes = [r * c for r in range(1, 9) for c in range(1, 9) if 2 <= r * c <= 9]
    counts = {
        "chase": sum(math.comb(n, 2) * 2 ** (n - 2) for n in sizes),
        "beans": 3 + 2 * 3**2 + 2 * 3**3 + 3 * 3**4,
    }
    for game, count in counts.items():
        assert len({str(rows_of(grid)) for grid in groups(game)["tiny"]}) == count


def test_chase_groups_are_what_their_names_say():
    def regions(board):
        return set(label(board != ord("#"))[0][board == ord("P")])

    found = groups("chase")
    assert {len(regions(board)) for board in found["apart"]} == {2}
    assert {len(regions(board)) for board in found["together"] + found["adjacent"]} == {1}
    for name, alice in [
        ("bob-wins-on-different-colours", False),
        ("alice-wins-on-one-colour", True),
    ]:
        crowded, opened = found[f"{name}-crowded"], found[f"{name}-open"]
        for rows in map(rows_of, crowded[::20] + opened[::20]):
            assert (chase_graph.alice_wins(rows), chase_graph.colour_guess(rows)) == (
                alice,
                not alice,
            )
        assert {len(regions(board)) for board in opened} == {1, 2}
        assert min(np.mean(board == ord("#")) for board in opened) < 0.1


def test_beans_rings_are_what_their_names_say():
    for name, zeros in [("no-zero", {0}), ("one-zero", {1}), ("many-zeros", set(range(2, 8)))]:
        grids = list(map(rows_of, groups("beans")[f"ring-over-{name}"]))
        assert len(grids) > 10
        assert all("#" not in rows[0] for rows in grids)
        assert {(beans_cells.grundy(rows)[1] == 0).sum() for rows in grids} <= zeros
