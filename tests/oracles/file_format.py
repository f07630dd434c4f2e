"""The file format, read a line at a time with regular expressions."""

import re

MARKS = {"chase": "P", "beans": "B"}


def lenient(game, data):
    """The file's grids as lists of rows, or None if `solve` must refuse it."""
    text = data.removeprefix(b"\xef\xbb\xbf").decode("latin-1")
    text = re.sub(r"\x1a[ \t\r\n]*\Z", "", text)
    lines = [line.strip(" \t") for line in re.split(r"[\r\n]", text) if line.strip(" \t")]
    mark, grids = MARKS[game], []
    while lines:
        size = re.fullmatch(r"([0-9]+)(?:[ \t]*[xX,][ \t]*|[ \t]+)([0-9]+)", lines[0])
        height, width = map(int, size.groups()) if size else (0, 0)
        rows = [re.sub(r"[ \t]", "", line).replace(mark.lower(), mark) for line in lines[1:]]
        rows, lines = rows[:height], lines[height + 1 :]
        if not 0 < height == len(rows) or any(len(row) != width for row in rows):
            return None
        cells = "".join(rows)
        if set(cells) - {".", "#", mark} or (game == "chase" and cells.count("P") != 2):
            return None
        grids.append(rows)
    return grids or None


def clean(grids):
    texts = [f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n" for rows in grids]
    return "\n".join(texts).encode()


def is_strict(game, data):
    """Whether the judge would take it: whether it is the clean form of grids within range."""
    grids = lenient(game, data)
    if grids is None or clean(grids) != data or (game == "beans" and len(grids) > 1):
        return False
    return all(max(len(g), len(g[0])) <= {"chase": 8, "beans": 1000}[game] for g in grids)
