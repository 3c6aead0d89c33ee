"""Snapshots of a program's values, at a cost that does not grow with their size.

A snapshot is a number, a short string, a short tuple of those, or else a `Brief`.
"""

import math
import operator
from collections import deque
from enum import Enum
from itertools import islice
from types import ModuleType
from typing import Any, NamedTuple, TypeGuard

import numpy as np

Values = dict[str, Any]

HEAD, TAIL = 4, 8  # The ends that a long container keeps. `text_of` shows fewer.
_ORDERED = 64  # Up to this size, we follow the order in which a set was filled.
_PLAIN = {bool, float, type(None)}
_SMALL = 10**40
_TAKES_OUT = "pop", "get", "dequeue", "remove"
_BRACKETS = {"list": "[]", "deque": "[]", "tuple": "()", "set": "{}", "dict": "{}"}


class Brief(NamedTuple):
    """A container or an object, in short. The items of a dict or object are pairs."""

    kind: str
    size: int = 0  # For an object, its id, unless the items say all about it.
    items: tuple[Any, ...] = ()

    @property
    def is_container(self) -> bool:
        return self.kind in _BRACKETS

    def plus(self, item: Any) -> "Brief":
        """This list, with one more item."""
        items = (*self.items, item)
        return Brief(self.kind, self.size + 1, tuple(_ends(items, len(items))))


GRID = Brief("grid")


class TooLarge(Exception):
    """A value has outgrown the limit. The argument is its variable's name."""


class Snapshots:
    """Takes snapshots, and reuses one while its container stays the same."""

    def __init__(self, most_items: float = math.inf) -> None:
        self.grids: set[int] = set()  # The ids of those that are not written out.
        self._most = most_items
        self._recent: dict[tuple[int, int], tuple[list[Any], Brief]] = {}
        self._orders: dict[int, list[Any]] = {}
        self._cells: dict[int, tuple[Any, tuple[Any, ...]]] = {}  # With each original.
        self._last: Values = {}

    def of_all(self, variables: Any) -> Values:
        """This runs at every step, so the commonest values take no further call."""
        values, cells, grids = {}, self._cells, self.grids
        try:
            for name, value in variables:
                kind = type(value)
                if kind in _PLAIN or (kind is int and -_SMALL < value < _SMALL):
                    values[name] = value
                elif (key := id(value)) in cells:
                    values[name] = cells[key][1]
                elif key in grids:
                    values[name] = GRID
                elif not callable(value) and not isinstance(value, ModuleType):
                    values[name] = snapshot = self.of(value)
                    if type(snapshot) is tuple and isinstance(value, tuple):
                        if len(cells) > 200:
                            cells.clear()
                        cells[key] = value, snapshot
        except TooLarge:
            raise TooLarge(name) from None
        last = self._last  # Most lines change nothing, and their steps can share one.
        same = all(map(operator.is_, values.values(), last.values()))
        if not (same and list(values) == list(last)):
            self._last = values
        return self._last

    def of(self, value: Any, room: int = 4) -> Any:
        """`room` is spent on the way into a nested value: 2 for a list, else 1."""
        kind = type(value)
        if kind is int:
            return value if -_SMALL < value < _SMALL else self._huge(value)
        if isinstance(value, tuple) and len(value) <= 4:
            for item in value:
                if type(item) is not int or not -_SMALL < item < _SMALL:
                    break
            else:
                return tuple(value)  # Most likely a cell: the commonest case.
        if kind in _PLAIN:
            return value
        if id(value) in self.grids:
            return GRID
        try:
            return self._other(value, room)
        except TooLarge:
            raise
        except Exception:  # Looking at a student's object must not break their run.
            return Brief(kind.__name__, id(value))

    def _huge(self, number: int) -> Brief:
        if number.bit_length() > self._most / 3:
            raise TooLarge("the result")
        return Brief("number", int(math.log10(abs(number))) + 1, (number & 2**64 - 1,))

    def _other(self, value: Any, room: int) -> Any:
        if isinstance(value, (list, set, tuple, deque, dict, frozenset, str)):
            if len(value) > self._most:
                raise TooLarge("the result")
            if not isinstance(value, str):
                return self._container(value, room)
            text = value[:41]
            return text if len(text) <= 40 else Brief("str", len(value), (text[:30],))
        if isinstance(value, (np.generic, np.ndarray)):
            if value.size <= HEAD + TAIL:
                return self.of(value.tolist(), room)
            return Brief("array", id(value))
        if isinstance(value, complex):  # Some programs write a cell as one.
            return Brief("text", 0, (str(value), int(value.real), int(value.imag)))
        if isinstance(value, (Enum, range)):
            return Brief("text", 0, (str(value)[:40],))
        return self._object(value, room)

    def _container(self, value: Any, room: int) -> Brief:
        size = len(value)
        if isinstance(value, (set, frozenset)):
            kind, ends = "set", self._ends_of_set(value)
        elif isinstance(value, dict):
            kind, ends = "dict", _ends(value.items(), size)
        elif isinstance(value, deque):
            kind, ends = "deque", _ends(value, size)
        else:
            kind = "list" if isinstance(value, list) else "tuple"
            ends = [*value] if size <= HEAD + TAIL else [*value[:HEAD], *value[-TAIL:]]
        if room <= 0:
            return Brief(kind, size)
        earlier, brief = self._recent.get((id(value), room), ((), None))
        same_items = all(map(operator.is_, earlier, ends))
        if brief and brief[:2] == (kind, size) and same_items:
            return brief
        inner = room - (1 if kind == "tuple" else 2)
        if kind == "dict":
            items = [(self.of(key, 1), self.of(item, inner)) for key, item in ends]
            return Brief(kind, size, tuple(items))
        brief = Brief(kind, size, tuple([self.of(item, inner) for item in ends]))
        if Brief not in map(type, brief.items):  # So no item can change on its own.
            if len(self._recent) > 200:
                self._recent.clear()
            self._recent[id(value), room] = ends, brief
        return brief

    def _ends_of_set(self, value: Any) -> list[Any]:
        if len(value) > _ORDERED:
            return list(islice(value, HEAD))
        order = self._orders.get(id(value), [])
        if len(order) != len(value) or not value.issuperset(order[-TAIL:]):
            order = [item for item in order if item in value]
            order += value.difference(order)
            if len(self._orders) > 200:
                self._orders.clear()
            self._orders[id(value)] = order
        return _ends(order, len(order))

    def _object(self, value: Any, room: int) -> Any:
        if room <= 0:
            return Brief(type(value).__name__, id(value))
        fields = attributes(value)
        if any(hasattr(type(value), name) for name in _TAKES_OUT):
            inside = [v for v in fields.values() if isinstance(v, (list, deque))]
            if len(inside) == 1:  # A stack or a queue, with a class around it.
                return self._container(inside[0], room)
        small = [(name, self.of(v, 0)) for name, v in islice(fields.items(), 6)]
        small = [pair for pair in small if type(pair[1]) is not Brief]
        identity = 0 if fields and len(small) == len(fields) else id(value)
        return Brief(type(value).__name__, identity, tuple(small))


