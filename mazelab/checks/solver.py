"""Compare a student's solver with `solve`, and find a small maze that breaks it."""

import dis
from collections.abc import Iterator

import numpy as np

from ..maze import Maze, require_rule
from ..tracing.raw import Run
from ..tracing.recorder import Solver, require_solver
from .hints import NO_WAY, likely_mistake, remembers_old_runs
from .judge import Judge, Trial, mazes_for
from .report import Report

UNWRITTEN = "Write your answer in the exercise's cell, run it, and check again."
_DOES_NOTHING = {"RESUME", "NOP", "COPY_FREE_VARS", "RETURN_VALUE"}


def check(solver: Solver, rule: str = "walk", *, returns: str = "bool") -> Report:
    """Try solver(grid, start, goal) on many mazes, smallest first.

    With returns="path" it must give a list of cells, or None if there is no path.
    This is not a sandbox: the solver can do whatever any Python code can.
    """
    require_solver(solver)
    require_rule(rule)
    if returns not in ("bool", "path"):
        raise ValueError(f'returns is {returns!r}. Use "bool" or "path".')
    judge, mazes = Judge(rule, returns), mazes_for(rule)
    passed = [NO_WAY] if judge.passes(solver, NO_WAY) else []
    for maze in mazes:
        trial = judge.run(solver, maze)
        if trial.fault:
            return _explain(judge, solver, trial, passed)
        passed.append(maze)
    return Report("right", f"Your code is right on all {len(mazes)} mazes.")


def is_unwritten(run: Run) -> bool:
    """Is the function still a placeholder: `...`, `pass` or NotImplementedError?"""
    if isinstance(run.error, NotImplementedError) or run.result is ...:
        return True
    lines = [step for step in run.steps if step.kind != "return"]
    if run.result is not None or run.error is not None or run.stopped or not lines:
        return False
    # The last function to do anything may be behind a wrapper or a lambda.
    return all(
        op.opname in _DOES_NOTHING or ("CONST" in op.opname and op.argval is None)
        for op in dis.get_instructions(run.frames.functions[lines[-1].frame].code)
    )


def _explain(judge: Judge, solver: Solver, trial: Trial, passed: list[Maze]) -> Report:
    if is_unwritten(trial.run):
        return Report("unwritten", UNWRITTEN)
    if trial.fault == "slow":
        rows, cols = trial.maze.shape
        finding = (
            f"Every answer so far was right. But on this {rows}×{cols} maze your code "
            f"was still searching after {trial.run.limits.steps:,} steps."
        )
        hint = likely_mistake(judge, solver, trial)
        return Report("slow", finding, hint, trial.trace)
    hint = "" if trial.fault == "endless" else remembers_old_runs(judge, solver, passed)
    if not hint:
        trial = _shrink(judge, solver, trial)
        hint = likely_mistake(judge, solver, trial)
    finding = f"{_expectation(judge, trial)} {trial.what_happened}"
    return Report("wrong", finding, hint, trial.trace)


def _expectation(judge: Judge, trial: Trial) -> str:
    start, goal = trial.maze.start, trial.maze.goal
    if judge.rule == "roll":
        can = "can" if trial.expected else "cannot"
        fact = f"a ball at {start} {can} stop on {goal}"
    elif start == goal:
        fact = f"the start {start} is already the goal"
    else:
        fact = f"there is {'a' if trial.expected else 'no'} path from {start} to {goal}"
    answer = str(trial.expected)
    if judge.returns == "path":
        answer = "a list of cells" if trial.expected else "None"
    return f"In this maze {fact}, so the expected answer is {answer}."


def _shrink(judge: Judge, solver: Solver, trial: Trial) -> Trial:
    """Take away rows, columns and walls for as long as the solver still fails."""
    for maze in _simpler(trial.maze):
        smaller = judge.run(solver, maze)
        if smaller.fault == trial.fault:
            return _shrink(judge, solver, smaller)
    return trial


def _simpler(maze: Maze) -> Iterator[Maze]:
    ends = np.array([maze.start, maze.goal])
    for axis, length in enumerate(maze.shape):
        for line in range(length):
            if line not in ends[:, axis]:
                moved = ends.copy()
                moved[:, axis] -= ends[:, axis] > line
                yield Maze(np.delete(maze.walls, line, axis), *moved)
    for row, col in np.argwhere(maze.walls):
        walls = maze.walls.copy()
        walls[row, col] = False
        yield Maze(walls, *ends)
