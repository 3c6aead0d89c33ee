"""Follow the lists, dicts and objects that the running call can see.

A container has changed if its items are not the very same objects as before. We
compare by identity, because == would run the program's code, and because 0 == False.
"""

import itertools
from array import array
from bisect import bisect_right
from collections import deque
from collections.abc import Iterable, Iterator
from operator import is_, is_not
from typing import Any, NamedTuple

import numpy as np

from .data import NO_DATA, Data, Ref, Text, Thing
from .inspecting import CONTAINERS, attributes, base_of, is_own_class, items_of, size_of
from .values import brief_text

MOST_ITEMS, MOST_OBJECTS = 1000, 60  # For one variable, and in all.

# After so much work, about a second of it, the data is followed no further.
_MOST_WORK = 60_000_000
_WORK_FOR_A_CHANGE, _WORK_FOR_A_THING, _WORK_FOR_AN_ITEM = 1000, 120, 30

_SIMPLE = {bool, float, complex, range, type(None)}
_END = (object(),)  # It follows each container, so that a change of length shows.
Variables = list[tuple[str, Any]]


class _Seen(NamedTuple):
    """A container or an object, when we last looked at it."""

    value: Any  # Holding on to it keeps its id from being used again.
    ref: Ref
    views: list[Iterable[Any]]  # To loop over these gives what it holds now...
    parts: list[Any]  # ...and this is what they gave then.
    thing: Thing
    inner: list[Any]  # The containers and objects among its items.


