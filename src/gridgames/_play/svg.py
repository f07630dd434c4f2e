"""Draws a picture as SVG."""

from collections.abc import Iterator
from html import escape

from gridgames._errors import LimitError, printable
from gridgames._play.moves import Move
from gridgames._play.picture import PALETTE, Picture

MAX_CELLS = 250_000
CELL = 36  # pixels
LEFT, TOP = 44, 62  # of the first cell
LINE = 24  # of the legend
LETTER = 8  # a generous width, for sizing the page to its text
INK, WALL, BARE, ARROW = "#111111", "#444444", "#f4f4f4", "#b02a00"


def _text(x: float, y: float, text: object, size: int = 12, more: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" font-size="{size}"{more}>{escape(str(text))}</text>'


def _square(x: int, y: int, side: int, fill: str) -> str:
    return f'<rect x="{x}" y="{y}" width="{side}" height="{side}" fill="{fill}" stroke="#fff"/>'


def _disc(x: float, y: float, radius: int) -> str:
    return f'<circle cx="{x:.0f}" cy="{y:.0f}" r="{radius}" fill="{INK}"/>'


def _arrow(x: float, y: float, to_x: float, to_y: float) -> str:
    return (
        f'<path d="M{x:.0f} {y:.0f}L{to_x:.0f} {to_y:.0f}" stroke="{ARROW}" stroke-width="3" '
        'marker-end="url(#gridgames-head)"/>'
    )


def _cells(picture: Picture) -> Iterator[str]:
    for column in range(len(picture.rows[0])):
        yield _text(LEFT + (column + 0.5) * CELL, TOP - 7, column + 1, 11, ' text-anchor="middle"')
    for row, characters in enumerate(picture.rows):
        y = TOP + row * CELL
        yield _text(LEFT - 20, y + CELL / 2 + 4, row + 1, 11, ' text-anchor="end"')
        for column, character in enumerate(characters):
            x = LEFT + column * CELL
            value = -1 if picture.values is None else picture.values[row, column]
            fill = WALL if character == "#" else BARE if value < 0 else PALETTE[value]
            yield _square(x, y, CELL, fill)
            if value >= 0:
                yield _text(x + 3, y + 12, picture.legend[value][0], 11)
            if character not in "#.":
                yield _disc(x + CELL / 2, y + CELL / 2, 8)
                label = ' text-anchor="middle" fill="#fff"'
                yield _text(x + CELL / 2, y + CELL / 2 + 4, character, 10, label)


def _move(move: Move) -> Iterator[str]:
    (row, column), (to_row, to_column) = move.source, move.target
    down, across, starts = to_row - row, to_column - column, [column]
    if abs(across) > 1:  # over the seam: it leaves by one edge and comes in by the other
        across = -1 if across > 0 else 1
        starts.append(to_column - across)
    for start in starts:
        x, y = LEFT + (start + 0.5) * CELL, TOP + (row + 0.5) * CELL
        yield _arrow(x + 9 * across, y + 9 * down, x + 22 * across, y + 22 * down)


def _legend(picture: Picture) -> Iterator[tuple[str, str]]:
    """Each entry's drawing, at the origin, and its words."""
    for (symbol, meaning), colour in zip(picture.legend, PALETTE, strict=False):
        yield _square(0, 0, 18, colour) + _text(9, 13, symbol, 11, ' text-anchor="middle"'), meaning
    yield _square(0, 0, 18, WALL), "no dish" if picture.wraps else "wall"
    yield _disc(9, 9, 7), picture.token
    if picture.arrows:
        yield _arrow(0, 9, 12, 9), picture.arrow_meaning
    if picture.wraps:
        yield "", "the left and right edges are joined"


def draw_svg(picture: Picture, title: str) -> str:
    rows, columns = len(picture.rows), len(picture.rows[0])
    if rows * columns > MAX_CELLS:
        raise LimitError(f"the grid is past the limit of {MAX_CELLS:,} cells for a picture")
    title, legend = printable(title), list(_legend(picture))
    legend_x = LEFT + columns * CELL + 30
    longest = max(len(words) for _, words in legend)
    width = max(legend_x + 30 + LETTER * longest, LEFT + (LETTER + 2) * len(title))
    height = TOP + max(rows * CELL, LINE * len(legend)) + 16
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" fill="{INK}" role="img">',
        f"<title>{escape(title)}</title>",
        '<defs><marker id="gridgames-head" markerWidth="4" markerHeight="4" refX="1" refY="2" '
        f'orient="auto"><path d="M0 0L3.4 2L0 4z" fill="{ARROW}"/></marker></defs>',
        '<rect width="100%" height="100%" fill="#fff"/>',
        _text(LEFT, 28, title, 16),
        *_cells(picture),
    ]
    for move in picture.arrows:
        parts += _move(move)
    for line, (drawing, words) in enumerate(legend):
        place = f"translate({legend_x} {TOP + line * LINE})"
        parts.append(f'<g transform="{place}">{drawing}{_text(26, 14, words, 13)}</g>')
    return "\n".join([*parts, "</svg>\n"])
