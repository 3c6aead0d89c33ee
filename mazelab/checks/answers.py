"""Instant feedback for the small exercises that are not whole solvers."""

import copy
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ..maze import Maze, MazeError
from ..tracing import runner
from ..tracing.limits import Limits
from ..tracing.narration import drift
from ..tracing.raw import Run
from ..tracing.recorder import require_solver, trace_of
from ..words import count, error_text
from .report import Report
from .solver import UNWRITTEN, is_unwritten


def check_value(answer: Any, expected: Any) -> Report:
    """Compare an answer with the expected one, without giving that away.

    `...` means not answered yet.
    """
    if answer is ...:
        return Report("unwritten", UNWRITTEN)
    if _plain(answer) == _plain(expected):
        return Report("right", f"{_shown(answer)} is right.")
    return Report("wrong", _difference(answer, _plain(expected)))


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
    function: Callable[..., Any], cases: Iterable[Sequence[Any]]
) -> Report:
    """Try a function on each case: its arguments, and last the expected result.

    A function that runs away is stopped.
    """
    require_solver(function)
    cases = list(cases)
    if not cases or not all(isinstance(case, tuple | list) and case for case in cases):
        raise ValueError("Give the cases as a list of (argument, ..., expected).")
    for *arguments, expected in cases:
        run = runner.run(function, copy.deepcopy(arguments), Limits(200_000, 1000))
        if run.stopped:
            happened = f"never finished{_first_calls(run)}"
        elif run.error is not None:
            where = f" (on line {run.steps[-1].line})" if run.steps else ""
            happened = f"raised {error_text(run.error)}{where}"
        elif _plain(run.result) != _plain(expected):
            happened = f"returned {_shown(run.result)}"
        else:
            continue
        if is_unwritten(run):
            return Report("unwritten", UNWRITTEN)
        name = getattr(function, "__name__", "function")
        call = f"{name}({', '.join(map(repr, arguments))})"
        return Report("wrong", f"{call} should return {expected!r}, but it {happened}.")
    return Report("right", f"Your code is right in {count(len(cases), 'case')}.")


def _first_calls(run: Run) -> str:
    """Show how a runaway recursion began, by the first argument that changes."""
    if run.stopped == "steps":
        return ""
    moving = drift(trace_of(run, None).recording)
    return f". It keeps calling itself{': ' * bool(moving)}{moving}"


def _difference(answer: Any, expected: Any) -> str:
    if not (isinstance(answer, list) and isinstance(expected, list)):
        return f"{_shown(answer)} is not the answer."
    for number, (item, right) in enumerate(zip(answer, expected, strict=False), 1):
        if item is ...:
            return "Your list still has a ... in it. Write out the rest."
        if _plain(item) != right:
            return f"Look again at item {number} of your list, {_shown(item)}."
    return f"Your list is too {'long' if len(answer) > len(expected) else 'short'}."


def _shown(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 300 else f"{text[:300]}…"


def _plain(value: Any) -> Any:
    """Tuples, lists and arrays with the same items count as the same answer."""
    if isinstance(value, np.ndarray | np.generic):
        return value.tolist()
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return value