class Heap:
    def __init__(self) -> None:
        self.until: int | None = None  # The step at which we gave up, if we did.
        self._frame = -1  # The one that we looked at last.
        self.is_idle = True  # There is no data to follow now.
        self._steps, self._history = array("i", [0]), [NO_DATA]
        self._seen: dict[int, _Seen] = {}
        self._refs: dict[int, tuple[Any, Ref]] = {}
        self._too_large: dict[int, tuple[Any, int]] = {}  # Each with its size.
        self.is_plain = True  # No container is of a class that changes as it is read.
        self._numbers = itertools.count()
        self._variables: Variables = []
        self.held: dict[int, Variables] = {}  # The objects of each waiting frame.
        self._objects = 0  # How many the latest look has found.
        self._views: list[Iterable[Any]] = []
        self._parts: list[Any] = []
        self._starts: list[int] = []  # Where the parts of each thing begin.
        self._work = 0

    def at(self, step: int) -> Data:
        if self.until is not None and step >= self.until:
            return NO_DATA
        return self._history[bisect_right(self._steps, step) - 1]

    def samples(self, most: int) -> list[Data]:
        """The data at moments that are spread over the whole run."""
        return self._history[:: len(self._history) // most + 1] + self._history[-1:]

    def note(self, step: int, frame: int, variables: Variables, is_quiet: bool) -> None:
        """`is_quiet` says that no container can have changed since the last time."""
        if self.until is not None:
            return
        if self._work > _MOST_WORK:
            self.until = step
            return
        try:
            unchanged = is_quiet
            if not unchanged:
                self._work += len(self._parts)
                now = itertools.chain.from_iterable(self._views)
                unchanged = all(map(is_, now, self._parts))
            data = None
            if self._are_the_same(frame, variables):
                data = self._history[-1] if unchanged else self._with_one_new_number()
            if data is not self._history[-1]:
                self._history.append(data or self._look(frame, variables, unchanged))
                self._steps.append(step)
            self._frame = frame
        except RuntimeError:  # Another thread changes the data as we read it.
            self.until = step

    def leave(self, frame: int) -> None:
        if self.held.pop(frame, None):
            self._variables = [("", None)]  # The next step must look again.

    def let_go(self) -> None:
        """When the run is over, keep only our own copies."""
        self._seen, self._refs, self.held, self._too_large = {}, {}, {}, {}
        self._variables, self._views, self._parts = [], [], []

    def _are_the_same(self, frame: int, variables: Variables) -> bool:
        if len(variables) != len(self._variables):
            return False
        if frame != self._frame and self.held:
            return False
        for (name, value), (old_name, old) in zip(variables, self._variables):  # noqa: B905
            if value is not old or name != old_name:
                return False
        return True

    def _with_one_new_number(self) -> Data | None:
        """A quick way, if just one number has changed in one list, as on a board."""
        now = list(itertools.chain.from_iterable(self._views))
        places = list(
            itertools.compress(range(len(now)), map(is_not, now, self._parts))
        )
        if len(places) != 1 or len(now) != len(self._parts):
            return None
        old, new = self._parts[places[0]], now[places[0]]
        if not type(old) is type(new) is int or abs(new) > 10**9:
            return None
        which = bisect_right(self._starts, places[0]) - 1
        value, ref, views, parts, thing, inner = list(self._seen.values())[which]
        if type(value) is not list:
            return None
        index, items = places[0] - self._starts[which], list(thing.items)
        items[index] = parts[index] = new
        thing = Thing("list", tuple(items))
        self._seen[id(value)] = _Seen(value, ref, views, parts, thing, inner)
        self._parts = now
        self._work += _WORK_FOR_A_CHANGE + _WORK_FOR_AN_ITEM * len(self._seen)
        data = self._history[-1]
        return Data(data.variables, data.waiting, {**data.things, ref: thing})

    def _look(self, frame: int, variables: Variables, unchanged: bool) -> Data:
        self._variables = variables
        self.held.pop(frame, None)
        found: dict[int, _Seen] = {}
        followed, self._objects = {}, 0
        for name, value in variables:
            if "." in name:  # An attribute of self, which is followed as an object.
                continue
            plain = _END if id(value) in self._seen else _as_plain(value)
            if plain is not _END and type(plain) is not Text:
                followed[name] = plain
            elif plain is _END and self._reach(value, found, unchanged):
                followed[name] = self._ref(value)
        # A tree's root may be known only to a call that is waiting.
        waiting = []
        for held in itertools.islice(self.held.values(), MOST_OBJECTS):
            for name, value in held:
                if self._reach(value, found, unchanged):
                    waiting.append((name, self._ref(value)))
        objects = [(n, v) for n, v in variables if n in followed and _is_object(v)]
        if objects:
            self.held[frame] = objects

        self._seen, self._views, self._parts, self._starts = found, [], [], []
        for seen in found.values():
            self._starts.append(len(self._parts))
            self._views += seen.views
            self._parts += seen.parts
        self.is_idle = not (variables or self.held)
        self.is_plain = _View not in map(type, self._views)
        if len(self._refs) > 2 * len(found) + 300:
            self._forget_all_but(found)
        self._work += _WORK_FOR_A_CHANGE + _WORK_FOR_A_THING * len(found)
        return Data(followed, waiting, {s.ref: s.thing for s in found.values()})

    def _reach(self, value: Any, found: dict[int, _Seen], unchanged: bool) -> bool:
        """Add all that this value leads to, nearest first, unless that is too much."""
        if id(value) in found:
            return True
        if id(value) in self._too_large:
            if self._too_large[id(value)][1] == _item_count(value):
                return False
        new: dict[int, _Seen] = {}
        items = 0
        for each in (queue := [value]):
            key = id(each)
            if key in found or key in new:
                continue
            seen = self._seen.get(key)
            if seen.thing.kind == "object" if seen else _is_object(each):
                if self._objects == MOST_OBJECTS:
                    continue
                self._objects += 1
            elif not (seen and unchanged) and _item_count(each) > MOST_ITEMS:
                return False
            new[key] = seen = seen if seen and unchanged else self._see(each, seen)
            items += len(seen.thing.items) - len(seen.inner)
            if items > MOST_ITEMS or len(new) > 2 * MOST_ITEMS:
                if len(self._too_large) < 20:
                    self._too_large[id(value)] = value, _item_count(value)
                return False
            queue += seen.inner
        found |= new
        return id(value) in new

    def _see(self, value: Any, seen: _Seen | None) -> _Seen:
        """Copy it, unless it is just as it was when last `seen`."""
        views = seen.views if seen else _views_of(value)
        parts = list(itertools.chain.from_iterable(views))
        if seen and all(map(is_, parts, seen.parts)):
            return seen
        kind, name, keys, items = _contents(value)
        inner: list[Any] = []
        thing = Thing(kind, self._copy(items, inner), self._copy(keys, inner), name)
        self._work += _WORK_FOR_AN_ITEM * len(parts)
        return _Seen(value, self._ref(value), views, parts, thing, inner)

    def _copy(self, items: Iterable[Any], inner: list[Any]) -> tuple[Any, ...]:
        """Plain values stay as they are. The others join `inner`, and leave a Ref."""
        copied = []
        for item in items:
            plain = _as_plain(item)
            if plain is _END:
                inner.append(item)
                plain = self._ref(item)
            copied.append(plain)
        return tuple(copied)

    def _ref(self, value: Any) -> Ref:
        if id(value) not in self._refs:
            self._refs[id(value)] = value, Ref(next(self._numbers))
        return self._refs[id(value)][1]

    def _forget_all_but(self, found: dict[int, _Seen]) -> None:
        inner = [id(each) for seen in found.values() for each in seen.inner]
        self._refs = {key: self._refs[key] for key in [*found, *inner]}


def _as_plain(value: Any, depth: int = 3) -> Any:
    """A copy of a value that cannot change. For any other, the answer is _END."""
    kind = type(value)
    if kind in _SIMPLE or (kind is int and value.bit_length() < 4000):
        return value
    if (kind is str or kind is bytes) and len(value) <= MOST_ITEMS:
        return value
    if kind is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return value  # Most likely a cell: the commonest case.
    base = base_of(kind)
    if base is tuple and depth and size_of(value) <= 8:
        items = tuple([_as_plain(item, depth - 1) for item in items_of(value)])
        if not any(item is _END for item in items):
            return items
    if base is np.generic:
        return np.generic.item(value)
    if base in CONTAINERS or _is_object(value) or (base is np.ndarray and value.ndim):
        return _END
    return Text(brief_text(value))


def _is_object(value: Any) -> bool:
    kind = type(value)
    return base_of(kind) is object and is_own_class(kind) and not callable(value)


def _item_count(value: Any) -> int:
    if type(value) is list:
        return len(value)
    if base_of(type(value)) is object:
        return len(attributes(value))
    return value.size if base_of(type(value)) is np.ndarray else size_of(value)


def _contents(value: Any) -> tuple[str, str, Iterable[Any], Iterable[Any]]:
    """Its kind, the name of its class if it is an object, its keys and its items."""
    base = base_of(type(value))
    if base is object:
        fields = attributes(value)
        return "object", type(value).__name__, fields.keys(), fields.values()
    if base is dict:
        return "dict", "", dict.keys(value), dict.values(value)
    if base is np.ndarray:
        return "list", "", (), np.ndarray.tolist(value)
    return base.__name__, "", (), items_of(value)


def _views_of(value: Any) -> list[Iterable[Any]]:
    if type(value) in (list, set, deque):
        return [value, _END]
    if type(value) is dict:
        return [value.keys(), value.values(), _END]
    if _is_object(value) and attributes(value) is attributes(value):  # Not in slots.
        return _views_of(attributes(value))
    return [_View(value), _END]


class _View:
    """To loop over this gives what a value holds now, with none of its own code."""

    def __init__(self, value: Any) -> None:
        self._value, self._bytes = value, b""

    def __iter__(self) -> Iterator[Any]:
        if base_of(type(self._value)) is not np.ndarray:
            _, _, keys, items = _contents(self._value)
            return itertools.chain(keys, items)
        # An array makes a new object for each item that is read, so compare its bytes.
        if (now := np.ndarray.tobytes(self._value)) != self._bytes:
            self._bytes = now
        return iter([self._bytes])
