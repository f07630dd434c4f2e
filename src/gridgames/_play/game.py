"""What a game in progress is like, whichever game it is."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Sequence
from functools import cache, partial
from typing import Any, Generic, Self

from gridgames._formats.types import Cell
from gridgames._play.analysis import analyse, forbidden_text
from gridgames._play.diagram import draw_text, plain
from gridgames._play.explanation import Explanation
from gridgames._play.moves import Move, Player, cell_text, counted, parse_step
from gridgames._play.picture import Picture
from gridgames._play.rules import Rules, State
from gridgames._play.svg import notebook_svg

# The latest move and the history before it. Games that share a past share these links.
History = tuple[Move, "History"] | None


class BaseGame(Generic[State]):
    __slots__ = ("_count", "_history", "_history_hash", "_rules", "_state")

    def __init__(self, rules: Rules[State], moves: Iterable[Move]) -> None:
        self._rules, self._state = rules, rules.start
        self._history: History = None
        self._count = self._history_hash = 0
        for move in moves:
            self._follow(self, move)

    @property
    def shape(self) -> tuple[int, int]:
        """The grid's rows and columns."""
        return self._rules.shape

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves played so far, oldest first."""
        moves, history = [], self._history
        while history:
            move, history = history
            moves.append(move)
        return tuple(reversed(moves))

    @property
    def to_move(self) -> Player:
        """Whose turn it is."""
        return Player.BOB if self._count % 2 else Player.ALICE

    @property
    def winner(self) -> Player:
        """Who wins with best play from here; who has won, if the game is over."""
        return self.to_move if self._rules.mover_wins(self._state) else self.to_move.opponent

    @property
    def is_over(self) -> bool:
        """Whether the player to move has no legal move, and so has lost."""
        return self._rules.is_over(self._state)

    def legal_moves(self) -> Sequence[Move]:
        """List every move that the rules allow.

        Returns
        -------
        sequence of Move
            Immutable. ``in`` takes constant time, however many beans there are.

        Examples
        --------
        >>> from gridgames import chase
        >>> [str(move) for move in chase.Game("P.P.").legal_moves()]
        ['1,1 -> 1,2', '1,3 -> 1,2', '1,3 -> 1,4']
        """
        return self._rules.legal_moves(self._state)

    def forbidden_moves(self) -> Sequence[Move]:
        """List the steps that only the rule against repeating forbids.

        Returns
        -------
        sequence of Move
            In chase, those that would bring back a position. In beans, those that would take a
            bean to a dish on which it has stood.

        Examples
        --------
        >>> from gridgames import Move, chase
        >>> game = chase.Game("P...P", [Move((0, 0), (0, 1))])
        >>> [str(move) for move in game.forbidden_moves()]
        ['1,2 -> 1,1']
        """
        return self._rules.forbidden_moves(self._state)

    def winning_moves(self) -> Sequence[Move]:
        """List the legal moves after which the player who made them wins with best play.

        Returns
        -------
        sequence of Move
            Empty if the player to move loses.

        Examples
        --------
        >>> from gridgames import chase
        >>> [str(move) for move in chase.Game("P..P").winning_moves()]
        ['1,1 -> 1,2', '1,4 -> 1,3']
        """
        return self._rules.winning_moves(self._state)

    def best_move(self) -> Move:
        """Choose a winning move if there is one, and otherwise a legal one.

        Returns
        -------
        Move

        Raises
        ------
        ValueError
            If the game is over.

        Examples
        --------
        >>> from gridgames import beans
        >>> print(beans.Game("B.#").best_move())
        bean 1: 1,1 -> 1,2
        """
        move = self._rules.best_move(self._state)
        if move is None:
            raise ValueError("the game is over")
        return move

    def play(self, move: Move) -> Self:
        """Make a move, leaving this game as it is.

        Parameters
        ----------
        move : Move

        Returns
        -------
        Game
            The game after the move.

        Raises
        ------
        ValueError
            If the move is illegal. The message says why.

        Examples
        --------
        >>> from gridgames import Move, chase
        >>> chase.Game("P..P").play(Move((0, 0), (0, 1)))
        <gridgames.chase.Game 1x4 after 1 move: Bob to move>
        """
        after = object.__new__(type(self))
        after._follow(self, move)
        return after

    def parse_move(self, text: str) -> Move:
        """Read a move as `Move.parse` does, or as a cell and a direction on this grid.

        Parameters
        ----------
        text : str
            Such as ``2,3 -> 3,3``, ``2,3 down``, ``2 3 d`` or ``bean 4: 2,3 left``.

        Returns
        -------
        Move
            Whether it is legal is left to `play`.

        Raises
        ------
        ValueError
            If the text is not a move.

        Examples
        --------
        >>> from gridgames import beans
        >>> print(beans.Game("B#.").parse_move("1,1 left"))
        1,1 -> 1,3
        """
        joined_at = self.shape[1] if self._rules.wraps else None
        return parse_step(text, joined_at) or Move.parse(text)

    def diagram(self, width: int = 80, height: int = 50, *, around: Cell | None = None) -> str:
        """Draw the grid as text, with its rows and columns numbered, and list the forbidden steps.

        Parameters
        ----------
        width, height : int
            The most characters across the grid, and the most rows of it. Of a larger grid, only
            the part round the pieces, or round the last bean to move, is drawn.
        around : tuple of int, optional
            The cell, counted from 0, to keep in view instead.

        Returns
        -------
        str

        Examples
        --------
        >>> from gridgames import chase
        >>> print(chase.Game(["P.#", "#.P"]).diagram())
           1  2  3
        1 [P] . ###
        2 ### . [P]
        """
        picture = self._picture()
        if around is not None:
            picture = picture._replace(focus=[self._on_grid(around)])
        lines, _ = draw_text(picture, width, max(height, 1))
        return "\n".join([*map(plain, lines), *forbidden_text(self._rules, picture.forbidden)])

    def explain(self) -> Explanation:
        """Say who wins from here and why, as ``gridgames explain`` does for a start.

        Returns
        -------
        Explanation
            It prints as text, and draws itself in a notebook.

        Examples
        --------
        >>> from gridgames import beans
        >>> print(beans.Game("B.#").explain())  # doctest: +ELLIPSIS
        Alice wins.
        ...
        Winning moves (row,column): 1
          bean 1: 1,1 -> 1,2
        ...
        """
        winning = self.winning_moves()
        found = analyse(self._rules, self._state, self.to_move, winning)
        board = self._picture()._replace(
            caption=f"This game: {self._status()}{', with no winning move' * bool(found.answers)}.",
            winning=partial(self._rules.winning_near, self._state, winning),
        )
        title = f"{found.winner} wins."
        if self._count:
            title = f"After {counted(self._count, 'move')}: {self._status()}."
            title += f" {found.winner} wins with best play." * bool(found.line)
        map_ = None if self._count else cache(self._rules.map)
        return Explanation(title, *found, board, map_, self)

    def _follow(self, game: Self, move: Move) -> None:
        """Become `game` after `move`. Only for a game that no caller has seen yet."""
        if not isinstance(move, Move):
            raise TypeError(f"expected a Move, not {type(move).__name__}; Move.parse reads text")
        bean = None if move.bean is None else operator.index(move.bean)
        move = Move(game._on_grid(move.source), game._on_grid(move.target), bean)
        self._rules = game._rules
        self._state, move = game._rules.play(game._state, move)
        self._history, self._count = (move, game._history), game._count + 1
        self._history_hash = hash((move, game._history_hash))

    def _on_grid(self, cell: Cell) -> Cell:
        row, column = map(operator.index, cell)
        rows, columns = self._rules.shape
        if not (0 <= row < rows and 0 <= column < columns):
            raise ValueError(f"{cell_text(cell)} is off the grid")
        return row, column

    def _picture(self) -> Picture:
        picture = self._rules.picture(self._state)
        last = self._history[:1] if self._history else ()
        focus = picture.focus or [move.target for move in last]
        if not focus:
            move = self._rules.best_move(self._state)
            focus = [move.source if move else (0, 0)]
        return picture._replace(focus=focus, last=last, forbidden=self.forbidden_moves())

    def _status(self) -> str:
        return f"{self.to_move.opponent} has won" if self.is_over else f"{self.to_move} to move"

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, type(self)):
            return NotImplemented
        if self._history_hash != other._history_hash:
            return False
        if self._rules is not other._rules and self._rules.digest != other._rules.digest:
            return False
        mine, theirs = self._history, other._history
        while mine is not theirs and mine and theirs and mine[0] == theirs[0]:
            mine, theirs = mine[1], theirs[1]
        return mine is theirs

    def __hash__(self) -> int:
        return hash((self._rules.digest, self._history_hash))

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._rules.grid(), self.moves)

    def __repr__(self) -> str:
        rows, columns = self._rules.shape
        played = counted(self._count, "move")
        return f"<{type(self).__module__}.Game {rows}x{columns} after {played}: {self._status()}>"

    def __str__(self) -> str:
        picture = self._picture()
        rows = [row.tobytes().decode() for row in picture.cells]
        return "\n".join([*rows, self._status(), *forbidden_text(self._rules, picture.forbidden)])

    def _repr_svg_(self) -> str:
        return notebook_svg(self._status(), self._picture())
