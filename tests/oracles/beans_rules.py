"""beans, played literally, with no Grundy values. Exponential: for a few beans on a few dishes."""

from functools import cache


class Rules:
    """A state is, for each bean, where it stands and every dish on which it has stood."""

    def __init__(self, rows):
        cells = {(r, c): ch for r, row in enumerate(rows) for c, ch in enumerate(row)}
        self.dishes = {cell for cell, ch in cells.items() if ch != "#"}
        self.width = len(rows[0])
        self.start = tuple((cell, frozenset([cell])) for cell, ch in cells.items() if ch == "B")
        self.mover_wins = cache(self._mover_wins)

    def moves(self, state):
        """Each (source, target, bean), and the state that it leads to."""
        found = {}
        for bean, ((r, c), stood) in enumerate(state):
            steps = {(r + 1, c), (r, (c - 1) % self.width), (r, (c + 1) % self.width)}
            for target in steps & self.dishes - stood:
                moved = target, stood | {target}
                found[(r, c), target, bean] = (*state[:bean], moved, *state[bean + 1 :])
        return found

    def _mover_wins(self, state):
        return any(not self.mover_wins(after) for after in self.moves(state).values())


def alice_wins(rows):
    rules = Rules(rows)
    return rules.mover_wins(rules.start)
