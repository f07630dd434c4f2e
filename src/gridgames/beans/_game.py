"""A game of beans in progress."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, partial
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from gridgames._formats.reader import pack_grid
from gridgames._formats.types import Cell, Grid
from gridgames._play.game import BaseGame
from gridgames._play.limits import GAME_LIMIT
from gridgames._play.moves import Move, Player, cell_text
from gridgames._play.picture import EMPTY, Area, Picture, characters_of
from gridgames._play.rules import Rules
from gridgames.beans._explain import map_picture, why_xor_wins
from gridgames.beans._kernel.values import Values
from gridgames.beans._move_list import GROUP, WAYS, Chosen, MoveList
from gridgames.beans._spec import SPEC

DOWN, LEFT, RIGHT = range(WAYS)  # in the order of a bean's options
ACROSS = (0, -1, 1)  # by way
ILLEGAL = 4  # in place of an option's value
WINS = 1  # as a move's outcome
Item = TypeVar("Item")


class Group(NamedTuple):
    """Up to GROUP beans, shared by all the games in which none of them has moved since."""

    places: NDArray[np.int64]  # per bean: its cell, and its steps in that row, negative leftward
    values: bytes
    # A cache: the winning moves by nim-sum, and the legal ones at None.
    chosen: dict[int | None, Chosen]


class Beans(NamedTuple):
    """Every bean's state."""

    groups: tuple[Group, ...]
    nim_sum: int
    lists: dict[int | None, MoveList]  # a cache, with the keys of `Group.chosen`