def _ends(items: Any, size: int) -> list[Any]:
    if size <= HEAD + TAIL:
        return list(items)
    return [*islice(items, HEAD), *list(islice(reversed(items), TAIL))[::-1]]


def attributes(value: Any) -> dict[str, Any]:
    """An object's stored attributes, read without running any of its code."""
    try:
        return object.__getattribute__(value, "__dict__")
    except AttributeError:
        names = getattr(type(value), "_fields", getattr(type(value), "__slots__", ()))
        return {name: getattr(value, name, None) for name in names}


def is_list(value: Any) -> TypeGuard[Brief]:
    return type(value) is Brief and value.kind in ("list", "deque")


def is_complete(value: Any) -> bool:
    """Does this snapshot hold all of its value, so that equal means the same?"""
    if type(value) is not Brief:
        return type(value) is not tuple or all(map(is_complete, value))
    whole = value.size == len(value.items) if value.is_container else not value.size
    return whole and value != GRID and all(map(is_complete, value.items))


def text_of(value: Any, most: int = 8) -> str:
    """A snapshot as Python would write it, with at most `most` items of a container."""
    if type(value) is not Brief:
        return repr(value)
    kind, size, items = value.kind, value.size, value.items
    if value == GRID:
        return "…"
    if kind == "number":
        return f"a number of about {size:,} digits"
    if kind in ("str", "text"):
        return f"{items[0]!r}…" if kind == "str" else items[0]
    if not value.is_container:
        fields = (f"{name}={item!r}" for name, item in items if item is not None)
        return f"{kind}({', '.join(islice(fields, 2)) or '…'})"
    if kind == "dict":
        texts = [": ".join(text_of(part, most) for part in pair) for pair in items]
    else:
        texts = [text_of(item, most) for item in items]
    if size > min(most, len(items)):
        has_tail = len(items) in (size, HEAD + TAIL)
        tail = texts[len(texts) - (most - 3) :] if has_tail else []
        texts = [*texts[:2], "…", *tail]
    if (kind, size) == ("set", 0):
        return "set()"
    if (kind, size) == ("tuple", 1):
        return f"({texts[0]},)"
    opening, closing = _BRACKETS[kind][0], _BRACKETS[kind][1]
    return opening + ", ".join(texts) + closing


def brief_text(value: Any) -> str:
    """Any value in short, however large it is."""
    return text_of(Snapshots().of(value))


class Answer(NamedTuple):
    """What a call returned, and whether that would count as a yes."""

    value: Any
    yes: bool
    cached: bool = False
    verb: str = "returns"  # A generator "yields", and its value lists what.

    @classmethod
    def of(cls, value: Any, cached: bool = False) -> "Answer":
        """`value` is a snapshot."""
        if _flag_in(value) is not None:
            yes = _flag_in(value)
        elif type(value) is Brief:
            yes = bool(value.size) or not value.is_container
        else:  # A search that returns a distance says no with -1 or infinity.
            yes = bool(value) and value not in (-1, math.inf)
        return cls(value, bool(yes), cached)

    @property
    def text(self) -> str:
        return text_of(self.value)

    @property
    def kind(self) -> str:
        """One of "bool", "none", "number" and "other"."""
        if _flag_in(self.value) is not None:
            return "bool"
        if type(self.value) in (int, float):
            return "number"
        return "none" if self.value is None else "other"


def _flag_in(value: Any) -> bool | None:
    """The True or False that this is, or that a pair like (found, path) begins with."""
    if type(value) is Brief and value.kind == "tuple" and value.items:
        value = value.items[0]
    return value if type(value) is bool else None
