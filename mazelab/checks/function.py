"""Try any function on a list of cases."""

import copy
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import Any, NamedTuple

from ..tracing.limits import DEEPEST, MAX_DEPTH, Limits, RecursionLimit
from ..tracing.recorder import require_solver
from ..tracing.runner import on_a_large_stack
from ..words import count, error_text
from .compare import equal, shown, where_they_differ
from .judge import AnyFunction, Endless, Judge, Trial, to_the_end
from .report import Report
from .verdict import report_a_failure, report_a_pass

_STEPS_FOR_A_CASE = 1_000_000  # Enough for a naive fib(25).


class Case(NamedTuple):
    """Arguments, and what the function must do with them."""

    arguments: Sequence[Any]
    result: Any
    afterward: dict[int, Any]  # What some of the arguments must then hold, by place.
    lines: list[str] | None  # What it must print, if that counts.


def check_function(
    function: AnyFunction,
    cases: Iterable[Any],
    *,
    reference: AnyFunction | None = None,
    recursive: bool = False,
    effects: bool | None = None,
    same: Callable[[Any, Any], Any] | None = None,
    max_steps: int | None = None,
    max_depth: int | None = None,
) -> Report:
    """Try a function on each case: its arguments, and last the expected result.

    reference   a function whose answers are right. A case then holds only arguments.
    recursive   refuse code that has no recursion of its own
    effects     it must also change its arguments, and print, as the reference does.
                By default it must, if the reference always returns the same value.
    same        same(answer, expected) replaces the usual comparison
    max_steps   how long one run may take (1,000,000 steps)
    max_depth   how deep one run may go (12,000 calls)
    """
    for given in function, reference or function, same or function:
        require_solver(given)
    cases = list(cases) if isinstance(cases, Iterable) else []
    if not cases or not (
        reference or all(isinstance(case, tuple | list) and case for case in cases)
    ):
        form = "(argument, ...)" if reference else "(argument, ..., expected)"
        raise ValueError(f"Give the cases as a list of {form}.")
    if effects and not reference:
        raise ValueError("effects=True needs a reference=, to show what they are.")
    judge = FunctionJudge(function, max_steps, max_depth, same or equal)

    def report() -> Report:
        if reference:
            judge.cases = _as_the_reference_does(judge, reference, cases, effects)
        else:
            judge.cases = [Case(case[:-1], case[-1], {}, None) for case in cases]
        passed = []
        for case in judge.cases:
            if (trial := judge.run(case, noted=True)).failed:
                return report_a_failure(trial)
            passed.append(trial)
        praise = f"Your code is right in {count(len(passed), 'case')}."
        return report_a_pass(passed, recursive, praise)

    return on_a_large_stack(report)


class FunctionJudge(Judge):
    def __init__(
        self,
        function: AnyFunction,
        max_steps: int | None,
        max_depth: int | None,
        same: Callable[[Any, Any], Any],
    ) -> None:
        super().__init__(function, max_steps, max_depth)
        self.limits = Limits(
            _STEPS_FOR_A_CASE if max_steps is None else max_steps,
            MAX_DEPTH if max_depth is None else max_depth,
        )
        self._same = same

    def run(
        self, case: Case, *, noted: bool = False, function: AnyFunction | None = None
    ) -> Trial:
        given, limits = _copy_of(case.arguments), replace(self.limits, noted=noted)
        run = self.call(to_the_end(function or self.function), given, limits)
        flaw = ""
        if not run.stopped and run.error is None:
            flaw = self._flaw(case, run.result, given, _lines(run.output))
        return Trial(self, case, run, case.result, flaw)

    def _flaw(self, case: Case, result: Any, given: Any, lines: list[str]) -> str:
        for place, right in case.afterward.items():
            if not equal(given[place], right):
                which = f"argument {place + 1}" if len(given) > 1 else "its argument"
                return (
                    f"should leave {which} as {shown(right)}, but it left "
                    f"{shown(given[place])}.{where_they_differ(given[place], right)}"
                )
        if case.lines is not None and lines != case.lines:
            return _misprint(lines, case.lines)
        if self._agree(result, case.result):
            return ""
        where = where_they_differ(result, case.result) if self._same is equal else ""
        right, wrong = shown(case.result), shown(result)
        return f"should return {right}, but it returned {wrong}.{where}"

    def _agree(self, answer: Any, expected: Any) -> bool:
        try:
            return bool(self._same(answer, expected))
        except Exception:  # An answer of the wrong type, unless `same` is broken.
            self._same(expected, expected)
            return False

    def was_getting_on(self, trial: Trial) -> bool:
        """Did it use up its steps while its recursive calls were giving answers?"""
        frames = trial.run.frames
        newest = [frames[n] for n in range(len(frames))[-50:]]
        is_answering = any(f.answer and f.function.deepest > 1 for f in newest)
        return trial.run.stopped in ("steps", "time") and is_answering

    def finding(self, trial: Trial, what_it_did: str) -> str:
        case = trial.case
        call = _written(self.function, case.arguments)
        if trial.fault == "answer":
            return f"{call} {what_it_did}"
        if case.result is None and (case.afterward or case.lines):
            return f"{call} {what_it_did}"
        return f"{call} should return {shown(case.result)}, but it {what_it_did}"


