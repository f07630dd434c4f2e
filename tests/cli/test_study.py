"""`explain` and `play`."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from helpers import COMMAND, call, each_game, posix_only, run, sample
from oracles.file_format import clean

from gridgames import chase


@pytest.fixture(autouse=True)
def _plain_screen(monkeypatch):
    monkeypatch.setenv("COLUMNS", "82")  # rich keeps two back on an old Windows console
    monkeypatch.setenv("LINES", "24")
    monkeypatch.delenv("FORCE_COLOR", raising=False)


def said(*args, **options):
    done = call(*args, **options)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@pytest.mark.parametrize(
    ("game", "data", "phrases"),
    [
        ("chase", b"1 5\nP...P\n", ["Bob wins.", "is answered by", "1 [P] A  B  A  B"]),
        ("chase", b"1 4\nP..P\n", ["Alice wins.", "1,1 -> 1,2", "1 [P] >  < [P]"]),
        ("chase", b"1 2\nPP\n", ["captures at once"]),
        ("chase", b"1 3\nP#P\n", ["Neither piece can move", "[P]###[P]", "[P]### B"]),
        ("beans", b"1 3\nB#.\n", ["Alice wins.", "bean 1: 1,1 -> 1,3", "1 [1]### 1"]),
        ("beans", b"1 3\nB..\n\n1 1\n.\n", ["instance 1: Bob", "instance 2: Bob", "No bean can"]),
    ],
)
def test_explain(game, data, phrases):
    text = said("explain", game, stdin=data)
    assert all(phrase in text for phrase in phrases), text


def test_explain_prints_what_python_prints():
    text = said("explain", "chase", stdin=b"2 3\nP..\n#.P\n")
    lines = f"<stdin>, instance 1: {chase.Game(['P..', '#.P']).explain()}".splitlines()
    assert [line.rstrip() for line in text.splitlines()] == lines


@each_game
def test_explain_shows_part_of_a_large_grid(game):
    text = said("explain", game, stdin=clean(sample(game, (300, 300), 1, walls=0.01)))
    assert "too large" in text
    assert "Showing rows" in text
    assert len(text.splitlines()) < 70


@posix_only
def test_colour_obeys_no_color(monkeypatch):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm-256color"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[" in said("explain", "beans", stdin=b"1 2\nB.\n")
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b" not in said("explain", "beans", stdin=b"1 2\nB.\n")


@posix_only
def test_an_old_windows_console_gets_colour_by_its_own_calls():
    """It would show escape codes as text. A mock stands in for the console."""
    script = """
