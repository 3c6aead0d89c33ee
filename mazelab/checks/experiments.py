"""Hints that come from running the code again, with one thing put right for it."""

import contextlib
import copy
import functools
import sys
from collections.abc import Iterator, Sequence
from itertools import combinations
from types import CodeType, FrameType
from typing import Any

from ..tracing import bytecode
from ..tracing.caches import CACHE
from ..words import in_a_row
from .held import Held, held_by
from .judge import AnyFunction, Trial

Saved = list[tuple[Any, Any]]  # Containers, each with a copy of what it held.


def kept_from_before(trial: Trial) -> str:
    """Does the case pass once a default argument or a global has been emptied?"""
    judge, codes = trial.judge, [each.code for each in trial.run.functions]
    for held in held_by(judge.function):
        name, value = held.name, held.value
        is_changed = any(bytecode.changes(code, name) for code in codes)
        if type(value) is CACHE and value.cache_info().currsize:
            value.cache_clear()
            if not judge.run(trial.case).failed:
                return (
                    f"Your code gets this right if the cache of {name} starts empty. "
                    "Does an answer depend on something that is not an argument?"
                )
        is_filled = isinstance(value, list | set | dict) and len(value) > 0
        is_count = type(value) in (bool, int) and value and held.home and is_changed
        if is_filled or is_count:
            with _afresh(held):
                # What the code never changes is a table of its own, and keeps nothing.
                if not judge.run(trial.case).failed and (is_changed or value):
                    start = "empty" if is_filled else f"as {type(value)()}"
                    return (
                        f"Your code gets this right if {name} starts {start}. "
                        f"{held.why_it_lasts}, so it keeps what earlier runs put in it."
                    )
    return ""


@contextlib.contextmanager
def _afresh(held: Held) -> Iterator[None]:
    saved = _save(held.value)
    if saved:
        held.value.clear()
    else:
        held.home[held.name] = type(held.value)()  # False or 0
    try:
        yield
    finally:
        _put_back(saved)
        if held.home:
            held.home[held.name] = held.value


def not_taken_back(trial: Trial) -> str:
    """Do all the cases pass, if we undo each call's changes to some variable?"""
    judge, calls = trial.judge, trial.recording.calls
    if not (judge.cases and calls) or trial.run.stopped:
        return ""
    if trial.maze and type(trial.expected) is bool:
        return ""  # In a search for a yes or a no, the marks should stay.
    code, changed = calls[0].function.code, _changed_by_a_call(trial)
    for names in [*combinations(changed, 1), *combinations(changed, 2)]:
        for caller_chooses in False, True:
            tidy = _with_undo(judge.function, code, names, caller_chooses)
            cases = trial.case, *judge.cases
            if not any(judge.run(case, function=tidy).failed for case in cases):
                verb = "is" if len(names) == 1 else "are"
                return (
                    f"When a call returns, {in_a_row(list(names))} {verb} not as "
                    "before. If that is undone, your code passes. "
                    "Is each choice taken back, whichever way the call ends?"
                )
    return _taken_back_wrongly(trial, changed)


def _changed_by_a_call(trial: Trial) -> dict[str, tuple[str, str]]:
    """The variables that a call left different, each as it was before and after."""
    heap = trial.run.heap
    changed: dict[str, tuple[str, str]] = {}
    for call in trial.recording.calls[:200]:
        before, after = heap.at(call.first), heap.at(call.last or len(trial.run.steps))
        for name, value in before.variables.items():
            if before.thing(value) and after.variables.get(name) == value:
                if before.texts[name] != after.texts[name] and len(changed) < 4:
                    changed[name] = before.texts[name], after.texts[name]
    return changed


def _taken_back_wrongly(trial: Trial, changed: dict[str, tuple[str, str]]) -> str:
    """No undo of ours can mend `chosen.remove(x)`, but it leaves a plain trace."""
    code = trial.recording.calls[0].function.code
    for name, (before, after) in changed.items():
        if sorted(before) == sorted(after) and bytecode.reads(code, "remove"):
            if before.startswith("[") and len(before) < 60:
                return (
                    f"{name} is {before} when a call begins, but {after} when it "
                    "returns. remove takes out the first such item, not the newest."
                )
    return ""


def _with_undo(
    function: AnyFunction, code: CodeType, names: Sequence[str], caller_chooses: bool
) -> AnyFunction:
    """A choice is made either by the call itself, or by its caller just before it."""
    stack: list[Saved] = []

    def undo(frame: FrameType, event: str, result: Any) -> None:
        if frame.f_code is code and event == "call":
            values = (frame.f_locals.get(n, frame.f_globals.get(n)) for n in names)
            stack.append([pair for value in values for pair in _save(value)])
        elif frame.f_code is code and event == "return":
            own = stack.pop()
            if stack and result is not True:  # A search that succeeds keeps its work.
                _put_back(stack[-1] if caller_chooses else own)

    @functools.wraps(function)
    def call(*arguments: Any) -> Any:
        sys.setprofile(undo)  # The tracer uses the other hook, sys.settrace.
        try:
            return function(*arguments)
        finally:
            sys.setprofile(None)

    return call


def _save(value: Any) -> Saved:
    """A container, and its rows if it is a board."""
    if not isinstance(value, list | set | dict):
        return []
    rows = [row for row in value if type(row) is list]
    return [(each, copy.copy(each)) for each in [value, *rows]]


def _put_back(saved: Saved) -> None:
    for container, items in saved:
        if isinstance(container, list):
            container[:] = items
        elif container != items:
            container.clear()
            container.update(items)
