"""The text beside a maze. If it names a cell or changes one, it is used or reported."""

import re

from ...maze import Maze, MazeError
from ...solvers import Cell
from .sheet import Sheet

_LABELS = {
    "start": r"\b(?i:start(?:ing)?|source|src|begin|entrance|entry|ball\b)(?![a-z])",
    "goal": r"\b(?i:goal|destination|dest|end|exit|target|finish|hole\b)(?![a-z])",
}
_LABEL = re.compile("|".join(_LABELS.values()))
_AXIS = r"""\b(?i:\w{0,12}(?:row|col|column|_[rcxy])|[segd]?[rcxy])["']? ?[=:]? ?"""
_NUMBER = r"(-?\d{1,9}+)(?:\.0+)?"
_NO_MORE = r"(?![ ,.]*+\d|[\])}][ ,]*+[\[({]\d)"  # No third number, no second pair.
_NUMBERS = rf"{_NUMBER}(?:[\s,]++|[\s,;]++(?:and )?\W?{_AXIS}){_NUMBER}{_NO_MORE}"
_LEAD = r"(?:\[2\])?(?:[^\d\n]{0,40}[\[({=:,]| )\s*+"  # Such as `[2] = new int[]{`.
_PAIR = re.compile(rf"{_LEAD}(?:(?:at )?\W?{_AXIS})?{_NUMBERS}")
_VALUE = re.compile(r"""\w{0,12}["']? ?[=:]\s*+(?:[\[({]|[-A-Z]?\d{1,3}\b)""")
_COLUMN_FIRST = re.compile(r"(?is)(?<![a-z])xy?(?![a-z])|(?<![a-z])c\b.*\br\b|col.*row")
_ALL_COLUMN_FIRST = re.compile(r"(?i)(?<!\w)\(x, ?y\)|\bcol(?:umn)?, ?row\b")
_CELL = re.compile(
    rf"(?m)(?:(?<![\w\]])\[|(?<!range)[({{=:]|^\w++[ ,]|{_AXIS})\s*+{_NUMBERS}"
    r"|(?i:(?:top|upper).right|(?:bottom|lower).left)"
)
_CHANGE = re.compile(
    r"\b(?!visit|seen|dist|dp|memo|sol|path)\w++(?:\[\w++\])?\[[-\d:, ]++\]"
    r"(?:\[\w++\])? *+[-+^|]?= *+[^\s={]"  # maze[0][1] = 1, but not a declaration
    r"|\b(?i:walls?|obstacles?|blocked)\b[^\d\n]{0,12}[\[({]\d++, ?\d++[\])}]"
)
# A solver does these to its own lists too, so they count only where there is none.
_MAY_CHANGE = re.compile(
    r"\] *+[-+^|]?= *+[^\s={]|::-1|(?:\)|maze|grid)\.T\b"
    r"|(?<!path)\.(?:append|push|insert|extend|pop|reverse|transpose|flip\w*+|rot90)\("
)


def labeled_end(name: str, sheet: Sheet) -> Cell | None:
    """The cell in a label such as `start = (0, 4)`. Code outranks its comments."""
    remarks = (line.lstrip("#/* ") for line in sheet.remarks.split("\n"))
    column_first = _ALL_COLUMN_FIRST.search(sheet.remarks)
    for notes in (sheet.notes, "\n".join(filter(_LABEL.match, remarks))):
        cells = set()
        for label in re.finditer(_LABELS[name], notes):
            said = _LABEL.split(notes[label.end() : label.end() + 120], maxsplit=1)[0]
            pair = _PAIR.match(said)
            swapped = pair and (column_first or _COLUMN_FIRST.search(pair[0]))
            if pair and (pair[1] == pair[2] or not swapped):
                cells.add((int(pair[1]), int(pair[2])))
            elif pair or _VALUE.match(said):
                raise MazeError(
                    f"The {name} is unclear: the text says {_quote(label)}. "
                    f"Pass {name}=(row, col): the row first, counted from 0."
                )
        if len(cells) > 1:
            raise MazeError(
                f"There are two {name}s: the text says both {min(cells)} and "
                f"{max(cells)}. Remove one, or pass {name}=(row, col)."
            )
        if cells:
            return cells.pop()
    return None


def require_no_change(notes: str) -> None:
    unsure = None if "return" in notes else _MAY_CHANGE.search(notes)
    if change := _CHANGE.search(notes) or unsure:
        raise MazeError(
            f"The text says {_quote(change)}, which may change the maze, but it is "
            "never run. Make any change in the rows themselves, and delete that text."
        )


def require_no_other_cell(sheet: Sheet, maze: Maze, settled: str) -> None:
    """An end was guessed, so any cell that the text names may be the true one."""
    text = f"{sheet.notes}\n{sheet.remarks}"
    text = re.sub(_LABELS[settled] + _PAIR.pattern, "", text) if settled else text
    rows, cols = maze.shape
    sizes = {rows, cols}, {rows // 2, cols // 2} if sheet.thin else None
    for match in _CELL.finditer(text):
        cell = (int(match[1]), int(match[2])) if match[1] else ()
        is_cell = set(cell) not in sizes and all(
            0 <= n <= max(rows, cols) for n in cell
        )
        if is_cell and cell not in (maze.start, maze.goal):
            raise MazeError(
                f"The text says {_quote(match)}, which may name the start or the goal. "
                "Pass both start=(row, col) and goal=(row, col), or delete that text."
            )


def _quote(match: re.Match[str]) -> str:
    """The line that holds the match."""
    before = match.string[: match.start()].rpartition("\n")[2][-30:]
    after = match.string[match.end() :].partition("\n")[0][:30]
    return repr(" ".join((before + match[0] + after).split()))
