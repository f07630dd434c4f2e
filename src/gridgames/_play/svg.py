"""Draws pictures as SVG."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from html import escape
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from gridgames._errors import printable
from gridgames._play.moves import Move
from gridgames._play.picture import EMPTY, PALETTE, WALL, Area, Mark, Picture, heading

# Lengths in pixels.
CELL = 36
GAP = 24  # round the page, and between panels
LINE = 22  # of a caption or a legend
LETTER = 7.5  # a generous width, for sizing the page to its text
NARROWEST = 340  # a panel, so that its caption has room
INK, WALL_FILL, EMPTY_FILL = "#111111", "#444444", "#eeeeee"

# A mark's colour, and its strokes as (along, aside) from the middle of the cell that a step leaves.
STROKES = {
    Mark.LAST: ("#666666", [[(-9, 0), (7, 0)], [(2, -4), (7, 0), (2, 4)]]),
    Mark.FORBIDDEN: ("#d11f00", [[(12, -4), (20, 4)], [(12, 4), (20, -4)]]),
    Mark.WINNING: ("#007a3d", [[(11, 0), (25, 0)], [(20, -5), (25, 0), (20, 5)]]),
}

NOTEBOOK_SIDE = 100  # cells; a notebook would shrink a larger grid until it could not be read
NOTEBOOK_BYTES = 400_000  # a notebook may store a picture twice, and should stay under a megabyte
NOTEBOOK_WINDOW = 24  # cells a side, which stays within those bytes whatever is on them


class Panel(NamedTuple):
    drawing: str
    width: float
    height: float


def _text(x: float, y: float, text: object) -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}">{escape(str(text))}</text>'


def _group(attributes: str, parts: Iterable[str]) -> str:
    inside = "".join(parts)
    return inside and f"<g {attributes}>{inside}</g>\n"


def _at(x: float, y: float, *parts: str) -> str:
    return _group(f'transform="translate({x:.0f} {y:.0f})"', parts)


def _middles(cells: NDArray[np.bool_]) -> list[list[int]]:
    """The x and y of each true cell."""
    return list((np.argwhere(cells)[:, ::-1] * CELL + CELL // 2).tolist())


def _fill(cells: NDArray[np.bool_], colour: str) -> str:
    """The true cells, as a rectangle for each run in a row."""
    ends = np.argwhere(np.diff(cells, axis=1, prepend=False, append=False)) * CELL
    runs = (f"M{x} {y}H{end}v{CELL}H{x}z" for y, x, _, end in ends.reshape(-1, 4).tolist())
    return f'<path fill="{colour}" d="{"".join(runs)}"/>\n' if len(ends) else ""


def _cells(picture: Picture, area: Area) -> Iterator[str]:
    cells = picture.cells[area.slices]
    values = np.full(cells.shape, -1) if picture.values is None else picture.values[area.slices]
    width, height = len(area.columns) * CELL, len(area.rows) * CELL
    yield f'<rect width="{width}" height="{height}" fill="{EMPTY_FILL}"/>\n'
    yield _fill(cells == WALL, WALL_FILL)
    for value, (symbol, _) in enumerate(picture.legend):
        yield _fill(values == value, PALETTE[value])
        yield from (_text(x, y + 5, symbol) for x, y in _middles(values == value))
    lines = [f"M0 {y}H{width}" for y in range(CELL, height, CELL)]
    lines += [f"M{x} 0V{height}" for x in range(CELL, width, CELL)]
    yield f'<path stroke="#fff" d="{"".join(lines)}"/>\n'
    # What stands on a cell is a labelled disc, or a ring if the cell's value must show through.
    taken = (cells != WALL) & (cells != EMPTY)
    discs, rings = taken & (values < 0), taken & (values >= 0)
    for chosen, style in ((discs, f'fill="{INK}"'), (rings, f'fill="none" stroke="{INK}"')):
        yield _group(style, (f'<circle cx="{x}" cy="{y}" r="10"/>' for x, y in _middles(chosen)))
    labels = zip(_middles(discs), cells[discs].tobytes().decode(), strict=True)
    yield _group('fill="#fff"', (_text(x, y + 5, label) for (x, y), label in labels))


def _strokes(mark: Mark, steps: Iterable[tuple[float, float, int, int]]) -> str:
    """A mark for each step: the x and y that it leaves, and its heading."""
    colour, strokes = STROKES[mark]
    path = "".join(
        f"{'L' if index else 'M'}{x + along * right + aside * down:.0f} "
        f"{y + along * down + aside * right:.0f}"
        for x, y, down, right in steps
        for stroke in strokes
        for index, (along, aside) in enumerate(stroke)
    )
    style = f'fill="none" stroke="{colour}" stroke-width="2.5" stroke-linecap="round"'
    return f'<path {style} d="{path}"/>\n'


def _steps(moves: Iterable[Move], area: Area) -> Iterator[tuple[float, float, int, int]]:
    for move in moves:
        row, column = move.source[0] - area.rows[0], move.source[1] - area.columns[0]
        yield (column + 0.5) * CELL, (row + 0.5) * CELL, *heading(move)


def _legend(picture: Picture, marks: Iterable[Mark]) -> Iterator[tuple[str, str]]:
    """Each entry's drawing, 18 pixels square, and its words."""

    def square(colour: str) -> str:
        return f'<rect width="18" height="18" fill="{colour}"/>'

    for (symbol, meaning), colour in zip(picture.legend, PALETTE, strict=False):
        yield square(colour) + _group('text-anchor="middle"', _text(9, 14, symbol)), meaning
    ringed = picture.values is not None and (picture.values[picture.cells != EMPTY] >= 0).any()
    fill = "none" if ringed else INK
    yield f'<circle cx="9" cy="9" r="8" fill="{fill}" stroke="{INK}"/>', picture.token
    yield square(WALL_FILL), picture.wall
    for mark in marks:
        yield _strokes(mark, [(2 - STROKES[mark][1][0][0][0], 9, 0, 1)]), mark
    if picture.wraps:
        yield "", "the left and right edges are joined"


