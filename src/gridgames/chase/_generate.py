"""Seeded chase boards."""

from collections.abc import Iterator
from typing import overload

from gridgames._formats.types import Characters
from gridgames._play.moves import Player
from gridgames._testdata.generate import Request, Sizes
from gridgames.chase._families import FAMILIES
from gridgames.chase._spec import SPEC


@overload
def generate(
    size: tuple[int, int],
    count: int = ...,
    *,
    seed: int = ...,
    walls: float | None = ...,
    family: str = ...,
    winner: Player | str | None = ...,
) -> Characters: ...
@overload
def generate(
    size: tuple[range, int | range] | tuple[int, range],
    count: int = ...,
    *,
    seed: int = ...,
    walls: float | None = ...,
    family: str = ...,
    winner: Player | str | None = ...,
) -> list[Characters]: ...
def generate(
    size: Sizes,
    count: int = 1,
    *,
    seed: int = 0,
    walls: float | None = None,
    family: str = "random",
    winner: Player | str | None = None,
) -> Characters | list[Characters]:
    """Make boards at random. The same arguments give the same boards in every release.

    Parameters
    ----------
    size : tuple
        (rows, columns). Either may be a `range`, from which the boards' sizes are drawn.
    count : int
        How many boards. A larger count only adds to the end.
    seed : int
        Any number from 0 up.
    walls : float, optional
        The share of walls, from 0 to 1. By default, the family's own.
    family : {"random", "maze", "comb", "rooms", "split", "tricky", "fair"}
        The kind of board. The guess "Alice wins if the pieces' colours differ" is wrong on
        every "tricky" board, and on half of the "fair" ones, where the pieces can also meet.
    winner : Player or {"alice", "bob", "balanced"}, optional
        Only boards that this player wins; "balanced" gives each player one in every two.

    Returns
    -------
    ndarray or list of ndarray
        Characters (`S1`), shaped (count, rows, columns). With a range of sizes, a list of
        2-D arrays. The batch calls and `write` take either.

    Raises
    ------
    InputError
        If an argument is out of range, or no such board is found.
    LimitError
        If the boards could hold more than 1,000,000,000 cells in all.

    Examples
    --------
    >>> from gridgames import chase
    >>> boards = chase.generate((8, 8), 100, family="fair")
    >>> boards.shape, int(chase.alice_wins_batch(boards).sum())
    ((100, 8, 8), 50)
    >>> [board.shape for board in chase.generate((range(1, 9), 8), 3)]
    [(5, 8), (5, 8), (8, 8)]
    """
    return Request(SPEC, FAMILIES, size, count, seed, family, winner, walls).whole()


def generate_chunks(
    size: Sizes,
    count: int = 1,
    *,
    seed: int = 0,
    walls: float | None = None,
    family: str = "random",
    winner: Player | str | None = None,
) -> Iterator[Characters]:
    """Stream the boards that `generate` gives, in constant memory.

    Parameters
    ----------
    size, count, seed, walls, family, winner
        As for `generate`, but with no limit on the count.

    Returns
    -------
    iterator of ndarray
        3-D `S1` arrays, each of some boards of one size.

    Examples
    --------
    >>> from gridgames import chase
    >>> chunks = chase.generate_chunks((8, 8), 5000, winner="bob")
    >>> any(chase.alice_wins_batch(chunk).any() for chunk in chunks)
    False
    """
    return Request(SPEC, FAMILIES, size, count, seed, family, winner, walls).chunks()