import sys, rich.console
from unittest import mock
from gridgames.cli import exit_status
calls = sys.modules["rich._win32_console"] = mock.Mock()
rich.console.WINDOWS, rich.console.detect_legacy_windows = True, lambda: True
exit_status(["explain", "chase"])
print({call.args[0].strip() for call in calls.LegacyWindowsTerm().write_styled.mock_calls})
"""
    env = {**os.environ, "FORCE_COLOR": "1", "NO_COLOR": "", "TERM": "xterm"}
    said = subprocess.check_output([sys.executable, "-c", script], input=b"1 3\nP.P\n", env=env)
    assert said.strip() in (b"{'A', 'B'}", b"{'B', 'A'}")


def test_svg_has_a_legend_and_keeps_names_as_text(tmp_path):
    tag = "<b>" * (os.name == "posix")  # Windows allows no such name
    path, out = tmp_path / f"{tag}&[red]\x7f.txt", tmp_path / "out.svg"
    path.write_bytes(b"1 2\nPP\n\n1 4\nP..P\n")
    assert call("explain", "chase", path, "--svg", out).returncode == 2
    assert call("explain", "chase", path, "--instance", 3).returncode == 2
    title = rf"{tag}&[red]\x7f.txt, instance 2: Alice wins."
    assert title in said("explain", "chase", path, "--svg", out, "--instance", 2)
    assert {title, "wall", "winning move"} <= set(ElementTree.parse(out).getroot().itertext())


@posix_only
def test_svg_never_overwrites_the_input(tmp_path):
    path, data = tmp_path / "set.svg", b"1 4\nP..P\n"
    path.write_bytes(data)
    (tmp_path / "soft.svg").symlink_to(path)
    (tmp_path / "hard.svg").hardlink_to(path)
    refusals = [
        call("explain", "chase", path, "--svg", f"{tmp_path}/{name}")
        for name in ("set.svg", "./set.svg", "soft.svg", "hard.svg")
    ]
    with path.open() as file:
        command = [*COMMAND, "explain", "chase", "--svg", path]
        refusals.append(subprocess.run(command, stdin=file, capture_output=True))
    for done in refusals:
        assert (done.returncode, b"would overwrite the input" in done.stderr) == (2, True)
    assert path.read_bytes() == data


@pytest.mark.parametrize("name", ["x.png", "x.PDF", "other.in", ""])
def test_svg_is_not_saved_under_another_kind_of_name(tmp_path, monkeypatch, name):
    monkeypatch.chdir(tmp_path)
    done = call("explain", "chase", "--svg", name, stdin=b"1 2\nPP\n")
    assert (done.returncode, b"a name like out.svg" in done.stderr) == (2, True)
    assert not os.listdir()


@posix_only
def test_a_failed_write_keeps_the_old_picture(tmp_path):
    import resource

    out = tmp_path / "old.svg"
    out.write_text("old")
    done = run(
        *("explain", "chase", "--svg", out),
        stdin=b"1 4\nP..P\n",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (512, 512)),
        env={**os.environ, "PYTHONDONTWRITEBYTECODE": "1"},
    )
    assert (done.returncode, b"old.svg: " in done.stderr) == (1, True)
    assert (out.read_text(), os.listdir(tmp_path)) == ("old", ["old.svg"])


@pytest.mark.parametrize(
    ("words", "size", "limit"),
    [
        (["explain", "chase", "--svg", "-"], b"600 600\n", b"250,000 cells for a picture"),
        (["explain", "beans", "--svg", "-"], b"600 600\n", b"250,000 cells for a picture"),
        (["explain", "beans"], b"8000 8000\n", b"50,000,000 cells for a Game"),
        (["play", "beans"], b"8000 8000\n", b"50,000,000 cells for a Game"),
    ],
)
def test_a_size_past_a_limit_is_refused_before_the_rows(tmp_path, words, size, limit):
    (tmp_path / "in.txt").write_bytes(size)
    done = call(*words, tmp_path / "in.txt")
    assert (done.returncode, limit in done.stderr) == (3, True)


def test_only_the_chosen_instance_must_be_small_enough_to_draw():
    data = clean([*sample("chase", (600, 600), 1, walls=0.3), ["PP"]])
    assert said("explain", "chase", "--svg", "-", "--instance", 2, stdin=data).endswith("</svg>\n")
    done = call("explain", "chase", "--svg", "-", "--instance", 1, "--memory", "1K", stdin=data)
    assert done.returncode == 3
    assert b"instance 1: the grid is past the limit of 250,000 cells for a picture" in done.stderr


def played(tmp_path, game, data, typed, *options):
    path = tmp_path / "in.txt"
    path.write_bytes(data)
    return " ".join(said("play", game, path, *options, stdin=typed).split())


def test_play_explains_mistakes_and_can_be_won(tmp_path):
    typed = b"\nundo\nwhat\x1b\xff\n1,2 right\n1,1 up\nhint\n1,1 r\nundo\n1 1 1 2\n1,2 -> 1,3\n"
    text = played(tmp_path, "chase", b"1 4\nP..P\n", typed)
    for phrase in (
        "no move of yours to undo",
        r"'what\x1b",
        "no piece on 1,2",
        "off the grid",
        "You can win. Play 1,1 -> 1,2.",
        "Alice wins. Well played!",
    ):
        assert phrase in text
    assert text.count("Bob plays 1,4 -> 1,3.") == 2


def test_play_as_bob_and_round_the_cylinder(tmp_path):
    text = played(tmp_path, "beans", b"1 3\nB#.\n", b"", "--as", "Bob")
    assert "Alice plays bean 1: 1,1 -> 1,3." in text
    assert text.endswith("Alice wins. You lose.")
    assert played(tmp_path, "beans", b"1 3\nB#.\n", b"1,1 left\n").endswith("Well played!")


@pytest.mark.parametrize("typed", [b"", b"hint", b"quit\nhint\n"])
def test_play_leaves_cleanly(tmp_path, typed):
    assert played(tmp_path, "chase", b"1 5\nP...P\n", typed).endswith("Goodbye.")


def test_play_lists_the_moves_and_undoes_a_loss(tmp_path):
    typed = b"moves\n1,1 right\nhint\nundo\n1,3 right\nquit\n"
    text = played(tmp_path, "chase", b"1 4\nP.P.\n", typed)
    assert "Legal moves: 3 1,1 -> 1,2 1,3 -> 1,2 1,3 -> 1,4 Alice>" in text
    lost, again = text.split("Bob wins. You lose. Type undo", 1)
    assert "Bob plays 1,2 -> 1,3." in lost
    assert "Bob plays 1,1 -> 1,2." in again
    assert "Forbidden (it would repeat a position): 1,2 -> 1,1" in again


def test_play_shows_a_large_grid_a_screenful_at_a_time(tmp_path):
    data = clean([["B" * 300] * 300])
    text = played(tmp_path, "beans", data, b"show 300,150\nshow 301,1\nmoves\n")
    assert "Showing rows 1 to 18 of 300, columns 1 to 19 of 300." in text
    assert "Showing rows 283 to 300 of 300, columns 141 to 159 of 300." in text
    assert "301,1 is off the grid" in text
    assert "and 269,640 more" in text
    assert len(text) < 8000


def test_a_wide_grid_or_a_narrow_screen_still_shows(tmp_path, monkeypatch):
    assert "B" + "." * 59 in played(tmp_path, "beans", b"1 60\nB" + b"." * 59, b"")
    monkeypatch.setenv("COLUMNS", "0")
    assert "Bob" in said("explain", "beans", stdin=b"1 1\nB")
