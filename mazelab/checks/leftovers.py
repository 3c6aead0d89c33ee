"""Find a default argument or a global that kept something from an earlier run."""

import copy
import inspect
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from types import CodeType
from typing import Any, NamedTuple

from ..tracing import bytecode
from ..tracing.inspecting import attributes
from ..tracing.raw import Run
from .runs import named_by

_DEFAULT = "Python makes a default value only once"
_GLOBAL = "It is a global variable"
_ATTRIBUTE = "It belongs to an object that all the runs share"


class Suspect(NamedTuple):
    name: str
    why_it_lasts: str
    afresh: AbstractContextManager[Any]  # Empties it for a while, and gives its value.


def kept_from_before(
    function: Callable[..., Any], run: Run, passes: Callable[[], bool]
) -> str:
    """A hint, if the failed case `passes` once such a variable has been emptied."""
    codes = [each.code for each in run.functions]
    for name, why_it_lasts, afresh in _suspects(function, codes):
        with afresh as value:
            # What the code never changes is a table of its own, and keeps nothing.
            if passes() and (value or _is_changed(name, codes)):
                start = "empty" if hasattr(value, "clear") else f"as {value}"
                return (
                    f"Your code gets this right if {name} starts {start}. "
                    f"{why_it_lasts}, so it keeps what earlier runs put in it."
                )
    return ""


def _suspects(function: Callable[..., Any], codes: list[CodeType]) -> Iterator[Suspect]:
    plain, named = inspect.unwrap(function), named_by(function, codes)
    for each in filter(inspect.isfunction, [plain, *named.values()]):
        for name, parameter in inspect.signature(each).parameters.items():
            if _is_filled(parameter.default):
                yield Suspect(name, _DEFAULT, _emptied(parameter.default))
    places = [
        (getattr(plain, "__globals__", {}), _GLOBAL),
        (attributes(getattr(function, "__self__", None)), _ATTRIBUTE),
    ]
    for variables, why_it_lasts in places:
        for name, value in list(variables.items()):
            if _is_filled(value) and any(bytecode.reads(c, name) for c in codes):
                yield Suspect(name, why_it_lasts, _emptied(value))
            elif type(value) in (bool, int) and value and _is_changed(name, codes):
                yield Suspect(name, why_it_lasts, _zeroed(variables, name))


def _is_changed(name: str, codes: list[CodeType]) -> bool:
    return any(bytecode.changes(code, name) for code in codes)


def _is_filled(value: Any) -> bool:
    return isinstance(value, list | set | dict) and len(value) > 0


@contextmanager
def _emptied(container: Any) -> Iterator[Any]:
    saved = copy.copy(container)
    container.clear()
    try:
        yield container
    finally:
        container.clear()
        if isinstance(container, list):
            container.extend(saved)
        else:
            container.update(saved)


@contextmanager
def _zeroed(variables: dict[str, Any], name: str) -> Iterator[Any]:
    saved = variables[name]
    variables[name] = type(saved)()  # False or 0
    try:
        yield variables[name]
    finally:
        variables[name] = saved
