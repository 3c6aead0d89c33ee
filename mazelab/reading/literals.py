"""Array literals from Python, JSON, NumPy, Java or C. Scanned, never evaluated."""

import re

from ..maze import MAX_CELLS, MazeError, require_size
from .sheet import MAX_ROWS, Sheet, row_of

# The pieces of an array. `*+` never gives back what it took, which keeps scans fast.
_OPEN, _CLOSE, _INSIDE = r"[\[({]", r"[\])}]", r"[^\[\](){}]*+"
_GAP = r"[\s,]*+"
_NEW = r"(?:new \w++ ?\[\]\s*+)?"  # Java may write this before each row.
_CELL = r"""\s*+(?:[-\d"']|\w\b|(?i:true|false))"""
_STRING = r""""[^"\n]*+"|(?<!\w)'[^'\n]*+'"""
_NO_WORD = r"(?![^\n,]{0,9}[a-wyz]{2})"
_PAIR = rf"{_GAP}{_OPEN}\s*+(\d{{1,9}}{_GAP}\d{{1,9}})\s*+{_CLOSE}"

# How each kind of array begins, and what one of its rows looks like.
_LIST_ROW = rf"{_NEW}{_OPEN}(?P<values>{_INSIDE}){_CLOSE}"
_KINDS = {
    # [[0, 1], [0, 0]], but not the call f([0, 1])
    "lists": (rf"(?:[\[{{]|(?<!\w)\()(?=\s*+{_NEW}{_OPEN}{_CELL})", _LIST_ROW),
    # [0, 1] and [0, 0] on lines of their own, with no brackets around them
    "lines": (
        rf"(?=[\[{{]{_CELL}{_INSIDE}{_CLOSE}[ ,]*+\n\s*+[\[{{]{_CELL})",
        _LIST_ROW,
    ),
    # ["#.", ".."], but not {"maze": ...}
    "strings": (
        rf"(?:[\[{{]|\((?=\s*\n))(?=\s*+{_NO_WORD}(?:{_STRING})(?!\s*:))",
        rf"(?P<string>{_STRING})",
    ),
    # [0 1; 0 0], or the same with a new line for each row
    "numbers": (
        r"[\[{](?=\s*+\d[, ]++\d[\d, ]*+[;\n]\s*+\d)",
        r"(?P<values>\d[^\[\](){};\n]*+);?",
    ),
}
_ARRAY = re.compile(
    "|".join(f"(?P<{kind}>{opening})" for kind, (opening, _) in _KINDS.items())
)
_CODE_OR_COMMENT = re.compile(
    rf"""((?:{_STRING}|[^"'#/]++){{1,999}})|(?:#|//)[^\n]*+|/\*.*?(?:\*/|\Z)""",
    re.DOTALL,
)
_TOO_DEEP = re.compile(rf"(?:[\[{{]\s*+){{3}}|(?:{_OPEN}\s*+){{4}}")
_ROW_BEFORE = re.compile(rf"{_CLOSE}\s*+,\s*+\Z")
_ROW_AFTER = re.compile(rf"{_GAP}(?:{_OPEN}{_CELL}|\d[, ]|[*+] ?[\[\w])")
_TWO_PAIRS = re.compile(rf"{_PAIR}{_PAIR}(?!{_GAP}[\]}}])")
_VALUE = re.compile(rf"{_STRING}|\S+")


def read_literal(text: str) -> Sheet | None:
    """The array in this text, or None if it holds no array."""
    brackets = sum(map(text.count, "[({"))
    if not brackets:
        return None
    if brackets > 2 * MAX_ROWS:
        raise MazeError("There are too many brackets. Give a maze as one list of rows.")
    code = _CODE_OR_COMMENT.sub(_blank_comment, text, count=4 * MAX_ROWS)
    if nest := _TOO_DEEP.search(code):
        raise _broken(code, nest.start(), "brackets that are nested too deeply")
    array = _ARRAY.search(code)
    if not array:
        return None
    rows, end = _find_rows(code, array)
    before, after = code[: array.start()], code[end:]
    if ends := _TWO_PAIRS.match(after):  # LeetCode's test box gives them no names.
        after = f"start = {ends[1]}; goal = {ends[2]}; {after[ends.end() :]}"
    if _ROW_BEFORE.search(before[-200:]) or _ROW_AFTER.match(after):
        raise _broken(
            code, array.start(), "an array with more rows or numbers left outside it"
        )
    if another := _ARRAY.search(code, ends.end() + end if ends else end):
        raise _broken(code, another.start(), "a second array")
    return _sheet(code, rows, notes=f"{before}\n{after}")


def _blank_comment(match: re.Match[str]) -> str:
    """Keep code, and keep the line breaks of a comment so that line numbers hold."""
    return match[1] or " " + "\n" * match[0].count("\n")


def _broken(code: str, position: int, what: str) -> MazeError:
    line = code.count("\n", 0, position) + 1
    return MazeError(
        f"Line {line} has {what}. Paste one whole list of rows, as in [[0, 1], [0, 0]]."
    )


def _find_rows(code: str, array: re.Match[str]) -> tuple[list[re.Match[str]], int]:
    """Each row of the array that begins here, and the position where it ends."""
    _, row_pattern = _KINDS[str(array.lastgroup)]
    next_row = re.compile(rf"\s*+{row_pattern}{_GAP}")
    rows, position = [], array.end()
    while row := next_row.match(code, position):
        rows.append(row)
        position = row.end()
        if len(rows) > MAX_ROWS:
            raise _broken(code, array.start(), f"an array of over {MAX_ROWS:,} rows")
    if array.lastgroup == "lines":
        return rows, position
    if position == len(code):
        raise _broken(code, array.start(), "a bracket that is never closed")
    if code[position] not in "])}":
        found = code[position : position + 20].partition("\n")[0]
        raise _broken(code, position, f"{found!r} in place of a row or a bracket")
    return rows, position + 1


def _sheet(code: str, matches: list[re.Match[str]], notes: str) -> Sheet:
    rows, lines = [], []
    line, counted_to = 1, 0
    for match in matches:
        line += code.count("\n", counted_to, match.start(1))
        counted_to = match.start(1)
        if match.lastgroup == "string":
            rows.append(match[1][1:-1])
        else:
            values = _values(match[1].strip().removesuffix(","))
            require_size(len(matches), len(values))
            rows.append(row_of(values, line))
        lines.append(line)
    return Sheet(rows, lines, notes)


def _values(row: str) -> list[str]:
    """NumPy and MATLAB separate values with spaces, and the rest with commas."""
    if "," in row:
        return row.split(",", MAX_CELLS)
    return _VALUE.findall(row) if "'" in row else row.split(maxsplit=MAX_CELLS)
