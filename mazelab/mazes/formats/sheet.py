"""What every reader produces: rows of one-character symbols, not yet understood."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ...maze import MazeError, require_size
from ...solvers import Cell

WALLS = "#@%+*xX█■⬛◼◾▪T1"
OPENS = ".·-_□⬜◻◽▫0"  # A space is open too, but it also indents and separates.
STARTS, GOALS = "SsAP", "GgEeFfBD"
ENDS = STARTS + GOALS
KNOWN = WALLS + OPENS + ENDS + " "
FILLER = " \t,;"  # What indents a line, or is left of an empty spreadsheet cell.
MAX_ROWS = 100_000


class Line(NamedTuple):
    number: int
    text: str

    def quoted(self) -> str:
        return f"The text on line {self.number} says {self.text.strip(FILLER)[:80]!r}"


@dataclass
class Sheet:
    """A rectangle of symbols."""

    rows: list[str]
    lines: Sequence[int]  # The line of the text that each row came from, from 1.
    notes: str = ""  # The text around the maze, each line in its own place.
    comments: list[Line] = field(default_factory=list)  # These are not in `notes`.
    parts: list[list[int]] = field(default_factory=list)  # See `find_parts`.
    name: str = ""  # The variable that an array was assigned to.
    thin: bool = False  # Was it drawn with thin walls?

    def __post_init__(self) -> None:
        if not any(self.rows):
            raise MazeError(
                "No maze was found. Give rows of # and . or of 1 and 0 that hold no "
                'words, or name the walls, as in wall="W". For a file, use load(path).'
            )
        [(width, _)] = Counter(map(len, self.rows)).most_common(1)
        require_size(len(self.rows), width)
        for line, row in zip(self.lines, self.rows, strict=True):
            if len(row) != width:
                raise MazeError(
                    f"The row on line {line} has {len(row)} cells, but others have "
                    f"{width}. Make all rows the same length. Keep one maze to a file, "
                    "and delete other text."
                )
        self.shape = len(self.rows), width
        self.text = "".join(self.rows)  # All the symbols, in reading order.

    def present(self, symbols: str, but: str = "") -> str:
        """Those of the symbols that occur, apart from the ones in `but`."""
        return "".join(s for s in symbols if s not in but and s in self.text)

    def mask(self, symbols: str) -> np.ndarray:
        """True for each cell that holds one of the symbols."""
        codes = np.frombuffer(self.text.encode("utf-32-le", "replace"), "<u4")
        return np.isin(codes, list(map(ord, symbols)), kind="sort").reshape(self.shape)

    def cells(self, symbols: str) -> list[Cell]:
        """The first three cells that hold one of the symbols."""
        indices = np.flatnonzero(self.mask(symbols))[:3].tolist()
        return [divmod(index, self.shape[1]) for index in indices]

    def describe(self, cell: Cell) -> str:
        row, col = cell
        return f"{self.rows[row][col]!r} at cell {cell} on line {self.lines[row]}"

    def place(self, symbol: str) -> str:
        """Describe the first cell that holds the symbol."""
        return self.describe(divmod(self.text.index(symbol), self.shape[1]))

    def find_parts(self) -> None:
        """Group the rows that blank lines set apart. Double spacing sets none apart."""
        filled = [index for index, row in enumerate(self.rows) if row.strip()]
        steps = [self.lines[b] - self.lines[a] for a, b in pairwise(filled)]
        usual = min(steps, default=1)
        self.parts = [filled[:1]]
        for index, step in zip(filled[1:], steps, strict=True):
            if step > usual:
                self.parts.append([])
            self.parts[-1].append(index)


def unknown_in(text: str, named: str) -> str:
    """What is left of the text without the symbols that have a meaning."""
    return re.sub(f"[{re.escape(KNOWN + named)}]++", "", text)
