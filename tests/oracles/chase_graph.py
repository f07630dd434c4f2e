"""chase as vertex geography on the explicit position graph, matched by SciPy."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, maximum_bipartite_matching


def pieces_of(rows):
    return [(r, c) for r, row in enumerate(rows) for c, cell in enumerate(row) if cell == "P"]


class Graph:
    def __init__(self, rows):
        board = np.array([list(row) for row in rows])
        self.pieces = pieces_of(rows)
        cells = np.argwhere(board != "#")
        self.shape, self.cells = board.shape, cells
        self.number = {tuple(cell): i for i, cell in enumerate(cells.tolist())}
        apart = np.abs(cells[:, None] - cells[None]).sum(axis=2)
        first, second = np.nonzero(np.triu(apart > 1))
        self.vertex = np.full(apart.shape, -1)
        self.vertex[first, second] = self.vertex[second, first] = np.arange(len(first))
        self.mixed = apart[first, second] % 2 == 1
        source, target = np.nonzero(apart == 1)
        tails, heads = self.vertex[source].ravel(), self.vertex[target].ravel()
        real = (tails >= 0) & (heads >= 0)
        ones = np.ones(real.sum(), np.int8)
        self.edges = csr_array((ones, (tails[real], heads[real])), shape=(len(first),) * 2)

    def _matching_size(self, without):
        present = np.ones_like(self.mixed)
        present[without] = False
        part = self.edges[present & self.mixed][:, present & ~self.mixed]
        return (maximum_bipartite_matching(part, "column") >= 0).sum() if part.nnz else 0

    def _vertex(self, position):
        a, b = position
        return self.vertex[self.number[a], self.number[b]]

    def mover_wins(self, position, earlier=()):
        """Whether every maximum matching covers it: whether losing it costs an edge."""
        here = self._vertex(position)
        banned = [vertex for vertex in map(self._vertex, earlier) if vertex >= 0]
        return here < 0 or self._matching_size([*banned, here]) < self._matching_size(banned)

    def mixed_to_same(self):
        return self.edges[self.mixed][:, ~self.mixed]

    def win_table(self, matched=None):
        """Every start's verdict. A maximum matching can miss just the positions that a path of an
        even number of steps, every second one matched, joins to an unmatched position.
        """
        count = len(self.mixed)
        left, right = np.flatnonzero(self.mixed), np.flatnonzero(~self.mixed)
        if matched is None:
            matched = maximum_bipartite_matching(self.mixed_to_same(), "column")
        left, right = left[matched >= 0], right[matched[matched >= 0]]
        mate = np.full(count, -1)
        mate[left], mate[right] = right, left
        tails, heads = self.edges.nonzero()
        free = np.flatnonzero(mate < 0)
        tails = np.concatenate([tails[mate[heads] >= 0], np.full(len(free), count)])
        heads = np.concatenate([mate[heads][mate[heads] >= 0], free])
        steps = csr_array((np.ones(len(tails), bool), (tails, heads)), shape=(count + 1,) * 2)
        wins = np.ones(count + 1, np.int8)
        wins[breadth_first_order(steps, count, return_predecessors=False)] = 0
        wins[-1] = 1  # for adjacent pieces, whose vertex is -1
        table = np.full(2 * self.shape, -1, np.int8)
        rows, columns = self.cells.T
        table[rows[:, None], columns[:, None], rows, columns] = wins[self.vertex]
        table[rows, columns, rows, columns] = -1
        return table


def alice_wins(rows):
    graph = Graph(rows)
    return bool(graph.mover_wins(graph.pieces))


def colour_guess(rows):
    return sum(map(sum, pieces_of(rows))) % 2 == 1
