"""chase by SciPy's matching on the explicit graph, as a process that can be timed out.

Like the baselines, it reads standard input, prints verdicts, and gives its seconds on stderr.
"""

import sys
import time
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))

from oracles import chase_graph, file_format

if __name__ == "__main__":
    boards = file_format.lenient("chase", sys.stdin.buffer.read())
    began = time.perf_counter()
    for board in boards:
        print("Alice wins." if chase_graph.alice_wins(board) else "Bob wins.")
    print(time.perf_counter() - began, file=sys.stderr)
