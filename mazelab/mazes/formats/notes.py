"""The text beside a maze. A label is used, a title skipped, and the rest quoted back.

Nothing here works out what a sentence or a program means.
"""

import re

from ...maze import MazeError
from ...solvers import Cell
from .sheet import OPENS, WALLS, Line, Sheet

MAX_NOTES = 1_000_000

_NAMES = {
    "start": set("start starting begin entrance entry ball source src".split()),
    "goal": set("goal destination dest end exit target finish hole".split()),
}
_WALL_WORDS = {"wall", "walls", "block", "blocked", "obstacle", "obstacles"}
_OPEN_WORDS = {"open", "free", "path", "paths", "empty", "floor", "passage", "walkable"}
_CELL_WORDS = _WALL_WORDS | _OPEN_WORDS
_PLACE_WORDS = {"top", "bottom", "upper", "lower", "middle", "center", "centre"}
_AXIS_WORDS = {"x", "y", "xy", "col", "column", "based", "indexed", "count", "counted"}
_BIT_WORDS = {"0", "1", "zero", "zeros", "zeroes", "ones"}

LABEL = re.compile(
    r"""
    \b(?P<name>[a-z]{3,11}?)                                 # start
    (?:[ _]?(?:position|pos|point|cell|coordinates?))?       # start_pos
    (?:\[2?\]|\ at|\ is|\ is\ at|\ ?\(row\w*,\ ?col\w*\))?   # start (row, col)
    (?=\W)(?:[\s"'=:,;]|->|-\ |new\ int\[\])*+ [(\[{]?[\s"']*+    # = (
    (?:row[ "'=:]*+)? (?P<row>-?\d{1,9}+)(?:\.0+)?           # row 4
    (?:[\s"',;]|-\ )++
    (?:col(?:umn)?[ "'=:]*+)? (?P<col>-?\d{1,9}+)(?:\.0+)?+  # col 4
    ["']?+(?:\s*+[)\]}])?+
    (?![ ,;.(\[]*+\d|\ *+[-+*/\[])          # No third number follows, and no sum.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LEGENDS = [  # As in "1 = wall" and in "wall: 1".
    r"(?<!\w)(?P<symbol>\S)'? ?(?:[-=:]|is|for|means|represents) ?"
    r"(?:an? )?(?P<word>\w++)",
    r"\b(?P<word>[a-z]++)['\"]? ?[=: ] ?['\"]?(?P<symbol>[^\s=:'\"-])(?![\w.])",
]
_HARMLESS_CODE = [
    r"\b(?:def|class|void|int|function) \w++\([\w ,:*\[\]]*+\)",  # def board()
    r"-> [\w.\[\], ]++:",  # -> list[list[int]]:
    r"\blen\(\w++(?:\[0\])?\)",  # len(maze[0])
    r"\b(?:print|printf|println|log)\([^()=]*+\)",  # print(maze)
    r"\.(?:strip|split|splitlines)\((?:['\"]\\n['\"])?\)",  # These only cut out rows.
    r"\b(?:return|exports =) \w++;?[ }]*+$",  # return maze
    r"\[\]",  # int[]
]
_CONSTANTS = [  # These change no cell, but what they say may matter.
    r"(?<!\w)(?:[^\sa-z+*^-]|[+*-] )['\"]? ?= ?(?=[^\W\d]\w)",  # S = start
    r"\"[^\"]*+\"|(?<!\w)'[^']*+'",  # "a string"
    r"(?<![-+*/%^|&=])=(?:[\d ,.()\[\]{}]|-\d|(?i:true|false))*+(?=;|$|\w++ ?=)",  # = 5
]
_NO_CELLS = [  # These numbers name no cell.
    r"\d{1,4}[-/.]\d\d?[-/.]\d{1,4}|\d\d?:\d\d(?::\d\d)?",  # A date or a time
    r"^\d++\. |\b(?:id|level|seed|version|difficulty)\"? ?[=:] ?\d++",  # "id": 3
    r"(?:\bcol[a-z]*+[ _]?\d++\W*+){2,}|\brow, ?col",  # Names of columns
    r"\b\d++ ?x ?\d++",  # A size
]
# A call or a subscript, an assignment, and a return.
_CODE = re.compile(r"[\w)\]][(\[]|\);|(?<!=)=(?!=)|^\s*+(?:return|yield)\b", re.ASCII)
_PAIR = re.compile(r"\d[\"']?[ ,;\t]++[\"']?\d")


class Notes:
    """The labels beside a maze, and the lines that are left without them."""

    def __init__(self, sheet: Sheet) -> None:
        if len(sheet.notes) + sum(len(c.text) for c in sheet.comments) > MAX_NOTES:
            raise MazeError(
                f"Over {MAX_NOTES:,} characters surround the maze. Delete them."
            )
        self.sheet = sheet
        self.labels: dict[str, set[Cell]] = {"start": set(), "goal": set()}
        self.contradiction: Line | None = None  # A legend such as 0 = wall.
        self.rest: list[tuple[Line, str]] = []  # Each line, and what is left of it.

        left = LABEL.sub(self._take_label, sheet.notes).split("\n")
        for number, text in enumerate(sheet.notes.split("\n"), 1):
            if text.strip():
                line, text = Line(number, text), left[number - 1]
                text = re.sub("|".join(_HARMLESS_CODE), " ", text)
                _require_no_code(line, self._keep(line, text), sheet.name)
        in_code = {end: cells.copy() for end, cells in self.labels.items() if cells}
        for line in sheet.comments:
            if re.fullmatch(r"#+[.SG]+#[#.SG]*", line.text):
                raise _second_maze(line)
            text = line.text.strip("#/* ")
            if end_named(LABEL.match(text)):
                text = LABEL.sub(self._take_label, text)
            if re.search(r"[^\W\d]|\(", text):  # Bare numbers only count the rows.
                self._keep(line, text)
        self.labels |= in_code  # A label that was commented out gives way.

    def _take_label(self, label: re.Match[str]) -> str:
        end = end_named(label)
        if not end:
            return label[0]
        self.labels[end].add((int(label["row"]), int(label["col"])))
        return ";" + "\n" * label[0].count("\n")

    def _keep(self, line: Line, text: str) -> str:
        """Check the legends in the text, and keep what is left without them."""
        if _PAIR.search(text) and _words(text) & _CELL_WORDS:
            raise _never_run(line)

        def take_legend(legend: re.Match[str]) -> str:
            word, symbol = legend["word"].lower(), legend["symbol"]
            if word not in _CELL_WORDS or symbol not in WALLS + OPENS:
                return legend[0]
            agrees = (word in _WALL_WORDS) == (symbol in WALLS)
            if not agrees and self.sheet.present(symbol):
                self.contradiction = line
            return ";"

        for pattern in _LEGENDS:
            text = re.sub(pattern, take_legend, text, flags=re.IGNORECASE)
        self.rest.append((line, re.sub("|".join(_NO_CELLS), "", text, flags=re.I)))
        return text

    def about_digits(self) -> Line | None:
        """A line that may say what 0 and 1 stand for."""
        for line, text in self.rest:
            words, numbers = _words(text), _loose_numbers(text)
            if words & _BIT_WORDS and words & _CELL_WORDS:
                return line
            is_cell = _PAIR.search(text) or words & (_AXIS_WORDS | {"row"})
            has_word = not all(word.isdigit() for word in words)
            if has_word and not is_cell and (0 in numbers or re.match(r"\W*1\b", text)):
                return line
        return None

    def about_end(self, end: str) -> Line | None:
        """A line that may put this end in another place than the reader would."""
        rows, cols = self.sheet.shape
        sizes = {rows, cols}
        if self.sheet.thin:
            sizes |= {rows // 2, cols // 2}
        count = 0
        for line, text in self.rest:
            words = _words(text)
            numbers = [n for n in _loose_numbers(text) if n <= max(rows, cols)]
            if set(numbers) <= sizes:
                numbers = []
            count += len(numbers)
            if self.labels[end]:
                unclear = bool(words & _NAMES[end] and (numbers or "=" in text))
            else:
                # In a title, "Source" says where the maze was found.
                telling = (_NAMES[end] - {"source"}) | _PLACE_WORDS
                is_cell = count > 1 or (numbers and _PAIR.search(text))
                unclear = bool(words & telling or is_cell)
            if unclear or words & _AXIS_WORDS:
                return line
        return None


def end_named(label: re.Match[str] | None) -> str | None:
    """Is this a label of the "start", of the "goal", or of neither?"""
    for end, names in _NAMES.items():
        if label and label["name"].lower() in names:
            return end
    return None


def _words(text: str) -> set[str]:
    """The words and numbers in lower case. Both startRow and start_row hold two."""
    words = re.findall(r"[A-Z]?[a-z]++|[A-Z]++|\d++|[^\W_]++", text)
    return {word.lower() for word in words}


def _loose_numbers(text: str) -> list[int]:
    """The numbers that stand alone. The one in "Level 2" or "2D" is part of a name."""
    text = re.sub(r"[^\W\d][ #°]{0,2}\d++(?:\.\d++)?(?![ ,;\t]++\d)", "", text)
    return [int(number) for number in re.findall(r"\b\d{1,9}\b", text)]


def _require_no_code(line: Line, text: str, name: str) -> None:
    """Once its constants are gone, a line must not look like code at all."""
    cells = re.sub(r"[\s,;]", "", text)
    if len(cells) > 2 and set(cells) <= set("01#.SG") and len(set(cells)) > 1:
        raise _second_maze(line)
    if name and re.search(rf"\b{name}(?: ?\S?=|\.\w)", text):
        raise _never_run(line)
    for pattern in _CONSTANTS:
        text = re.sub(pattern, " ", text)
    if _CODE.search(text):
        raise _never_run(line)


def _second_maze(line: Line) -> MazeError:
    return MazeError(f"{line.quoted()}, which may be a second maze. Keep only one.")


def _never_run(line: Line) -> MazeError:
    return MazeError(
        f"{line.quoted()}, which may change the maze, but it is never run. Make any "
        "change in the rows themselves, and delete that text. If it names the ends, "
        "also pass start=(row, col) and goal=(row, col)."
    )
