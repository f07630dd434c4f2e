"""Draws grids from a game's families, and picks them by who wins."""

import operator
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridgames._batch.calls import verdict_batch
from gridgames._batch.run import DEFAULT_MEMORY
from gridgames._errors import InputError, LimitError
from gridgames._formats.reader import check_size
from gridgames._formats.types import Characters
from gridgames._play.moves import Player
from gridgames._spec import Spec
from gridgames._testdata.dice import FREE, Dice

Stack: TypeAlias = NDArray[np.uint8]

WINNERS = ("alice", "bob", "balanced")
MAX_ARRAY_CELLS = 1_000_000_000
# Grids are drawn a block at a time. Its size depends on theirs alone, so that a longer run with
# the same seed begins with the shorter one.
BLOCK_CELLS = 1 << 16
BLOCK_GRIDS = 1024
# A wish is given up after this many grids in a row have missed it: as many as hold so many cells,
# within these bounds.
TRIED_CELLS = 1 << 20
FEWEST_TRIES, MOST_TRIES = 40, 20_000


class Family(NamedTuple):
    draw: Callable[[Dice, Stack, float], None]  # on a stack of free cells, with a share of walls
    walls: float  # that share, by default
    keeps: Callable[[Stack, NDArray[np.bool_]], NDArray[np.bool_]] | None = None  # given verdicts


def _draw_blocks(
    family: Family, dice: Dice, shape: tuple[int, int], walls: float
) -> Iterator[Stack]:
    count = max(1, min(BLOCK_GRIDS, BLOCK_CELLS // (shape[0] * shape[1])))
    while True:
        block = np.full((count, *shape), FREE, np.uint8)
        family.draw(dice, block, walls)
        yield block


def _winning(
    spec: Spec, blocks: Iterator[Stack], family: Family, alice: bool | None
) -> Iterator[Stack]:
    """The grids that the family keeps and, unless `alice` is None, that the right player wins."""
    if family.keeps is None and alice is None:
        yield from blocks
    misses = 0
    for block in blocks:
        verdicts = verdict_batch(spec, block, 1, DEFAULT_MEMORY, np.bool_)
        kept = np.ones_like(verdicts) if family.keeps is None else family.keeps(block, verdicts)
        if alice is not None:
            kept &= verdicts == alice
        misses = 0 if kept.any() else misses + len(block)
        if misses >= max(FEWEST_TRIES, min(MOST_TRIES, TRIED_CELLS // block[0].size)):
            wish = "fits this family" if alice is None else f"{'Alice' if alice else 'Bob'} wins"
            raise InputError(
                f"found no grid that {wish} in {misses:,} tries; "
                "try another size, family or share of walls"
            )
        if not misses:
            yield block[kept]


def _balanced(alices: Iterator[Stack], bobs: Iterator[Stack], dice: Dice) -> Iterator[Stack]:
    """A win for each in every two, in an order that the position in the file does not give away."""
    alice, bob = next(alices), next(bobs)
    while True:
        count = min(len(alice), len(bob))
        pairs = np.stack([alice[:count], bob[:count]], axis=1)
        swapped = dice.chances(count, 0.5)
        pairs[swapped] = pairs[swapped, ::-1]
        yield pairs.reshape(-1, *pairs.shape[2:])
        alice = alice[count:] if len(alice) > count else next(alices)
        bob = bob[count:] if len(bob) > count else next(bobs)


def _first(blocks: Iterator[Stack], count: int) -> Iterator[Characters]:
    while count:
        block = next(blocks)[:count]
        count -= len(block)
        yield block.view("S1")


def _check_array_size(cells: int, advice: str) -> None:
    if cells > MAX_ARRAY_CELLS:
        raise LimitError(f"past the limit of {MAX_ARRAY_CELLS:,} generated cells {advice}")


class Generators:
    """A game's `generate` and `generate_chunks` are the two methods of one of these."""

    def __init__(self, spec: Spec, families: Mapping[str, Family]) -> None:
        self._spec, self._families = spec, families

    def generate(
        self,
        size: tuple[int, int],
        count: int = 1,
        *,
        seed: int = 0,
        walls: float | None = None,
        family: str = "random",
        winner: Player | str | None = None,
    ) -> Characters:
        """`count` grids of `size`, which is (rows, columns), as one 3-D `S1` array.

        The same arguments always give the same grids. `walls` is a share from 0 to 1, by default
        the family's own. `winner` is a `Player`, "alice", "bob" or "balanced"; a wish that cannot
        be met raises `InputError`.
        """
        chunks = self.generate_chunks(
            size, count, seed=seed, walls=walls, family=family, winner=winner
        )
        _check_array_size(int(count) * int(size[0]) * int(size[1]), "at once; use generate_chunks")
        grids, done = np.empty((count, *size), "S1"), 0
        for chunk in chunks:
            grids[done : done + len(chunk)] = chunk
            done += len(chunk)
        return grids

    def generate_chunks(
        self,
        size: tuple[int, int],
        count: int = 1,
        *,
        seed: int = 0,
        walls: float | None = None,
        family: str = "random",
        winner: Player | str | None = None,
    ) -> Iterator[Characters]:
        """The grids that `generate` gives, as a stream of 3-D arrays, in constant memory."""
        rows, columns = map(operator.index, size)
        count, seed = operator.index(count), operator.index(seed)
        winner = None if winner is None else str(winner).lower()
        if family not in self._families:
            raise InputError(
                f"the families of {self._spec.name} are {', '.join(self._families)}; not {family!r}"
            )
        if winner is not None and winner not in WINNERS:
            raise InputError(f"winner must be one of {', '.join(WINNERS)}; not {winner!r}")
        if count < 0 or seed < 0:
            raise InputError("the count and the seed cannot be negative")
        if walls is not None and not 0 <= walls <= 1:
            raise InputError(f"walls is a share from 0 to 1, such as 0.2; not {walls}")
        check_size(self._spec, rows, columns)
        _check_array_size(rows * columns, "in one grid")
        if rows * columns < (self._spec.pieces or 0):
            raise InputError(f"a {rows}x{columns} board has no room for {self._spec.pieces} pieces")
        chosen = self._families[family]
        share = chosen.walls if walls is None else walls

        def stream(number: int, alice: bool | None) -> Iterator[Stack]:
            blocks = _draw_blocks(chosen, Dice(4 * seed + number), (rows, columns), share)
            return _winning(self._spec, blocks, chosen, alice)

        if winner == "balanced":
            return _first(_balanced(stream(1, True), stream(2, False), Dice(4 * seed + 3)), count)
        return _first(stream(0, None if winner is None else winner == "alice"), count)
