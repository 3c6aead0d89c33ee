"""Cells that are written as separate values, such as 0.0, "#" or True."""

import re

from ...maze import MazeError

_WORDS = {"true": "1", "false": "0"}
_WHOLE_NUMBER = re.compile(r"(\d)(?:[.,]0*+)?(?:[eE][+-]?0++)?[fLu]?")  # 1.0, 1e+00, 1L


def symbol_of(value: str) -> str:
    """The symbol for a value such as 0.0, "#" or True. Other text stays as it is."""
    text = value.strip()
    if len(text) > 1 and text[0] == text[-1] and text[0] in "'\"":
        text = text[1:-1]
    number = _WHOLE_NUMBER.fullmatch(text)
    return number[1] if number else _WORDS.get(text.lower(), text)


def separator_in(text: str) -> str | None:
    """The comma comes last, because some countries write 1,0 for 1.0."""
    return next((symbol for symbol in ";\t," if symbol in text), None)


def is_spaced(text: str) -> bool:
    """Does this line begin like single cells with spaces between them?"""
    return all(len(symbol_of(value)) == 1 for value in text.split(maxsplit=3)[:3])


def row_of(values: list[str], line: int, empty: str = "") -> str:
    """Join separated values into a row. `empty` stands in for a missing value."""
    symbols = {}
    for value in dict.fromkeys(values):
        symbols[value] = symbol = symbol_of(value) or empty
        if len(symbol) != 1:
            raise MazeError(
                f"Line {line} has {repr(symbol[:20]) if symbol else 'nothing'} as "
                f"value {values.index(value) + 1} of a row. "
                "Give each cell as 0, 1 or a single symbol."
            )
    return "".join(map(symbols.__getitem__, values))
