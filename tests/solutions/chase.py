"""chase by a matching of the positions, as a contestant would write it."""

import sys
from itertools import combinations

# Each mistake, and the most cells that its shrunk failure may have.
MISTAKES = {
    "guesses by colour": 4,
    "guesses by colour if the pieces can meet": 16,
    "keeps adjacent positions": 4,
    "trusts the first matching": 6,
    "never augments": 9,
    "does not clear the board": 8,
    "has room for seven rows": 8,
}


def near(cell):
    r, c = cell
    return (r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)


def region(cell, free):
    found = [cell]
    for here in found:
        found.extend(other for other in near(here) if other in free and other not in found)
    return found


def alice_wins(free, start, mistake):
    def mixed(position):
        return sum(map(sum, position)) % 2 == 1

    def allowed(a, b):
        return a != b and (b not in near(a) or mistake == "keeps adjacent positions")

    def augment(position):
        for after in moves[position]:
            if after not in mate:
                mate[after] = position
                return True
        for after in moves[position] if mistake != "never augments" else ():
            if after not in seen:
                seen.add(after)
                if augment(mate[after]):
                    mate[after] = position
                    return True
        return False

    first, second = (region(piece, free) for piece in start)
    if start[1] in near(start[0]):
        return True
    if mistake == "guesses by colour":
        return mixed(start)
    if mistake == "guesses by colour if the pieces can meet" and start[1] in first:
        return mixed(start)
    moves = {
        (a, b): [
            (min(to, other), max(to, other))
            for piece, other in ((a, b), (b, a))
            for to in near(piece)
            if to in free and allowed(to, other)
        ]
        for a, b in combinations(sorted({*first, *second}), 2)
        if allowed(a, b) and mixed((a, b)) == mixed(start)
    }
    mate, seen = {}, set()
    if mistake == "trusts the first matching":
        return augment(start)
    # The start is in every largest matching if it can still be added last.
    unmatched, before = [position for position in moves if position != start], None
    while unmatched != before:
        seen.clear()
        before, unmatched = unmatched, [position for position in unmatched if not augment(position)]
    return augment(start)


def answers(text, mistake=None):
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 3000))
    words, free = iter(text.split()), set()
    for height in words:
        next(words)
        rows = [None] * (7 if mistake == "has room for seven rows" else 8)
        for r in range(int(height)):
            rows[r] = next(words)
        cells = {(r, c): ch for r, row in enumerate(rows) for c, ch in enumerate(row or "")}
        if mistake != "does not clear the board":
            free.clear()
        free = free - set(cells) | {cell for cell, ch in cells.items() if ch != "#"}
        start = tuple(cell for cell, ch in cells.items() if ch == "P")
        yield "Alice wins." if alice_wins(free, start, mistake) else "Bob wins."


if __name__ == "__main__":
    print(*answers(sys.stdin.read(), *sys.argv[1:]), sep="\n")
