"""What both `check` and `check_function` ask about a run of someone's code."""

import inspect
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from types import ModuleType
from typing import Any

import numpy as np

from .. import solvers
from ..mazes.pathfinding import solve
from ..tracing import bytecode
from ..tracing.model import Recording
from ..tracing.narration import why_stopped
from ..tracing.raw import Run
from ..tracing.values import Brief, brief_text
from ..words import count, error_text

_MOST_ITEMS = 1_000_000


def is_unwritten(run: Run) -> bool:
    """Is the function still a placeholder: `...`, `pass` or NotImplementedError?"""
    if isinstance(run.error, NotImplementedError) or run.result is ...:
        return True
    if run.result is not None or run.error is not None or run.stopped:
        return False
    # The last function to do anything may be behind a wrapper or a lambda.
    steps = (run.steps[n] for n in reversed(range(len(run.steps))))
    last = next((step for step in steps if step.kind != "return"), None)
    return last is not None and bytecode.is_empty(run.frames.functions[last.frame].code)


def why_not_recursive(function: Callable[..., Any], runs: Iterable[Run]) -> str:
    """A sentence, unless these runs show a recursion of the student's own."""
    recursed, codes = False, set()
    for run in runs:
        recursed |= any(f.deepest > 1 for f in run.functions) or _used_a_memo(run)
        codes |= {f.code for f in run.functions}
    borrowed = {code.co_name for code in codes if code.co_filename == solvers.__file__}
    if any(value is solve for value in named_by(function, codes).values()):
        borrowed.add("solve")
    if borrowed:
        return (
            f"The answers are right, but your code hands the work to mazelab's own "
            f"{min(borrowed)}. Write the recursion yourself."
        )
    if not recursed:
        return (
            "The answers are right, but no function in your code ever called itself. "
            "This exercise asks for recursion."
        )
    return ""


def _used_a_memo(run: Run) -> bool:
    """A dictionary that an earlier run has filled can answer before any recursion."""
    if len(run.steps) > 12:
        return False
    values = (value for step in run.steps for value in step.values.values())
    filled = any(type(v) is Brief and v.kind == "dict" and v.size for v in values)
    return filled and any(bytecode.reads(f.code, f.name) for f in run.functions)


def named_by(function: Callable[..., Any], codes: Iterable[Any] = ()) -> dict[str, Any]:
    """The global values that a function, or the code that it ran, has names for."""
    plain = inspect.unwrap(function)
    if not hasattr(plain, "__code__"):
        return {}
    codes = [plain.__code__, *filter(inspect.iscode, plain.__code__.co_consts), *codes]
    names = [name for code in codes for name in code.co_names]
    found = {name: plain.__globals__.get(name) for name in names}
    modules = {k: vars(v) for k, v in found.items() if isinstance(v, ModuleType)}
    return found | {f"{k}.{n}": v.get(n) for k, v in modules.items() for n in names}


def forget(function: Callable[..., Any]) -> None:
    """Empty any functools.cache, so that the code runs as it did the first time."""
    for value in function, *named_by(function).values():
        if clear := getattr(type(value), "cache_clear", None):
            clear(value)


def to_the_end(function: Callable[..., Any]) -> Callable[..., Any]:
    """Read a generator as part of the run, where an endless one can be stopped."""

    def call(*arguments: Any) -> Any:
        result = function(*arguments)
        lazy = isinstance(result, Iterator)
        return list(islice(result, _MOST_ITEMS)) if lazy else result

    call.__wrapped__ = function  # type: ignore[attr-defined]
    return call


def how_it_failed(run: Run, recording: Recording) -> str:
    """The end of a sentence that begins "Your code", unless the run returned."""
    place = ""
    if run.final:
        name = run.frames.functions[run.final.frame].name
        place = f" (on line {run.final.line} of {name})"
    if run.error is not None and not run.stopped:
        return f"raised {error_text(run.error)}{place}."
    if not run.stopped:
        return ""
    if run.stopped == "steps":
        steps = count(run.limits.steps, "step")
        return f"was still running at the max_steps limit of {steps}{place}."
    if run.stopped == "memory":
        return f"was stopped, because it kept taking more memory{place}."
    if run.stopped == "depth" and not recording.endless:
        return f"did not finish within max_depth. {why_stopped(recording)}"
    return f"did not finish. {why_stopped(recording)}"


def equal(answer: Any, expected: Any) -> bool:
    """Tuples, lists and arrays with the same items count as the same answer."""
    try:
        return bool(plain(answer) == plain(expected))
    except Exception:  # Such as a list that holds itself.
        return False


def plain(value: Any) -> Any:
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, tuple | list):
        return [plain(item) for item in value]
    return value


def shown(value: Any) -> str:
    try:
        text = repr(value)
    except Exception:  # Python refuses to write out a huge number.
        text = brief_text(value)
    return text if len(text) <= 300 else f"{text[:300]}…"
