"""What is added to a table and is no cell: bars, numbered edges and numeric headers."""

import re
from itertools import takewhile
from string import ascii_lowercase

from ...maze import MazeError
from .sheet import FILLER, WALLS, Line
from .values import is_spaced, separator_in

_BARRED = re.compile(r"(?m)(?:^|\|) *+[^\s|_-] *+\|.")
_RULE = re.compile(r"\A([^|]*+\|.*+\n)[ |:]*+-[-|: ]*+(?=\n)")
_EMPTY_HEADER = re.compile(r"\A([^|]*+)[| ]++(?=\n\n)")
_BETWEEN = re.compile(r" *+[,;\t] *+| ++")
_FIRST = re.compile(r' *+("?\w*+"?)(?: *+[,;\t]|:? |$)|')
_NUMBERS = re.compile(r"(?:0|[1-9]\d*+)(?:[ ,;\t]++(?:0|[1-9]\d*+)){0,5}")
_ENOUGH, _WIDE = 20, 2000  # The values and the characters that show a line's kind.
_SERIES = [*map(str, range(99))], [*map(str, range(1, 99))], [*ascii_lowercase]


def without_bars(text: str) -> str:
    """Turn a table with | between its cells, as in Markdown, into one with ;."""
    bars = {line.count("|") for line in text.split("\n")} - {0}
    if len(bars) != 1 or re.search(r"-[+o]|[+o]-", text) or not _BARRED.search(text):
        return text
    text = _EMPTY_HEADER.sub(r"\1", _RULE.sub(r"\1", text))
    return re.sub(r"(?m)^ *+\||\| *+$", "", text).replace(" |", "|").replace("|", ";")


def without_labels(body: list[Line], titled: bool, named: str) -> list[Line]:
    """Drop a first row and a first column that only count: 0, 1, 2 or A, B, C.

    `titled` says that the columns have names, and that the first has none.
    """
    rows = [line.text[:_WIDE] for line in body if line.text][:_ENOUGH]
    top, last = (_BETWEEN.split(rows[n], _ENOUGH)[:_ENOUGH] for n in (0, -1))
    firsts = [_FIRST.findall(row[:_ENOUGH])[0] for row in rows]
    corner = top[0] == "" or (top[0].isalpha() and len(top[0]) > 1)
    across = _count(top[corner:])
    framed = across and corner and len(top) == len(last) and _count(firsts[1:])
    headed = bool(framed or across > 2)
    down = _count(firsts[headed:])
    indexed = framed or down > (0 if titled else 2)
    lone = [] if titled or headed == bool(indexed) else top if headed else firsts
    if len(lone) == 3 and "2" in lone:  # So few numbers may well be cells.
        if "2" in named:
            return body
        raise MazeError(
            f"The first {'row' if headed else 'column'} holds {', '.join(lone)}. If "
            "these are labels, delete them. If not, pass start='2' or goal='2'."
        )
    rest = body[headed:]
    return [Line(n, _FIRST.sub("", t, count=1)) for n, t in rest] if indexed else rest


def _count(values: list[str]) -> int:
    """How many values there are if they count up, as c0, c1, c2 do. Otherwise 0."""
    labels = [re.sub(r'"|^"?[a-z_]++(?=\d)', "", value.lower()) for value in values]
    return len(labels) if any(labels == s[: len(labels)] for s in _SERIES) else 0


def require_no_header(body: list[Line]) -> None:
    """Report lines of a few numbers, above or below rows of another length."""
    rows = [Line(number, text.strip(FILLER)) for number, text in body if text]
    model = max((row.text for row in rows), key=len, default="")
    separated = separator_in(model) or is_spaced(model) or "0" in model
    width = len(_BETWEEN.split(model[:_WIDE], _ENOUGH)) if separated else 1
    # Where 1 is the wall and a blank is open, rows of any length are only numbers.
    uneven = not any(s in row.text for row in rows for s in WALLS.replace("1", "0"))

    def is_header(row: Line) -> bool:
        count = len(_BETWEEN.split(row.text)) if _NUMBERS.fullmatch(row.text) else 0
        if count and re.search("[2-9]", row.text):
            return count != width or (count == 1 and len(row.text) != len(model))
        return count in (1, 2) and count != width and not uneven

    if header := [*takewhile(is_header, rows), *takewhile(is_header, rows[::-1])]:
        lines = " and ".join(f"line {number}" for number, _ in sorted(header)[:6])
        raise MazeError(
            f"The numbers on {lines} look like a header or a footer. Delete them, and "
            "pass any ends that they name as start=(row, col) and goal=(row, col). "
            "If they are cells, make all rows the same length."
        )
