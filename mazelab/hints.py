"""Name the likely mistake behind a failed check.

Evidence comes only from behavior: what the failed run did, and how the solver acts
in further experiments. Without clear evidence there is no hint.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .maze import Maze, Pair
from .recorder import Solver
from .search import solve
from .solvers import COMPASS, WALL, Cell, Grid, is_open, neighbors, roll
from .trials import Judge, Trial, mazes_for


def remembers_old_runs(judge: Judge, solver: Solver, passed: list[Maze]) -> str:
    """Look for a maze that the solver gets right once, and never again."""
    # Far along a corridor are cells that no earlier run can have marked.
    fresh = (Maze([[1] * n + [0, 0]], (0, n)) for n in range(30, 150, 4))
    probe = next((maze for maze in fresh if not _fails(judge, solver, maze)), None)
    for maze in filter(None, [probe, *passed[-10:]]):
        if all(_fails(judge, solver, maze) for _ in range(5)):
            return (
                "Your code solved a maze once, and then failed on the same maze. "
                "What does it still remember from the previous run?"
            )
    return ""


def likely_mistake(judge: Judge, solver: Solver, trial: Trial) -> str:
    if hint := _seen_in_the_run(judge, trial):
        return hint
    if trial.fault in ("answer", "error"):
        sample = [m for m in mazes_for(judge.rule) if m.walls.size <= 25][::6]
        runs = []
        for maze in [trial.trace.maze, *sample]:
            runs.append(judge.run(solver, maze))
            if runs[-1].fault in ("endless", "slow"):
                return ""
        return _answers_another_question(judge, runs) or _cured_by(judge, solver, runs)
    return ""


def _fails(judge: Judge, solver: Solver, maze: Maze) -> bool:
    return bool(judge.run(solver, maze).fault)


def _seen_in_the_run(judge: Judge, trial: Trial) -> str:
    trace, calls = trial.trace, trial.trace._search
    grid = trace.maze.grid()
    if trial.fault == "slow":
        again = sum(bool(call.children) for call in calls) > 10 * trace.maze.walls.size
        return again * (
            "The same cells are searched again and again. "
            "Once a cell has said no, can it ever say yes?"
        )
    if trace.cycle:
        return (
            f"{trace.cycle[0]} is searched again while its first call is still waiting. "
            "Is it marked as visited in time, and is that mark tested?"
        )
    if trial.fault != "answer":
        return ""
    for call in calls:
        if call.answer and not call.answer.yes and trial.expected:
            if yes := next((c for c in call.children if c.said_yes()), None):
                return (
                    f"{yes.cell} said yes to {call.cell}, but {call.cell} returned "
                    f"{call.answer.text}. What happens to the result of that call?"
                )
    if trace.result is None and judge.returns == "bool":
        return (
            "A function gives None when it ends without returning a value. "
            "Which way through your code does that?"
        )
    if trial.expected and calls and calls[0].said_yes() and not trace.result:
        return "The search said yes. What happens to its result?"
    return ""


def _reach(maze: Maze, moves: Callable[[Grid, Cell], list[Cell]]) -> set[Cell]:
    grid, reached, todo = maze.grid(), {maze.start}, [maze.start]
    while todo:
        new = {c for c in moves(grid, todo.pop()) if is_open(grid, c)} - reached
        reached |= new
        todo += new
    return reached


def _stops(maze: Maze) -> set[Cell]:
    return _reach(maze, lambda grid, at: [roll(grid, at, d) for d in COMPASS.values()])


def _rolls_over_goal(maze: Maze) -> bool:
    """A stop in line with the goal, with no wall between, sends the ball over it."""
    ends = [roll(maze.grid(), maze.goal, step) for step in COMPASS.values()]
    return any(
        all(
            min(a, b) <= x <= max(a, b)
            for x, a, b in zip(stop, maze.goal, end, strict=True)
        )
        for stop in _stops(maze)
        for end in ends
    )


_Model = Callable[[Maze], bool]
_OTHER_QUESTIONS: dict[str, dict[str, _Model]] = {
    "roll": {
        "Your code says yes when the ball only rolls over the goal. "
        "Where should the goal be tested?": _rolls_over_goal,
        "Your answers are those of a walker, who can stop on any cell. "
        "How far does the ball go?": lambda maze: solve(maze).found,
        "Your code says yes whenever the ball can stop in the goal's row. "
        "Look at the goal test.": lambda m: any(r == m.goal[0] for r, _ in _stops(m)),
        "Your code says yes whenever the ball can stop in the goal's column. "
        "Look at the goal test.": lambda m: any(c == m.goal[1] for _, c in _stops(m)),
    },
    "walk": {
        f"Your code never finds a path that needs a step {words}. "
        "Which neighbors does it try?": (
            lambda m, order=order: (
                m.goal in _reach(m, lambda _, at: neighbors(at, order))
            )  # type: ignore[misc]
        )
        for order, words in {
            "ES": "north or west",
            "ESW": "north",
            "NSW": "east",
            "NEW": "south",
            "NES": "west",
        }.items()
    },
}


def _answers_another_question(judge: Judge, runs: list[Trial]) -> str:
    """Does some known mistake predict every answer that the solver gave?"""
    traces = [run.trace for run in runs]
    if any(trace.outcome != "returned" for trace in traces):
        return ""
    for hint, model in _OTHER_QUESTIONS[judge.rule].items():
        if all(_said_yes(trace.result) == model(trace.maze) for trace in traces):
            return hint
    calls = [call for trace in traces for call in trace._search]
    asked = [call for call in calls if call.children]
    if asked and all(len(call.children) == 1 for call in asked):
        # Asking just one is also what a solver with a single direction does.
        gave_up = [call for call in asked if not call.children[0].said_yes()]
        if (
            gave_up
            and runs[0].expected
            and any(
                call.answer == call.children[0].answer
                for call in runs[0].trace._search
                if call.children
            )
        ):
            return (
                "No call ever asks a second neighbor. "
                "When the first one says no, is that the final answer?"
            )
    return ""


def _said_yes(result: Any) -> bool:
    return bool(np.size(result)) if isinstance(result, np.ndarray) else bool(result)


class _Fenced(list[Any]):
    """A list in which a negative index finds `outside`, instead of wrapping around."""

    outside: Any = WALL

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and index < 0:
            return self.outside
        return super().__getitem__(index)


def _fence(grid: Grid) -> Grid:
    fenced = _Fenced(map(_Fenced, grid))
    fenced.outside = _Fenced([WALL] * len(grid[0]))
    return fenced


def _cured_by(judge: Judge, solver: Solver, runs: list[Trial]) -> str:
    """Does the solver become right, once one kind of mistake is made harmless?"""

    def right(variant: Solver, mazes: list[Maze]) -> bool:
        return not any(_fails(judge, variant, maze) for maze in mazes)

    mazes = [run.trace.maze for run in runs]
    if right(lambda grid, start, goal: solver(_fence(grid), start, goal), mazes):
        return (
            "Your code reads the grid at index -1. In Python that is no error: it wraps "
            "around to the far side. What should happen at the top and left edges?"
        )
    squares = [maze for maze in mazes if maze.shape[0] == maze.shape[1]]
    oblongs = [run for run in runs if run.trace.maze not in squares]
    if sum(bool(run.fault) for run in oblongs) >= 5 and right(solver, squares):
        return (
            "Your code is right on square mazes, and fails on others. "
            "Are the numbers of rows and columns mixed up?"
        )
    if right(
        lambda grid, s, g: solver(grid, Pair(s[::-1]), Pair(g[::-1])), squares
    ) and not right(solver, squares):
        return "Rows and columns seem to be swapped. A cell is (row, col): row first."
    return ""
