"""The text beside a maze: a label is used, a title skipped, and the rest quoted back.

Nothing here works out what a sentence or a program means.
"""

import re
from typing import NamedTuple

from ...maze import MazeError
from ...solvers import Cell
from .sheet import OPENS, WALLS, Line, Sheet

_MOST_TEXT = 1_000_000

_START = "start|starting|begin|entrance|entry|ball|source|src"
_GOAL = "goal|destination|dest|end|exit|target|finish|hole"
_WALL, _OPEN = "wall|block|obstacle", "open|free|path|empty|floor|pass|walk"

LABEL = re.compile(
    rf"""
    \b(?: (?P<start>{_START}) | {_GOAL} )                   # start
    (?:[ _]?(?:pos|position|point|cell|coordinates?))?      # start_pos
    (?:\[2?\] | \ at | \ \(row\w*,\ ?col\w*\))?             # start (row, col)
    (?:[\s"'=:,;(\[{{] | -[>\ ] | new\ int\[\])++           # = (
    (?:row[ "'=:]*)? (?P<row>-?\d{{1,9}})(?:\.0+)?          # row 4
    (?:[\s"',;] | -\ )++
    (?:col(?:umn)?[ "'=:]*)? (?P<col>-?\d{{1,9}}+)(?:\.0+)?+ [ "')\]}}]*+   # col 4)
    (?![,;.(\[ ]*\d | [-+*/\[])                             # No third number or sum.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LEGEND = re.compile(
    rf"""
    (?<!\w)(?P<before>\S)'?\ ?(?:[-=:]|is|for|means)\ ?(?:an?\ )?   # 1 = wall
    (?:{_WALL}|{_OPEN})\w*
    | \b(?:{_WALL}|{_OPEN})\w*"?\ ?[=: ]\ ?["']?(?P<after>[^\s"'])(?!\w)  # wall: 1
    """,
    re.IGNORECASE | re.VERBOSE,
)
_PRINT = r"\b(?:print|printf|println)\([^()]*\)"
_HARMLESS_CODE = [
    _PRINT,
    r"\b(?:def|class|void|int) \w+\([\w ,:\[\]]*\)(?: -> .*)?",  # def board()
    r"\blen\(\w+(?:\[0\])?\)",  # len(maze[0])
    r"\.(?:strip|split|splitlines)\((?:.\\n.)?\)",  # These only cut a string into rows.
    r"\breturn \w+;?$",  # return maze
    r'"[^"]*"|\[\]',  # "a string", or the brackets of int[]
]
_CALL_OR_INDEX = re.compile(r"[\w)\]][(\[]", re.ASCII)
_ANOTHER_WALL = re.compile(rf"(?:{_WALL})\D{{0,12}}\d+, ?\d+[)\]}}]", re.IGNORECASE)
_ROW = re.compile(r"(?!\.+$|#+$)[01#.SG]{3,}")
_NUMBERS_OF_A_TITLE = [
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?:\d\d(?::\d\d)?",  # A date or a time
    r"\d+ ?[x×] ?\d+",  # 4x6
    r'[^\x00-@\[-`{-~]"?[ :#°]{0,3}\d[\d.]*',  # Level 2, after a letter of any script
]
_OTHER_COUNTING = re.compile(r"\bx, ?y\b|\bcol\w*, ?row|1-(?:based|indexed)|from 1\b")


class Labels(NamedTuple):
    """What the text says, and the first line that leaves each thing in doubt."""

    cells: dict[str, set[Cell]]  # For the "start" and the "goal".
    doubts: dict[str, Line]  # About the "start", the "goal", or which digit is "wall".


def read_labels(sheet: Sheet) -> Labels:
    if len(sheet.notes) + sum(len(line.text) for line in sheet.comments) > _MOST_TEXT:
        raise MazeError(
            f"Over {_MOST_TEXT:,} characters surround the maze. Delete them."
        )
    cells = _cells_in(sheet.notes)
    # A label may span lines, so its line breaks are kept.
    rest = LABEL.sub(lambda label: ";" + "\n" * label[0].count("\n"), sheet.notes)
    lines = []  # Each line, and what is left of it without its labels.
    pairs = zip(sheet.notes.split("\n"), rest.split("\n"), strict=True)
    for number, (whole, left) in enumerate(pairs, 1):
        if left.strip():
            _require_no_code(Line(number, whole), left, sheet.name)
            lines.append((Line(number, whole), re.sub(_PRINT, "", left)))
    commented = []
    for line in sheet.comments:
        if set(line.text) == set("#."):  # A row of symbols only looks like a comment.
            _require_no_code(line, line.text, sheet.name)
        text = line.text.strip("#/* ")
        if LABEL.match(text):
            commented.append(text)
            text = LABEL.sub(";", text)
        if re.search(r"[^\W\d]|\(", text):  # Bare numbers only count the rows.
            lines.append((line, text))
    for end, found in _cells_in("\n".join(commented)).items():
        cells[end] = cells[end] or found
    doubts: dict[str, Line] = {}
    for line, text in lines:
        for subject in _doubts_in(text, sheet, cells):
            doubts.setdefault(subject, line)
    return Labels(cells, doubts)


def _cells_in(text: str) -> dict[str, set[Cell]]:
    cells: dict[str, set[Cell]] = {"start": set(), "goal": set()}
    for label in LABEL.finditer(text):
        end = "start" if label["start"] else "goal"
        cells[end].add((int(label["row"]), int(label["col"])))
    return cells


def _require_no_code(line: Line, text: str, array_name: str) -> None:
    if _ROW.fullmatch(re.sub(r"[\s,;]", "", text)):
        raise MazeError(f"{line.quoted()}, which may be a second maze. Keep only one.")
    text = re.sub("|".join(_HARMLESS_CODE), " ", text)
    uses_the_array = array_name and re.search(rf"\b{array_name}(?: ?\S?=|\.\w)", text)
    if uses_the_array or _CALL_OR_INDEX.search(text) or _ANOTHER_WALL.search(text):
        raise MazeError(
            f"{line.quoted()}, which may change the maze, but it is never run. Make "
            "any change in the rows themselves, and delete that text. If it names the "
            "ends, also pass start=(row, col) and goal=(row, col)."
        )


def _doubts_in(text: str, sheet: Sheet, cells: dict[str, set[Cell]]) -> list[str]:
    """What this line may be about. If it is about nothing, it is surely a title."""
    doubts = []
    for legend in _LEGEND.finditer(text):
        symbol = legend["before"] or legend["after"]
        says_wall = re.search(_WALL, legend[0], re.IGNORECASE)
        if sheet.present(symbol) and symbol in (OPENS if says_wall else WALLS):
            doubts.append("wall")
    text = _LEGEND.sub(";", text).lower()
    loose = _loose_numbers(text, sheet)
    has_a_bit = re.search(r"\b[01]\b", text) and re.search(f"{_WALL}|{_OPEN}", text)
    if sheet.present("01") and (
        has_a_bit or re.match(r"\W*[01] ?[ =:]\W*[^\W\d]", text)
    ):
        doubts.append("wall")
    for end, names in ("start", _START), ("goal", _GOAL):
        if cells[end]:
            unclear = re.search(rf"\b(?:{names}) ?=", text)
        else:
            # In a title, "Source" says where the maze was found.
            unclear = re.search(rf"\b(?!source)(?:{names})(?:\b|_|row|col|x|y)", text)
        if unclear or _OTHER_COUNTING.search(text) or (loose and not cells[end]):
            doubts.append(end)
    return doubts


def _loose_numbers(text: str, sheet: Sheet) -> list[int]:
    """The numbers that could be a row or a column, and are not the maze's size."""
    rows, cols = sheet.shape
    sizes = {rows, cols, rows // 2, cols // 2} if sheet.thin else {rows, cols}
    if {int(digits) for digits in re.findall(r"\b\d{1,9}\b", text)} <= sizes:
        return []
    for pattern in _NUMBERS_OF_A_TITLE:
        text = re.sub(pattern, " ", text)
    numbers = [int(digits) for digits in re.findall(r"\b\d{1,9}\b", text)]
    return [number for number in numbers if number <= max(rows, cols)]
