"""Find the values that a function can reach, and that outlast one run of it."""

import functools
import inspect
from collections.abc import Iterator
from types import FunctionType, MethodType, ModuleType
from typing import Any, NamedTuple

from ..tracing import bytecode
from ..tracing.caches import CACHE
from ..tracing.inspecting import LIBRARIES, attributes, is_own_class

_DEFAULT = "Python makes a default value only once"
_GLOBAL = "It is a global variable"
_SHARED = "All the runs share it"
_MOST = 2000


class Held(NamedTuple):
    name: str
    value: Any
    why_it_lasts: str
    home: Any = None  # The dictionary that holds it, if there is one.


def held_by(function: Any) -> list[Held]:
    """The function itself, what it holds, what those hold, and so on."""
    found = [Held(getattr(function, "__name__", ""), function, _SHARED)]
    opened = set()
    for held in found:
        if id(held.value) not in opened and len(found) < _MOST:
            opened.add(id(held.value))
            found += _held_directly(held.value)
    return found


def is_own_function(value: Any) -> bool:
    if type(value) is not FunctionType:
        return False
    return not value.__code__.co_filename.startswith(LIBRARIES)


def _held_directly(value: Any) -> Iterator[Held]:
    kind = type(value)
    if is_own_function(value):
        yield from _variables_of(value)
    if kind is MethodType:
        homes = [{"self": value.__self__, value.__name__: value.__func__}]
    elif kind is functools.partial:
        homes = [{"the function": value.func, **value.keywords}]
    elif kind in (FunctionType, CACHE):
        homes = [vars(value)]
    elif kind is type and is_own_class(value):
        homes = [dict(vars(value))]
    else:
        homes = [attributes(value), {"its class": kind}] if is_own_class(kind) else []
    for home in homes:
        for name, inner in home.items():
            if name in ("__wrapped__", "__call__") or not name.startswith("__"):
                yield Held(name, inner, _SHARED, home)


def _variables_of(function: FunctionType) -> Iterator[Held]:
    code, shared = function.__code__, function.__globals__
    signature = inspect.signature(function, follow_wrapped=False)
    for name, parameter in signature.parameters.items():
        if parameter.default is not parameter.empty:
            yield Held(name, parameter.default, _DEFAULT)
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        try:
            yield Held(name, cell.cell_contents, _SHARED)
        except ValueError:
            pass  # It has not been set yet.
    for name in bytecode.outer_names(code)[0]:
        if isinstance(value := shared.get(name), ModuleType):
            for inner, each in list(vars(value).items()):
                if callable(each) and bytecode.reads(code, inner):
                    yield Held(inner, each, _GLOBAL)
        elif name in shared:
            yield Held(name, value, _GLOBAL, shared)
