"""Turn the trials of `check` or `check_function` into a report."""

from collections.abc import Collection, Sequence
from types import CodeType

from .. import solvers
from ..mazes.pathfinding import solve
from ..tracing import bytecode
from ..tracing.caches import CACHE
from ..tracing.narration import why_stopped
from ..tracing.raw import Run
from ..words import count, error_text
from .experiments import kept_from_before
from .held import Held, held_by, is_own_function
from .hints import likely_mistake, unwritten_helper
from .judge import Trial
from .report import UNWRITTEN, Report


def report_a_failure(trial: Trial) -> Report:
    if _is_unwritten(trial.run):
        return Report("unwritten", UNWRITTEN, unwritten_helper(trial))
    hint = "" if trial.fault == "slow" else kept_from_before(trial)
    if not hint:
        trial = trial.judge.smallest(trial)
        hint = likely_mistake(trial)
    finding = trial.judge.finding(trial, _what_it_did(trial))
    verdict = "slow" if trial.fault == "slow" else "wrong"
    return Report(verdict, finding, hint, trial.trace)


def report_a_pass(trials: Sequence[Trial], recursive: bool, praise: str) -> Report:
    if recursive and (finding := _why_not_recursive(trials)):
        return Report("wrong", finding)
    return Report("right", praise)


def _is_unwritten(run: Run) -> bool:
    """Is the function still a placeholder: `...`, `pass` or NotImplementedError?"""
    if isinstance(run.error, NotImplementedError) or run.result is ...:
        return True
    if run.result is not None or run.error is not None or run.stopped:
        return False
    # The last function to do anything may be behind a wrapper or a lambda.
    steps = (run.steps[n] for n in reversed(range(len(run.steps))))
    last = next((step for step in steps if step.kind != "return"), None)
    return last is not None and bytecode.is_empty(run.frames.functions[last.frame].code)


def _what_it_did(trial: Trial) -> str:
    """The end of a sentence that begins "Your code".

    A limit's keyword is named only if nobody has set it, and raising it could help.
    """
    run, judge, place = trial.run, trial.judge, ""
    if run.final:
        name = run.frames.functions[run.final.frame].name
        place = f" (on line {run.final.line} of {name})"
    if not run.stopped:
        if run.error is None:
            return trial.flaw
        return f"raised {error_text(run.error)}{place}."
    if run.stopped == "steps":
        steps = count(run.limits.steps, "step")
        if judge.max_steps or trial.recording.endless:
            return f"was still running after {steps}{place}."
        return f"was still running at the max_steps limit of {steps}{place}."
    if run.stopped == "memory":
        return f"was stopped, because it kept taking more memory{place}."
    why = why_stopped(trial.recording)
    if run.stopped == "overflow" and not trial.recording.endless:
        return (
            "used up Python's own stack, which is small for calls that go through "
            f"any(), a cache or other built-in code. No limit can change that. {why}"
        )
    if run.stopped == "depth" and not (judge.max_depth or trial.recording.lap):
        return f"did not finish within max_depth. {why}"
    return f"did not finish. {why}"


def _why_not_recursive(trials: Sequence[Trial]) -> str:
    """A sentence, unless these runs show a recursion of the student's own."""
    ran = [function for trial in trials for function in trial.run.functions]
    held = held_by(trials[0].judge.function)
    borrowed = {f.name for f in ran if f.code.co_filename == solvers.__file__}
    if any(each.value is solve for each in held):
        borrowed.add("solve")
    if borrowed:
        return (
            f"The answers are right, but your code hands the work to mazelab's own "
            f"{min(borrowed)}. Write the recursion yourself."
        )
    if any(f.deepest > 1 for f in ran) or _has_a_memo(held, {f.code for f in ran}):
        return ""
    return (
        "The answers are right, but no function in your code ever called itself. "
        "This exercise asks for recursion."
    )


def _has_a_memo(held: Sequence[Held], ran: Collection[CodeType]) -> bool:
    """A memo that earlier runs have filled can answer before any recursion."""
    if any(type(each.value) is CACHE for each in held):
        return any(map(bytecode.calls_itself, ran))  # We emptied it, so this ran.
    codes = [each.value.__code__ for each in held if is_own_function(each.value)]
    stores = any(
        bytecode.changes_objects(code) or {"append", "setdefault"} & {*code.co_names}
        for code in codes
    )
    filled = [h.name for h in held if isinstance(h.value, list | dict) and h.value]
    is_read = any(bytecode.reads(code, name) for code in ran for name in filled)
    return stores and is_read and any(map(bytecode.calls_itself, codes))
