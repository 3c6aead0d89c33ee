"""Tell the rows of a maze from the titles, captions and size header around them."""

import re
from string import ascii_letters
from typing import NamedTuple

from .sheet import ENDS, KNOWN, OPENS, WALLS, is_spaced, separator_in, symbol_of

FILLER = " \t,;"  # What indents a line, or is left of an empty spreadsheet cell.

_ENOUGH = 200  # How much of a line is needed to see what kind it is.
_WORD = re.compile(r"(?:[^\W\d_]|[\ufffd\udc80-\udcff])+")  # Or unreadable letters.
_DECORATION = re.compile(r"```|~~~|===|\d{4}-\d\d-\d\d")
_SIZE = re.compile(r"(\d{1,8})(?:[ \t,;x×]{1,9}(\d{1,8}))?")


class Line(NamedTuple):
    number: int
    text: str  # With no filler at its end.


def find_rows(lines: list[Line], named: str) -> tuple[list[Line], list[int]]:
    """The lines from the maze's first row to its last, and the size in its header."""
    filled = [line for line in lines if line.text]
    rows = [line for line in filled if not _is_title(line.text, named)]
    if not rows and len({len(line.text) for line in filled[-2:]}) < len(filled[-2:]):
        # The cells may be letters.
        rows = [row for row in filled if len(row.text) == len(filled[-1].text)]
    size: list[int] = []
    while len(rows) > 1 and len(size) < 2 and (numbers := _size_in(rows)):
        size += numbers
        del rows[0]
    if len(rows) > 1 and _is_underline(lines, rows):
        del rows[0]
    if not rows:
        return [], []
    first, end = rows[0].number - 1, rows[-1].number
    # A row with a mistake in it must be reported, not dropped as a title.
    sample = [row.text.lstrip(FILLER) for row in rows[:50]]
    while first > 0 and _is_spoiled_row(lines[first - 1].text, sample, named):
        first -= 1
    while end < len(lines) and _is_spoiled_row(lines[end].text, sample, named):
        end += 1
    return lines[first:end], size


def _is_title(text: str, named: str) -> bool:
    """Does it hold a word, as opposed to symbols that happen to be letters?"""
    opening = text.lstrip(FILLER)[:_ENOUGH]
    if len(opening) == _ENOUGH:
        opening = opening.rstrip(ascii_letters)  # The cut may have split a True.
    for word in set(_WORD.findall(opening)):
        letters = set(word) - set(WALLS + named)
        is_cells = letters <= set(KNOWN) or symbol_of(word) in ("0", "1")
        if not is_cells and (len(letters) > 1 or not word.isascii()):
            return True
    return bool(_DECORATION.match(opening)) and opening[0] not in named


def _size_in(rows: list[Line]) -> list[int]:
    """The one or two numbers on the first line, unless they are cells."""
    first, last = rows[0].text.lstrip(FILLER), rows[-1].text.lstrip(FILLER)
    match = _SIZE.fullmatch(first)
    numbers = [int(digits) for digits in match.groups() if digits] if match else []
    if 0 in numbers or max(numbers, default=0) < 2:
        return []
    fits = numbers[0] <= max(len(rows), len(last))
    if set(first) <= set("01"):  # Is 10 a size, or a row of two cells?
        return numbers if fits and len(first) != len(last) and first[0] != "0" else []
    is_row = first.isdigit() and len(first) == len(last) > 2 and not fits
    return [] if is_row else numbers


def _is_underline(lines: list[Line], rows: list[Line]) -> bool:
    """Is the first row only dashes under a title, in a maze that uses no dashes?"""
    number, text = rows[0]
    under_title = number > 1 and bool(lines[number - 2].text)
    only_dashes = set(text.strip()) == {"-"}
    used_below = any("-" in row.text and "+" not in row.text for row in rows[1:])
    return under_title and only_dashes and not used_below


def _is_spoiled_row(text: str, sample: list[str], named: str) -> bool:
    """Is this seeming title a row with a remark beside it, or with a bad cell in it?"""
    if not _is_title(text, named):
        return False
    text = text.lstrip(FILLER)
    model = max(sample, key=len)
    width = len(model)
    used = set(ENDS).union(*sample)
    if width > 3 and (used.issuperset(text[:width]) or used.issuperset(text[-width:])):
        return True
    # Compare the kinds of strange cell with the number of plain ones.
    cells = _cells(text, sample)
    named += "".join(used - set(KNOWN + FILLER))
    strange = set(cells) - set(KNOWN + named) - {""}
    plain = sum(map(cells.count, set(WALLS + OPENS + named + "SG")))
    missing = len(_cells(model, sample)) - len(cells)
    if missing == 1:  # The bad cell may have replaced a separator.
        return 3 * len(strange) <= plain
    return missing == 0 and len(strange) <= plain


def _cells(text: str, sample: list[str]) -> list[str]:
    """The first cells of the text, split in the way that suits the sample rows."""
    separator = separator_in(sample[0])
    if separator or all(" " in row and is_spaced(row) for row in sample):
        values = text.split(separator, _ENOUGH)
    else:
        values = list(text[:_ENOUGH])
    return [symbol_of(value) for value in values[:_ENOUGH]]
