"""The package as a whole: its imports, its two paths and its pickles."""

import os
import pickle
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from helpers import run

import gridgames
from gridgames._native.cpu import VECTOR_PATH

TESTS = Path(__file__).parent


def test_every_public_name_resolves():
    for module in (gridgames, gridgames.chase, gridgames.beans):
        assert all(getattr(module, name) for name in module.__all__)
        assert set(module.__all__) <= set(dir(module))
        assert not hasattr(module, "nothing")


def test_version_names_the_path():
    for portable, path in [("1", "portable"), (os.getenv("GRIDGAMES_PORTABLE", ""), VECTOR_PATH)]:
        said = run("--version", env={**os.environ, "GRIDGAMES_PORTABLE": portable}).stdout
        assert said.decode().strip() == f"gridgames {gridgames.__version__} (vector path: {path})"


@pytest.mark.skipif(VECTOR_PATH == "portable", reason="this run is on the portable path")
def test_the_portable_path_passes_too():
    files = "beans", "formats", "test_fuzz.py"  # all that has a vector twin
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-qx", *(str(TESTS / file) for file in files)],
        env={**os.environ, "GRIDGAMES_PORTABLE": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout


@pytest.mark.skipif(not sysconfig.get_config_var("Py_GIL_DISABLED"), reason="has a GIL")
def test_the_gil_stays_off():
    script = (
        "import sys; from gridgames import beans, chase;"
        "beans.alice_wins('B'), chase.alice_wins('PP'); print(sys._is_gil_enabled())"
    )
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"


def test_pickles_from_the_first_release_still_open():
    grids, board, grid, error = pickle.loads((TESTS / "release_0_1.pickle").read_bytes())
    assert list(grids) == ["P...P"]
    assert (str(board).split("\n")[:2], board.winner) == ([".P..P", "Bob to move"], "Bob")
    assert grid.moves == (gridgames.Move((0, 0), (0, 1), 0),)
    assert (type(error), str(error)) == (gridgames.InputError, "f, line 2, instance 1: cause")
    assert error.answers is None
