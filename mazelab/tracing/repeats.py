"""Find the calls that only do again what an earlier call did."""

from collections.abc import Sequence
from typing import Any

from .raw import Run
from .values import is_complete


def find_repeats(run: Run, calls: Sequence[Any]) -> set[Any]:
    """A repeat saw all that the earlier call saw, and gave the same answer."""
    firsts: dict[Any, Any] = {}
    repeats = set()
    for call in calls:
        if (seen := all_it_can_see(run, call)) is not None:
            first = firsts.setdefault(seen, call)
            if first is not call and _does_the_same(run, first, call):
                repeats.add(call)
    return repeats


def all_it_can_see(run: Run, call: Any) -> tuple[Any, ...] | None:
    """The answer is None if some of it is hidden from us."""
    values, data = run.steps[call.first].values, run.heap.at(call.first)
    short = [value for name, value in values.items() if name not in data.variables]
    if not (call.function.is_predictable and data.is_whole):
        return None
    if not all(map(is_complete, short)) or set(call.function.parameters) - set(values):
        return None
    return call.function, repr(short), data.fingerprint


def _does_the_same(run: Run, first: Any, call: Any) -> bool:
    if first.last is None:
        return True  # It is still waiting, so the recursion goes in circles.
    if call.last is None or call.answer is None or call.answer != first.answer:
        return False
    # A call that prints, or that has no answer, is there for what it does.
    prints = run.steps[call.last].printed > run.steps[call.first].printed
    same_length = call.last - call.first == first.last - first.first
    return same_length and call.answer.value is not None and not prints
