"""How to tell that a recursion goes in circles."""

from collections.abc import Sequence
from functools import partial
from types import BuiltinFunctionType, CodeType, FunctionType, ModuleType
from typing import Any

from . import bytecode
from .inspecting import LIBRARIES, PACKAGE, attributes, base_of, is_own_class
from .values import GRID, Values, is_complete

_MODULES_WITH_NO_CHANCE = {
    *("builtins", "bisect", "collections", "copy", "functools", "heapq", "itertools"),
    *("math", "mazelab", "operator", "typing"),
}


def is_predictable(value: Any, depth: int = 1) -> bool:
    """Is it sure not to bring in chance, the time or the keyboard?"""
    kind = type(value)
    if kind is FunctionType:  # The program's own functions are judged as they run.
        file = value.__code__.co_filename
        return file.startswith(PACKAGE) or not file.startswith(LIBRARIES)
    if kind is partial:
        parts = value.func, *value.args, *value.keywords.values()
        return all(is_predictable(part, depth) for part in parts)
    if kind is ModuleType:
        home = value.__name__
    elif issubclass(kind, type):
        home = "builtins" if is_own_class(value) else value.__module__
    elif kind is BuiltinFunctionType:
        is_outside = value.__name__ in ("input", "open", "next", "id")
        home = "" if is_outside else str(value.__module__)
    elif is_own_class(kind):
        fields = attributes(value).values() if depth else ()
        return all(is_predictable(field, depth - 1) for field in fields)
    else:
        is_plain = base_of(kind) is not object or value is None or kind is range
        return is_plain or kind.__name__ == "_lru_cache_wrapper"
    return home.lstrip("_").partition(".")[0] in _MODULES_WITH_NO_CHANCE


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
