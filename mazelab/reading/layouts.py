"""Mazes written line by line: packed symbols, separated values and thin walls."""

import os
import re
import unicodedata

from ..maze import MAX_CELLS, MazeError, require_size
from .sheet import GOALS, OPENS, STARTS, WALLS, Sheet, symbols

Line = tuple[int, str]  # Its number, from 1, and its text.

_SIZE = re.compile(r"\s*(\d{1,8})(?:\s*[\s,;x×]\s*(\d{1,8}))?[\s,;]*")
_FENCE = re.compile(r"""\s*(?:```.*|~~~.*|={3,}|.{0,60}(?:\"\"\"|''')\\?)\s*""")
_POSTS = re.compile(r"\s*\+(?:[- SGE]+\+)+\s*")


def read_lines(text: str, wall: object) -> Sheet:
    """Set aside the titles, and read what is left as a grid."""
    if text.count("\n") > MAX_CELLS // 10:
        raise MazeError(
            f"There are over {MAX_CELLS // 10:,} lines. Use a smaller maze."
        )
    own_walls = wall if isinstance(wall, str) else ""
    lines = [(n, line.rstrip(" ")) for n, line in enumerate(text.split("\n"), 1)]
    body, notes = _without_titles(lines, WALLS + own_walls)
    body, size = _without_size(body)
    if not body:
        return Sheet([], [])
    sample = "".join(line.strip() for _, line in body[:50])
    thin = bool(_POSTS.fullmatch(body[0][1])) and "|" in sample
    if thin:
        sheet = _thin_walls(_dedented(body))
    elif separator := next((s for s in ";\t,|" if s in sample), ""):
        sheet = _separated(body, separator)
    elif re.search(r"\d", sample):
        sheet = _digits(body)
    else:
        sheet = _packed(_dedented(body))
    sheet.notes = notes
    sheet.require_rectangle()
    shape = sorted([len(sheet.rows), len(sheet.rows[0])])
    size = size or [
        int(n) for n in re.findall(r"(?m)^(?:height|width) (\d{1,8})$", notes)
    ]
    fits = [shape, [n // 2 for n in shape]] if thin else [shape]
    if size and not any(sorted(size) in (fit, fit[:1], fit[1:]) for fit in fits):
        raise MazeError(
            f"The header above line {sheet.lines[0]} says {' '.join(map(str, size))}, "
            f"but the maze has {len(sheet.rows)} rows and {len(sheet.rows[0])} columns. "
            "Mend the maze, or delete the header and pass start= and goal= if needed."
        )
    return sheet


def _is_blank(line: str) -> bool:
    return not line.strip(" \t,;")


def _is_title(line: str, walls: str) -> bool:
    """Does it hold a word, as opposed to a row with a stray symbol or two in it?"""
    if len(line) > 500:
        return False
    if _FENCE.fullmatch(line):
        return True
    for match in re.finditer(r"[^\W\d_]+|[\x80-\xb6\xb8-\xff]{2,}", line):
        word = match[0]
        if set(word) <= set(walls + STARTS + GOALS) or word.lower() in (
            "true",
            "false",
        ):
            continue
        around = line[max(match.start() - 1, 0) : match.end() + 1]
        alone = not set(around) & set(walls + "01.-") - set(word)
        if len(set(word)) >= (2 if alone else 3):
            return True
        if unicodedata.east_asian_width(word[0]) == "W":
            return True
    return False


def _without_titles(lines: list[Line], walls: str) -> tuple[list[Line], str]:
    rows = [
        n for n, (_, line) in enumerate(lines)
        if not (_is_blank(line) or _is_title(line, walls))
    ]  # fmt: skip
    if not rows:
        return [], ""
    first, last = rows[0], rows[-1]

    def is_damaged_row(n: int, neighbor: int) -> bool:
        line, beside = lines[n][1], lines[neighbor][1]
        known = sum(symbol in walls + "01.-,;" for symbol in line)
        return (
            len(line) == len(beside)
            and known > len(line) / 2
            or (len(line) == len(beside) and line[0] == line[-1] == beside[0] in walls)
        )

    first -= first > 0 and is_damaged_row(first - 1, first)
    last += last < len(lines) - 1 and is_damaged_row(last + 1, last)
    # Titles may also come between a size header and the maze.
    head = first
    while head < last and _SIZE.fullmatch(lines[head][1]) and head < first + 2:
        head += 1
    resume = next(n for n in [*rows, last] if n >= head)
    if head == first or (
        set("".join(t for _, t in lines[first:head])) <= set("01 ,;\t")
        and len(lines[first][1]) == len(lines[resume][1])
    ):
        resume = head
    notes = [*lines[:first], *lines[head:resume], *lines[last + 1 :]]
    body = lines[first:head] + lines[resume : last + 1]
    return body, "\n".join(line for _, line in notes)


def _without_size(body: list[Line]) -> tuple[list[Line], list[int]]:
    """Split off leading lines of one or two numbers that are not rows of the maze."""
    size: list[int] = []
    while len(body) > 1 and (match := _SIZE.fullmatch(body[0][1])):
        numbers = [n for n in match.groups() if n]
        if set("".join(numbers)) <= set("01"):
            last = re.findall(r"[^\s,;]+", body[-1][1])
            like_a_row = (
                list(map(len, numbers)) == list(map(len, last))
                or len(numbers) == len(last) > 1
                and len(last[0]) > 2
            )
            could_be_size = (
                len(body) - 1 in map(int, numbers)
                or size
                or len(numbers) == 2
                and len(numbers[0]) > 1
            )
            if (
                like_a_row
                or not could_be_size
                and not any(_is_blank(t) for _, t in body[1:2])
            ):
                break
        size += map(int, numbers)
        body = body[1:]
        while _is_blank(body[0][1]):
            body = body[1:]
    return body, size


def _dedented(body: list[Line]) -> list[Line]:
    indents = [
        line[: len(line) - len(line.lstrip())] for _, line in body if line.strip()
    ]
    margin = len(os.path.commonprefix(indents))
    return [(number, line[margin:].rstrip()) for number, line in body]


def _sheet(rows: list[Line]) -> Sheet:
    """Drop blank lines, unless one of them separates two closed mazes."""
    kept = [(number, row) for number, row in rows if row.strip()]
    for n in range(2, len(kept) - 1):
        (before, above), (after, below) = kept[n - 1], kept[n]
        lone_gap = after - before > 1 and before - kept[n - 2][0] == 1
        if lone_gap and len(above) > 2 and set(above + below) <= set(WALLS + "1"):
            raise MazeError(f"A second maze seems to begin on line {after}. Keep one.")
    return Sheet([row for _, row in kept], [number for number, _ in kept])


def _digits(body: list[Line]) -> Sheet:
    first = body[0][1].split()
    spaced = len(first) > 1 or bool(re.fullmatch(r"\d\.\d+(e.*)?", first[0]))
    require_size(len(body) // 2, len(first) if spaced else len(first[0]))
    return _sheet(
        [(n, symbols(line.split(), n) if spaced else line.strip()) for n, line in body]
    )


def _separated(body: list[Line], separator: str) -> Sheet:
    require_size(len(body) // 2, body[0][1].count(separator))
    rows = [(n, symbols(line.split(separator), n).rstrip()) for n, line in body]
    rows = _dedented(rows)
    if not any(set(row) & set("0.-_") for _, row in rows):
        return _padded(rows)  # A spreadsheet in which open cells are left empty.
    sheet = _sheet(rows)
    for r, row in enumerate(sheet.rows):
        if " " in row:
            where = sheet.place(r, row.index(" "))
            raise MazeError(f"There is no value for {where}. Fill it in.")
    return sheet


def _packed(body: list[Line]) -> Sheet:
    filled = [line for _, line in body if line]
    other_open = any(symbol in line for line in filled for symbol in OPENS[1:])
    if len(filled[0]) > 1 and not any(line[1::2].strip() for line in filled):
        # Every other column is empty, so spaces may only be separators.
        if other_open or (len(filled[0]) > 4 and "  " not in filled[0]):
            body = [(number, line[::2]) for number, line in body]
            filled = [line[::2] for line in filled]
    if other_open and not any(" " in line for line in filled):
        return _sheet(body)
    return _padded(body)


def _padded(body: list[Line]) -> Sheet:
    """Where a space means open, a short or empty line is open to its end."""
    double_spaced = len(body) > 3 and not any(line for _, line in body[1::2])
    if double_spaced and any(line.strip(WALLS) for _, line in body):
        body = body[::2]
    width = max(len(line) for _, line in body)
    require_size(len(body), width)
    return Sheet([line.ljust(width) for _, line in body], [n for n, _ in body])


def _thin_walls(body: list[Line]) -> Sheet:
    """Turn a +--+ drawing of h×w rooms into a grid of (2h+1)×(2w+1) cells."""
    sheet = _padded(body)
    posts = [match.start() for match in re.finditer(r"\+", sheet.rows[0])]
    if len(sheet.rows) % 2 == 0:
        raise MazeError(
            f"The drawing ends on line {sheet.lines[-1]} with no bottom wall. "
            "Draw one line of rooms between each two lines of +--+."
        )
    for r, line in enumerate(sheet.rows):
        pieces = []
        for left, right in zip(posts, [*posts[1:], len(line) + 1], strict=True):
            pieces += [line[left], line[left + 1 : right]]
        row = ""
        for c, piece in enumerate(pieces):
            drawn = set(piece) - {" "}
            walls = ("+-|", "-", "|", "")[r % 2 * 2 + c % 2]
            marks = drawn - set(".*·")
            if drawn and drawn <= set(walls):
                row += "#"
            elif (
                len(marks) <= 1
                and not marks & set("+-|")
                and (c < len(pieces) - 1 or not marks)
            ):
                row += marks.pop() if marks else " "
            else:
                raise MazeError(
                    f"{piece!r} is out of place at {sheet.place(r, c)}. "
                    "Line up every wall with the + signs of the first line."
                )
        sheet.rows[r] = row[:-1]
    return sheet
