"""Array literals from Python, JSON, NumPy, Java or C. Scanned, never evaluated."""

import re
from itertools import islice

from ...maze import MAX_CELLS, MazeError, require_size
from .sheet import MAX_ROWS, Sheet, row_of

# The pieces of an array. `*+` never gives back what it took, which keeps scans fast.
_OPEN, _CLOSE, _NO_BRACKETS = r"[\[({]", r"[\])}]", r"[^\[\](){}]*+"
_BRACE = r"[\[{]"
_BEGIN = rf"(?:{_BRACE}|(?<!\w)\()"  # Any opening bracket but the one in f(...).
_GAP = r"[\s,]*+"
_NEW = r"(?:new \w++ ?\[\]\s*+)?"  # Java may write `new int[]` before each row.
_CELL = r"""\s*+(?:[-\d"']|\w\b|(?i:true|false))"""  # How a value begins.
_STRING = r""""[^"\n]*+"|(?<!\w)'[^'\n]*+'"""
_SYMBOLS = rf"(?![^\n,]{{0,9}}[a-wyz]{{2}})(?:{_STRING})"  # A string, but no word.
_LIST = rf"{_NEW}{_OPEN}(?P<values>{_NO_BRACKETS}){_CLOSE}"
_PAIR = rf"{_GAP}{_OPEN}\s*+(\d++{_GAP}\d++)\s*+{_CLOSE}"

# Each kind of array: how it opens, and what one of its rows looks like.
_KINDS = {
    # [[0, 1], [0, 0]]
    "lists": (rf"{_BEGIN}(?=\s*+{_NEW}{_OPEN}{_CELL})", _LIST),
    # [0, 1] and [0, 0] on lines of their own, with no brackets around them
    "lines": (
        rf"(?={_BRACE}{_CELL}{_NO_BRACKETS}{_CLOSE}[ ,]*+\n\s*+{_BRACE}{_CELL})",
        _LIST,
    ),
    # ["#.", ".."], but not {"maze": ...} or "[" + x + "]"
    "strings": (
        rf"""(?<!"){_BEGIN}(?=\s*+{_SYMBOLS}\s*+[,"'\]}}])""",
        rf"(?P<string>{_STRING})",
    ),
    # [0 1; 0 0], or the same with a new line for each row
    "numbers": (
        rf"{_BRACE}(?=\s*+\d[, ]++\d[\d, ]*+[;\n]\s*+\d)",
        r"(?P<values>\d[^\[\](){};\n]*+);?",
    ),
}
_ARRAY = re.compile(
    "|".join(f"(?P<{kind}>{opening})" for kind, (opening, _) in _KINDS.items())
)
_CODE_OR_COMMENT = re.compile(
    rf"""((?:{_STRING}|[^"'\#/]++){{1,999}})  # A stretch of code, strings included,
    | (?:\#|//)[^\n]*+                        # a comment to the end of the line,
    | /\*.*?(?:\*/|\Z)                        # or a block comment.
    """,
    re.DOTALL | re.VERBOSE,
)
_TOO_DEEP = re.compile(r"\[\s*+\[\s*+\[|\{\s*+\{\s*+\{|\(\(\(\(")
_TWO_PAIRS = re.compile(rf"{_PAIR}{_PAIR}(?!{_GAP}[\]}}])")

# Signs that the array is only part of the maze: a misplaced bracket, or `[row] * 3`.
_MORE_BEFORE = re.compile(rf"{_CLOSE}\s*+,\s*+\Z")
_MORE_AFTER = re.compile(rf"{_GAP}(?:{_OPEN}{_CELL}|\d[, ]|[*+] ?[\[\w])")


def read_literal(text: str) -> Sheet | None:
    """The array in this text, or None if it holds no array."""
    brackets = sum(map(text.count, "[({"))
    if not brackets:
        return None
    if brackets > 2 * MAX_ROWS:
        raise MazeError("There are too many brackets. Give a maze as one list of rows.")
    code, pieces = text, islice(_CODE_OR_COMMENT.finditer(text), 4 * MAX_ROWS)
    if "#" in text or "/" in text:
        code = _CODE_OR_COMMENT.sub(_blank_comment, text, count=4 * MAX_ROWS)
    if nest := _TOO_DEEP.search(code):
        raise _broken(code, nest.start(), "brackets that are nested too deeply")
    array = _next_array(code, 0)
    if not array:
        return None
    rows, end = _find_rows(code, array)
    before, labels = code[: array.start()], ""
    if pairs := _TWO_PAIRS.match(code, end):  # LeetCode's test box names no ends.
        labels, end = f"start = {pairs[1]}; goal = {pairs[2]};", pairs.end()
    if _MORE_BEFORE.search(before[-200:]) or _MORE_AFTER.match(code, end):
        raise _broken(code, array.start(), "an array with something left outside it")
    if another := _next_array(code, end):
        raise _broken(code, another.start(), "a second array")
    sheet = _sheet(code, rows)
    sheet.notes = f"{before}\n{labels}\n{code[end:]}"
    sheet.remarks = "\n".join(m[0] for m in pieces if not m[1])
    return sheet


def _blank_comment(match: re.Match[str]) -> str:
    """Keep code, and keep the line breaks of a comment so that line numbers hold."""
    return match[1] or " " + "\n" * match[0].count("\n")


def _broken(code: str, position: int, what: str) -> MazeError:
    line = code.count("\n", 0, position) + 1
    return MazeError(
        f"Line {line} has {what}. Paste one whole list of rows, as in [[0, 1], [0, 0]]."
    )


def _next_array(code: str, position: int) -> re.Match[str] | None:
    for bracket in re.compile(_OPEN).finditer(code, position):
        if array := _ARRAY.match(code, bracket.start()):
            return array
    return None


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


def _sheet(code: str, matches: list[re.Match[str]]) -> Sheet:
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
    return Sheet(rows, lines)


def _values(row: str) -> list[str]:
    """NumPy and MATLAB separate values with spaces, and the rest with commas."""
    if "," in row:
        return row.split(",", MAX_CELLS)
    if "'" not in row:
        return row.split(maxsplit=MAX_CELLS)
    require_size(1, row.count("'") // 2)
    return re.findall(rf"{_STRING}|\S+", row)
