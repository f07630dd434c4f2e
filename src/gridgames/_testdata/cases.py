"""Cases, which are grids chosen to expose wrong solutions, and what both games do with them."""

import io
import itertools
from collections.abc import Callable, Iterable, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridgames._spec import Spec
from gridgames._testdata.dice import FREE, WALL, Dice

Case: TypeAlias = NDArray[np.uint8]  # (rows, columns) character codes
Groups: TypeAlias = dict[str, list[Case]]  # by what they test; all within the judge's ranges
DrawGroups: TypeAlias = Callable[[Dice], Groups]

TINY = "tiny"  # the one group that no seed changes


def every_grid(spec: Spec, most_cells: int) -> list[Case]:
    """All the game's grids of up to so many cells."""
    grids: list[Case] = []
    for cells in range(1, most_cells + 1):
        digits = np.indices((3,) * cells).reshape(cells, -1).T
        fillings = np.array([FREE, WALL, spec.mark], np.uint8)[digits]
        if spec.pieces:
            fillings = fillings[(fillings == spec.mark).sum(axis=1) == spec.pieces]
        for rows in range(1, cells + 1):
            if cells % rows == 0 and max(rows, cells // rows) <= spec.judge_side:
                grids.extend(fillings.reshape(-1, rows, cells // rows))
    return grids


def generated(
    spec: Spec, dice: Dice, rows: int | range, columns: int | range, count: int, **options: object
) -> list[Case]:
    """What the game's `generate` gives, with a seed from the dice."""
    grids = spec.api.generate((rows, columns), count, seed=dice.seed(), **options)
    return [grid.view(np.uint8) for grid in grids]


def judge_input(spec: Spec, cases: Sequence[Case]) -> bytes:
    text = io.BytesIO()
    spec.api.write(cases, text)
    return text.getvalue()


def judge_output(spec: Spec, cases: Sequence[Case]) -> bytes:
    return b"".join([spec.verdicts[alice] for alice in spec.api.alice_wins_batch(cases).tolist()])


def distinct(cases: Iterable[Case], seen: set[tuple[int, bytes]]) -> Iterable[Case]:
    """The cases that are not in `seen`, which each joins as it is taken."""
    for case in cases:
        if (key := (len(case), case.tobytes())) not in seen:
            seen.add(key)
            yield case


def select(spec: Spec, groups: Groups, dice: Dice, most: int) -> Groups:
    """Up to `most` of each group, none twice, and won by each player in turn while both last."""
    seen: set[tuple[int, bytes]] = set()
    selection = {}
    for name, group in groups.items():
        cases = dice.shuffled(group)
        alice = spec.api.alice_wins_batch(cases)
        turns = itertools.zip_longest(*(itertools.compress(cases, won) for won in (~alice, alice)))
        by_turns = (case for pair in turns for case in pair if case is not None)
        selection[name] = dice.shuffled(list(itertools.islice(distinct(by_turns, seen), most)))
    return selection
