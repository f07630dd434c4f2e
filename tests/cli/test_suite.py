import errno
import re
from pathlib import Path

import pytest
from helpers import call, each_game

from gridgames._testdata.suite import write_new_files


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@each_game
def test_the_files_are_numbered_valid_and_rightly_answered(game, tmp_path):
    folder = tmp_path / "data" / "secret"
    assert call("suite", game, folder).returncode == 0
    inputs, answers = sorted(folder.glob("*.in")), sorted(folder.glob("*.ans"))
    numbers = [int(re.fullmatch(r"(\d\d)-[a-z0-9-]+", path.stem)[1]) for path in inputs]
    assert numbers == list(range(1, len(answers) + 1))
    assert len({path.read_bytes() for path in inputs}) == len(inputs)
    assert call("validate", game, *inputs).returncode == 0
    verdicts = b"".join(path.read_bytes() for path in answers)
    assert call("solve", game, *inputs).stdout == verdicts
    assert 0.4 < verdicts.count(b"Alice") / verdicts.count(b"\n") < 0.6


@pytest.mark.parametrize("game", ["beans", pytest.param("chase", marks=pytest.mark.long)])
def test_the_seed_fixes_the_files(game, tmp_path):
    for name, seed in zip("abc", (5, 5, 6), strict=True):
        call("suite", game, tmp_path / name, "--seed", seed)
    assert contents(tmp_path / "a") == contents(tmp_path / "b") != contents(tmp_path / "c")


def test_no_file_is_overwritten(tmp_path):
    call("suite", "beans", tmp_path)
    *others, last = sorted(tmp_path.iterdir())
    for path in others:
        path.unlink()
    last.write_bytes(b"mine")
    done = call("suite", "beans", tmp_path)
    assert (done.returncode, contents(tmp_path)) == (1, {last.name: b"mine"})
    assert f"{last}: already there".encode() in done.stderr


def test_an_empty_name_is_not_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert (call("suite", "beans", "").returncode, contents(tmp_path)) == (2, {})


def test_a_failed_write_leaves_nothing(tmp_path):
    with pytest.raises(OSError, match="missing") as caught:
        write_new_files(tmp_path / "new" / "folder", {"first": b"1", "missing/second": b"2"})
    assert (caught.value.errno, Path(caught.value.filename).name) == (errno.ENOENT, "second")
    assert not contents(tmp_path)
