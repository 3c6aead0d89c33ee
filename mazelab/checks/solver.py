"""Compare a student's solver with `solve`, and find a small maze that breaks it."""

import functools
import inspect
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from ..maze import Maze, require_maze, require_rule
from ..tracing.limits import Limits
from ..tracing.recorder import Solver, grid_for, require_solver
from ..tracing.runner import on_a_large_stack
from ..words import count
from .hints import likely_mistake
from .judge import STEPS_TO_SEARCH, Judge, Trial, open_cells
from .leftovers import kept_from_before
from .report import UNWRITTEN, Report
from .runs import how_it_failed, is_unwritten, shown, why_not_recursive
from .suite import KINDS, Kinds, Suite, is_of, simpler, suite
from .task import Task

_STEPS_TO_SHRINK = 150_000
_USUAL_STEPS_PER_CELL = 40


class Sweep(NamedTuple):
    """What came of trying one maze after another."""

    passed: list[Trial]
    failure: Trial | None
    left_out: int  # Mazes that were skipped because the solver takes many steps.


def check(
    solver: Solver,
    rule: str = "walk",
    *,
    returns: str = "bool",
    symbols: Sequence[Any] = (0, 1),
    mazes: str | Maze | Iterable[Maze] | None = None,
    reference: Solver | None = None,
    recursive: bool = False,
    max_steps: int | None = None,
    max_depth: int | None = None,
) -> Report:
    """Try solver(grid, start, goal) on many mazes, smallest first.

    returns     "bool", or "path": a list of cells, or None if there is no path
    symbols     what the grid holds for an open cell, and for a wall
    mazes       your own, or any of "corners", "square", "walled" and "forward"
    reference   a function whose answers are the right ones
    recursive   refuse code that has no recursion of its own
    max_steps   how long one run may take
    max_depth   how deep one run may go

    This is not a sandbox: the solver can do whatever any Python code can.
    """
    require_solver(solver)
    require_solver(solver if reference is None else reference)
    require_rule(rule)
    if returns not in ("bool", "path"):
        raise ValueError(f'returns is {returns!r}. Use "bool" or "path".')
    grid_for(Maze([[0]]), symbols)  # These two raise if they are given nonsense.
    Limits(1 if max_steps is None else max_steps, 1 if max_depth is None else max_depth)
    task = Task(rule, returns, tuple(symbols), reference, *_chosen(mazes))
    judge = Judge(solver, task, max_steps, max_depth)
    return on_a_large_stack(lambda: _report(judge, recursive))


def _report(judge: Judge, recursive: bool) -> Report:
    solver, sweep = judge.solver, _sweep(judge)
    if sweep.failure and not sweep.failure.run.stopped:
        # Our cells also equal lists, which `type(start) == tuple` can tell.
        strict = Judge(
            _with_plain_tuples(solver), judge.task, judge.max_steps, judge.max_depth
        )
        if not strict.run(sweep.failure.maze).failed:
            again = _sweep(strict)
            if len(again.passed) > len(sweep.passed):
                judge, sweep = strict, again
    if sweep.failure:
        return _explain(judge, sweep.failure)
    if not sweep.passed:
        raise ValueError("The reference was too slow on every maze. Raise max_steps.")
    runs = [trial.run for trial in sweep.passed]
    if recursive and (finding := why_not_recursive(solver, runs)):
        return Report("wrong", finding)
    return Report("right", _praise(sweep))


def _chosen(mazes: Any) -> tuple[Kinds, list[Maze]]:
    """The kinds of maze that are asked for, and any mazes that are given outright."""
    if mazes is None:
        return frozenset(), []
    if isinstance(mazes, str):
        mazes = mazes.replace(",", " ").split()
    items: list[Any] = [*mazes] if np.iterable(mazes) else [mazes]
    if not items or any(isinstance(item, str) for item in items):
        if not items or not all(isinstance(i, str) and i in KINDS for i in items):
            raise ValueError(
                f"mazes is {shown(items)}. Give a list of Maze objects, or else any "
                'of "corners", "square", "walled" and "forward", such as '
                '"corners square".'
            )
        return frozenset(items), []
    for item in items:
        require_maze(item)
    kinds = [k for k in KINDS if all(is_of(maze, frozenset([k])) for maze in items)]
    return frozenset(kinds), sorted(items, key=lambda maze: maze.walls.size)


