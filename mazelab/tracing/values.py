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

from .inspecting import CONTAINERS, attributes, base_of, items_of, size_of

Values = dict[str, Any]

HEAD, TAIL = 4, 8  # The ends that a long container keeps. `text_of` shows fewer.
_ORDERED = 64  # Up to this size, we follow the order in which a set was filled.
_PLAIN = {bool, float, type(None)}
_SMALL = 10**40
_ITEMS_A_STEP, _LETTERS_A_STEP = 1000, 10_000  # To copy so many takes about a step.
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
        self._orders: dict[int, dict[int, Any]] = {}  # The items of a set, by id.
        self._cells: dict[int, tuple[Any, tuple[Any, ...]]] = {}  # With each original.
        self._last: Values = {}
        self.large: dict[str, Any] = {}  # The variables that got only a Brief.
        self.large_is_as_before = False
        self.copying = 0  # The steps that making ever larger values has been worth.

    def of_all(self, variables: Any, is_quiet: bool = False) -> Values:
        """This runs at every step, so the commonest values take no further call.

        `is_quiet` says that no container has changed since the last time.
        """
        values, cells, last = {}, self._cells, self._last
        large, known = {}, self.large if is_quiet else {}
        try:
            for name, value in variables:
                kind = type(value)
                if kind in _PLAIN or (kind is int and -_SMALL < value < _SMALL):
                    values[name] = value
                elif (key := id(value)) in cells:
                    values[name] = cells[key][1]
                elif known.get(name) is value:
                    values[name], large[name] = last[name], value
                elif not callable(value) and kind is not ModuleType:
                    values[name] = snapshot = self.of(value)
                    if type(snapshot) is Brief:
                        large[name], is_quiet = value, False
                        if snapshot.size > _ITEMS_A_STEP:
                            self._note_growth(name, value, snapshot)
                    elif type(snapshot) is tuple:
                        if len(cells) > 200:
                            cells.clear()
                        cells[key] = value, snapshot
        except TooLarge:
            raise TooLarge(name) from None
        self.large = large
        self.large_is_as_before = is_quiet and len(large) == len(known)
        # Most lines change nothing, and their steps can share one dictionary.
        same = all(map(operator.is_, values.values(), last.values()))
        if not (same and list(values) == list(last)):
            self._last = values
        return self._last

    def _note_growth(self, name: str, value: Any, now: Brief) -> None:
        """A line such as `n *= 10` or `path = path + [cell]` gets slower each time."""
        before = self._last.get(name)
        if type(before) is Brief and self.large.get(name) is not value:
            if before.kind == now.kind and before.size < now.size < 2 * before.size:
                if now.is_container:
                    self.copying += now.size // _ITEMS_A_STEP
                elif now.kind in ("number", "str"):
                    self.copying += now.size // _LETTERS_A_STEP

    def of(self, value: Any, room: int = 4) -> Any:
        """`room` is spent on the way into a nested value: 2 for a list, else 1."""
        kind = type(value)
        if kind is int:
            return value if -_SMALL < value < _SMALL else self._huge(value)
        if id(value) in self.grids:
            return GRID
        if issubclass(kind, tuple) and tuple.__len__(value) <= 4:
            cell = value if kind is tuple else tuple(items_of(value))
            for item in cell:
                if type(item) is not int or not -_SMALL < item < _SMALL:
                    break
            else:
                return cell  # Most likely a cell: the commonest case.
        if kind in _PLAIN:
            return value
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
        base = base_of(type(value))
        if base in CONTAINERS or base is str:
            size = size_of(value)
            if size > self._most:
                raise TooLarge("the result")
            if base is not str:
                return self._container(value, base, size, room)
            text = str.__getitem__(value, slice(40))
            return text if size <= 40 else Brief("str", size, (text[:30],))
        if base in (np.generic, np.ndarray):
            if value.size <= HEAD + TAIL and value.ndim:
                return self.of(base.tolist(value), room)
            return Brief("array", id(value)) if value.ndim else base.tolist(value)
        if base is Enum:
            name = f"{type(value).__name__}.{attributes(value)['_name_']}"
            return Brief("text", 0, (name,))
        if base in (int, float):
            return base.__add__(value, 0)
        if type(value) is complex:  # Some programs write a cell as one.
            return Brief("text", 0, (str(value), int(value.real), int(value.imag)))
        if type(value) is range:
            return Brief("text", 0, (str(value)[:40],))
        return self._object(value, room)

    def _container(self, value: Any, base: Any, size: int, room: int) -> Brief:
        kind = "set" if base is frozenset else base.__name__
        if kind == "set":
            ends = self._ends_of_set(value, size)
        elif base is dict:
            ends = _ends(dict.items(value), size)
        elif size <= HEAD + TAIL:
            ends = list(items_of(value))
        else:
            places = *range(HEAD), *range(size - TAIL, size)
            ends = [base.__getitem__(value, place) for place in places]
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

    def _ends_of_set(self, value: Any, size: int) -> list[Any]:
        if size > _ORDERED:
            return list(islice(items_of(value), HEAD))
        order = self._orders.get(id(value), {})
        if len(order) != size or order.keys() != set(map(id, items_of(value))):
            now = {id(item): item for item in items_of(value)}
            order = {key: item for key, item in order.items() if key in now} | now
            if len(self._orders) > 200:
                self._orders.clear()
            self._orders[id(value)] = order
        return _ends(order.values(), size)

    def _object(self, value: Any, room: int) -> Any:
        if room <= 0:
            return Brief(type(value).__name__, id(value))
        fields = attributes(value)
        if any(hasattr(type(value), name) for name in _TAKES_OUT):
            inside = [v for v in fields.values() if type(v) in (list, deque)]
            if len(inside) == 1:  # A stack or a queue, with a class around it.
                return self._other(inside[0], room)
        small = [(name, self.of(v, 0)) for name, v in islice(fields.items(), 6)]
        small = [pair for pair in small if type(pair[1]) is not Brief]
        identity = 0 if fields and len(small) == len(fields) else id(value)
        return Brief(type(value).__name__, identity, tuple(small))


def _ends(items: Any, size: int) -> list[Any]:
    if size <= HEAD + TAIL:
        return list(items)
    return [*islice(items, HEAD), *list(islice(reversed(items), TAIL))[::-1]]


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
