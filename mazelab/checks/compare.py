"""Compare an answer with the right one, and write both for a student to read."""

import cmath
import dataclasses
from collections.abc import Iterator
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np

from ..tracing.heap import Heap
from ..tracing.inspecting import attributes, is_own_class
from ..tracing.values import brief_text

_LONGEST, _AT_A_GLANCE = 300, 30  # letters


class Pair(NamedTuple):
    """The same part of an answer and of the right answer."""

    way: str  # How to get to it, such as "[2].left".
    got: Any
    wanted: Any


def equal(answer: Any, expected: Any) -> bool:
    return _first_difference(answer, expected) is None


def where_they_differ(answer: Any, expected: Any) -> str:
    """A sentence with a space before it, unless the difference shows at a glance."""
    pair = _first_difference(answer, expected)
    texts = shown(answer), shown(expected)
    if not pair or (texts[0] != texts[1] and max(map(len, texts)) <= _AT_A_GLANCE):
        return ""
    way, got, wanted = pair
    if len(way) > 60:
        way = f"{way[:25]}…{way[-25:]}"
    if type(got) is type(wanted) is str and len(wanted) > _AT_A_GLANCE:
        at = len(commonprefix([got, wanted]))
        way, got, wanted = f"{way}[{at}:]", got[at : at + 20], wanted[at : at + 20]
    elif isinstance(got, list | tuple) and isinstance(wanted, list | tuple):
        part = f"At {way}, the" if way else "The"
        return f" {part} length is {len(got):,}, and should be {len(wanted):,}."
    if not way:
        return ""
    return f" They first differ at {way}: {shown(got)} should be {shown(wanted)}."


def _first_difference(answer: Any, expected: Any) -> Pair | None:
    """This keeps a stack of its own, because a linked list can be very long."""
    stack, met = [iter([Pair("", answer, expected)])], {}
    while stack:
        if (pair := next(stack[-1], None)) is None:
            stack.pop()
        elif (key := (id(pair.got), id(pair.wanted))) not in met:  # Or else a cycle.
            if (parts := _parts(pair)) is not None:
                met[key] = pair
                stack.append(parts)
            elif not _are_equal(pair.got, pair.wanted):
                return pair
        elif met[key] is pair:  # It came back, because its lengths differ.
            return pair
    return None


def _parts(pair: Pair) -> Iterator[Pair] | None:
    """The pairs inside it, if both values have parts, and are of the same kind."""
    way, got, wanted = pair.way, plain(pair.got), plain(pair.wanted)
    if isinstance(got, list) and isinstance(wanted, list):
        return _items(pair, got, wanted)
    form = "{}[{!r}]"
    if _has_fields(got) and _has_fields(wanted):
        if type(got).__name__ != type(wanted).__name__:
            return None
        got, wanted, form = attributes(got), attributes(wanted), "{}.{}"
    if isinstance(got, dict) and isinstance(wanted, dict):
        if got.keys() == wanted.keys():
            return (Pair(form.format(way, k), got[k], wanted[k]) for k in wanted)
    return None


def _items(pair: Pair, got: list[Any], wanted: list[Any]) -> Iterator[Pair]:
    for index in range(min(len(got), len(wanted))):
        yield Pair(f"{pair.way}[{index}]", got[index], wanted[index])
    if len(got) != len(wanted):
        yield pair


def _has_fields(value: Any) -> bool:
    """Is it a plain object, whose class has no == that somebody wrote by hand?"""
    kind = type(value)
    if dataclasses.is_dataclass(kind):
        return all(field.compare for field in dataclasses.fields(kind))
    return is_own_class(kind) and kind.__eq__ is object.__eq__


def _are_equal(got: Any, wanted: Any) -> bool:
    got, wanted = plain(got), plain(wanted)
    try:
        # Rounding must not hide a difference of 1 from a large whole number.
        is_inexact = isinstance(wanted, float | complex) or (
            isinstance(got, float) and isinstance(wanted, int) and abs(wanted) < 10**8
        )
        if not is_inexact:
            return bool(got == wanted)
        if cmath.isnan(wanted):
            return cmath.isnan(got)
        return cmath.isclose(got, wanted, abs_tol=0 if wanted else 1e-12)
    except Exception:  # The answer is of another kind, or its own == is broken.
        return False


def plain(value: Any) -> Any:
    """Tuples, lists and arrays with the same items count as the same answer."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    return list(value) if isinstance(value, tuple) else value


def shown(value: Any) -> str:
    try:
        text = repr(value)
    except Exception:  # Python refuses to write out a huge number.
        text = brief_text(value)
    if " object at 0x" in text:  # An address says nothing, so give the fields.
        heap = Heap()
        heap.note(0, 0, [("value", value)], is_quiet=False)
        data = heap.at(0)
        text = (
            data.text(data.variables["value"], 4)
            if data.variables
            else brief_text(value)
        )
    return text if len(text) <= _LONGEST else f"{text[:_LONGEST]}…"