def _panel(picture: Picture, area: Area, caption_lines: Sequence[str], top: int) -> Panel:
    """A caption, then from `top` down the grid and its legend."""
    marks = picture.marks(area)
    legend = list(_legend(picture, marks))
    left, top = LETTER * len(str(area.rows.stop)) + 14, top + LINE
    bottom = top + len(area.rows) * CELL + 16
    across = (_text((i + 0.5) * CELL, -11, column + 1) for i, column in enumerate(area.columns))
    down = (_text(-12, (i + 0.5) * CELL + 4, row + 1) for i, row in enumerate(area.rows))
    parts = [
        *(_text(0, index * LINE + 12, line) for index, line in enumerate(caption_lines)),
        _at(
            left,
            top,
            _group('text-anchor="middle" font-size="11"', across),
            _group('text-anchor="end" font-size="11"', down),
            _group('text-anchor="middle"', _cells(picture, area)),
            *(_strokes(mark, _steps(moves, area)) for mark, moves in marks.items()),
        ),
        *(
            _at(left, bottom + index * LINE, drawing, _text(26, 14, words))
            for index, (drawing, words) in enumerate(legend)
        ),
    ]
    longest = max(len(words) for _, words in legend)
    width = max(left + _grid_width(area), left + 26 + LETTER * longest)
    return Panel("".join(parts), width, bottom + len(legend) * LINE)


def _grid_width(area: Area) -> int:
    return max(len(area.columns) * CELL, NARROWEST)


def _caption(picture: Picture, area: Area) -> list[str]:
    words = f"{picture.caption} {picture.describe(area)}".strip()
    return textwrap.wrap(words, int(_grid_width(area) / LETTER))


def draw_svg(title: str, views: Sequence[tuple[Picture, Area]]) -> str:
    """A page with a panel for each area: side by side, or stacked if they are wide."""
    title, captions = printable(title), [_caption(*view) for view in views]
    stacked = any(
        len(area.columns) > max(len(area.rows), NOTEBOOK_WINDOW // 2) for _, area in views
    )
    x: float = GAP
    y: float = 2 * GAP + 8
    width, height, panels = 2 * GAP + 1.3 * LETTER * len(title), y, []
    for view, caption in zip(views, captions, strict=True):
        lines = len(caption) if stacked else max(map(len, captions))
        panel = _panel(*view, caption, lines * LINE)
        panels.append(_at(x, y, panel.drawing))
        width, height = max(width, x + panel.width + GAP), max(height, y + panel.height + GAP)
        x, y = (x, height) if stacked else (x + panel.width + GAP, y)
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height:.0f}" '
        f'viewBox="0 0 {width:.0f} {height:.0f}" font-family="sans-serif" font-size="13" '
        f'fill="{INK}" role="img">\n<title>{escape(title)}</title>\n'
        '<rect width="100%" height="100%" fill="#fff"/>\n'
        + _group('font-size="17"', [_text(GAP, GAP + 10, title)])
        + "".join(panels)
        + "</svg>\n"
    )


def notebook_svg(title: str, board: Picture, more: Iterable[Picture] = ()) -> str:
    """The board, with `more` if there is room; of a board too large, the part round its focus."""
    pictures = [board, *more] if max(board.cells.shape) <= NOTEBOOK_SIDE else []
    while pictures:
        whole = draw_svg(title, [(picture, picture.whole) for picture in pictures])
        if len(whole) <= NOTEBOOK_BYTES:
            return whole
        pictures.pop()
    windows = board.windows(NOTEBOOK_WINDOW, NOTEBOOK_WINDOW)
    return draw_svg(title, [(board, window) for window in windows])
