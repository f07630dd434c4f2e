"""`explain` and `play`."""

import os
from xml.etree import ElementTree

import pytest
from helpers import posix_only, run, sample
from oracles.file_format import clean


def said(*args, **options):
    done = run(*args, **options)
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout.decode()


@pytest.mark.parametrize(
    ("game", "data", "phrases"),
    [
        ("chase", b"1 5\nP...P\n", ["Bob wins.", "none", "1 [P] A  B  A [B]"]),
        ("chase", b"1 4\nP..P\n", ["Alice wins.", "1,1 -> 1,2", "1,4 -> 1,3"]),
        ("chase", b"1 2\nPP\n", ["captures at once"]),
        ("chase", b"1 3\nP#P\n", ["Neither piece can move", "[P]###[B]"]),
        ("beans", b"1 3\nB#.\n", ["Alice wins.", "bean 1: 1,1 -> 1,3", "1 [1]### 1"]),
        ("beans", b"1 3\nB..\n\n1 1\n.\n", ["instance 1: Bob", "instance 2: Bob", "No bean can"]),
    ],
)
def test_explain(game, data, phrases):
    text = said("explain", game, stdin=data)
    assert all(phrase in text for phrase in phrases), text


def test_explain_sums_up_a_large_grid():
    text = said("explain", "beans", stdin=clean(sample("beans", (300, 300), 1, winner="alice")))
    assert "too large" in text
    assert len(text.splitlines()) < 40


@posix_only
def test_colour_obeys_no_color():
    env = {**os.environ, "FORCE_COLOR": "1", "TERM": "xterm-256color", "NO_COLOR": ""}
    assert "\x1b[" in said("explain", "beans", stdin=b"1 2\nB.\n", env=env)
    assert "\x1b" not in said("explain", "beans", stdin=b"1 2\nB.\n", env=env | {"NO_COLOR": "1"})


@posix_only
def test_svg_has_a_legend_and_arrows_and_keeps_names_as_text(tmp_path):
    path, out = tmp_path / "<b>&[red]\x1b.txt", tmp_path / "out.svg"
    path.write_bytes(b"1 2\nPP\n\n1 4\nP..P\n")
    assert run("explain", "chase", path, "--svg", out).returncode == 2
    assert run("explain", "chase", path, "--instance", 3).returncode == 2
    title = r"<b>&[red]\x1b.txt, instance 2: Alice wins."
    assert title in said("explain", "chase", path, "--svg", out, "--instance", 2)
    picture = ElementTree.parse(out).getroot()
    assert {title, "wall", "winning move"} <= set(picture.itertext())
    assert sum("marker-end" in element.attrib for element in picture) == 2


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
    text = played(tmp_path, "beans", b"1 3\nB#.\n", b"", "--as", "bob")
    assert "Alice plays bean 1: 1,1 -> 1,3." in text
    assert text.endswith("Alice wins. You lose.")
    assert played(tmp_path, "beans", b"1 3\nB#.\n", b"1,1 left\n").endswith("Well played!")


@pytest.mark.parametrize("typed", [b"", b"hint", b"quit\nhint\n"])
def test_play_leaves_cleanly(tmp_path, typed):
    assert played(tmp_path, "chase", b"1 5\nP...P\n", typed).endswith("Goodbye.")


def test_svg_to_standard_output():
    assert said("explain", "beans", "--svg", "-", stdin=b"1 1\nB\n").endswith("</svg>\n")


def test_a_wide_grid_or_a_narrow_screen_still_shows(tmp_path):
    assert "B" + "." * 39 in played(tmp_path, "beans", b"1 40\nB" + b"." * 39, b"")
    assert "Bob" in said("explain", "beans", stdin=b"1 1\nB", env={**os.environ, "COLUMNS": "0"})
