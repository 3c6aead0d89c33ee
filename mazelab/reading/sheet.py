"""What every reader produces: rows of one-character symbols, not yet understood."""

import re
from dataclasses import dataclass, field

from ..maze import MazeError, require_size
from ..solvers import Cell

WALLS = "#@%+*xX█T"
OPENS = " .-_·"
STARTS, GOALS = "SsAP", "GgEeFfBD"

_START_WORDS = "start|source|src|begin|entrance"
_END = rf"\b(?P<name>{_START_WORDS}|goal|destination|dest|end|exit|target|finish)"
_LABELED = re.compile(
    rf"""{_END}\w{{0,12}}["']?(?:\[\d?\])?\s{{0,9}}[=:]?\s{{0,9}}(?:new\ int\[\]\s?|np\.array\()?
    [\[({{]?\s{{0,9}}(?P<row>-?\d{{1,9}})[,\s]{{1,20}}(?P<col>-?\d{{1,9}})(?![,\s]{{0,9}}\d[^\n]*\d\ )""",
    re.IGNORECASE | re.VERBOSE,
)
_UNREAD = re.compile(rf"""{_END}\w{{0,12}}["']? ?[=:][^\n]{{0,20}}\d""", re.IGNORECASE)
_WORDS = {"true": "1", "false": "0", "": " "}


@dataclass
class Sheet:
    rows: list[str]
    lines: list[int]  # The line of the text that each row came from, from 1.
    notes: str = ""  # The text around the maze, which may name its ends.
    ends: dict[str, Cell] = field(default_factory=dict)

    def place(self, row: int, col: int) -> str:
        return f"cell {(int(row), int(col))} on line {self.lines[row]}"

    def require_rectangle(self) -> None:
        if not self.rows or not self.rows[0]:
            raise MazeError(
                "No maze was found. Give rows of # and . or of 1 and 0. "
                'If a wall is another symbol, name it: wall="W".'
            )
        width = len(self.rows[0])
        require_size(len(self.rows), width)
        for line, row in zip(self.lines, self.rows, strict=True):
            if len(row) != width:
                raise MazeError(
                    f"The row on line {line} has {len(row)} cells, but the first row "
                    f"(line {self.lines[0]}) has {width}. "
                    "Make all the rows the same length, and delete any other text."
                )

    def named_end(self, name: str) -> Cell | None:
        """The start or the goal, if the notes say something like `start = (0, 4)`."""

        def names_it(match: re.Match[str]) -> bool:
            return (match["name"].lower() in _START_WORDS.split("|")) == (
                name == "start"
            )

        found = {
            (int(match["row"]), int(match["col"]))
            for match in filter(names_it, _LABELED.finditer(self.notes))
        }
        unread = next(filter(names_it, _UNREAD.finditer(self.notes)), None)
        if len(found) > 1 or (unread and not found):
            said = (
                repr(unread[0])
                if unread and not found
                else f"both {min(found)} and {max(found)}"
            )
            raise MazeError(
                f"The {name} is unclear: the text says {said}. Pass {name}=(row, col)."
            )
        return found.pop() if found else self.ends.get(name)


def symbols(tokens: list[str], line: int) -> str:
    """One symbol for each separated value, such as 1, 0.0, "#" or True."""
    meaning = {}
    for token in dict.fromkeys(tokens):
        text = token.strip()
        if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
            text = text[1:-1]
        text = _WORDS.get(text.lower(), text)
        if number := re.fullmatch(r"\+?(\d)(?:[.,]0*)?(?:[eE][+-]?0+)?[fLu]?", text):
            text = number[1]
        if len(text) != 1:
            raise MazeError(
                f"Line {line} has {text[:20]!r} as value {tokens.index(token) + 1} of a "
                "row. Give each cell as 0, 1 or a single symbol."
            )
        meaning[token] = text
    return "".join(map(meaning.__getitem__, tokens))