def _as_the_reference_does(
    judge: FunctionJudge, reference: AnyFunction, cases: list[Any], effects: bool | None
) -> list[Case]:
    done = [_answered(judge, reference, case) for case in cases]
    if effects is None:
        effects = all(equal(case.result, done[0].result) for case in done)
    # Only the effects that the reference has, in one case or another, are compared.
    prints = effects and any(case.lines for case in done)
    changed = {
        place
        for case in done
        for place, value in case.afterward.items()
        if effects and not equal(value, case.arguments[place])
    }
    return [
        case._replace(
            afterward={n: value for n, value in case.afterward.items() if n in changed},
            lines=case.lines if prints else None,
        )
        for case in done
    ]


def _answered(judge: FunctionJudge, reference: AnyFunction, case: Any) -> Case:
    arguments = case if isinstance(case, tuple | list) else [case]
    given = _copy_of(arguments)
    run = judge.call(to_the_end(reference), given, judge.limits)
    if run.stopped or isinstance(run.result, Endless):
        why = "it did not finish. Use a smaller case, or raise max_steps or max_depth."
    elif run.error is not None:
        why = (
            f"{error_text(run.error)}. With a reference, a case holds only arguments. "
            "Write one that is a list or a tuple as ([1, 2],)."
        )
    else:
        return Case(arguments, run.result, dict(enumerate(given)), _lines(run.output))
    raise ValueError(f"The reference failed on {_written(reference, arguments)}: {why}")


def _copy_of(arguments: Sequence[Any]) -> Sequence[Any]:
    """Copying a long linked list is a deep recursion too."""
    limit = RecursionLimit(DEEPEST)
    limit.begin()
    try:
        return copy.deepcopy(arguments)
    finally:
        limit.end(keep_its_setting=False)


def _lines(printed: str) -> list[str]:
    """Spaces and blank lines at the end cannot be seen, so they do not count."""
    return [line.rstrip() for line in printed.rstrip().splitlines()]


def _misprint(lines: list[str], right: list[str]) -> str:
    pairs = enumerate(zip_longest(lines, right), 1)
    number, (got, wanted) = next(each for each in pairs if each[1][0] != each[1][1])
    if wanted is None:
        return (
            f"should print {count(len(right), 'line')}, but it went on: {shown(got)}."
        )
    if got is not None:
        did = f"printed {shown(got)}"
    else:
        did = (
            f"stopped after {count(len(lines), 'line')}" if lines else "printed nothing"
        )
    return f"should print {shown(wanted)} as line {number} of its output, but it {did}."


def _written(function: AnyFunction, arguments: Sequence[Any]) -> str:
    name = getattr(function, "__name__", "")
    name = name if name.isidentifier() else "function"
    return f"{name}({', '.join(map(shown, arguments))})"
