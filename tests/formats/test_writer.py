import io
import os
import stat
import subprocess
import sys

import numpy as np
import pytest
from helpers import GAMES, each_game, posix_only, rows_of, sample
from oracles.file_format import clean

from gridgames import InputError, beans, chase


def written(module, batch):
    module.write(batch, file := io.BytesIO())
    return file.getvalue()


@each_game
def test_every_kind_of_batch_and_file(game, tmp_path):
    module, stack = GAMES[game], GAMES[game].generate((3, 11), 25)
    grids = [rows_of(grid) for grid in stack]
    packed = module.read(io.BytesIO(clean(grids)))
    strings = np.array(list(packed), object)
    for batch in (stack, stack.astype("U1"), np.char.lower(stack), iter(grids), packed, strings):
        assert written(module, batch) == clean(grids)
    for part in (slice(3, 9), slice(None, None, -2), slice(5, 2)):
        assert written(module, packed[part]) == clean(grids[part])
    module.write(grids, tmp_path / "grids")
    module.write(grids, text := io.StringIO())
    assert (tmp_path / "grids").read_bytes() == text.getvalue().encode() == clean(grids)


def test_sizes_that_cross_the_pieces():
    sizes = [((1, 1), 50_000), ((700, 901), 2), ((2, 300_000), 1), ((10, 100), 3)]
    grids = [grid for size, count in sizes for grid in sample("beans", size, count)]
    assert written(beans, grids) == clean(grids)
    stack = beans.generate((20, 20), 5000)
    assert written(beans, stack) == clean(map(rows_of, stack))


def test_short_writes_and_plain_objects():
    class Narrow(io.RawIOBase):
        taken, calls = b"", 0

        def write(self, data):
            self.calls += 1
            if self.calls % 5 == 0:
                return None
            self.taken += bytes(data[:3])
            return len(data[:3])

    class Plain:
        taken = b""

        def write(self, data):
            self.taken += data

    for file in (Narrow(), Plain()):
        chase.write(["PP", "P.\n.P"], file)
        assert file.taken == b"1 2\nPP\n\n2 2\nP.\n.P\n"


@pytest.mark.parametrize(
    "batch", [["PP"] * 200_000 + ["P"], "PP", beans.read(io.StringIO("1 1\nB"))], ids=type
)
def test_a_bad_batch_leaves_the_old_file(batch, tmp_path):
    (path := tmp_path / "old").write_text("old")
    for target in (path, tmp_path / "new"):
        with pytest.raises(InputError):
            chase.write(batch, target)
    assert (os.listdir(tmp_path), path.read_text()) == (["old"], "old")


@posix_only
def test_a_failed_write_leaves_the_old_file_and_names_it(tmp_path):
    (path := tmp_path / "old").write_text("old")
    script = """
import resource, sys
from gridgames import chase
write, sys.dont_write_bytecode = chase.write, True
resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
write(["PP"] * 100, sys.argv[1])
"""
    done = subprocess.run([sys.executable, "-c", script, path], capture_output=True, text=True)
    assert done.stderr.endswith(f"File too large: {str(path)!r}\n")
    assert (os.listdir(tmp_path), path.read_text()) == (["old"], "old")


def test_a_missing_folder_is_named(tmp_path):
    with pytest.raises(FileNotFoundError) as caught:
        chase.write(["PP"], tmp_path / "no" / "file")
    assert caught.value.filename == str(tmp_path / "no" / "file")


@posix_only
def test_links_permissions_and_pipes_are_kept(tmp_path):
    (path := tmp_path / "old").write_text("old")
    path.chmod(0o640)
    (link := tmp_path / "link").symlink_to(path)
    chase.write(["PP"], link)
    assert link.is_symlink()
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("1 2\nPP\n", 0o640)
    with path.open("r+b") as opened:
        chase.write(["P.P"], f"/dev/fd/{opened.fileno()}")
        assert os.path.samestat(os.fstat(opened.fileno()), path.stat())
    os.mkfifo(pipe := tmp_path / "pipe")
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as end:
        chase.write(["PP"], pipe)
        assert end.read() == b"1 2\nPP\n"
