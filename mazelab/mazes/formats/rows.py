"""Tell the rows of a maze from the titles, captions and size header around them."""

import re
from string import ascii_letters

from ...maze import MazeError
from .sheet import ENDS, FILLER, GOALS, KNOWN, OPENS, WALLS, Line, Sheet
from .values import is_spaced, separator_in, symbol_of

_ENOUGH = 200  # How much of a line is needed to see what kind it is.
_LETTERS = re.compile(r"(?:[^\W\d_]|[\ufffd\udc80-\udcff])+")  # Or unreadable bytes.
_DECORATION = re.compile(r"```|~~~|===|\d{4}-\d\d-\d\d")
_SIZE = re.compile(r"(\d{1,8})(?:[ \t,;x×]{1,9}(\d{1,8}))?")


def find_rows(lines: list[Line], named: str) -> tuple[list[Line], dict[int, list[int]]]:
    """The lines of the maze, and the numbers on each line of its size header."""
    filled = [line for line in lines if line.text]
    rows = [line for line in filled if not _has_word(line.text, named)]
    if not rows and len(filled) > 1 and len(filled[-1].text) == len(filled[-2].text):
        # Every line looks like a word, so the cells may be letters.
        rows = [row for row in filled if len(row.text) == len(filled[-1].text)]
    if not rows:
        return [], {}
    header: dict[int, list[int]] = {}
    while len(rows) > 1 and sum(map(len, header.values())) < 2 and _size_in(rows):
        header[rows[0].number] = _size_in(rows)
        del rows[0]
    if len(rows) > 1 and _is_underline(lines, rows):
        del rows[0]
    first, end = rows[0].number - 1, rows[-1].number
    # A row with a mistake in it must be reported, not dropped as a title.
    sample = [row.text.lstrip(FILLER) for row in rows[:50]]
    while first > 0 and _is_spoiled_row(lines[first - 1].text, sample, named):
        first -= 1
    while end < len(lines) and _is_spoiled_row(lines[end].text, sample, named):
        end += 1
    return lines[first:end], header


def require_no_word(sheet: Sheet, named: str) -> None:
    """Report a word among the rows, even a word made of symbols, as TEST is."""
    if not sheet.present(OPENS + " "):
        named += "O"
    strange = sheet.present(ascii_letters, but=KNOWN + named)
    suspects = {sheet.text.index(letter) // sheet.shape[1] for letter in strange}
    for index in sorted({0, len(sheet.rows) - 1, *suspects}):
        row = sheet.rows[index]
        others = "".join(sheet.rows[:index] + sheet.rows[index + 1 :])
        for word in re.findall("[A-Za-z]{2,}", row) if others else ():
            # Two letters of its own may be a start beside a goal, except in SET or
            # on a short line.
            cells = named + others if "T" in word else named + others + "xX"
            own = [letter for letter in word if letter not in cells]
            stands_alone = row.strip() == word and (word != row or "T" in word)
            enough = 2 if stands_alone else 3
            if len(own) >= enough and not set(word) <= set(named + "SG"):
                raise _title_or_cells(sheet, word, sheet.lines[index])


def _title_or_cells(sheet: Sheet, word: str, line: int) -> MazeError:
    remedy = "write them as # . S G"
    walls = "".join(set(word) - set(ENDS))
    if len(walls) == 1 and sum(s in GOALS for s in word) < 2:
        remedy += f", or pass wall={sheet.present(WALLS, but=walls) + walls!r}"
    return MazeError(
        f"The word {word[:20]!r} on line {line} may be a title, or cells. If it is a "
        "title or a remark, delete it, and keep one maze to a file. "
        f"If it is cells, {remedy}."
    )


def _has_word(text: str, named: str) -> bool:
    """Does it hold a word, as opposed to symbols that happen to be letters?"""
    opening = text.lstrip(FILLER)[:_ENOUGH]
    if len(opening) == _ENOUGH:
        opening = opening.rstrip(ascii_letters)  # The cut may have split a True.
    for word in set(_LETTERS.findall(opening)):
        letters = set(word) - set(WALLS + named)
        is_cells = letters <= set(KNOWN) or symbol_of(word) in ("0", "1")
        if not is_cells and (
            len(letters) > 1 or (word.isalpha() and not word.isascii())
        ):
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
    used_below = any("-" in row.text and "+" not in row.text for row in rows[1:])
    return under_title and set(text.strip()) == {"-"} and not used_below


def _is_spoiled_row(text: str, sample: list[str], named: str) -> bool:
    """Is this seeming title a row with a remark beside it, or with a bad cell in it?"""
    if not _has_word(text, named):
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
        return [symbol_of(v) for v in text.split(separator, _ENOUGH)[:_ENOUGH]]
    return [symbol.strip() for symbol in text[:_ENOUGH]]
