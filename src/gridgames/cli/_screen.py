"""The terminal, for the commands that people read."""

from rich.console import Console

NARROWEST = 20  # characters, whatever the terminal claims


class Screen(Console):
    """Text that reads the same without colour, which needs a terminal and no NO_COLOR."""

    def __init__(self) -> None:
        super().__init__(markup=False, highlight=False, emoji=False)
        if self.width < NARROWEST:
            self.width = NARROWEST

    def on_broken_pipe(self) -> None:
        """Leave the exit status to the command; rich's own would be 1."""
        raise BrokenPipeError
