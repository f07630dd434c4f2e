"""Seeded beans grids."""

from collections.abc import Iterator
from typing import overload

from gridgames._formats.types import Characters
from gridgames._play.moves import Player
from gridgames._testdata.generate import Request, Sizes
from gridgames.beans._families import FAMILIES
from gridgames.beans._spec import SPEC


@overload
def generate(
    size: tuple[int, int],
    count: int = ...,
    *,
    seed: int = ...,
    walls: float | None = ...,
    beans: float | None = ...,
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
    beans: float | None = ...,
    family: str = ...,
    winner: Player | str | None = ...,
) -> list[Characters]: ...
def generate(
    size: Sizes,
    count: int = 1,
    *,
    seed: int = 0,
    walls: float | None = None,
    beans: float | None = None,
    family: str = "random",
    winner: Player | str | None = None,
) -> Characters | list[Characters]:
    """Make grids at random. The same arguments give the same grids in every release.

    Parameters
    ----------
    size : tuple
        (rows, columns). Either may be a `range`, from which the grids' sizes are drawn.
    count : int
        How many grids. A larger count only adds to the end.
    seed : int
        Any number from 0 up.
    walls : float, optional
        The share of walls, from 0 to 1. By default, the family's own.
    beans : float, optional
        The share of the dishes that hold a bean, from 0 to 1. By default 0.3.
    family : {"random", "rings", "runs"}
        Walls at random; half the rows with no wall; or dishes and walls in long runs.
    winner : Player or {"alice", "bob", "balanced"}, optional
        Only grids that this player wins; "balanced" gives each player one in every two.

    Returns
    -------
    ndarray or list of ndarray
        Characters (`S1`), shaped (count, rows, columns). With a range of sizes, a list of
        2-D arrays. The batch calls and `write` take either.

    Raises
    ------
    InputError
        If an argument is out of range, or no such grid is found.
    LimitError
        If the grids could hold more than 1,000,000,000 cells in all.

    Examples
    --------
    >>> from gridgames import beans
    >>> grids = beans.generate((5, 9), 100, winner="balanced")
    >>> grids.shape, int(beans.alice_wins_batch(grids).sum())
    ((100, 5, 9), 50)
    >>> beans.generate((1, 4), walls=0, beans=1).tobytes()
    b'BBBB'
    """
    return Request(SPEC, FAMILIES, size, count, seed, family, winner, walls, beans).whole()


def generate_chunks(
    size: Sizes,
    count: int = 1,
    *,
    seed: int = 0,
    walls: float | None = None,
    beans: float | None = None,
    family: str = "random",
    winner: Player | str | None = None,
) -> Iterator[Characters]:
    """Stream the grids that `generate` gives, in constant memory.

    Parameters
    ----------
    size, count, seed, walls, beans, family, winner
        As for `generate`, but with no limit on the count.

    Returns
    -------
    iterator of ndarray
        3-D `S1` arrays, each of some grids of one size.

    Examples
    --------
    >>> from gridgames import beans
    >>> chunks = beans.generate_chunks((range(1, 20), range(1, 20)), 500, family="rings")
    >>> sum(len(chunk) for chunk in chunks)
    500
    """
    return Request(SPEC, FAMILIES, size, count, seed, family, winner, walls, beans).chunks()
