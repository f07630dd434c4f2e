"""Why a player wins, as text and as a picture."""

from __future__ import annotations

import operator
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape
from typing import TYPE_CHECKING, Any

from gridgames._errors import printable
from gridgames._play.diagram import Line, draw_text, fits, plain
from gridgames._play.limits import PICTURE_LIMIT
from gridgames._play.moves import Move, Player
from gridgames._play.picture import Picture
from gridgames._play.svg import draw_svg, notebook_svg

if TYPE_CHECKING:
    from rich.console import Console, ConsoleOptions, RenderResult

WIDTH = 80  # of the text, and of its prose on any wider screen
NO_BREAK = "\N{NO-BREAK SPACE}"
SCROLL_ROWS = 50  # of a grid, shown even on a shorter screen


@dataclass(eq=False, repr=False)
class Explanation:
    """Who wins a game and why; made by `Game.explain`.

    It prints as the text of ``gridgames explain``, in colour through a rich console, and a notebook
    shows the text with the picture.

    Attributes
    ----------
    title : str
        The first line of the text and of the picture. You may change it.
    winner : Player
        Who wins with best play.
    answers : dict of Move to Move
        If the player to move loses, the winner's answer to each of their first twelve legal moves.
    line : tuple of Move
        The next moves of best play, six at most.

    Examples
    --------
    >>> from gridgames import chase
    >>> explanation = chase.Game("P...P").explain()
    >>> str(explanation).splitlines()[0]
    'Bob wins.'
    >>> for move, answer in explanation.answers.items():
    ...     print(move, "then", answer)
    1,1 -> 1,2 then 1,2 -> 1,3
    1,5 -> 1,4 then 1,1 -> 1,2
    """

    title: str
    winner: Player
    answers: Mapping[Move, Move]
    line: tuple[Move, ...]
    _paragraphs: Sequence[str]
    _board: Picture
    _map: Callable[[], Picture] | None  # may cost a solve, so it is made only to be shown
    _game: object

    def svg(self) -> str:
        """Draw the whole grid with its winning moves and, before the first move, its map.

        Returns
        -------
        str
            An SVG document.

        Raises
        ------
        LimitError
            If the grid has more than 250,000 cells.

        Examples
        --------
        >>> from gridgames import beans
        >>> beans.Game("B.#").explain().svg()[:4]
        '<svg'
        """
        PICTURE_LIMIT.check(self._board.cells.shape)
        return draw_svg(self.title, [(p, p.whole) for p in (self._board, *self._maps())])

    def _maps(self) -> Iterator[Picture]:
        if self._map:
            yield self._map()

    def _words(self, width: int) -> Iterator[Line]:
        return _prose("\n\n".join([printable(self.title), *self._paragraphs]), width)

    def _lines(self, width: int, height: int) -> Iterator[Line]:
        yield from self._words(width)
        whole = fits(self._board, width, height)
        for picture in (self._board, *(self._maps() if whole else ())):
            lines, key = draw_text(picture, width, height)
            yield from _prose(f"\n{picture.caption}", width)
            yield from lines
            yield from _prose("; ".join(entry.replace(" ", NO_BREAK) for entry in key), width)
        if self._map and not whole:
            hint = " The SVG picture has it." * (self._board.cells.size <= PICTURE_LIMIT.cells)
            yield from _prose(
                f"\nThe map of other starts is too large for this screen.{hint}", width
            )

    def __str__(self) -> str:
        return "\n".join(map(plain, self._lines(WIDTH, SCROLL_ROWS)))

    __repr__ = __str__

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        from rich.segment import Segment
        from rich.style import Style

        for line in self._lines(options.max_width, max(console.height, SCROLL_ROWS)):
            for text, colour in line:
                yield Segment(text, Style.parse(f"black on {colour}") if colour else None)
            yield Segment.line()

    def _repr_svg_(self) -> str:
        return notebook_svg(self.title, self._board, self._maps())

    def _repr_html_(self) -> str:
        words = "\n".join(map(plain, self._words(WIDTH)))
        return f'<pre>{escape(words)}</pre><div style="overflow:auto">{self._repr_svg_()}</div>'

    def __reduce__(self) -> tuple[Any, ...]:
        return operator.methodcaller("explain"), (self._game,), {"title": self.title}


def _prose(text: str, width: int) -> Iterator[Line]:
    for line in text.split("\n"):
        indent = " " * (len(line) - len(line.lstrip()))
        for part in textwrap.wrap(line, min(width, WIDTH), subsequent_indent=indent) or [""]:
            yield [(part.replace(NO_BREAK, " "), None)]


Explanation.__module__ = "gridgames"
