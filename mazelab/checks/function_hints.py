"""Name the likely mistake behind a failed case of `check_function`.

As in `hints`, each states only what the code was seen to do.
"""

from collections import Counter
from typing import Any

from ..tracing.limits import MAX_DEPTH
from ..tracing.model import Recording
from ..tracing.raw import Run
from .hints import goes_in_circles


def likely_mistake(recording: Recording, run: Run) -> str:
    """`recording` may hold only the first steps of the run."""
    if run.stopped == "steps":
        return _works_twice(recording)
    too_deep = run.stopped == "overflow" or (
        run.stopped == "depth" and run.limits.depth == MAX_DEPTH
    )
    if hint := goes_in_circles(recording):
        return hint
    if recording.endless or too_deep:
        return "Is there a base case for this? Does every call get closer to it?"
    return "" if run.stopped else _gives_none(recording, run) or _no_copy(run.result)


def _works_twice(recording: Recording) -> str:
    done = [call for call in recording.calls if call.children and call.answer]
    if recording.maze:
        times = Counter(call.cell for call in done)
        again = [call for call in done if times[call.cell] > 10]
    else:
        again = [call for call in done if call in recording.repeats]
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
