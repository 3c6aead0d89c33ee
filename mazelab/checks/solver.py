"""Compare a student's solver with `solve`, and find a small maze that breaks it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ..maze import Maze, require_maze, require_rule
from ..tracing.limits import Limits
from ..tracing.recorder import Solver, grid_for, require_solver
from ..words import count
from . import hints
from .judge import Adapter, Judge, Ledger, Sweep, Trial, says_yes
from .readings import advice, differences, other_reading
from .report import UNWRITTEN, Report
from .runs import is_unwritten, shown, why_not_recursive
from .suite import KINDS, Kinds, is_of, simpler, suite

_STEPS_TO_SHRINK = 150_000

# A maze's cells also equal lists, which `type(start) == tuple` can tell.
_PLAIN_TUPLES = Adapter("grid, tuple(start), tuple(goal)")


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
    terms = rule, returns, tuple(symbols), *_chosen(mazes), reference
    judge = Judge(solver, *terms, max_steps, max_depth, Ledger())
    first, sweep = hints.first_run(judge), judge.sweep()
    if sweep.failure and not sweep.failure.run.stopped:
        strict = replace(judge, arguments=_PLAIN_TUPLES)
        if not strict.fails(sweep.failure.maze):
            if len((other := strict.sweep()).passed) > len(sweep.passed):
                judge, sweep = strict, other
    if sweep.failure:
        return _explain(judge, sweep.failure, first + sweep.passed, recursive)
    if not sweep.passed:
        raise ValueError("The reference was too slow on every maze. Raise max_steps.")
    runs = [trial.run for trial in sweep.passed]
    if recursive and (finding := why_not_recursive(solver, runs)):
        return Report("wrong", finding)
    return Report("right", _praise(sweep, 10 * (max_steps or 200_000)))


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


def _praise(sweep: Sweep, steps: int) -> str:
    tried = count(len(sweep.passed), "maze")
    if not sweep.left_out:
        return f"Your code is right on {'all ' * (len(sweep.passed) > 1)}{tried}."
    return (
        f"Your code is right on {tried}. It takes many steps, so {sweep.left_out} "
        f"more went untried. To try them, give the check max_steps={steps:_}."
    )


def _explain(
    judge: Judge, trial: Trial, earlier: list[Trial], recursive: bool
) -> Report:
    if is_unwritten(trial.run):
        return Report("unwritten", UNWRITTEN)
    if trial.fault == "slow":
        rows, cols = trial.maze.shape
        finding = trial.what_happened
        if trial.run.stopped == "steps":
            finding = (
                f"Your code was still searching at the limit of "
                f"{trial.run.limits.steps:,} steps (max_steps)."
            )
        finding = (
            f"Every answer so far was right. But then came this {rows}×{cols} maze. "
            f"{finding}"
        )
        return Report("slow", finding, hints.likely_mistake(judge, trial), trial.trace)
    if not (hint := hints.looks_elsewhere(judge, trial, earlier)):
        reading = other_reading(judge, trial)
        is_large = trial.maze in suite(judge.kinds).large and not judge.own_mazes
        trial = _shrink(judge, trial)
        hint = _hint(judge, trial, reading, recursive)
        if is_large and not hint:
            hint = (
                f"Your code was right on the {len(earlier)} mazes before this one. "
                "What in it depends on the size of the maze, or the length of the way?"
            )
    finding = f"{_expectation(judge, trial)} {trial.what_happened}"
    return Report("wrong", finding, hint, trial.trace)


def _hint(judge: Judge, trial: Trial, reading: Judge | None, recursive: bool) -> str:
    """A solver that is right for other mazes may have assumed them, or slipped."""
    if not reading:
        return hints.likely_mistake(judge, trial)
    told = advice(judge, reading, recursive)
    if slow := reading.sweep().failure:
        why = hints.likely_mistake(reading, slow)
        told = f"{told} It must also get quicker on larger mazes. {why}".strip()
    if differences(judge, replace(reading, kinds=judge.kinds, rule=judge.rule)):
        only_none = trial.run.result is None and len(differences(judge, reading)) == 1
        forgot = only_none and reading.answer.source == "bool({})"
        return hints.likely_mistake(judge, trial) if forgot else told
    return f"{hints.likely_mistake(judge, trial)} {told}".strip()


def _expectation(judge: Judge, trial: Trial) -> str:
    start, goal, yes = trial.maze.start, trial.maze.goal, says_yes(trial.expected)
    answer = shown(trial.expected)
    if judge.returns == "path":
        answer = "a list of cells" if yes else "None"
    if judge.reference:
        return f"In this maze, from {start} to {goal}, the expected answer is {answer}."
    if start == goal:
        fact = f"the start {start} is already the goal"
    elif judge.rule == "roll":
        fact = f"a ball at {start} {'can' if yes else 'cannot'} stop on {goal}"
    else:
        fact = f"there is {'a' if yes else 'no'} path from {start} to {goal}"
    return f"In this maze {fact}, so the expected answer is {answer}."


def _shrink(judge: Judge, trial: Trial) -> Trial:
    """Take away rows, columns and walls for as long as the solver still fails."""
    can_go_on = judge.ledger.budget(0 if judge.own_mazes else _STEPS_TO_SHRINK)
    mazes = simpler(trial.maze, judge.kinds)
    while can_go_on() and (maze := next(mazes, None)):
        if judge.knows(maze) and (smaller := judge.look(maze)).fault == trial.fault:
            trial, mazes = smaller, simpler(maze, judge.kinds)
    return trial
