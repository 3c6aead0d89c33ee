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
from .compare import shown
from .judge import Trial
from .maze_judge import STEPS_TO_SEARCH, MazeJudge, open_cells
from .report import Report
from .suite import KINDS, Kinds, Suite, is_of, suite
from .task import Task
from .verdict import report_a_failure, report_a_pass

_USUAL_STEPS_PER_CELL = 40


class Sweep(NamedTuple):
    """What came of trying one maze after another."""

    passed: list[Trial]
    failure: Trial | None
    left_out: int  # Mazes that were skipped because the solver takes many steps.
    too_deep: int = 0  # Mazes in which Python's own stack ran out.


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
    judge = MazeJudge(solver, task, max_steps, max_depth)
    return on_a_large_stack(lambda: _report(judge, recursive))


def _report(judge: MazeJudge, recursive: bool) -> Report:
    solver, sweep = judge.function, _sweep(judge)
    if sweep.failure and not sweep.failure.run.stopped:
        # Our cells also equal lists, which `type(start) == tuple` can tell.
        strict = MazeJudge(
            _with_plain_tuples(solver), judge.task, judge.max_steps, judge.max_depth
        )
        if not strict.run(sweep.failure.maze).failed:
            again = _sweep(strict)
            if len(again.passed) > len(sweep.passed):
                judge, sweep = strict, again
    if sweep.failure:
        if finding := _why_it_cannot_be_called(judge):
            return Report("wrong", finding, "", sweep.failure.trace)
        return report_a_failure(sweep.failure)
    if not sweep.passed:
        raise ValueError("The reference was too slow on every maze. Raise max_steps.")
    return report_a_pass(sweep.passed, recursive, _praise(sweep))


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


def _sweep(judge: MazeJudge) -> Sweep:
    """Try mazes until one fails. The more steps a solver takes, the fewer it gets."""
    own = judge.task.own_mazes
    small, hard, large = Suite([], own, []) if own else suite(judge.task.kinds)
    pace = _USUAL_STEPS_PER_CELL * max(1, (judge.max_steps or 0) // STEPS_TO_SEARCH)
    allowed = judge.spent + 20_000
    passed: list[Trial] = []
    left_out = too_deep = 0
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
            elif (
                part is large
                and trial.run.stopped == "overflow"
                and trial.fault == "slow"
            ):
                too_deep += 1
            elif part is large and passed and _ran_out(trial, passed[-1]):
                left_out += 1
            else:
                return Sweep(passed, trial, left_out)
    return Sweep(passed, None, left_out, too_deep)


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
    if sweep.too_deep:
        return (
            f"Your code is right on {tried}. On {sweep.too_deep} more, Python's own "
            "stack was too small for it."
        )
    if len(sweep.passed) == 1:
        return f"Your code is right on {tried}."
    return f"Your code is right on all {tried}."


def _why_it_cannot_be_called(judge: MazeJudge) -> str:
    try:
        parameters = inspect.signature(judge.function, follow_wrapped=False)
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
