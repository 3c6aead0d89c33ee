"""Work out what a recursion's answers mean, and whether it takes its marks back."""

from collections.abc import Sequence

from ..solvers import Cell
from . import bytecode
from .find_search.result import Tree
from .model import Call, arguments
from .raw import Frame, Function, Run
from .values import Answer, Brief, Values

_SAMPLES = 9


def are_yes_or_no(calls: Sequence[Call]) -> bool:
    """Is each answer a verdict, and not a count, a distance, a list of all, or none?"""
    answers = {call.answer for call in calls if call.answer}
    kinds = {answer.kind for answer in answers}
    if "number" in kinds and not _says_0_or_1(calls[0].function):
        return False
    if kinds & {"number", "other"}:
        # A path or a 1 is a yes if finding one ends the search.
        return not any(c.said_yes() for call in calls for c in call.children[:-1])
    constants = bytecode.returned_constants(calls[0].function.code)
    return kinds != {"none"} or set(constants) != {None}


def _says_0_or_1(function: Function) -> bool:
    """Is it written in the style of C, with no number that is computed?"""
    return set(bytecode.returned_constants(function.code)) <= {0, 1, None}


def is_recalled(frame: Frame, earlier: Answer | None) -> bool:
    """Did a call that went no further give the number that its cell gave before?

    Then it is a memo that answers, and not a mark that refuses.
    """
    assert frame.answer
    same = frame.answer == earlier and frame.answer.kind == "number"
    return frame.answer.cached or (same and not _says_0_or_1(frame.function))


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


def takes_marks_back(run: Run, tree: Tree) -> bool:
    """When a call is done, has all been undone that grew or was painted on the way?"""
    pairs = zip(tree.callers[::-1], tree.frames[::-1], strict=True)
    first_calls = {tree.frames[n].number: frame for n, frame in pairs if n >= 0}
    done = sorted((last, n) for n in first_calls if (last := run.frames[n].last))
    undone = [
        _undoes(run, run.frames[n].first, first_calls[n].first, last)
        for last, n in done[:_SAMPLES]
    ]
    return 2 * sum(undone) > len(undone)


def _undoes(run: Run, first: int, middle: int, last: int) -> bool:
    before, during, after = (_sizes(run.steps[n].values) for n in (first, middle, last))
    restored = [
        after.get(name, size + 1) <= size
        for name, size in before.items()
        if during.get(name, 0) > size
    ]
    stores: dict[tuple[int, Cell], list[object]] = {}
    for lookup in run.lookups:
        if lookup.change and first <= lookup.step <= last:
            stores.setdefault((lookup.grid, lookup.cell), []).extend(lookup.change)
    for old, *others in stores.values():
        if any(value is not old and str(value) != str(old) for value in others):
            restored.append(str(others[-1]) == str(old))
    return bool(restored) and all(restored)


def _sizes(values: Values) -> dict[str, int]:
    return {n: v.size for n, v in values.items() if type(v) is Brief and v.is_container}
