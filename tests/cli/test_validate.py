"""`gridgames validate`."""

import os
import subprocess

import pytest
from helpers import COMMAND, call, each_game


@each_game
def test_generated_files_are_valid(game):
    size, count = ("8x8", 50) if game == "chase" else ("1000x1000", 1)
    data = call("generate", game, "--size", size, "--count", count).stdout
    done = call("validate", game, stdin=data)
    assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")
    assert call("validate", game, "--kattis", stdin=data).returncode == 42


INVALID = [
    ("chase", b"1 2\r\nPP\r\n", 1, "CRLF"),
    ("chase", b"1 2\nPP\r\n", 2, "CRLF"),
    ("chase", b"01 2\nPP\n", 1, "leading zeros"),
    ("chase", b"1  2\nPP\n", 1, "space"),
    ("chase", b"1 2\nPP \n", 2, "space"),
    ("chase", b"1x2\nPP\n", 1, "'x' or comma"),
    ("chase", b"1 2\nPp\n", 2, "lower-case"),
    ("chase", b"1 2\nPP", 2, "final newline"),
    ("chase", b"1 2\nPP\n\n\n1 2\nPP\n", 4, "empty line"),
    ("chase", b"1 2\nPP\n1 2\nPP\n", 3, "without an empty line"),
    ("chase", b"\xef\xbb\xbf1 2\nPP\n", 1, "byte-order mark"),
    ("chase", b"1 2\nPP\n\x1a", 3, "Ctrl-Z"),
    ("chase", b"1 9\nPP.......\n", 1, "range of 1 to 8"),
    ("beans", b"1 " + b"9" * 20 + b"\n", 1, "range of 1 to 1000"),
    ("beans", b"1 1\nB\n1 1\nB\n", 3, "expected one grid"),
    ("beans", b"1 1\nB\n\n1 1\nB\n", 3, "one grid a file"),
    ("beans", b"", 1, "empty"),
]


@each_game
def test_validate_names_each_bad_file(game, tmp_path):
    cases = [case[1:] for case in INVALID if case[0] == game]
    paths = [tmp_path / f"{index}.in" for index in range(len(cases))]
    for path, (data, _, _) in zip(paths, cases, strict=True):
        path.write_bytes(data)
    done = call("validate", game, *paths)
    assert done.returncode == 1
    messages = done.stderr.decode().splitlines()
    for message, path, (_, line, cause) in zip(messages, paths, cases, strict=True):
        assert f"{path}, line {line}," in message
        assert cause in message
    assert call("validate", game, "--kattis", stdin=cases[0][0]).returncode == 43


def test_validate_goes_on_past_a_missing_file(tmp_path):
    done = call("validate", "beans", tmp_path / "missing", "-", stdin=b"1 1\nB")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 2)


@pytest.mark.parametrize(("options", "status"), [((), 1), (("--kattis",), 43)])
def test_an_invalid_file_fails_even_if_no_one_reads_why(options, status):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, "validate", "beans", *options], input=b"x", stderr=writer)
    os.close(writer)
    assert done.returncode == status


@each_game
@pytest.mark.parametrize(
    ("largest", "status"), [("3x5", 42), ("4×9999", 42), ("2x5", 43), ("3x4", 43), ("5x3", 43)]
)
def test_a_largest_size(game, largest, status):
    data = call("generate", game, "--size", "3x5").stdout
    done = call("validate", game, "--kattis", "--max-size", largest, stdin=data)
    assert done.returncode == status
    assert (b"line 1, instance 1: the size 3x5" in done.stderr) == (status == 43)


def test_a_largest_size_does_not_widen_the_judges_range():
    assert call("validate", "chase", "--max-size", "9x9", stdin=b"1 9\nPP.......\n").returncode == 1


@pytest.mark.parametrize("largest", ["8", "0x8", "8x-1", "axb"])
def test_a_largest_size_that_is_no_size(largest):
    done = call("validate", "chase", "--max-size", largest)
    assert done.returncode == 2
    assert b"--max-size: expected" in done.stderr