def _with_plain_tuples(solver: Solver) -> Solver:
    @functools.wraps(solver)
    def call(grid: Any, start: Any, goal: Any) -> Any:
        return solver(grid, tuple(start), tuple(goal))

    return call


def _sweep(judge: Judge) -> Sweep:
    """Try mazes until one fails. The more steps a solver takes, the fewer it gets."""
    own = judge.task.own_mazes
    small, hard, large = Suite([], own, []) if own else suite(judge.task.kinds)
    pace = _USUAL_STEPS_PER_CELL * max(1, (judge.max_steps or 0) // STEPS_TO_SEARCH)
    allowed = judge.spent + 20_000
    passed: list[Trial] = []
    left_out = 0
    for part in small, hard, large:
        for maze in part:
            allowed += pace * open_cells(maze)
            if part is small and judge.spent > allowed:
                left_out += 1
                continue
            if not judge.knows(maze):
                continue
            trial = judge.look(maze)
            if not trial.failed:
                passed.append(trial)
            elif part is large and passed and _ran_out(trial, passed[-1]):
                left_out += 1
            else:
                return Sweep(passed, trial, left_out)
    return Sweep(passed, None, left_out)


def _ran_out(trial: Trial, before: Trial) -> bool:
    """A right solver can meet a limit in a large maze, if it prints at every step."""
    is_heavy = before.run.taken > 200 * open_cells(before.maze)
    return (is_heavy and trial.run.stopped == "steps") or trial.fault == "slow"


def _praise(sweep: Sweep) -> str:
    tried = count(len(sweep.passed), "maze")
    if sweep.left_out:
        return (
            f"Your code is right on {tried}. "
            f"It takes many steps, so {sweep.left_out} more went untried."
        )
    if len(sweep.passed) == 1:
        return f"Your code is right on {tried}."
    return f"Your code is right on all {tried}."


def _explain(judge: Judge, trial: Trial) -> Report:
    if finding := _why_it_cannot_be_called(judge):
        return Report("wrong", finding, "", trial.trace)
    if is_unwritten(trial.run):
        return Report("unwritten", UNWRITTEN)
    if trial.fault == "slow":
        rows, cols = trial.maze.shape
        finding = (
            f"Every answer so far was right. But then came this {rows}×{cols} maze. "
            f"{_what_it_did(trial)}"
        )
        return Report("slow", finding, likely_mistake(judge, trial), trial.trace)
    maze = trial.maze
    hint = kept_from_before(judge.solver, trial.run, lambda: not judge.run(maze).failed)
    if not hint:
        trial = _shrink(judge, trial)
        hint = likely_mistake(judge, trial)
    expectation = judge.task.expectation(trial.maze, trial.expected)
    return Report("wrong", f"{expectation} {_what_it_did(trial)}", hint, trial.trace)


def _what_it_did(trial: Trial) -> str:
    return f"Your code {how_it_failed(trial.run, trial.trace.recording) or trial.flaw}"


def _why_it_cannot_be_called(judge: Judge) -> str:
    try:
        parameters = inspect.signature(judge.solver, follow_wrapped=False)
    except ValueError:  # Some built-in functions do not say what they take.
        return ""
    try:
        parameters.bind("grid", "start", "goal")
    except TypeError:
        floor, wall = judge.task.symbols
        return (
            f"Your function takes ({', '.join(parameters.parameters)}), but it is "
            "given three arguments: (grid, start, goal). The grid is a list of rows, "
            f"with {floor!r} for an open cell and {wall!r} for a wall. The start and "
            "the goal are each (row, col). Any other parameter needs a default value."
        )
    return ""


def _shrink(judge: Judge, trial: Trial) -> Trial:
    """Take away rows, columns and walls for as long as the solver still fails."""
    if judge.task.own_mazes:
        return trial
    give_up = judge.spent + _STEPS_TO_SHRINK
    while True:
        for maze in filter(judge.knows, simpler(trial.maze, judge.task.kinds)):
            if judge.spent > give_up:
                return trial
            smaller = judge.look(maze)
            if smaller.fault == trial.fault:
                trial = smaller
                break
        else:
            return trial
