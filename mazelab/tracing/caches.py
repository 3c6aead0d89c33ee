"""Show the calls that `functools.cache` answers.

A hit never reaches Python code, so no trace hook sees it. While a run lasts, the
name of a cached function leads to a stand-in that reports each hit.
"""

import contextlib
import functools
import inspect
from collections.abc import Callable
from types import FrameType
from typing import Any

CACHE = type(functools.cache(len))


def report_hits(
    py_frame: FrameType, on_hit: Callable[[Any, Any], None], undo: contextlib.ExitStack
) -> None:
    """If this frame's function is cached, call on_hit(arguments, result) for a hit."""
    name, variables = py_frame.f_code.co_name, py_frame.f_locals
    owner = type(variables.get("self"))
    cached = (
        variables.get(name) or vars(owner).get(name) or py_frame.f_globals.get(name)
    )
    if type(cached) is not CACHE:
        return
    function: Any = cached.__wrapped__
    if getattr(function, "__code__", None) is not py_frame.f_code:
        return
    if name in variables:
        cell = function.__closure__[py_frame.f_code.co_freevars.index(name)]
        bind = functools.partial(setattr, cell, "cell_contents")
    elif name in vars(owner):
        bind = functools.partial(setattr, owner, name)
    else:
        bind = functools.partial(py_frame.f_globals.__setitem__, name)
    stand_in = _stand_in(cached, on_hit)
    bind(stand_in)
    names = py_frame.f_globals
    is_global = names.get(name) is stand_in

    def restore() -> None:
        # A program may go on to give the name to another function. Leave that one.
        if not is_global or names.get(name) is stand_in:
            bind(cached)

    undo.callback(restore)


def _stand_in(cached: Any, on_hit: Callable[[Any, Any], None]) -> Callable[..., Any]:
    signature = inspect.signature(cached)

    @functools.wraps(cached.__wrapped__)
    def stand_in(*arguments: Any, **keywords: Any) -> Any:
        misses = cached.cache_info().misses
        result = cached(*arguments, **keywords)
        if cached.cache_info().misses == misses:
            bound = signature.bind(*arguments, **keywords)
            bound.apply_defaults()
            on_hit(bound.arguments.items(), result)
        return result

    for method in "cache_info", "cache_clear", "cache_parameters":
        setattr(stand_in, method, getattr(cached, method))
    return stand_in
