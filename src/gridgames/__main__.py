"""The `gridgames` command, and `python -m gridgames`."""

import sys

from gridgames.cli import main

__all__ = ["main"]

if __name__ == "__main__":
    sys.exit(main())
