import json
import os
import subprocess
import sys

import pytest
from helpers import COMMAND, GAMES, call, each_game, measures_memory, run, run_capped, sample
from oracles.file_format import clean

from gridgames import beans

KNOWN = {
    "chase": (b"4 4\nP.##\n..##\n##..\n##.P\n\n1 5\nP...P\n", b"Alice wins.\nBob wins.\n"),
    "beans": (b"2 3\nB.#\n#..\n\n1 1\nB\n\n1 3\nB#.\n", b"Alice\nBob\nAlice\n"),
}


@each_game
def test_known_answers_from_files_and_pipes(game, tmp_path):
    data, answers = KNOWN[game]
    path = tmp_path / "in.txt"
    path.write_bytes(data)
    for args, times in [((), 1), ((path,), 1), ((path, "--workers", "2", "-", path), 3)]:
        done = call("solve", game, *args, stdin=data)
        assert (done.returncode, done.stdout, done.stderr) == (0, answers * times, b"")


@each_game
def test_the_real_command_keeps_line_ends(game):
    data, answers = KNOWN[game]
    assert run("solve", game, stdin=data).stdout == answers


def test_json(tmp_path):
    path = tmp_path / "it's \N{SNOWMAN}.txt"
    path.write_bytes(KNOWN["beans"][0])
    lines = call("solve", "beans", "--json", path).stdout.splitlines()
    assert [json.loads(line) for line in lines] == [
        {"file": str(path), "instance": index, "winner": winner, "nim_sum": total}
        for index, (winner, total) in enumerate([("Alice", 1), ("Bob", 0), ("Alice", 1)])
    ]
    line = call("solve", "chase", "--json", stdin=b"1 2\nPP\n").stdout
    assert json.loads(line) == {"file": "-", "instance": 0, "winner": "Alice"}


@pytest.mark.parametrize("workers", [1, 2])
def test_json_numbers_every_instance(workers):
    grids = sample("beans", (3, 4), 100)
    sums = [beans.nim_sum(grid) for grid in grids] * 150
    done = call("solve", "beans", "--json", "--workers", workers, stdin=clean(grids * 150))
    found = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(line["instance"], line["nim_sum"]) for line in found] == list(enumerate(sums))
    assert set(sums) == {0, 1, 2, 3}


@each_game
@pytest.mark.parametrize("workers", [1, 2])
def test_moves_are_those_that_win_the_game(game, workers):
    sizes = [(5, 1), (3, 2), (1, 3), (4, 5), (12, 11), (2, 103)]
    grids = [grid for size in sizes for grid in sample(game, size, 12)]
    data = clean(grids)
    plain = call("solve", game, "--json", stdin=data).stdout.splitlines()
    done = call("solve", game, "--json", "--moves", "--workers", workers, stdin=data)
    listed = 0
    for grid, line, rest in zip(grids, done.stdout.splitlines(), plain, strict=True):
        found = json.loads(line)
        assert json.dumps(found).encode() == line
        moves = [(tuple(m["source"]), tuple(m["target"])) for m in found.pop("winning_moves")]
        expected = [(m.source, m.target) for m in GAMES[game].Game(grid).winning_moves()]
        assert sorted(moves) == sorted(expected)
        assert found == json.loads(rest)
        listed += len(moves)
    assert listed > 50


@pytest.mark.skipif(sys.platform != "linux", reason="needs a file name that is not UTF-8")
def test_json_is_valid_whatever_the_name(tmp_path):
    path = tmp_path / os.fsdecode(b'caf\xe9 "\n.txt')
    path.write_bytes(KNOWN["beans"][0])
    name = json.loads(call("solve", "beans", "--json", path).stdout.splitlines()[0])["file"]
    assert name.encode().endswith(b'caf\\udce9 "\n.txt')


@each_game
@pytest.mark.parametrize("workers", [1, 3])
def test_answers_before_a_bad_instance_are_printed_in_order(game, workers):
    grids = sample(game, (8, 8), 1000) * 70
    done = call("solve", game, "--workers", workers, stdin=clean(grids) + b"\n1 2\n?\n")
    winners = [line.startswith(b"Alice") for line in done.stdout.splitlines()]
    assert winners == GAMES[game].alice_wins_batch(grids).tolist()
    assert done.returncode == 1
    assert done.stderr.startswith(b"gridgames: <stdin>, line 700002, instance 70001: unknown")
    assert done.stderr.count(b"\n") == 1


@pytest.mark.parametrize("workers", [1, 2])
def test_memory_budget(workers):
    data = clean([["PP"], ["P" + "." * 500_000 + "P"], ["PP"]])
    done = call("solve", "chase", "--memory", "1M", "--workers", workers, stdin=data)
    assert (done.returncode, done.stdout) == (3, b"Alice wins.\n")
    assert b"<stdin>, instance 2: the search needs " in done.stderr


def test_an_answer_comes_before_the_input_ends():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen([*COMMAND, "solve", "beans"], **pipes) as process:
        process.stdin.write(b"1 1\nB\n\n")
        assert process.stdout.readline() == b"Bob\n"


@pytest.mark.parametrize(
    "args",
    [
        (),
        ("win",),
        ("solve",),
        ("solve", "go"),
        ("solve", "chase", "--workers", "0"),
        ("solve", "chase", "--moves"),
        ("solve", "chase", "--memory", "lots"),
    ],
)
def test_bad_usage(args):
    done = call(*args)
    assert (done.returncode, done.stdout) == (2, b"")
    assert done.stderr.startswith(b"usage: gridgames")


def test_a_missing_file_is_one_line_of_plain_text():
    done = call("solve", "chase", "no\x1b[31m\nfile")
    assert done.returncode == 1
    assert done.stderr.startswith(rb"gridgames: no\x1b[31m\nfile: ")
    assert done.stderr.count(b"\n") == 1


@each_game
def test_solve_imports_nothing_heavy(game):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], "solve", game]
    done = subprocess.run(command, input=KNOWN[game][0], capture_output=True, check=True)
    imported = {line.split("|")[-1].strip() for line in done.stderr.decode().splitlines()}
    assert f"gridgames.{game}._kernel" in imported
    assert not imported & {"numpy", "rich", "json", "queue"}


@measures_memory
@each_game
@pytest.mark.parametrize(
    ("data", "status"),
    [
        (b"", 1),
        (b"0 0\n", 1),
        (b"-1 5\n", 1),
        ("1 2\n..\n".encode("utf-16"), 1),
        (b"5000 5000\n" + b"." * 5000, 1),
        (b"2000000000 2000000000\n", 3),
        (b"1 " + b"9" * 20 + b"\n", 3),
    ],
    ids=lambda value: repr(value)[:24],
)
def test_bad_input_under_a_memory_cap(game, data, status):
    done = run_capped("solve", game, stdin=data)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (status, b"", 1)


@measures_memory
def test_memory_follows_the_data_and_running_out_is_a_limit():
    assert b"cut short" in run_capped("solve", "beans", stdin=b"63000 63000\n..").stderr
    board = b"4999 5000\n" + b"P.P".ljust(5000, b".") + (b"\n" + b"." * 5000) * 4998
    done = run_capped("solve", "chase", "--memory", "100G", stdin=board)
    assert done.returncode == 3
    assert b"out of memory" in done.stderr
