"""Work out what a recursion's answers mean, and whether it takes its marks back."""

from collections.abc import Sequence

from ..solvers import Cell
from .find_search.result import Tree
from .model import Call
from .raw import Frame, Run
from .values import Brief, Values, brief_text

_SAMPLES = 9


def are_yes_or_no(calls: Sequence[Call]) -> bool:
    """Is each answer a verdict, and not a count, a distance, a list of all, or none?"""
    kinds = {call.answer.kind for call in calls if call.answer}
    if "number" in kinds or kinds == {"none"}:
        return False
    if "other" in kinds:  # A path is a yes if finding one ends the search.
        return not any(c.said_yes() for call in calls for c in call.children[:-1])
    return True


def takes_marks_back(run: Run, tree: Tree) -> bool:
    """When a call is done, has all been undone that grew or was painted on the way?"""
    pairs = zip(tree.callers[::-1], tree.frames[::-1], strict=True)
    first_calls = {tree.frames[n].number: frame for n, frame in pairs if n >= 0}
    done = sorted((last, n) for n in first_calls if (last := run.frames[n].last))
    # The calls on a path that was found keep their marks in any case.
    done = [(last, n) for last, n in done if not _found_a_path(run.frames[n])]
    return bool(done) and all(
        _undoes(run, run.frames[n].first, first_calls[n].first, last)
        for last, n in done[:_SAMPLES]
    )


def _found_a_path(frame: Frame) -> bool:
    return bool(frame.answer and frame.answer.kind == "bool" and frame.answer.yes)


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
        before_it, *texts = map(brief_text, [old, *others])
        if set(texts) != {before_it}:
            restored.append(texts[-1] == before_it)
    return bool(restored) and all(restored)


def _sizes(values: Values) -> dict[str, int]:
    return {n: v.size for n, v in values.items() if type(v) is Brief and v.is_container}
