"""Shows a grid in the terminal, for the commands that people read."""

from rich.console import Console
from rich.text import Text

from gridgames._play.picture import PALETTE, Picture
from gridgames.cli._shared import write_lines

CELL_WIDTH = 3
MAX_COLUMNS = 99  # whose numbers still fit over a cell
SCROLL_ROWS = 50  # shown even on a shorter screen


class Screen:
    """Text that reads the same without colour, which needs a terminal and no NO_COLOR."""

    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False)
        self._console.width = max(self._console.width, 20)

    def say(self, text: str | Text = "", end: str = "\n") -> None:
        with self._console.capture() as captured:
            self._console.print(text, end=end)
        write_lines(captured.get().encode(self._console.encoding, "backslashreplace"))

    def fits(self, rows: int, columns: int) -> bool:
        width, height = self._console.size
        room = min(MAX_COLUMNS, (width - len(str(rows)) - 1) // CELL_WIDTH)
        return columns <= room and rows <= max(height, SCROLL_ROWS)

    def draw(self, picture: Picture) -> None:
        margin = len(str(len(picture.rows))) + 1
        numbers = "".join(f"{column + 1:2} " for column in range(len(picture.rows[0])))
        text = Text(" " * margin + numbers.rstrip())
        for row, characters in enumerate(picture.rows):
            text.append(f"\n{row + 1:{margin - 1}} ")
            for column, character in enumerate(characters):
                value = -1 if picture.values is None else picture.values[row, column]
                symbol = character if value < 0 else picture.legend[value][0]
                cell = {"#": "###", ".": f" {symbol} "}.get(character, f"[{symbol}]")
                text.append(cell, None if value < 0 else f"black on {PALETTE[value]}")
        self.say(text)
