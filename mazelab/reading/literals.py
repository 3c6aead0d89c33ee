"""Array literals from Python, JSON, NumPy, Java or C. Scanned, never evaluated."""

import re
from dataclasses import dataclass, field

from ..maze import MazeError, require_size
from .sheet import Sheet, symbols

_MAX_NESTING = 20
_MAX_BRACKETS = 400_000
_STRING = r""""[^"\n]*"|(?<!\w)'[^'\n]*'"""
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|#[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_BRACKET = re.compile(rf"{_STRING}|([\[({{])|([\])}}])")
_VALUE = re.compile(rf"{_STRING}|[^\s,]+|(?<=,)\s*(?=,)")
_BEGINS = re.compile(
    r"""[\[({]\s*(?:new\ \w+\[\]\s*)?[\[({]\s*(?:[-\d'"]|true|false)  # A row inside a list,
    | [\[({]\s*["'][^\w\s]                                         # a string of symbols,
    | [\[({]\s*["'][\dSG ]
    | [\[{]\s*\d[^\[\]{}\n]*[\n;][^\[\]{}]*[\]}]                    # or rows of numbers.
    | ^[ \t]*[\[({][ \t]*\d[^\n]*\n\s*[\[({][ \t]*\d""",
    re.IGNORECASE | re.VERBOSE | re.MULTILINE,
)
_BETWEEN_ROWS = re.compile(r"(?:[\s,]|new \w+|(?:np\.)?array)*+")


@dataclass
class _Group:
    """The text inside one pair of brackets."""

    begin: int
    line: int
    end: int = 0
    inner: list["_Group"] = field(default_factory=list)


def read_literal(text: str) -> Sheet | None:
    """The array in this text, or None if it holds no array."""
    brackets = sum(map(text.count, "[({"))
    if not brackets:
        return None
    if brackets > _MAX_BRACKETS:
        raise MazeError(
            "There are too many brackets for a maze. Give one list of rows."
        )
    if "#" in text or "/" in text:
        text = _COMMENT.sub(lambda m: m[1] or " " + "\n" * m[0].count("\n"), text)
    if not _BEGINS.search(text):
        return None
    whole = _brackets(text)
    grids = _grids(text, whole)
    if not grids:
        raise MazeError(
            "The brackets do not hold a list of rows. Write it as [[0, 1], [0, 0]]."
        )
    if len(grids) > 1:
        raise MazeError(
            f"There is an array on line {grids[0].line} and another on line "
            f"{grids[1].line}. Keep only the maze."
        )
    (grid,) = grids
    sheet = Sheet([], [], text[: grid.begin] + "\n" + text[grid.end :])
    parts = grid.inner or [grid]
    for part in parts:
        _add_rows(sheet, text[part.begin : part.end], part.line, part is grid)
        require_size(len(parts), len(sheet.rows[0]) if sheet.rows else 0)
    # LeetCode's test box gives the two ends after the maze, with no names.
    pair = r"[\s,]*[\[(] ?(\d{1,9}), ?(\d{1,9}) ?[\])]"
    if ends := re.match(pair * 2, text[grid.end + 1 :]):
        a, b, c, d = map(int, ends.groups())
        sheet.ends = {"start": (a, b), "goal": (c, d)}
    elif re.match(r"[\s,]*[\[({]\s*\d", text[grid.end + 1 :]):
        raise MazeError(
            f"Numbers follow the array that begins on line {grid.line}. "
            "Check its brackets, or name them: start = [row, col]."
        )
    return sheet


def _brackets(text: str) -> _Group:
    stack, line, position = [_Group(0, 1, len(text))], 1, 0
    for match in _BRACKET.finditer(text):
        line += text.count("\n", position, match.start())
        position = match.start()
        if match[1]:
            stack.append(_Group(match.end(), line))
            if len(stack) > _MAX_NESTING:
                raise MazeError(
                    f"The brackets on line {line} are nested too deeply. "
                    "A maze is one list of rows."
                )
        elif match[2] and len(stack) > 1:
            group = stack.pop()
            group.end = match.start()
            if (
                text[group.begin : group.end].strip()
                or text[group.begin - 2].isspace()
                or text[group.begin - 2] in ",[{"
            ):
                stack[-1].inner.append(group)  # Not the [] of `int[]`.
    if len(stack) > 1:
        raise MazeError(
            f"A bracket on line {stack[-1].line} is never closed. Paste the whole array."
        )
    return stack[0]


def _grids(text: str, group: _Group) -> list[_Group]:
    """The groups that hold rows and nothing else."""
    inside = text[group.begin : group.end]
    if not group.inner:
        strings = re.fullmatch(rf"\s*+(?:(?:{_STRING})[\s,]*+)++", inside)
        numbers = re.fullmatch(r"[\d\s,.;]+", inside) and re.search(
            r"\d[, ]+\d[, ]*[\n;]\s*\d", inside
        )
        subscript = text[group.begin - 2 : group.begin - 1].isalnum()
        return [group] if (strings and not subscript) or numbers else []
    edges = [group.begin - 1, *(n for g in group.inner for n in (g.begin, g.end))]
    gaps = zip(edges[::2], [*edges[1::2], group.end + 1], strict=True)
    between = "".join(text[a + 1 : b - 1] for a, b in gaps).replace("[]", "")
    if not any(g.inner for g in group.inner) and _BETWEEN_ROWS.fullmatch(between):
        if group.begin or len(group.inner) > 1:
            return [group]
    return [grid for inner in group.inner for grid in _grids(text, inner)]


def _add_rows(sheet: Sheet, text: str, line: int, whole_grid: bool) -> None:
    if not whole_grid:
        rows = [(line, symbols(_values(text), line))]
    elif re.search(_STRING, text):
        rows = [
            (line + n, string[1:-1])
            for n, part in enumerate(text.split("\n"))
            for string in re.findall(_STRING, part)
        ]
    else:
        rows = [
            (line + n, symbols(_values(row), line + n))
            for n, part in enumerate(text.split("\n"))
            for row in part.split(";")
            if row.strip()
        ]
    for number, row in rows:
        sheet.lines.append(number)
        sheet.rows.append(row)


def _values(text: str) -> list[str]:
    return [value.strip() or "nothing" for value in _VALUE.findall(text)]
