"""A differential fuzzer for the reader and the kernels: `python tests/fuzz.py SECONDS [SEED]`.

The test suite runs a few rounds. Run it longer on a checked build, which stops at a stray access.
"""

import random
import sys
import time

from fuzzers.beans_kernel import fuzz_beans
from fuzzers.chase_kernel import fuzz_chase
from fuzzers.reader import fuzz_reader


def fuzz(seed):
    for target in (fuzz_reader, fuzz_beans, fuzz_chase):
        target(random.Random(seed))


if __name__ == "__main__":
    deadline = time.monotonic() + float(sys.argv[1])
    first = seed = int(sys.argv[2]) if len(sys.argv) > 2 else random.getrandbits(32)
    print(f"from seed {first}", flush=True)
    while time.monotonic() < deadline:
        fuzz(seed)
        seed += 1
    print(f"{seed - first} rounds, no finding")
