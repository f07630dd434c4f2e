"""`generate`, and the arguments that all commands share."""

import re
from pathlib import Path

import pytest
from helpers import call, sample
from oracles.file_format import clean

from gridgames.cli._commands import COMMANDS
from gridgames.cli._games import GAMES

MANUAL = (Path(__file__).parents[2] / "docs" / "test-data.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("game", "text", "size", "count", "more"),
    [
        ("chase", "8x7", (8, 7), 3000, {}),
        ("beans", "2100x2100", (2100, 2100), 2, {}),
        ("chase", "1-8x5", (range(1, 9), 5), 100, {}),
        ("beans", "2..4X7-9", (range(2, 5), range(7, 10)), 101, {"beans": 0.9}),
    ],
)
def test_generate_writes_what_python_gives(game, text, size, count, more):
    options = {"seed": 3, "walls": 0.3, "winner": "balanced", **more}
    flags = [f"--{name}={value}" for name, value in options.items()]
    done = call("generate", game, "--size", text, "--count", count, *flags)
    assert done.stdout == clean(sample(game, size, count, **options))


@pytest.mark.parametrize(
    ("args", "status", "cause"),
    [
        (("--size", "8"), 2, b"like 8x8"),
        (("--size", "8-2x8"), 2, b"rising ranges"),
        (("--size", "0-8x8"), 2, b"at least one row"),
        (("--size", "8x8", "--family", "rings"), 2, b"families of chase"),
        (("--size", "4x4", "--family", "fair"), 2, b"the family fair, which needs 3x5 or 2x10"),
        (("--size", "8x8", "--walls", "20"), 2, b"from 0 to 1"),
        (("--size", "8x8", "--walls", "20%"), 2, b"a share like 0.2"),
        (("--size", "8x8", "--beans", "0.5"), 2, b"chase has no beans"),
        (("--size", "8x8", "--seed", "-1"), 2, b"from 0 up"),
        (("--size", "8x8", "--", "--count"), 2, b"unrecognized arguments: --count"),
        (("--size", "1x2", "--winner", "Bob"), 1, b"found no grid that Bob wins"),
        (("--size", "9000x9000"), 3, b"limit"),
        (("--size", f"1-{10**30}x5"), 3, b"limit"),
    ],
)
def test_generate_refusals(args, status, cause):
    done = call("generate", "chase", *args)
    assert (done.returncode, done.stdout) == (status, b"")
    assert cause in done.stderr


@pytest.mark.parametrize("command", COMMANDS)
def test_each_name_leads_to_its_command(command):
    said = b" ".join(call(command, "--help").stdout.split())
    own = {"solve": "--workers", "explain": "--svg", "play": "--as", "suite": "FOLDER"}
    own |= {"generate": "tricky, fair; beans: random", "stress": "PROGRAM", "validate": "--kattis"}
    assert said.startswith(f"usage: gridgames {command} ".encode())
    assert own[command].encode() in said


@pytest.mark.parametrize("command", ["generate", "suite", "stress"])
def test_the_manual_shows_every_option(command):
    shown = re.search(rf"(?s)\n    gridgames {command} .*?\n\n", MANUAL)[0]
    usage = call(command, "--help").stdout.decode().split("\n\n")[0]
    assert re.findall(r"--[a-z-]+", shown) == re.findall(r"--[a-z-]+", usage)


@pytest.mark.parametrize("game", GAMES)
def test_the_manual_and_the_docstring_show_every_family(game):
    families = GAMES[game].families()
    table = re.search(rf"(?m)^\| {game} \| `random`.*\n(\| \| .*\n)*", MANUAL)[0]
    shown = re.findall(r"(?m)^\|[a-z ]*\| \[?`(\w+)`.*\| ([\d.]+) \|$", table)
    assert shown == [(name, str(family.walls)) for name, family in families.items()]
    choices = ", ".join(f'"{name}"' for name in families)
    assert f"family : {{{choices}}}" in GAMES[game].spec().api.generate.__doc__


def test_a_file_after_two_dashes_is_no_option(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "--json").write_text("1 2\nPP\n")
    assert call("solve", "chase", "--workers", 1, "--", "--json").stdout == b"Alice wins.\n"