def _with(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def _cells(groups: Iterable[Group]) -> NDArray[np.int64]:
    return np.concatenate([np.empty(0, np.int64), *(group.places[:, 0] for group in groups)])


class BeansRules(Rules[Beans]):
    wraps = True
    forbidden_because = "the bean has stood there"

    def __init__(self, grid: Grid) -> None:
        with GAME_LIMIT.reading(SPEC) as spec:
            self._packed = pack_grid(spec, grid)
        self.shape = _, self._width = self._packed.shape(0)
        self._values = Values(self._packed)
        self._grundy = np.frombuffer(self._values.grundy(), np.int8).reshape(self.shape)
        places = np.frombuffer(self._values.beans(), np.int64).reshape(-1, 2)
        values = self._grundy.ravel()[places[:, 0]]
        parts = (slice(start, start + GROUP) for start in range(0, len(places), GROUP))
        groups = tuple(Group(places[part], values[part].tobytes(), {}) for part in parts)
        self.start = Beans(groups, int(np.bitwise_xor.reduce(values)), {})

    def grid(self) -> str:
        return self._packed.text(0, SPEC.mark)

    def _step(self, cell: int, way: int) -> int:
        """The cell that a way leads to."""
        row, column = divmod(cell, self._width)
        return (row + (way == DOWN)) * self._width + (column + ACROSS[way]) % self._width

    def _move(self, groups: Sequence[Group], group: int, slot: int) -> Move:
        index, way = divmod(slot, WAYS)
        cell = groups[group].places.item(index, 0)
        source, target = divmod(cell, self._width), divmod(self._step(cell, way), self._width)
        return Move(source, target, group * GROUP + index)

    def _steps(self, places: NDArray[np.int64], *, forbidden: bool) -> NDArray[np.bool_]:
        """For each bean and way, whether it leads to a dish that is new to the bean, or one that is
        not. Asking for the move's value would tell too, but that reads along the row.
        """
        (cells, runs), width, values = places.T, self._width, self._grundy.ravel()
        columns, been_round = cells % width, abs(runs) == width - 1
        steps = np.zeros((len(cells), WAYS), np.bool_)
        if not forbidden:
            below = cells + width
            steps[:, DOWN] = (below < len(values)) & (values.take(below, mode="clip") >= 0)
        if width > 2:  # at width 2 it is the step right
            dish = values[cells - 1 + width * (columns == 0)] >= 0
            steps[:, LEFT] = dish & ((been_round | (runs > 0)) == forbidden)
        if width > 1:
            dish = values[cells + 1 - width * (columns == width - 1)] >= 0
            steps[:, RIGHT] = dish & ((been_round | (runs < 0)) == forbidden)
        return steps

    def _chosen(self, groups: Sequence[Group], nim_sum: int | None, group: int) -> Chosen:
        """A group's moves that win when the XOR is `nim_sum`; for None, all its legal moves."""
        places, _, known = groups[group]
        if nim_sum not in known:
            if nim_sum is None:
                slots = self._steps(places, forbidden=False)
            else:
                outcomes = self._values.outcomes(places.tobytes(), nim_sum)
                slots = np.frombuffer(outcomes, np.int8) == WINS
            known[nim_sum] = Chosen(slots.tobytes(), int(np.count_nonzero(slots)))
        return known[nim_sum]

    def _move_list(self, state: Beans, nim_sum: int | None) -> MoveList:
        if nim_sum not in state.lists:
            chosen = partial(self._chosen, state.groups, nim_sum)
            move = partial(self._move, state.groups)
            groups = 0 if nim_sum == 0 else len(state.groups)  # no move wins from an XOR of 0
            state.lists[nim_sum] = MoveList(groups, chosen, move)
        return state.lists[nim_sum]

    def legal_moves(self, state: Beans) -> MoveList:
        return self._move_list(state, None)

    def winning_moves(self, state: Beans) -> MoveList:
        return self._move_list(state, state.nim_sum)

    def winning_near(self, state: Beans, winning: Sequence[Move], area: Area) -> Iterator[Move]:
        inside = np.zeros(self.shape, np.bool_)
        inside[area.slices] = True
        for bean in np.flatnonzero(inside.ravel()[_cells(state.groups)]).tolist():
            yield from self.winning_moves(state).of_bean(bean)

    def _moved_groups(self, state: Beans) -> list[int]:
        return [i for i, group in enumerate(state.groups) if group is not self.start.groups[i]]

    def forbidden_moves(self, state: Beans) -> tuple[Move, ...]:
        return tuple(
            self._move(state.groups, group, slot)
            for group in self._moved_groups(state)
            for slot in np.flatnonzero(
                self._steps(state.groups[group].places, forbidden=True)
            ).tolist()
        )

    def mover_wins(self, state: Beans) -> bool:
        return state.nim_sum != 0

    def is_over(self, state: Beans) -> bool:
        return self.best_move(state) is None

    def best_move(self, state: Beans) -> Move | None:
        # A bean has a move to every value below its own. To win, lower one that has the nim-sum's
        # top bit; in a lost game, lower any.
        wanted = ((1, 2, 3), (1, 3), (2, 3), (2, 3))[state.nim_sum]
        for group, (places, values, _) in enumerate(state.groups):
            for value in wanted:
                if (index := values.find(value)) >= 0:
                    goal = value ^ state.nim_sum if state.nim_sum else 0
                    way = self._values.options(places[index].tobytes()).index(goal)
                    return self._move(state.groups, group, WAYS * index + way)
        return next(iter(self.legal_moves(state)), None)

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
                for group, (places, _, _) in enumerate(state.groups)
                for index in np.flatnonzero(places[:, 0] == cell).tolist()
            ]
        else:
            group, index = divmod(move.bean, GROUP)
            known = 0 <= group < len(state.groups) and index < len(state.groups[group].values)
            beans = [move.bean] if known and state.groups[group].places[index, 0] == cell else []
        name = "bean" if move.bean is None else f"bean {move.bean + 1}"
        if not beans:
            raise ValueError(f"there is no {name} on {cell_text(move.source)}")
        by_outcome: dict[int, int] = {}
        for bean in beans:
            place = state.groups[bean // GROUP].places[bean % GROUP]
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
        places, values = state.groups[group].places.copy(), bytearray(state.groups[group].values)
        cell, run = places[index].tolist()
        old, values[index] = values[index], self._values.options(places[index].tobytes())[way]
        places[index] = self._step(cell, way), (0, run - 1, run + 1)[way]
        groups = _with(state.groups, group, Group(places, bytes(values), {}))
        return Beans(groups, state.nim_sum ^ old ^ values[index], {}), move._replace(bean=bean)

    @cached_property
    def _start_characters(self) -> NDArray[np.uint8]:
        return characters_of(self.grid(), self._width)

    def picture(self, state: Beans) -> Picture:
        """The start's, with only those groups put right in which a bean has moved."""
        characters, moved = self._start_characters.copy(), self._moved_groups(state)
        characters.flat[_cells(self.start.groups[group] for group in moved)] = EMPTY
        taken, counts = np.unique(_cells(state.groups[i] for i in moved), return_counts=True)
        counts += characters.flat[taken] == SPEC.mark
        characters.flat[taken] = np.frombuffer(b".B23456789*", np.uint8).take(counts, mode="clip")
        token = "bean, or how many share the dish" if (counts > 1).any() else "bean"
        return Picture(characters, "B", token, "no dish", self.wraps)

    def map(self) -> Picture:
        return map_picture(self.picture(self.start), self._grundy)

    def reasons(self, state: Beans, mover: Player, winner: Player, line: Sequence[Move]) -> str:
        moves, states = line[: 1 if winner is mover else 2], [state]
        for move in moves:
            states.append(self.play(states[-1], move)[0])
        values = [b"".join(group.values for group in each.groups) for each in states]
        return why_xor_wins(mover, winner, moves, values)


class Game(BaseGame[Beans]):
    """A game of beans in progress. It is immutable, hashable and picklable.

    The grid is solved once, here; after that a move or a reply looks at one bean.

    Parameters
    ----------
    grid : str, sequence of str or array of characters
        A grid of ``.``, ``#`` and ``B``: one multi-line string, its rows, or a 2-D array.
    moves : iterable of Move, optional
        The moves played so far.

    Raises
    ------
    InputError
        If the grid is not a beans grid.
    LimitError
        If it has more than 50 million cells.
    ValueError
        If a move is illegal.

    Examples
    --------
    >>> from gridgames import beans
    >>> game = beans.Game(["B.#", "#.."])
    >>> game.winner, game.nim_sum
    (<Player.ALICE: 'Alice'>, 1)
    >>> print(game.play(game.best_move()))
    .B#
    #..
    Bob to move
    Forbidden (the bean has stood there): bean 1: 1,2 -> 1,1
    """

    __module__ = "gridgames.beans"
    __slots__ = ()

    def __init__(self, grid: Grid, moves: Iterable[Move] = ()) -> None:
        super().__init__(BeansRules(grid), moves)

    @property
    def nim_sum(self) -> int:
        """The XOR of the beans' values as they stand; the player to move wins unless it is 0."""
        return self._state.nim_sum

    @property
    def beans(self) -> tuple[Cell, ...]:
        """Where each bean stands, by its number."""
        width = self.shape[1]
        return tuple(divmod(cell, width) for cell in _cells(self._state.groups).tolist())
