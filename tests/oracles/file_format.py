"""The file format, read a line at a time with regular expressions."""

import re

MARKS = {"chase": "P", "beans": "B"}
SPACES = "[\t\v\f\x85\xa0\u1680\u2000-\u200f\u2028\u2029\u202f\u205f\u2060\u3000\ufeff]"
SIZE = r"([0-9]+)(?: *[xX,×] *| +)([0-9]+)"


def is_title(line, mark):
    if re.match(r"\d|[-+] *\d", line) or re.search(r"[\0-\x1f]", line):
        return False
    shown = line.replace(" ", "")
    return 2 * sum(c in f".#{mark}{mark.lower()}" for c in shown) < len(shown)


def instance(game, lines):
    """The rows of the instance that `lines` starts with, or None if it is damaged."""
    size, mark = re.fullmatch(SIZE, lines[0]), MARKS[game]
    height, width = map(int, size.groups()) if size else (0, 0)
    rows = [line.replace(" ", "").replace(mark.lower(), mark) for line in lines[1 : height + 1]]
    if not 0 < height == len(rows) or any(len(row) != width for row in rows):
        return None
    cells = "".join(rows)
    if set(cells) - {".", "#", mark} or (game == "chase" and cells.count("P") != 2):
        return None
    return rows


def lenient(game, data):
    """The file's grids as lists of rows, or None if `solve` must refuse it."""
    try:
        text = re.sub(SPACES, " ", data.decode())
    except UnicodeDecodeError:
        return None
    text = re.sub(r"\x1a[ \r\n]*\Z", "", text)
    lines = [line.strip(" ") for line in re.split(r"[\r\n]", text) if line.strip(" ")]
    grids, due = [], None  # `due` is how many grids there are to be once the last count is met
    while lines:
        if not grids and is_title(lines[0], MARKS[game]):
            lines = lines[1:]
        elif re.fullmatch("0*[1-9][0-9]*", lines[0]) and len(grids) == (due or 0):
            due, lines = len(grids) + int(lines[0]), lines[1:]
        elif (rows := instance(game, lines)) and len(grids) != due:
            grids.append(rows)
            lines = lines[len(rows) + 1 :]
        else:
            return None
    return grids if grids and due in (None, len(grids)) else None


def clean(grids):
    texts = [f"{len(rows)} {len(rows[0])}\n" + "\n".join(rows) + "\n" for rows in grids]
    return "\n".join(texts).encode()


def is_strict(game, data):
    """Whether the judge would take it: whether it is the clean form of grids within range."""
    grids = lenient(game, data)
    if grids is None or (game == "beans" and len(grids) > 1):
        return False
    if data != clean(grids) and (game, data) != ("chase", clean(grids) + b"\n"):
        return False
    return all(max(len(g), len(g[0])) <= {"chase": 8, "beans": 1000}[game] for g in grids)
