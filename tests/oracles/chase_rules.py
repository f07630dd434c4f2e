"""chase, played literally. Exponential: for boards of about ten free cells."""

from functools import cache


class Rules:
    """A state is the set of occupied cells and the set of all positions so far."""

    def __init__(self, rows):
        cells = {(r, c): ch for r, row in enumerate(rows) for c, ch in enumerate(row)}
        self.free = {cell for cell, ch in cells.items() if ch != "#"}
        pieces = frozenset(cell for cell, ch in cells.items() if ch == "P")
        self.start = pieces, frozenset([pieces])
        self.mover_wins = cache(self._mover_wins)

    def moves(self, state):
        """Each (source, target), and the state that it leads to."""
        pieces, seen = state
        found = {}
        for r, c in pieces if len(pieces) == 2 else ():
            for target in {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)} & self.free:
                after = pieces - {(r, c)} | {target}
                if after not in seen:
                    found[(r, c), target] = after, seen | {after}
        return found

    def _mover_wins(self, state):
        captures_first = sorted(self.moves(state).values(), key=lambda after: len(after[0]))
        return any(not self.mover_wins(after) for after in captures_first)


def alice_wins(rows):
    rules = Rules(rows)
    return rules.mover_wins(rules.start)
