"""chase by SciPy's matching on the explicit graph, as a process that can be timed out.

Like the baselines, it reads standard input and prints verdicts. On stderr it gives its seconds for
one maximum matching per board, then those for building the graphs.
"""

import sys
import time
from pathlib import Path

from scipy.sparse.csgraph import maximum_bipartite_matching

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from oracles import chase_graph, file_format

if __name__ == "__main__":
    matching = building = 0
    for board in file_format.lenient("chase", sys.stdin.buffer.read()):
        began = time.perf_counter()
        graph = chase_graph.Graph(board)
        edges = graph.mixed_to_same()
        built = time.perf_counter()
        matched = maximum_bipartite_matching(edges, "column")
        matching += time.perf_counter() - built
        building += built - began
        wins = graph.win_table(matched)[graph.pieces[0] + graph.pieces[1]]
        print("Alice wins." if wins else "Bob wins.")
    print(matching, building, file=sys.stderr)
