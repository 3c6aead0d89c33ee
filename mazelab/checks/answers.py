"""Instant feedback for the small exercises that are not whole solvers."""

import copy
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from ..maze import Maze, MazeError
from ..tracing import runner
from ..tracing.limits import MAX_DEPTH, Limits
from ..tracing.narration import drift
from ..tracing.raw import Run
from ..tracing.recorder import require_solver, trace_of
from ..tracing.trace import Trace
from ..words import count, error_text
from .function_hints import likely_mistake, shares_a_default
from .report import UNWRITTEN, Report
from .runs import (
    equal,
    forget,
    how_to_allow_more,
    is_unwritten,
    plain,
    shown,
    to_the_end,
    why_not_recursive,
)

_STEPS_FOR_A_CASE = 1_000_000  # Enough for a naive fib(25).
_STEPS_TO_REPLAY = 100_000  # Of a run that was stopped.


def check_value(answer: Any, expected: Any) -> Report:
    """Compare an answer with the expected one, without giving that away.

    `...` means not answered yet.
    """
    if answer is ...:
        return Report("unwritten", UNWRITTEN)
    if equal(answer, expected):
        return Report("right", f"{shown(answer)} is right.")
    return Report("wrong", _difference(answer, plain(expected)))


def check_example(example: Any, flaw: Callable[[Any], str | None]) -> Report:
    """Judge an answer to "find one that...", where many answers are right.

    flaw(example) returns a sentence on what is wrong with it, or else None.
    """
    require_solver(flaw)
    if example is ...:
        return Report("unwritten", UNWRITTEN)
    try:
        finding = flaw(example)
    except MazeError as error:
        finding = str(error)
    except Exception as error:
        finding = f"Trying your answer raised {error_text(error)}."
        if isinstance(getattr(example, "maze", None), Maze):
            finding = "That is not a maze, but it holds one. Add .maze after its name."
    if not isinstance(finding, str | None):
        raise TypeError(
            f"The test returned {finding!r}. "
            "It must return a sentence for a wrong answer, and None for a right one."
        )
    return Report("wrong", finding) if finding else Report("right", "That works.")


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
    call, runs = to_the_end(function) if same else function, []

    def passes(arguments: Sequence[Any], expected: Any) -> bool:
        forget(function)
        runs.append(run := runner.run(call, copy.deepcopy(arguments), limits))
        finished = not run.stopped and run.error is None
        return finished and _agree(run.result, expected, same or equal)

    for *arguments, expected in _full_cases(cases, reference, limits):
        if passes(arguments, expected):
            continue
        if is_unwritten(run := runs[-1]):
            return Report("unwritten", UNWRITTEN)
        trace = trace_of(run.cut(_STEPS_TO_REPLAY) if run.stopped else run, None)
        hint = shares_a_default(function, partial(passes, arguments, expected))
        hint = hint or likely_mistake(trace.recording, run)
        # A limit that an exercise sets is there to be met with a memo, not raised.
        verdict, happened = _what_happened(run, trace, not (hint and max_steps))
        should = f"{_written(function, arguments)} should return {shown(expected)}"
        return Report(verdict, f"{should}, but it {happened}", hint, trace)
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


def _what_happened(run: Run, trace: Trace, offer_more: bool) -> tuple[str, str]:
    """The verdict on a failed case, and the end of a sentence about it."""
    if run.error is not None:
        where = f" (on line {run.final.line})" if run.final else ""
        return "wrong", f"raised {error_text(run.error)}{where}."
    if not run.stopped:
        return "wrong", f"returned {shown(run.result)}."
    if run.stopped in ("loop", "depth"):
        moving = drift(trace.recording)
        text = f"never finished. It keeps calling itself{': ' * bool(moving)}{moving}."
        if not trace.recording.endless:
            deep = count(max((f.deepest for f in run.functions), default=0), "call")
            text += f" It was stopped at the depth limit (max_depth), {deep} deep."
        return "wrong", text
    if run.stopped != "steps":
        return "wrong", f"never finished. {trace.message}"
    text = f"was stopped at the limit of {count(run.limits.steps, 'step')} (max_steps)."
    more = how_to_allow_more(trace.recording) if offer_more else ""
    newest = [run.frames[n] for n in range(len(run.frames))[-50:]]
    if any(f.answer and f.function.deepest > 1 for f in newest):
        return "slow", f"{text} Its calls were still returning.{more}"
    return "wrong", f"{text} Does a loop never end?{more}"


def _difference(answer: Any, expected: Any) -> str:
    if not (isinstance(answer, list) and isinstance(expected, list)):
        return f"{shown(answer)} is not the answer."
    for number, (item, right) in enumerate(zip(answer, expected, strict=False), 1):
        if item is ...:
            return "Your list still has a ... in it. Write out the rest."
        if not equal(item, right):
            return f"Look again at item {number} of your list, {shown(item)}."
    return f"Your list is too {'long' if len(answer) > len(expected) else 'short'}."
