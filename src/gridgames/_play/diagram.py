"""Draws a picture as text, with numbered rows and columns."""

from collections.abc import Iterator

from gridgames._formats.types import Cell
from gridgames._play.picture import EMPTY, PALETTE, WALL, Area, Mark, Picture, heading

Line = list[tuple[str, str | None]]  # pieces of text, each with its background colour
ARROWS = {(-1, 0): "^", (1, 0): "v", (0, -1): "<", (0, 1): ">"}
ROOMY = 3  # characters a cell, enough for brackets
NUMBERED_EVERY = 5  # columns, where cells are narrower than that
WINDOW_ROWS = 20  # of a grid that does not fit: enough to see the next few moves


def plain(line: Line) -> str:
    return "".join(text for text, _ in line).rstrip()


def _roomy_width(picture: Picture) -> int:
    return max(ROOMY, len(str(picture.cells.shape[1])) + 1)


def _room(picture: Picture, width: int) -> int:
    """What the row numbers leave of a line."""
    return width - len(str(len(picture.cells))) - 1


def fits(picture: Picture, width: int, height: int) -> bool:
    """Whether the whole grid can be drawn with a number over every column."""
    rows, columns = picture.cells.shape
    return bool(rows <= height and columns * _roomy_width(picture) <= _room(picture, width))


def _arrows(picture: Picture, area: Area) -> dict[Cell, str]:
    """An arrow where each winning move ends; none at all if one of them would be hidden."""
    moves = picture.marks(area).get(Mark.WINNING, [])
    arrows = {m.target: ARROWS[heading(m)] for m in moves if picture.cells[m.target] == EMPTY}
    return arrows if len(arrows) == len(moves) else {}


def _lines(picture: Picture, area: Area, arrows: dict[Cell, str], size: int) -> Iterator[Line]:
    margin = len(str(area.rows.stop))
    if size >= ROOMY:
        numbers = [f"{column + 1} ".rjust(size) for column in area.columns]
    else:
        numbered = area.columns[NUMBERED_EVERY - 1 :: NUMBERED_EVERY]
        numbers = [str(column + 1).rjust(size * NUMBERED_EVERY) for column in numbered]
    yield [(" " * (margin + 1) + "".join(numbers).rstrip(), None)]
    for row in area.rows:
        line: Line = [(f"{row + 1:{margin}} ", None)]
        for column in area.columns:
            code = picture.cells[row, column]
            value = -1 if picture.values is None else picture.values[row, column]
            text = arrows.get((row, column), chr(code)) if value < 0 else picture.legend[value][0]
            if code == WALL:
                text *= size
            elif size >= ROOMY:
                text = f" {text} " if code == EMPTY else f"[{text}]"
            line.append((text.rjust(size), None if value < 0 else PALETTE[value]))
        last, colour = line.pop()
        yield [*line, (last if colour else last.rstrip(), colour)]


def draw_text(picture: Picture, width: int, height: int) -> tuple[list[Line], list[str]]:
    """The grid in about `width` by `height` characters, and a key to its symbols.

    A grid that is too wide gets narrower cells. If it still does not fit, only its focus is shown.
    """
    (rows, columns), room, size = picture.cells.shape, _room(picture, width), _roomy_width(picture)
    if rows <= height and columns <= room:
        areas = [picture.whole]
        size = size if fits(picture, width, height) else min(room // columns, ROOMY - 1)
    else:
        areas = picture.windows(min(height, WINDOW_ROWS), max(room // size, 1))
    lines: list[Line] = []
    any_arrows = False
    for area in areas:
        if part := picture.describe(area):
            lines.append([(part, None)])
        arrows = _arrows(picture, area)
        any_arrows |= bool(arrows)
        lines += _lines(picture, area, arrows, size)
    key = [f"{symbol} = {meaning}" for symbol, meaning in picture.legend if not symbol.isdigit()]
    letter = f"[{picture.letter}]" if size >= ROOMY else picture.letter
    key += [f"{letter} = {picture.token}", f"# = {picture.wall}"]
    key += [f"^ v < > = where a {Mark.WINNING} ends"] * any_arrows
    key += ["the left and right edges are joined"] * picture.wraps
    return lines, key
