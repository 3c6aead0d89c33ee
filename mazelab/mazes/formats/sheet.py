"""What every reader produces: rows of one-character symbols, not yet understood."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...maze import MazeError, require_size

WALLS = "#@%+*xX█■⬛◼◾▪T1"
OPENS = ".·-_□⬜◻◽▫0"  # A space is open too, but it also indents and separates.
STARTS, GOALS = "SsAP", "GgEeFfBD"
ENDS = STARTS + GOALS
KNOWN = WALLS + OPENS + ENDS + " "
MAX_ROWS = 100_000

_WORDS = {"true": "1", "false": "0"}
_WHOLE_NUMBER = re.compile(r"(\d)(?:[.,]0*+)?(?:[eE][+-]?0++)?[fLu]?")  # 1.0, 1e+00, 1L


@dataclass
class Sheet:
    """A rectangle of symbols."""

    rows: list[str]
    lines: Sequence[int]  # The line of the text that each row came from, from 1.
    notes: str = ""  # The text around the maze, which may name its ends.
    remarks: str = ""  # The part of that text which is prose, and not code.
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
                    f"{width}. Make all rows the same length, and delete other text."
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

    def place(self, index: int) -> str:
        """Say what a cell holds and where it is, given its number in reading order."""
        row, col = divmod(index, self.shape[1])
        return f"{self.text[index]!r} at cell {(row, col)} on line {self.lines[row]}"


def unknown_in(text: str, named: str) -> str:
    """What is left of the text without the symbols that have a meaning."""
    return re.sub(f"[{re.escape(KNOWN + named)}]++", "", text)


def symbol_of(value: str) -> str:
    """The symbol for a value such as 0.0, "#" or True. Other text stays as it is."""
    text = value.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    number = _WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else _WORDS.get(text.lower(), text)


def separator_in(text: str) -> str | None:
    """The comma comes last, because some countries write 1,0 for 1.0."""
    return next((symbol for symbol in ";\t," if symbol in text), None)


def is_spaced(text: str) -> bool:
    """Does this line begin like single cells with spaces between them?"""
    return all(len(symbol_of(value)) == 1 for value in text.split(maxsplit=3)[:3])


def row_of(values: list[str], line: int, empty: str = "") -> str:
    """Join separated values into a row. `empty` stands in for a missing value."""
    symbols = {}
    for value in dict.fromkeys(values):
        symbols[value] = symbol = symbol_of(value) or empty
        if len(symbol) != 1:
            raise MazeError(
                f"Line {line} has {repr(symbol[:20]) if symbol else 'nothing'} as "
                f"value {values.index(value) + 1} of a row. "
                "Give each cell as 0, 1 or a single symbol."
            )
    return "".join(map(symbols.__getitem__, values))
