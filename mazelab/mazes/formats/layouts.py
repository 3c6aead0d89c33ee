"""Mazes written line by line: packed symbols and separated values."""

import os
import re

from ...maze import MAX_CELLS, MazeError, require_size
from .drawings import is_drawing, read_drawing
from .rows import find_rows, require_no_word
from .sheet import ENDS, FILLER, MAX_ROWS, OPENS, WALLS, Line, Sheet, unknown_in
from .tables import require_no_header, without_bars, without_labels
from .values import is_spaced, row_of, separator_in

_AS_SAVED = re.compile(r"([#.SG][#.SG\n]*+)(goal = \(\d+, \d+\)\n?)?")
_ASSIGNMENT = re.compile(r"^[\w ]{1,40}= ?(?:\"{3}|'{3})\\?", re.MULTILINE)
_NAMED_SIZE = re.compile(r"^(?:height|width) (\d{1,8})$", re.MULTILINE)


def read_lines(text: str, walls: str, named: str) -> Sheet:
    """Set the titles aside and read the rest. The caller has `named` some symbols."""
    if sheet := _as_saved(text):
        return sheet
    if text.count("\n") > MAX_ROWS:
        raise MazeError(f"There are over {MAX_ROWS:,} lines. Use a smaller maze.")
    text = _without_quotes(text)
    written = (text if "|" in walls else without_bars(text)).split("\n")
    lines = [Line(n, line.rstrip(FILLER)) for n, line in enumerate(written, 1)]
    body, header = find_rows(lines, named)
    if not body:
        return Sheet([], [])  # Which explains that there is no maze.
    taken = {line.number for line in body} | set(header)
    notes = "\n".join("" if number in taken else text for number, text in lines)
    above, top = ["", *written][body[0].number - 1 : body[0].number + 1]
    titled = above[:1] == "," != top[:1] and above.count(",") == top.count(",") > 1
    body = _dedented(without_labels(_dedented(body), titled, named), " ")
    separator = separator_in(_sample(body))
    if separator:  # In a table, ",,," may be a row, but an empty line never is.
        body = [line for line in body if written[line.number - 1].strip(" ")]
    require_size(sum(1 for line in body if line.text), top.count(separator or "\n"))
    require_no_header(body)
    if {"|", "_"} <= set(_sample(body)) and "|" not in walls:
        raise MazeError(
            "A drawing made of | and _ cannot be read, because each _ is both a room "
            "and the wall below it. Draw it with +--+ and |, or with # and . instead."
        )
    if is_drawing(body) and "|" not in walls:
        sheet = read_drawing(_single_spaced(body))
    else:
        sheet = _grid(body, separator, walls, named)
        require_no_word(sheet, named)
    if separator:
        _require_clear_edges(sheet, written, separator, walls or WALLS)
    sheet.notes = notes
    size = [number for numbers in header.values() for number in numbers]
    size = size or [int(number) for number in _NAMED_SIZE.findall(notes)]
    _require_stated_size(sheet, size)
    if len(size) < 2:
        sheet.find_parts()
    return sheet


def _as_saved(text: str) -> Sheet | None:
    """What `Maze.save` writes is read first, so no other rule can ever affect it."""
    match = _AS_SAVED.fullmatch(text)
    if not match or "\n\n" in text:
        return None
    require_size(match[1].count("\n"), len(match[1].partition("\n")[0]))
    rows = match[1].split()
    if len(set(map(len, rows))) > 1:
        return None
    return Sheet(rows, range(1, len(rows) + 1), match[2] or "")


def _without_quotes(text: str) -> str:
    """Remove the quotes of a Python string, and those of empty spreadsheet cells."""
    for quotes in ('"' * 3, "'" * 3):
        if quotes in text:
            text = _ASSIGNMENT.sub("", text, count=1).replace(quotes, "")
    return text.replace('""', "")


def _dedented(body: list[Line], filler: str = FILLER) -> list[Line]:
    indents = [text[: -len(text.lstrip(filler))] for _, text in body if text]
    margin = len(os.path.commonprefix(indents))
    return [Line(number, text[margin:]) for number, text in body]


