"""Try any function on a list of cases."""

import copy
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ..tracing import runner
from ..tracing.limits import MAX_DEPTH, Limits
from ..tracing.raw import Run
from ..tracing.recorder import require_solver, trace_of
from ..words import count, error_text
from .function_hints import likely_mistake
from .leftovers import kept_from_before
from .report import UNWRITTEN, Report
from .runs import (
    equal,
    forget,
    how_it_failed,
    is_unwritten,
    shown,
    to_the_end,
    why_not_recursive,
)

_STEPS_FOR_A_CASE = 1_000_000  # Enough for a naive fib(25).
_STEPS_TO_REPLAY = 100_000  # Of a run that was stopped.


def check_function(
    function: Callable[..., Any],
    cases: Iterable[Any],
    *,
    reference: Callable[..., Any] | None = None,
    recursive: bool = False,
    same: Callable[[Any, Any], Any] | None = None,
    max_steps: int | None = None,
    max_depth: int = MAX_DEPTH,
) -> Report:
    """Try a function on each case: its arguments, and last the expected result.

    With a `reference`, whose answers are the right ones, a case holds only arguments.
    same(answer, expected) replaces ==. With `recursive`, the function must recurse.
    A run is stopped `max_depth` calls deep, or after `max_steps` (1,000,000).
    """
    for given in function, reference or function, same or function:
        require_solver(given)
    limits = Limits(_STEPS_FOR_A_CASE if max_steps is None else max_steps, max_depth)
    call = to_the_end(function) if same else function
    runs: list[Run] = []

    def passes(arguments: Sequence[Any], expected: Any) -> bool:
        forget(function)
        run = runner.run(call, copy.deepcopy(arguments), limits)
        runs.append(run)
        finished = not run.stopped and run.error is None
        return finished and _agree(run.result, expected, same or equal)

    for *arguments, expected in _full_cases(cases, reference, limits):
        if passes(arguments, expected):
            continue
        run = runs[-1]
        if is_unwritten(run):
            return Report("unwritten", UNWRITTEN)
        trace = trace_of(run.cut(_STEPS_TO_REPLAY) if run.stopped else run, None)
        hint = kept_from_before(function, run, partial(passes, arguments, expected))
        hint = hint or likely_mistake(trace.recording, run)
        should = f"{_written(function, arguments)} should return {shown(expected)}"
        did = how_it_failed(run, trace.recording) or f"returned {shown(run.result)}."
        verdict = "slow" if _was_still_returning(run) else "wrong"
        return Report(verdict, f"{should}, but it {did}", hint, trace)
    if recursive and (finding := why_not_recursive(function, runs)):
        return Report("wrong", finding)
    return Report("right", f"Your code is right in {count(len(runs), 'case')}.")


def _full_cases(
    cases: Iterable[Any], reference: Callable[..., Any] | None, limits: Limits
) -> list[Sequence[Any]]:
    """Each case as its arguments, and last the expected result."""
    cases = list(cases) if isinstance(cases, Iterable) else []
    if not cases or not (
        reference or all(isinstance(case, tuple | list) and case for case in cases)
    ):
        form = "(argument, ...)" if reference else "(argument, ..., expected)"
        raise ValueError(f"Give the cases as a list of {form}.")
    return [_answered(case, reference, limits) if reference else case for case in cases]


def _answered(case: Any, reference: Callable[..., Any], limits: Limits) -> list[Any]:
    arguments = case if isinstance(case, tuple | list) else [case]
    run = runner.run(to_the_end(reference), copy.deepcopy(arguments), limits)
    failed = f"The reference failed on {_written(reference, arguments)}"
    if run.stopped:
        raise ValueError(
            f"{failed}: it was stopped at the {run.stopped} limit. "
            "Use a smaller case, or raise max_steps or max_depth."
        )
    if run.error is not None:
        raise ValueError(
            f"{failed}: {error_text(run.error)}. With a reference, a case holds only "
            "arguments. Write one that is a list or a tuple as ([1, 2],)."
        )
    return [*arguments, run.result]


def _agree(answer: Any, expected: Any, same: Callable[[Any, Any], Any]) -> bool:
    try:
        return bool(same(answer, expected))
    except Exception:  # An answer of the wrong type, unless `same` itself is broken.
        same(expected, expected)
        return False


def _written(function: Callable[..., Any], arguments: Sequence[Any]) -> str:
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "function"
    return f"{name}({', '.join(map(shown, arguments))})"


def _was_still_returning(run: Run) -> bool:
    """Did it use up its steps while its recursive calls were giving answers?"""
    if run.stopped != "steps":
        return False
    newest = [run.frames[n] for n in range(len(run.frames))[-50:]]
    return any(frame.answer and frame.function.deepest > 1 for frame in newest)
