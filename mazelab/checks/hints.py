"""Name the likely mistake behind a failed check.

A hint states only what the code was seen to do: in the failed run, in every one of
many runs, or in an experiment that watches for it. Otherwise there is no hint.
"""

import inspect
from collections import Counter
from collections.abc import Callable
from typing import Any

from ..tracing import bytecode
from ..tracing.model import Call
from ..tracing.naming import arguments
from ..tracing.raw import Frame, Run
from ..tracing.repeats import all_it_can_see
from ..tracing.values import Brief, Snapshots, is_complete
from ..words import in_a_row
from . import maze_hints
from .compare import equal, shown
from .experiments import not_taken_back
from .judge import Trial

_FRAMES = 2000  # Those that we look at, from the beginning of a run.


def likely_mistake(trial: Trial) -> str:
    """The first hint that applies."""
    hints: list[Callable[[Trial], str]]
    if trial.fault == "slow":
        hints = [_works_twice]
    elif trial.fault == "endless":
        hints = [unwritten_helper, _goes_in_circles, _takes_again, _no_base_case]
    else:
        hints = [
            unwritten_helper,
            maze_hints.uses_another_grid,
            maze_hints.loses_a_yes,
            _drops_a_result,
            _gives_none,
            _no_copy,
            _no_base_case,
            not_taken_back,
            maze_hints.leaves_the_grid,
            maze_hints.answers_another_question,
            maze_hints.asks_only_once,
            _is_this_call,
        ]
    return next(filter(None, (hint(trial) for hint in hints)), "")


def unwritten_helper(trial: Trial) -> str:
    run = trial.run
    # An empty function whose result nobody uses, such as log(), does no harm.
    idle = {name for f in run.functions for _, name in bytecode.dropped_calls(f.code)}
    empty = [f for f in run.functions[1:] if bytecode.is_empty(f.code)]
    helpers = [f for f in empty if f.name not in idle or not trial.maze]
    if isinstance(run.error, NotImplementedError) and run.final and run.final.frame:
        helpers = [run.frames.functions[run.final.frame]]
    for helper in helpers:
        if helper.name.isidentifier() and not helper.name.startswith("__"):
            return f"Your code calls {helper.name}, which is not written yet."
    return ""


def _works_twice(trial: Trial) -> str:
    recording = trial.recording
    done = [call for call in recording.calls if call.children and call.answer]
    if recording.maze:
        times = Counter(call.cell for call in done)
        again = [call for call in done if times[call.cell] > 10]
    else:
        firsts: dict[Any, Call] = {}
        again = [
            call
            for call in done
            if (seen := all_it_can_see(recording.run, call))
            and firsts.setdefault(seen, call) is not call
            and call.answer
            and call.answer.value is not None
        ]
    if len(again) <= 0.9 * len(done):
        return ""
    if trial.judge.rule:  # The question is only whether the goal can be reached.
        return (
            "The same cells are searched again and again. "
            "Once a cell has said no, can it ever say yes?"
        )
    # A memo is no cure if an answer depends on more than the arguments, such as marks.
    answers = {(recording.name(c), c.answer and c.answer.text) for c in again[:500]}
    if recording.unmarks or len(answers) > len(dict(answers)):
        return ""
    return (
        f"{recording.name(again[0])} is worked out again and again. Could a memo "
        "keep its answer? If there is one, do all the calls fill and read the same one?"
    )


def _takes_again(trial: Trial) -> str:
    taken = Counter(t.cell for t in trial.recording.turns if t.action == "take")
    for cell, times in taken.most_common(1):
        if times > 100:
            return (
                f"{cell} is taken from your list again and again. "
                "Is it marked as visited? Is that mark tested?"
            )
    return ""


def _goes_in_circles(trial: Trial) -> str:
    recording = trial.recording
    lap = [recording.name(call) for call in recording.lap]
    # A ball at a wall asks about its own cell. Any other such call has another fault.
    if not lap or (len(lap) == 1 and recording.rule != "roll"):
        return ""
    if trial.maze or (trial.run.grids and type(trial.expected) is bool):
        return (
            f"{lap[0]} is searched again while its first call is still waiting. "
            "Is it marked as visited in time? Is that mark tested? "
            "Do all the calls share their marks?"
        )
    return (
        f"{lap[-1]} goes back to {lap[0]}, whose first call is still waiting. "
        "Should it make that call? If so, what should stop the circle?"
    )


def _no_base_case(trial: Trial) -> str:
    run = trial.run
    if trial.maze or not run.final:
        return ""
    newest = run.frames[run.final.frame]
    frames = (frame for frame in run.frames if frame.function is newest.function)
    if not bytecode.calls_itself(newest.function.code) or any(f.answer for f in frames):
        return ""
    if run.stopped == "depth" or trial.recording.endless:
        return (
            "No call ever returned. Is there a base case for this? "
            "Does every call get closer to it?"
        )
    # Another way to have no base case is to run off the end of the data.
    ran_off = isinstance(run.error, IndexError) or "NoneType" in str(run.error)
    given = arguments(run, newest).values()
    is_empty = any(v is None or v in ("", ()) or v == Brief("list") for v in given)
    if ran_off and (is_empty or newest.function.deepest > 1):
        return (
            f"No call ever returned. The last one was {trial.recording.name(newest)}. "
            "Is there a base case for it, and is that tested first?"
        )
    return ""


