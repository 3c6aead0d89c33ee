"""How to tell that a recursion goes in circles."""

from collections.abc import Sequence
from types import CodeType
from typing import Any

from . import bytecode
from .values import GRID, Values, is_complete


def without_tallies(code: CodeType, states: Sequence[Values]) -> list[Values]:
    """Leave out what changes from call to call but cannot steer the code."""
    names = {name for state in states[-3:] for name in state}
    tallies = {name for name in names if bytecode.only_passes_on(code, name)}
    return [{n: v for n, v in state.items() if n not in tallies} for state in states]


def shows_everything(code: CodeType, state: Values) -> bool:
    """Could two calls with these values differ in nothing that we cannot see?"""
    seen = all(value == GRID or is_complete(value) for value in state.values())
    return seen and not bytecode.changes_objects(code)


def find_laps(items: Sequence[Any]) -> tuple[int, int] | None:
    """If a stack is one lap repeated, where the laps begin and their length.

    Its oldest part may be the way in, and its newest part a side trip.
    """
    begin = len(items) // 2
    part = items[begin : len(items) * 9 // 10]
    for length in range(1, len(part) // 10 + 1):
        if part[length] == part[0] and part[length:] == part[:-length]:
            while begin and items[begin - 1] == items[begin - 1 + length]:
                begin -= 1
            return begin, length
    return None
