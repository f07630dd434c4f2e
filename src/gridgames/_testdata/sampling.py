"""Endless streams of grids from a game's families, picked by who wins."""

import functools
from collections.abc import Callable, Iterator
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from gridgames._errors import InputError
from gridgames._spec import Spec
from gridgames._testdata.dice import FREE, Dice

Stack: TypeAlias = NDArray[np.uint8]  # (count, rows, columns) character codes
Shape: TypeAlias = tuple[int, int]
# Makes of a drawn stack some grids that Alice wins (True) or that Bob wins (False).
Finisher: TypeAlias = Callable[[Dice, Stack, bool], Stack]

# Seeds fix all of these constants for good.
#
# Grids are drawn a block at a time. Its size does not depend on how many are wanted, so that a
# longer run with the same seed begins with the shorter one.
BLOCK_CELLS = 1 << 16
BLOCK_GRIDS = 1024
SHORT_START = 64  # where a full block would often be wasted, the first is this many times shorter
# A size is given up after this many grids in a row have missed: as many as hold so many cells,
# within these bounds. On small grids that takes well under a second.
TRIED_CELLS = 1 << 20
FEWEST_TRIES, MOST_TRIES = 40, 20_000
TRIED_SIZES = 40  # a range is given up after so many of its sizes in a row, as one size would be
# In a range, the latest sizes keep their unused grids. These bound the memory that this takes.
KEPT_SIZES, KEPT_CELLS = 256, 1 << 24


class Family(NamedTuple):
    """A kind of grid."""

    draw: Callable[[Dice, Stack, float], None]  # on a stack of free cells, with a share of walls
    walls: float  # that share, by default
    beans: float = 0  # the default share of free cells that then get a bean; 0 if there are none
    keeps: Callable[[Stack, NDArray[np.bool_]], NDArray[np.bool_]] | None = None  # given verdicts
    halves: tuple[Finisher, Finisher] | None = None  # if it is two kinds, in equal numbers
    smallest: tuple[Shape, ...] = ()  # its least sizes, short side first, if it needs much room
    patience: int = 1  # multiplies the tries, if its grids are rare


class Order(NamedTuple):
    """What to draw, apart from the size."""

    spec: Spec
    family: Family  # with the shares that were asked for
    winner: str | None

    @property
    def balanced(self) -> bool:
        return self.winner == "balanced" or (self.winner is None and bool(self.family.halves))

    def fits(self, rows: int, columns: int) -> bool:
        short, long = sorted((rows, columns))
        least = self.family.smallest or [(1, self.spec.pieces or 1)]
        return any(short >= across and long >= along for across, along in least)


def _drawn(order: Order, dice: Dice, shape: Shape, short_start: bool) -> Iterator[Stack]:
    """Blocks that grow by a quarter, which bounds the waste, until they are full."""
    full = max(1, min(BLOCK_GRIDS, BLOCK_CELLS // (shape[0] * shape[1])))
    count = max(1, full // SHORT_START) if short_start else full
    while True:
        block = np.full((min(count, full), *shape), FREE, np.uint8)
        order.family.draw(dice, block, order.family.walls)
        dice.scatter(block, order.spec.mark, order.family.beans)
        yield block
        count = len(block) + 1 + len(block) // 4


def _picked(order: Order, block: Stack, alice: bool | None) -> Stack:
    """The grids that the family keeps and, unless `alice` is None, that the right player wins."""
    keeps = order.family.keeps
    if keeps is None and alice is None:
        return block
    verdicts: NDArray[np.bool_] = order.spec.api.alice_wins_batch(block)
    kept = np.ones_like(verdicts) if keeps is None else keeps(block, verdicts)
    return block[kept if alice is None else kept & (verdicts == alice)]


def _found(
    order: Order, blocks: Iterator[Stack], alice: bool | None, pick: Callable[[Stack], Stack]
) -> Iterator[Stack]:
    """What `pick` makes of each block, until it has made nothing for too long."""
    misses = 0
    for block in blocks:
        tries = max(FEWEST_TRIES, min(MOST_TRIES, TRIED_CELLS // block[0].size))
        if len(kept := pick(block)):
            misses = 0
            yield kept
        elif (misses := misses + len(block)) >= tries * order.family.patience:
            wish = f"{'Alice' if alice else 'Bob'} wins"
            if alice is None or order.family.halves:
                wish = "fits this family"
            raise InputError(
                f"found no grid that {wish} in {misses:,} tries; "
                "try another size, family or share of walls"
            )


def _paired(firsts: Iterator[Stack], seconds: Iterator[Stack], dice: Dice) -> Iterator[Stack]:
    """One of each in every two, in an order that the position in the file does not give away."""
    first, second = next(firsts), next(seconds)
    while True:
        count = min(len(first), len(second))
        pairs = np.stack([first[:count], second[:count]], axis=1)
        swapped = dice.chances(count, 0.5)
        pairs[swapped] = pairs[swapped, ::-1]
        yield pairs.reshape(-1, *pairs.shape[2:])
        first = first[count:] if len(first) > count else next(firsts)
        second = second[count:] if len(second) > count else next(seconds)


def of_one_size(
    order: Order, shape: Shape, seed: int, short_start: bool = False
) -> Iterator[Stack]:
    """Stacks of grids. Raises `InputError` when it gives up."""

    def half(finish: Finisher, dice: Dice, alice: bool) -> Iterator[Stack]:
        blocks = _drawn(order, dice, shape, short_start=True)
        return _found(order, blocks, alice, lambda block: finish(dice, block, alice))

    def won_by(alice: bool | None, dice: Dice) -> Iterator[Stack]:
        if order.family.halves:
            first, second = (half(f, Dice(dice.seed()), bool(alice)) for f in order.family.halves)
            return _paired(first, second, dice)
        blocks = _drawn(order, dice, shape, short_start)
        return _found(order, blocks, alice, lambda block: _picked(order, block, alice))

    if order.balanced:
        alices, bobs = won_by(True, Dice(4 * seed + 1)), won_by(False, Dice(4 * seed + 2))
        return _paired(alices, bobs, Dice(4 * seed + 3))
    return won_by(None if order.winner is None else order.winner == "alice", Dice(4 * seed))


def of_many_sizes(order: Order, rows: range, columns: range, seed: int) -> Iterator[Stack]:
    """Short stacks, each of a size at random. Sizes that cannot meet the order are left out.

    A stack is just long enough to be balanced, so that the size tells nothing of the winner.
    """
    dice = Dice(seed)
    length = (1 + order.balanced) * (1 + bool(order.family.halves))

    @functools.lru_cache(min(KEPT_SIZES, KEPT_CELLS // (rows[-1] * columns[-1])))
    def stream(shape: Shape) -> Iterator[Stack]:
        for stack in of_one_size(order, shape, dice.seed(), short_start=True):
            yield from stack.reshape(-1, length, *shape)

    failed: set[Shape] = set()
    misses = 0
    while misses < TRIED_SIZES and len(failed) < len(rows) * len(columns):
        shape = dice.pick(rows), dice.pick(columns)
        if shape in failed or not order.fits(*shape):
            failed.add(shape)
            continue
        try:
            yield next(stream(shape))
            misses = 0
        except InputError:
            failed.add(shape)
            misses += 1
    raise InputError("found no such grid at these sizes; try others, or another share of walls")
