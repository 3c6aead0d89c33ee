"""Array literals from Python, JSON, NumPy, Java or C. Scanned, never evaluated."""

import re

from ...maze import MAX_CELLS, MazeError, require_size
from .labels import LABEL
from .sheet import MAX_ROWS, Line, Sheet
from .values import row_of

# In these patterns, `*+` is a `*` that never gives anything back. That keeps them fast.
_COMMENT = re.compile(
    r"""
    ((?: "[^"\n]*+" | (?<!\w)'[^'\n]*+' | [^"'\#/]++ ){1,999})  # Strings and code,
    | (?:\#|//)[^\n]*+ | /\*.*?(?:\*/|\Z)                       # or else a comment.
    """,
    re.DOTALL | re.VERBOSE,
)
_OPENING = re.compile(r"[\[{]|(?<!\w)\(")  # Any bracket but the one in f(...).
# How a cell begins. A missing value counts, so that the error can name it.
# How a cell begins. A missing value counts too, so that it can be named.
_VALUE = re.compile(r"""\s*+(?:[-\d"']|\w\b|(?i:true|false|null|nan|inf))""")
_LIST = re.compile(r"\s*+(?:new \w++ ?\[\]\s*+)?[\[({]([^\[\](){}]*+)[\])}][\s,]*+")
_STRING = re.compile(r"""\s*+("[^"\n]*+"|'[^'\n]*+')[\s,]*+""")
_NUMBERS = re.compile(r"\s*+(\d[^\[\](){};\n]*+);?[\s,]*+")
_TOO_DEEP = re.compile(r"\[\s*+\[\s*+\[|\{\s*+\{\s*+\{|\(\(\(\(")
_PAIR = re.compile(r"[\s,]*+[\[({]\s*+(\d++[\s,]++\d++)\s*+[\])}]")
_DECLARATION = re.compile(
    r"""
    (?: \b(?P<name>\w++) (?:\[\w*\])* (?::\ ?[\w.\[\], ]++)? \s*+=\s*+   # m[4][4] =
      | \breturn[ ]
    )?
    (?: new\ \w++\ ?(?:\[\w*\])+\s*+                                # new int[][]
      | (?P<call>(?:\w++\.)?\b(?:array|asarray|matrix|tensor|Maze)\(\s*+)  # np.array(
    )?\Z
    """,
    re.VERBOSE,
)
_END_OF_CALL = re.compile(r"""(?:[\s,]*+(?:dtype ?= ?)?[\w.'"<]++)?[\s,]*+\)""")
_CONVERSION = re.compile(r"\.astype\([\w.]++\)|\.tolist\(\)")
_JOINED_BEFORE = re.compile(r"[-+*~^!=] *\Z|(?:[(\[]|[\])}],)\s*\Z")
_JOINED_AFTER = re.compile(
    r"""
    \ *+(?:[-+*/%^&|@<>=\[\])(\\]|\.\w|!=|if\b|for\b|or\b|and\b)  # An operator,
    | [\s,]*+(?:[\[({]\s*+[\d"']|\d[, ]+\d)                  # or one more row.
    """,
    re.VERBOSE,
)


def read_literal(text: str) -> Sheet | None:
    """The array in this text, or None if it holds no array."""
    brackets = sum(map(text.count, "[({"))
    if not brackets:
        return None
    if brackets > 2 * MAX_ROWS:
        raise MazeError("There are too many brackets. Give a maze as one list of rows.")
    code, comments = _without_comments(text)
    if nest := _TOO_DEEP.search(code):
        raise _broken(code, nest.start(), "brackets that are nested too deeply")
    array = _next_array(code, 0)
    if not array:
        return None
    begin, inside, row_pattern = array
    rows, end = [], inside
    while row := row_pattern.match(code, end):
        rows.append(row)
        end = row.end()
        if len(rows) > MAX_ROWS:
            raise _broken(code, begin, f"an array of over {MAX_ROWS:,} rows")
    if inside == begin:  # No brackets hold these rows together.
        end = rows[-1].end(1) + 1
    elif end == len(code):
        raise _broken(code, begin, "a bracket that is never closed")
    elif code[end] in "])}":
        end += 1
    else:
        found = code[end : end + 20].partition("\n")[0]
        raise _broken(code, end, f"{found!r} in place of a row or a bracket")
    sheet = _sheet(code, rows)
    if inside == begin:
        sheet.find_parts()
    sheet.name, sheet.notes = _text_around(code, begin, end)
    sheet.comments = comments
    return sheet


def _without_comments(text: str) -> tuple[str, list[Line]]:
    """The code, with its line numbers kept, and the lines of the comments."""
    if "#" not in text and "/" not in text:
        return text, []
    comments: list[Line] = []
    number = 1

    def take_comment(match: re.Match[str]) -> str:
        nonlocal number
        if not match[1]:
            comments.extend(Line(*n) for n in enumerate(match[0].split("\n"), number))
        breaks = match[0].count("\n")
        number += breaks
        return match[1] or " " + "\n" * breaks

    return _COMMENT.sub(take_comment, text, count=4 * MAX_ROWS), comments


