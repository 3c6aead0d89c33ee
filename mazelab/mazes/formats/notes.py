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
_AXIS = r"""\b(?i:\w{0,12}(?:row|col|column|_[rcxy])|[segd]?[rcxy])\b["']? ?[=:]? ?"""
_NUMBER = r"(-?\d{1,9}+)(?:\.0+)?"
_AND = rf"(?:[\s,]++(?:- )?|[\s,;]++(?:and )?\W?{_AXIS})"
_NUMBERS = rf"{_NUMBER}{_AND}{_NUMBER}(?![ ,.]*+\d)"  # Two, and no third.
_LEAD = r"(?:\[2\])?(?:[^\d\n]{0,40}[\[({=:,>]|[ \t])\s*+(?:- )?"  # `[2] = new int[]{`
_PAIR = re.compile(
    rf"{_LEAD}(?:(?:at )?\W?{_AXIS})?{_NUMBERS}(?![\])}}][ ,]*+[\[({{]\d)"
)
_VALUE = re.compile(r"""\w{0,12}["']? ?[=:]\s*+(?:[\[({]|[-A-Z]?\d{1,3}\b)""")
_COLUMN_FIRST = re.compile(r"(?is)(?<![a-z])xy?(?![a-z])|(?<![a-z])c\b.*\br\b|col.*row")
_ALL_COLUMN_FIRST = re.compile(r"(?i)(?<!\w)\(x, ?y\)|\bcol(?:umn)?, ?row\b")
_FROM_ONE = re.compile(r"(?i)\b(?:1|one).(?:based|indexed)|count\w* from (?:1|one)\b")
_ARGUMENTS = re.compile(r"(?<=[a-z],) ?(\d++, ?\d++)(?:, ?(\d++, ?\d++))?(?=\))")
_CELL = re.compile(
    rf"(?m)(?:(?<![\w\]])\[|(?<!range)[({{=:]|^\w++[ ,]|{_AXIS})\s*+{_NUMBERS}"
    r"|(?i:(?:top|upper).right|(?:bottom|lower).left)"
    rf"|(?:{_LABEL.pattern})(?:(?!\[)\W{{1,9}}[A-Z]?\d\d?(?:['\"]|[^\w\n]++\d)"
    r"|[a-z :]{1,16}(?:middle|center|centre))"  # A label in a form that is not read.
)
_CHANGE = re.compile(
    r"\b(?!visit|seen|dist|dp|memo|sol|path)\w++(?:\[\w++\])?\[[-\d:, ]++\]"
    r"(?:\[\w++\])? *+[-+^|]?= *+[^\s={]"  # maze[0][1] = 1, but not a declaration
    r"|\b(?i:walls?|obstacles?|blocked)\b[^\d\n]{0,12}[\[({]\d++, ?\d++[\])}]"
)
# A solver does these to its own lists too, so they count only where there is none.
_MAY_CHANGE = re.compile(
    r"\] *+[-+^|]?= *+[^\s={]|::-1|(?:\)|maze|grid)\.T\b|\bdel \w++\[|zip\(\*"
    r"|= *+(?:1 ?- ?|~)[a-z]|\+= *+\[|\b(\w++) *+= *+\1\["
    r"|(?<!path)\.(?:append|push|insert|extend|pop|reverse|transpose|flip\w*+|rot90)\("
)


def labeled_end(name: str, sheet: Sheet) -> Cell | None:
    """The cell in a label such as `start = (0, 4)`. Code outranks its comments."""
    remarks = (line.lstrip("#/* ") for line in sheet.remarks.split("\n"))
    column_first = _ALL_COLUMN_FIRST.search(sheet.remarks)
    from_one = _FROM_ONE.search(sheet.remarks)
    for notes in (sheet.notes, "\n".join(filter(_LABEL.match, remarks))):
        cells = set()
        for label in re.finditer(_LABELS[name], notes):
            said = _LABEL.split(notes[label.end() : label.end() + 120], maxsplit=1)[0]
            pair = _PAIR.match(said)
            swapped = pair and (column_first or _COLUMN_FIRST.search(pair[0]))
            if pair and not from_one and (pair[1] == pair[2] or not swapped):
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
    text = _ARGUMENTS.sub(r"(\1), (\2)", text)  # As in solve(maze, 1, 0, 2, 2).
    rows, cols = maze.shape
    sizes = {rows, cols}, {rows // 2, cols // 2} if sheet.thin else None
    named = []
    for match in _CELL.finditer(text):
        cell = (int(match[1]), int(match[2])) if match[1] else ()
        if set(cell) in sizes or not all(0 <= n <= max(rows, cols) for n in cell):
            continue
        named.append(cell)
        backward = not settled and named == [maze.goal, maze.start] != named[::-1]
        if backward or cell not in (maze.start, maze.goal):
            raise MazeError(
                f"The text says {_quote(match)}, which may name the start or the goal. "
                "Pass both start=(row, col) and goal=(row, col), or delete that text."
            )


def _quote(match: re.Match[str]) -> str:
    """The line that holds the match."""
    before = match.string[: match.start()].rpartition("\n")[2][-30:]
    after = match.string[match.end() :].partition("\n")[0][:30]
    return repr(" ".join((before + match[0] + after).split()))
