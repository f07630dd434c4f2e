"""A game of beans in progress."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridgames._errors import LimitError
from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Cell, Grid
from gridgames._play.game import BaseGame, Rules
from gridgames._play.moves import Move, cell_text
from gridgames._play.picture import Picture
from gridgames.beans._kernel.solvers import Values
from gridgames.beans._move_list import MoveList
from gridgames.beans._spec import SPEC
from gridgames.beans._values import grid_values

MAX_CELLS = 50_000_000
GROUP = 1024  # beans; a move copies one group and shares the rest
DOWN, LEFT, RIGHT = range(3)  # the ways, in the order of a bean's options
ILLEGAL = 4
Item = TypeVar("Item")


class Beans(NamedTuple):
    """Every bean's state, in groups."""

    places: tuple[NDArray[np.int64], ...]  # a row a bean: its cell, and its signed run in that row
    values: tuple[bytes, ...]
    nim_sum: int


def _with(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


class BeansRules(Rules[Beans]):
    def __init__(self, grid: Grid) -> None:
        self._packed = pack_grid(SPEC, grid)
        self.shape = rows, self._width = self._packed.shape(0)
        if rows * self._width > MAX_CELLS:
            raise LimitError(f"the grid is past the limit of {MAX_CELLS:,} cells for a Game")
        self._grundy = grid_values(self._packed)
        planes = (np.packbits(self._grundy == v, axis=1, bitorder="little") for v in (0, 1))
        self._values = Values(self._packed, self._grundy.tobytes(), *(p.tobytes() for p in planes))
        places = np.frombuffer(self._values.beans(), np.int64).reshape(-1, 2)
        values = self._grundy.ravel()[places[:, 0]]
        starts = range(0, len(places), GROUP)
        self.start = Beans(
            tuple(places[start : start + GROUP] for start in starts),
            tuple(values[start : start + GROUP].tobytes() for start in starts),
            int(np.bitwise_xor.reduce(values)),
        )

    def grid(self) -> str:
        return self._packed.text(0, SPEC.mark)

    def _step(self, cell: Any, way: Any) -> Any:
        """The cell that a way leads to. Takes numbers or arrays of them."""
        column = cell % self._width
        across = (column + (way == RIGHT) * 1 - (way == LEFT)) % self._width - column
        return cell + across + (way == DOWN) * self._width

    def _moves(self, state: Beans, winning: bool) -> Iterator[NDArray[np.int64]]:
        """Each group's legal, or winning, moves, as rows for a `MoveList`."""
        for group, places in enumerate(state.places):
            options = np.frombuffer(self._values.options(places.tobytes()), np.uint8).reshape(-1, 3)
            wanted = np.frombuffer(state.values[group], np.uint8)[:, None] ^ state.nim_sum
            beans, ways = np.nonzero(options == wanted if winning else options != ILLEGAL)
            cells = places[beans, 0]
            yield np.column_stack([cells, self._step(cells, ways), group * GROUP + beans])

    def _move_list(self, tables: Iterable[NDArray[np.int64]]) -> MoveList:
        return MoveList(np.concatenate([np.empty((0, 3), np.int64), *tables]), self._width)

    def legal_moves(self, state: Beans) -> MoveList:
        return self._move_list(self._moves(state, winning=False))

    def winning_moves(self, state: Beans) -> MoveList:
        return self._move_list(self._moves(state, winning=True))

    def mover_wins(self, state: Beans) -> bool:
        return state.nim_sum != 0

    def is_over(self, state: Beans) -> bool:
        return self.best_move(state) is None

    def best_move(self, state: Beans) -> Move | None:
        # A bean has a move to every value below its own. To win, lower one that has the nim-sum's
        # top bit; in a lost game, lower any.
        wanted = ((1, 2, 3), (1, 3), (2, 3), (2, 3))[state.nim_sum]
        for group, values in enumerate(state.values):
            for value in wanted:
                if (index := values.find(value)) >= 0:
                    place = state.places[group][index]
                    goal = value ^ state.nim_sum if state.nim_sum else 0
                    cell, way = int(place[0]), self._values.options(place.tobytes()).index(goal)
                    source, target = (divmod(c, self._width) for c in (cell, self._step(cell, way)))
                    return Move(source, target, group * GROUP + index)
        tables = self._moves(state, winning=False)
        return next((MoveList(table, self._width)[0] for table in tables if len(table)), None)

    def _way(self, move: Move) -> int:
        cell, target = (row * self._width + column for row, column in (move.source, move.target))
        ways = [way for way in (DOWN, RIGHT, LEFT) if self._step(cell, way) == target != cell]
        if not ways:
            raise ValueError(
                f"{cell_text(move.target)} is not one step down, left or right of "
                f"{cell_text(move.source)}"
            )
        if self._grundy[move.target] < 0:
            raise ValueError(f"there is no dish on {cell_text(move.target)}")
        return ways[0]

    def _mover(self, state: Beans, move: Move, way: int) -> int:
        """The bean that `move` names or, if it names none, the one that it can only mean."""
        cell = move.source[0] * self._width + move.source[1]
        if move.bean is None:
            beans = [
                group * GROUP + index
                for group, places in enumerate(state.places)
                for index in np.flatnonzero(places[:, 0] == cell).tolist()
            ]
        else:
            group, index = divmod(move.bean, GROUP)
            known = 0 <= group < len(state.places) and index < len(state.places[group])
            beans = [move.bean] if known and state.places[group][index, 0] == cell else []
        name = "bean" if move.bean is None else f"bean {move.bean + 1}"
        if not beans:
            raise ValueError(f"there is no {name} on {cell_text(move.source)}")
        by_outcome: dict[int, int] = {}
        for bean in beans:
            place = state.places[bean // GROUP][bean % GROUP]
            if self._values.options(place.tobytes())[way] != ILLEGAL:
                by_outcome.setdefault(int(place[1]), bean)
        if not by_outcome:
            raise ValueError(
                f"the {name} on {cell_text(move.source)} has already stood on "
                f"{cell_text(move.target)}"
            )
        if len(by_outcome) > 1:
            choices = " or ".join(f"'{move._replace(bean=bean)}'" for bean in by_outcome.values())
            raise ValueError(f"the beans on that dish have different paths; say {choices}")
        return next(iter(by_outcome.values()))

    def play(self, state: Beans, move: Move) -> tuple[Beans, Move]:
        way = self._way(move)
        bean = self._mover(state, move, way)
        group, index = divmod(bean, GROUP)
        places, values = state.places[group].copy(), bytearray(state.values[group])
        cell, run = places[index].tolist()
        old, values[index] = values[index], self._values.options(places[index].tobytes())[way]
        places[index] = self._step(cell, way), (0, run - 1, run + 1)[way]
        after = Beans(
            _with(state.places, group, places),
            _with(state.values, group, bytes(values)),
            state.nim_sum ^ old ^ values[index],
        )
        return after, move._replace(bean=bean)

    def cells(self, state: Beans) -> NDArray[np.int64]:
        return np.concatenate([np.empty(0, np.int64), *(places[:, 0] for places in state.places)])

    def picture(self, state: Beans) -> Picture:
        counts = np.bincount(self.cells(state), minlength=self._grundy.size).reshape(self.shape)
        characters = np.frombuffer(b".B23456789*", np.uint8).take(counts, mode="clip")
        characters[self._grundy < 0] = ord("#")
        return Picture([row.tobytes().decode() for row in characters], "bean", wraps=True)


class Game(BaseGame[Beans]):
    """A game of beans on `grid`, after `moves`. Immutable: `play` returns a new one.

    The grid is solved once, here; after that a move or a reply looks at one bean.
    """

    __module__ = "gridgames.beans"
    __slots__ = ()
    _rules: BeansRules

    def __init__(self, grid: Grid, moves: Iterable[Move] = ()) -> None:
        super().__init__(BeansRules(grid), moves)

    @property
    def nim_sum(self) -> int:
        """The XOR of the beans' values as they stand; the player to move wins unless it is 0."""
        return self._state.nim_sum

    @property
    def beans(self) -> tuple[Cell, ...]:
        """Where each bean stands, by its number."""
        width = self._rules.shape[1]
        return tuple(divmod(cell, width) for cell in self._rules.cells(self._state).tolist())