def _drops_a_result(trial: Trial) -> str:
    run = trial.run
    dropped = {f: set(bytecode.dropped_calls(f.code)) for f in run.functions}
    for frame in map(run.frames.__getitem__, range(1, min(len(run.frames), _FRAMES))):
        if frame.parent >= 0 and _has_news(run, frame):
            line = _line_of_call(run, frame)
            if (line, frame.function.name) in dropped[
                run.frames.functions[frame.parent]
            ]:
                assert frame.answer
                return (
                    f"The call {trial.recording.as_written(frame)} on line {line} "
                    f"returned {frame.answer.text}, but that result is thrown away. "
                    "What should happen to it?"
                )
    for function, calls in dropped.items():
        if function.code.co_flags & inspect.CO_GENERATOR:
            for line, name in calls:
                if name == function.name and any(s.line == line for s in run.steps):
                    return (
                        f"The generator that line {line} makes is thrown away, so it "
                        "never runs. Is `yield from` missing?"
                    )
    return ""


def _line_of_call(run: Run, frame: Frame) -> int:
    steps = (run.steps[n] for n in reversed(range(frame.first)))
    return next(step.line for step in steps if step.frame == frame.parent)


def _has_news(run: Run, frame: Frame) -> bool:
    """Did it return something, other than a container that its caller has too?"""
    if not (frame.answer and frame.last) or frame.answer.value is None:
        return False
    value = frame.answer.value
    shared = run.steps[frame.first].values
    now = [run.steps[frame.last].values.get(name) for name in shared]
    return not (type(value) is Brief and value in now)


def _gives_none(trial: Trial) -> str:
    run = trial.run
    if run.error is None and run.result is None and trial.expected is not None:
        # A solver that looks for a path says no with None.
        if not run.frames or (trial.maze and "True or False" not in trial.flaw):
            return ""
        call, who = run.frames[0], "Your function"
    elif "NoneType" in str(run.error):
        ended = [each for each in trial.recording.calls if each.answer]
        last = max(ended, key=lambda each: each.last or 0, default=None)
        if not (last and last.answer and last.answer.value is None):
            return ""
        call = trial.recording.frame_at(last.first)
        who = f"The call {trial.recording.as_written(last)}"
    else:
        return ""
    line = run.steps[call.last or 0].line
    code = "".join(call.function.file_lines[line - 1 : line]).strip()
    if code.startswith("return "):  # So the return is not missing.
        gave = f"{who} gave None, from the return on line {line}."
        if run.error and run.final:
            return f"{gave} What does line {run.final.line} then do with it?"
        return "" if code == "return None" else f"{gave} Where did that None come from?"
    advice = "Is a return, or its value, missing?"
    last_line = run.output.rstrip().rpartition("\n")[2]
    if last_line and shown(trial.expected) in (last_line, repr(last_line)):
        advice = "Printing the answer does not return it."
    return (
        f"{who} gave None, as a function does when it ends without returning a value. "
        f"{advice}"
    )


def _is_this_call(trial: Trial) -> str:
    """Does the first call make no call, or only calls that the cases show are right?"""
    run = trial.run
    if trial.maze or trial.fault != "answer" or equal(run.result, trial.expected):
        return ""
    first = run.frames[0] if run.frames else None
    if not (
        first
        and first.last
        and bytecode.reads(first.function.code, first.function.name)
    ):
        return ""
    calls = [each for each in run.frames if each.function is first.function][1:]
    line = run.steps[first.last].line
    if not calls and line < bytecode.first_loop_line(first.function.code):
        return (
            f"It makes no recursive call, and answers on line {line}. "
            "Should this be a base case? If so, what is its answer?"
        )
    of = Snapshots().of
    known = [
        ([*map(of, case.arguments)], of(case.result)) for case in trial.judge.cases
    ]
    direct = [call for call in calls if call.parent == first.number]
    seen = [
        ([*arguments(run, c).values()], c.answer and c.answer.value) for c in direct
    ]
    if not seen or not all(
        (given, result) in known and all(map(is_complete, [*given, result]))
        for given, result in seen
    ):
        return ""
    heard = in_a_row([*dict.fromkeys(map(trial.recording.as_written, direct[:4]))])
    return (
        f"It gets the right answer from {heard}. So look at this one call: its "
        "base cases, which calls it makes, and what it does with their answers."
    )


def _no_copy(trial: Trial) -> str:
    result = trial.run.result
    lists = [x for x in result if type(x) is list] if type(result) is list else []
    if len({*map(id, lists)}) == len(lists):
        return ""
    return "Your answer holds the very same list more than once. Did you save a copy?"