def _require_stated_size(sheet: Sheet, size: list[int]) -> None:
    """A header may give the rows, the columns, or both in either order."""
    rows, cols = sheet.shape
    shapes = [(rows, cols), (rows // 2, cols // 2)] if sheet.thin else [(rows, cols)]
    if size and not any(size in ([r], [c], [r, c], [c, r]) for r, c in shapes):
        raise MazeError(
            f"The header above line {sheet.lines[0]} gives the size "
            f"{' by '.join(map(str, size))}, but the maze has {rows} rows and {cols} "
            "columns. Mend the maze, or delete the header."
        )


def _require_clear_edges(
    sheet: Sheet, written: list[str], gap: str, walls: str
) -> None:
    """An empty row or column beside a table is dropped, unless it joins two gaps."""
    if " " not in sheet.text and sheet.text.strip(walls + ENDS):
        return  # Open cells are written out.
    first, last, width = sheet.lines[0] - 1, sheet.lines[-1], sheet.shape[1]
    rows = [line.strip(" ") for line in written[first:last] if line.strip(" ")]
    for where, beyond, edge in [
        ("row above", written[first - 1 : first], sheet.rows[0]),
        ("row below", written[last : last + 1], sheet.rows[-1]),
        ("column left of", [row[0] for row in rows], sheet.text[::width]),
        ("column right of", [row[-1] for row in rows], sheet.text[width - 1 :: width]),
    ]:
        is_empty = set("".join(beyond)) - {" "} == {gap}
        if is_empty and len(re.findall(f"[^{re.escape(walls)}]+", edge)) > 1:
            raise MazeError(
                f"The empty {where} the maze may be a corridor. If it is, write . in "
                "every open cell. If not, delete it."
            )


def _sample(body: list[Line]) -> str:
    """Enough of the maze to see how it is written."""
    return "".join([line.text.strip() for line in body if line.text][:50])


def _grid(body: list[Line], separator: str | None, walls: str, named: str) -> Sheet:
    """Read rows of cells. A blank is a cell only where no symbol stands for open."""
    filled = [line for line in body if line.text]
    sample = _sample(body)
    cells = re.sub('[ \t,;"]', "", sample[:999])
    lettered = bool(walls) and len(unknown_in(cells, named)) > max(2, len(cells) / 8)
    opens = "01" if walls == "0" else set(OPENS) - set(walls)
    booleans = "true" in sample.lower() or "false" in sample.lower()
    opens_shown = (
        booleans or lettered or any(s in text for _, text in filled for s in opens)
    )
    digits = "0" in sample or "1" in sample
    if separator and not opens_shown:
        return _padded(_split(body, separator, empty=" "))
    top = filled[0].text.strip() if filled else ""
    spaced = (digits and " " in top) or ((digits or opens_shown) and is_spaced(top))
    if separator or spaced:
        return _exact(_split(filled, separator))
    if (opens_shown or digits) and not any(" " in text.strip() for _, text in filled):
        return _exact([Line(number, text.strip()) for number, text in filled])
    return _padded(_without_spacing(body))


def _split(body: list[Line], separator: str | None, empty: str = "") -> list[Line]:
    height = sum(1 for line in body if line.text)
    rows = []
    for number, text in body:
        values = text.split(separator, MAX_CELLS) if text else []
        require_size(height, len(values))
        rows.append(Line(number, row_of(values, number, empty)))
    return rows


def _without_spacing(body: list[Line]) -> list[Line]:
    """Close up a maze that was printed with a space after every cell."""
    top = body[0].text
    spaced = len(top) > 4 and " " not in top[::2]
    if spaced and not any(text[1::2].strip() for _, text in body):
        return [Line(number, text[::2]) for number, text in body]
    return body


def _exact(rows: list[Line]) -> Sheet:
    """Where open cells are written out, a blank line is no row at all."""
    return Sheet([row.text for row in rows], [row.number for row in rows])


def _padded(rows: list[Line]) -> Sheet:
    """Where a space means open, a short or empty line is open to its end."""
    rows = _single_spaced(rows)
    width = max(len(row.text) for row in rows)
    require_size(len(rows), width)
    top, *rest = rows  # A pasted block often loses the indent of its first line.
    shifted = len(rest) > 1 and all(row.text.startswith("    ") for row in rest)
    if shifted and len(top.text) <= width - 4:
        raise MazeError(
            f"Line {top.number} is indented less than the others. Line the rows up."
        )
    return Sheet([row.text.ljust(width) for row in rows], [row.number for row in rows])


def _single_spaced(rows: list[Line]) -> list[Line]:
    double_spaced = len(rows) > 3 and not any(row.text for row in rows[1::2])
    only_walls = not any(row.text.strip(WALLS) for row in rows)
    return rows[::2] if double_spaced and not only_walls else rows