def _next_array(code: str, position: int) -> tuple[int, int, re.Pattern[str]] | None:
    """Where the next array begins, where its rows begin, and what a row looks like."""
    for bracket in _OPENING.finditer(code, position):
        begin, inside = bracket.span()
        ahead = code[inside : inside + 200]
        if re.match(r"\s*+(?:new \w++ ?\[\]\s*+)?[\[({]", ahead):  # [[0, 1], [0, 0]]
            if _VALUE.match(re.split(r"[\[({](?!\])", ahead + "[", maxsplit=1)[1]):
                return begin, inside, _LIST
        elif _is_label(code, begin):
            continue
        elif _is_row_above_another(code, begin):  # [0, 1] with [0, 0] on the next line
            return begin, begin, _LIST
        elif _begins_strings(code, begin):  # ["#.", ".."]
            return begin, inside, _STRING
        elif bracket[0] != "(" and _VALUE.match(ahead):  # [0 1; 0 0]
            if re.compile(r"\s*+\d[, ]++\d[\d, ]*+[;\n]\s*+\d").match(code, inside):
                return begin, inside, _NUMBERS
    return None


def _is_label(code: str, bracket: int) -> bool:
    if not re.match(r"""\s*+["']?\d""", code[bracket + 1 : bracket + 40]):
        return False
    nearby = LABEL.finditer(code, max(0, bracket - 40), bracket + 80)
    return any(m.start() < bracket < m.end() for m in nearby)


def _is_row_above_another(code: str, begin: int) -> bool:
    first = _LIST.match(code, begin)
    if not first or code[begin] == "(" or "\n" not in code[first.end(1) : first.end()]:
        return False
    second = _LIST.match(code, first.end())
    return bool(second and _VALUE.match(first[1]) and _VALUE.match(second[1]))


def _begins_strings(code: str, begin: int) -> bool:
    """A list of words is no maze, and neither is {"key": ...} or "[" + x + "]"."""
    first = _STRING.match(code, begin + 1)
    if not first or code[begin - 1 : begin] == '"':
        return False
    goes_on = "," in code[first.end(1) : first.end()]
    is_item = goes_on or code.startswith(tuple("\"']}"), first.end())
    return is_item and not re.search("[a-wyz]{2}", first[1][:11])


def _text_around(code: str, begin: int, end: int) -> tuple[str, str]:
    """The name of the array, and all other text, with the line numbers kept."""
    declaration = _DECLARATION.search(code, max(0, begin - 200), begin)
    assert declaration  # Every part of the pattern is optional.
    before, after = code[: declaration.start()], code[end:]
    if declaration["call"] and (closing := _END_OF_CALL.match(after)):
        after = "\n" * closing[0].count("\n") + after[closing.end() :]
        after = _CONVERSION.sub("", after)
    elif declaration["call"] and "Maze" not in declaration["call"]:
        raise _broken(code, end, "an array with something left outside it")
    first = _PAIR.match(after)
    second = first and _PAIR.match(after, first.end())
    if first and second and not re.match(r"[\s,]*+[\]}]", after[second.end() :]):
        # LeetCode's test box has the two ends after the array, with no names.
        after = f"; start = {first[1]}; goal = {second[1]};{after[second.end() :]}"
    if another := _next_array(after, 0):
        raise _broken(code, len(code) - len(after) + another[0], "a second array")
    # Anything that is joined to the array, as in 1 - [...] or [...] * 3, changes it.
    joined_after = _JOINED_AFTER.match(after)
    if joined_after or _JOINED_BEFORE.search(before[-200:]):
        line = Line(code.count("\n", 0, begin) + 1, before.strip().rpartition("\n")[2])
        if joined_after:
            after = after.lstrip()
            number = code.count("\n") - after.count("\n") + 1
            line = Line(number, after.partition("\n")[0])
        raise MazeError(
            f"{line.quoted()}, which is left outside the array and is never run. Make "
            "any change in the rows themselves, and delete that text."
        )
    line_breaks = "\n" * code.count("\n", len(before), end)
    return declaration["name"] or "", f"{before};{line_breaks}{after}"


def _broken(code: str, position: int, what: str) -> MazeError:
    line = code.count("\n", 0, position) + 1
    return MazeError(
        f"Line {line} has {what}. Paste one whole list of rows, as in [[0, 1], [0, 0]]."
    )


def _sheet(code: str, matches: list[re.Match[str]]) -> Sheet:
    rows, lines = [], []
    line, counted_to = 1, 0
    for match in matches:
        line += code.count("\n", counted_to, match.start(1))
        counted_to = match.start(1)
        if match.re is _STRING:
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
    return re.findall(r"'[^']*+'|\S+", row)
