"""A selection of a game's cases, as the files of a judge."""

import errno
import os
from contextlib import ExitStack
from pathlib import Path

from gridgames._spec import Spec
from gridgames._testdata.cases import DrawGroups, judge_input, judge_output, select
from gridgames._testdata.dice import Dice

FILE_CASES = 200  # from each group, if the judge takes many in a file
GROUP_FILES = 4  # for each group, if it takes one


def suite_files(spec: Spec, draw_groups: DrawGroups, seed: int) -> dict[str, bytes]:
    """The contents of each NAME.in and NAME.ans."""
    dice = Dice(seed)
    if spec.judge_takes_many:
        tests = list(select(spec, draw_groups(dice), dice, FILE_CASES).items())
    else:
        tests = [
            ("{}-{}x{}".format(name, *case.shape), [case])
            for name, group in select(spec, draw_groups(dice), dice, GROUP_FILES).items()
            for case in group
        ]
    files = {}
    for number, (name, cases) in enumerate(tests, 1):
        stem = f"{number:0{len(str(len(tests)))}}-{name}"
        files[f"{stem}.in"] = judge_input(spec, cases)
        files[f"{stem}.ans"] = judge_output(spec, cases)
    return files


def write_new_files(folder: Path, files: dict[str, bytes]) -> None:
    """Write all of them or, if one is there already or cannot be written, leave no trace."""
    for name in files:
        if os.path.lexists(folder / name):
            raise OSError(errno.EEXIST, "already there, so nothing was written", folder / name)
    with ExitStack() as undo:
        for parent in (*reversed(folder.parents), folder):
            if not parent.exists():
                parent.mkdir()
                undo.callback(parent.rmdir)
        for name, contents in files.items():
            path = folder / name
            try:
                with path.open("xb") as file:
                    undo.callback(path.unlink)
                    file.write(contents)
            except OSError as error:
                error.filename = path
                raise
        undo.pop_all()
