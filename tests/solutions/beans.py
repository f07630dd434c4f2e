"""beans by Grundy values, as a contestant would write it."""

import sys
from functools import cache

# Each mistake, and the most cells that its shrunk failure may have.
MISTAKES = {
    "does not join the edges": 4,
    "lets a bean go round for ever": 6,
    "lets a bean return to its start": 2,
    "keeps only win or lose": 6,
    "adds the values": 2,
    "keeps a row in 32 bits": 33,
}
NO_MOVE = 4


@cache
def mex(*values):
    return min({0, 1, 2, 3} - set(values))


# A step onto a cell is a table, from the value of the step after it to its own value.
SAME, BLOCKED = tuple(range(5)), (NO_MOVE,) * 5
ONTO = [tuple(mex(below, onward) for onward in SAME) for below in SAME]


@cache
def then(step, later):
    return tuple(step[value] for value in later)


def steps_right(steps, mistake):
    """For each start, the value of its step to the right."""
    before, after = [SAME], [SAME]
    for step, last in zip(steps, reversed(steps), strict=True):
        before.append(then(before[-1], step))
        after.append(then(last, after[-1]))
    if mistake == "does not join the edges":
        before = [SAME] * len(before)
    elif mistake == "lets a bean go round for ever" and len(steps) > 2:
        before = [then(before[-1], before[-1])] * len(before)
    elif mistake == "lets a bean return to its start":
        before = before[1:]
    return [rest[first[NO_MOVE]] for first, rest in zip(before, after[-2::-1], strict=False)]


def answers(text, mistake=None):
    _, width, *rows = text.split()
    total, below = 0, [NO_MOVE] * int(width)
    for row in reversed(rows):
        if mistake == "keeps a row in 32 bits":
            row = row[:32].ljust(len(row), "#")
        steps = [BLOCKED if ch == "#" else ONTO[v] for ch, v in zip(row, below, strict=True)]
        right, left = steps_right(steps, mistake), steps_right(steps[::-1], mistake)[::-1]
        values = map(mex, below, left, right)
        if mistake == "keeps only win or lose":
            values = (min(value, 1) for value in values)
        below = [NO_MOVE if ch == "#" else v for ch, v in zip(row, values, strict=True)]
        for ch, value in zip(row, below, strict=True):
            if ch == "B":
                total = total + value if mistake == "adds the values" else total ^ value
    yield "Alice" if total else "Bob"


if __name__ == "__main__":
    print(*answers(sys.stdin.read(), *sys.argv[1:]))
