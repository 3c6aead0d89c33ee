"""Name the likely mistake behind a failed case of `check_function`.

As in `hints`, each states only what the code was seen to do.
"""

import inspect
from collections import Counter
from collections.abc import Callable
from typing import Any

from ..tracing.limits import MAX_DEPTH
from ..tracing.model import Recording
from ..tracing.raw import Run
from .hints import goes_in_circles

_SHARED = list, set, dict


def likely_mistake(recording: Recording, run: Run) -> str:
    """`recording` may hold only the first steps of the run."""
    if run.stopped == "steps":
        return _works_twice(recording)
    if hint := goes_in_circles(recording):
        return hint
    if recording.endless or (run.stopped == "depth" and run.limits.depth >= MAX_DEPTH):
        return "Is there a base case for this? Does every call get closer to it?"
    return "" if run.stopped else _gives_none(recording, run) or _no_copy(run.result)


def shares_a_default(function: Callable[..., Any], passes: Callable[[], bool]) -> str:
    """Is it right once its default lists, sets and dictionaries are empty again?"""
    plain = inspect.unwrap(function)
    defaults = plain.__defaults__ if inspect.isfunction(plain) else None
    filled = (n for n, d in enumerate(defaults or ()) if type(d) in _SHARED and d)
    if not (defaults and (used := {n: type(defaults[n])() for n in filled})):
        return ""
    plain.__defaults__ = tuple(used.get(n, value) for n, value in enumerate(defaults))
    try:
        if not (
            passes() and any(used.values())
        ):  # If it stays empty, it keeps nothing.
            return ""
    finally:
        plain.__defaults__ = defaults
    names = plain.__code__.co_varnames[: plain.__code__.co_argcount][-len(defaults) :]
    return (
        f"Your code gets this case right if {' and '.join(names[n] for n in used)} "
        f"{'starts' if len(used) == 1 else 'start'} empty. Python makes a default "
        "value only once, so it keeps what earlier runs put in it."
    )


def _works_twice(recording: Recording) -> str:
    done = [call for call in recording.calls if call.children and call.answer]
    if recording.maze:
        times = Counter(call.cell for call in done)
        again = [call for call in done if times[call.cell] > 10]
    else:
        again = [call for call in done if call.repeat]
    # A memo is no cure if an answer depends on more than the arguments, such as marks.
    answers = {(recording.name(c), c.answer and c.answer.text) for c in again[:500]}
    varies = recording.unmarks or len(answers) > len(dict(answers))
    if varies or len(again) <= 0.9 * len(done):
        return ""
    return (
        f"{recording.name(again[0])} is worked out again and again. Could a memo "
        "keep its answer? If there is one, do all the calls fill and read the same one?"
    )


def _gives_none(recording: Recording, run: Run) -> str:
    if not (who := _who_gave_none(recording, run)):
        return ""
    advice = "Is a return, or its value, missing?"
    if run.final and run.final.printed:
        advice = "Printing a value does not return it."
    return (
        f"{who} gave None, as a function does when it ends without returning a value. "
        f"{advice}"
    )


def _who_gave_none(recording: Recording, run: Run) -> str:
    """The function itself, or the last call to return before an error about None."""
    if run.error is None:
        return "Your function" if run.result is None else ""
    if "NoneType" not in str(run.error):
        return ""
    ended = [call for call in recording.calls if call.answer]
    last = max(ended, key=lambda call: call.last or 0, default=None)
    if last and last.answer and last.answer.text == "None":
        return f"The call {recording.as_written(last)}"
    return ""


def _no_copy(result: Any) -> str:
    lists = [x for x in result if type(x) is list] if type(result) is list else []
    if len({*map(id, lists)}) == len(lists):
        return ""
    return "Your answer holds the very same list more than once. Did you save a copy?"
