"""Work out what a recursion's answers mean, and whether it takes its marks back."""

from collections.abc import Sequence

from ..solvers import Cell
from . import bytecode
from .model import Call, arguments
from .raw import Run
from .values import Brief, Values

_SAMPLES = 9


def are_yes_or_no(calls: Sequence[Call]) -> bool:
    """Is each answer a verdict, and not a count, a distance, a list of all, or none?"""
    answers = {call.answer for call in calls if call.answer}
    kinds = {answer.kind for answer in answers}
    constants = bytecode.returned_constants(calls[0].function.code) if calls else []
    if "number" in kinds and not set(constants) <= {0, 1, None}:
        return False
    if kinds & {"number", "other"}:
        # A path, or a 1 in the style of C, is a yes if finding one ends the search.
        return not any(c.said_yes() for call in calls for c in call.children[:-1])
    return kinds != {"none"} or set(constants) != {None}


def dead_ends(run: Run, calls: Sequence[Call], goal: Cell | None) -> set[Call]:
    """The calls that found nothing, in a search that hands a best so far around.

    Such a call says no by returning the very value that it was given.
    """
    hopeful: set[Call | None] = set()
    for call in reversed(calls):
        if (call.cell == goal and not call.children) or call in hopeful:
            hopeful |= {call, call.caller}
    if not hopeful:
        return set()
    empty = [call for call in calls if call.answer and call not in hopeful]
    names = set(calls[0].function.parameters)
    for call in empty:
        assert call.answer
        given, value = arguments(run, call), call.answer.value
        names = {n for n in names if value is not None and given.get(n) == value}
        if not names:
            return set()
    return set(empty)


def takes_marks_back(run: Run, calls: Sequence[Call]) -> bool:
    """When a call is done, has all been undone that grew or was painted on the way?"""
    done = sorted(
        (c for c in calls if c.children and c.last), key=lambda c: c.last or 0
    )
    undone = [_undoes(run, call) for call in done[:_SAMPLES]]
    return 2 * sum(undone) > len(undone)


def _undoes(run: Run, call: Call) -> bool:
    last = call.last or 0
    moments = call.first, call.children[0].first, last
    before, during, after = (_sizes(run.steps[step].values) for step in moments)
    restored = [
        after.get(name, size + 1) <= size
        for name, size in before.items()
        if during.get(name, 0) > size
    ]
    stores: dict[tuple[int, Cell], list[object]] = {}
    for lookup in run.lookups:
        if lookup.change and call.first <= lookup.step <= last:
            stores.setdefault((lookup.grid, lookup.cell), []).extend(lookup.change)
    for first, *others in stores.values():
        if any(value is not first and str(value) != str(first) for value in others):
            restored.append(str(others[-1]) == str(first))
    return bool(restored) and all(restored)


def _sizes(values: Values) -> dict[str, int]:
    return {n: v.size for n, v in values.items() if type(v) is Brief and v.is_container}
