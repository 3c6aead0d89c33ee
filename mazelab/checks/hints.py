"""Name the likely mistake behind a failed check.

Evidence comes only from behavior: what the failed run did, and how the solver acts
in further experiments. Without clear evidence there is no hint.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

import numpy as np

from ..maze import HEADINGS, Maze, Pair, heading, in_line, moves
from ..solvers import WALL, Cell, Grid, is_open, neighbors
from ..tracing.recorder import Solver
from .judge import Judge, Trial, mazes_for

# Tried before all others, to show up a `found` flag that is set once and stays set.
NO_WAY = Maze([[1] * 20 + [0, 1, 0]], (0, 20))


def remembers_old_runs(judge: Judge, solver: Solver, passed: list[Maze]) -> str:
    """Look for a maze that the solver gets right once, and never again."""
    for maze in [*passed[:1], *passed[-10:], *_pass_a_new_maze(judge, solver)]:
        # Many tries, so that a solver that chooses at random is not blamed.
        if not any(judge.passes(solver, maze) for _ in range(30)):
            return (
                "Your code solved a maze once, and then failed on the same maze. "
                "What does it still remember from the previous run?"
            )
    return ""


def likely_mistake(judge: Judge, solver: Solver, trial: Trial) -> str:
    """A question that points at the mistake behind this failed trial, if any does."""
    if trial.fault == "slow":
        return _searches_again(trial)
    if trial.fault == "endless":
        return _never_marks(trial)
    if trial.fault == "answer" and (hint := _loses_the_answer(judge, trial)):
        return hint
    trials = [trial]
    for maze in [m for m in mazes_for(judge.rule) if m.walls.size <= 25][::6]:
        trials.append(judge.run(solver, maze))
        if trials[-1].run.stopped:
            return ""
    return (
        _stops_at_marks(trials)
        or _answers_another_question(judge.rule, trials)
        or _asks_only_once(trials)
        or _wraps_around(judge, solver, trials)
        or _mixes_rows_and_columns(judge, solver, trials)
    )


def _pass_a_new_maze(judge: Judge, solver: Solver) -> list[Maze]:
    """Far along a corridor are cells that no earlier check can have marked."""
    for col in range(30, 150, 4):
        trial = judge.run(solver, Maze([[1] * col + [0, 0]], (0, col)))
        if not trial.fault:
            return [trial.maze]
        if trial.run.stopped:
            break
    return []


# What the failed run shows by itself.


def _searches_again(trial: Trial) -> str:
    searched = [call.cell for call in trial.trace.recording.calls if call.children]
    if len(searched) <= 10 * len(set(searched)):
        return ""
    return (
        "The same cells are searched again and again. "
        "Once a cell has said no, can it ever say yes?"
    )


def _never_marks(trial: Trial) -> str:
    cycle = trial.trace.cycle
    # A ball at a wall asks about its own cell. A walker that does has another fault.
    if not cycle or (len(cycle) == 1 and trial.rule == "walk"):
        return ""
    return (
        f"{cycle[0]} is searched again while its first call is still waiting. "
        "Is it marked as visited in time? Is that mark tested? "
        "Do all the calls share their marks?"
    )


def _loses_the_answer(judge: Judge, trial: Trial) -> str:
    recording = trial.trace.recording
    calls = recording.calls if trial.expected and recording.yes_or_no else []
    for call in calls:
        yes = call.first_yes()
        if yes and call.answer and not call.answer.yes:
            return (
                f"{yes.cell} said yes to {call.cell}, but {call.cell} returned "
                f"{call.answer.text}. What happens to the result of that call?"
            )
    if trial.run.result is None and judge.returns == "bool":
        return (
            "A function gives None when it ends without returning a value. "
            "Which way through your code does that?"
        )
    if calls and calls[0].said_yes() and not _said_yes(trial):
        return "The search said yes. What happens to its result?"
    return ""


def _said_yes(trial: Trial) -> bool:
    result = trial.run.result
    return bool(result.size if isinstance(result, np.ndarray) else result)


# What its answers on many small mazes have in common.


def _stops_at_marks(trials: list[Trial]) -> str:
    """Whenever the ball stops too soon, is a visited cell just ahead of it?"""
    if trials[0].rule != "roll":
        return ""
    marked = []
    for trial in trials:
        grid, first_visit = trial.maze.grid(), trial.trace.recording.first_visit
        for call in trial.trace.recording.calls:
            if move := call.move():
                for ahead in neighbors(move[1], heading(*move)):
                    if is_open(grid, ahead):
                        marked.append(first_visit.get(ahead, call.first) < call.first)
    if not (marked and all(marked)):
        return ""
    return (
        "The ball stops in front of a visited cell, as if that were a wall. "
        "What should be able to stop it?"
    )


def _answers_another_question(rule: str, trials: list[Trial]) -> str:
    """Does some known mistake predict every answer that the solver gave?"""
    if any(trial.fault == "error" for trial in trials):
        return ""
    for predict, hint in _known_mistakes(rule):
        if all(predict(trial.maze) == _said_yes(trial) for trial in trials):
            return hint
    return ""


def _known_mistakes(rule: str) -> Iterator[tuple[Callable[[Maze], bool], str]]:
    """What a solver with each mistake would answer, and the hint to give it."""
    for order in map("".join, [*combinations("NESW", 3), *combinations("NESW", 2)]):
        missing = " or ".join(HEADINGS[rule][d] for d in "NESW" if d not in order)
        move, tried = ("step", "neighbors") if rule == "walk" else ("roll", "ways")
        yield (
            partial(_reaches_goal, rule=rule, order=order),
            f"Your code never finds a path that needs a {move} {missing}. "
            f"Which {tried} does it try?",
        )
    if rule == "walk":
        return
    yield (
        _rolls_over_goal,
        "Your code says yes when the ball only rolls over the goal. "
        "Where should the goal be tested?",
    )
    yield (
        partial(_reaches_goal, rule="walk", order="NESW"),
        "Your answers are those of a walker, who can stop on any cell. "
        "How far does the ball go, and what stops it?",
    )
    for axis, line in enumerate(["row", "column"]):
        yield (
            partial(_stops_in_goal_line, axis=axis),
            f"Your code says yes whenever the ball can stop in the goal's {line}. "
            "Look at the goal test.",
        )


def _reachable(maze: Maze, rule: str, order: str = "NESW") -> set[Cell]:
    grid, reached, waiting = maze.grid(), {maze.start}, [maze.start]
    while waiting:
        here = waiting.pop()
        found = {cell for cell in moves(grid, here, rule, order) if is_open(grid, cell)}
        waiting += found - reached
        reached |= found
    return reached


def _reaches_goal(maze: Maze, rule: str, order: str) -> bool:
    return maze.goal in _reachable(maze, rule, order)


def _stops_in_goal_line(maze: Maze, axis: int) -> bool:
    return any(stop[axis] == maze.goal[axis] for stop in _reachable(maze, "roll"))


def _rolls_over_goal(maze: Maze) -> bool:
    """A stop in line with the goal, with no wall between, sends the ball over it."""
    up, right, down, left = moves(maze.grid(), maze.goal, "roll")
    return any(
        in_line(stop, maze.goal)
        and up[0] <= stop[0] <= down[0]
        and left[1] <= stop[1] <= right[1]
        for stop in _reachable(maze, "roll")
    )


def _asks_only_once(trials: list[Trial]) -> str:
    failed = trials[0]
    gave_up = any(c.children and not c.said_yes() for c in failed.trace.recording.calls)
    if not (failed.fault == "answer" and failed.expected and gave_up):
        return ""
    for trial in trials:
        for call in trial.trace.recording.calls:
            if len(call.children) > 1:
                return ""
            # Recursion over a queue also makes one call each, but it jumps about.
            if (move := call.move()) and not in_line(*move):
                return ""
    return (
        "No call ever asks a second neighbor. "
        "When the first one says no, is that the final answer?"
    )


# Whether it becomes right, once one kind of mistake is made harmless.


class _Fenced(list[Any]):
    """A list in which a negative index finds `outside`, instead of wrapping around."""

    outside: Any = WALL

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and index < 0:
            return self.outside
        return super().__getitem__(index)


def _wraps_around(judge: Judge, solver: Solver, trials: list[Trial]) -> str:
    def fenced(grid: Grid, start: Cell, goal: Cell) -> Any:
        rows = _Fenced(map(_Fenced, grid))
        rows.outside = _Fenced([WALL] * len(grid[0]))
        return solver(rows, start, goal)

    if not judge.passes(fenced, *(trial.maze for trial in trials)):
        return ""
    return (
        "Your code reads the grid at index -1. In Python that is no error: it wraps "
        "around to the far side. What should happen at the top and left edges?"
    )


def _mixes_rows_and_columns(judge: Judge, solver: Solver, trials: list[Trial]) -> str:
    def swapped(grid: Grid, start: Cell, goal: Cell) -> Any:
        return solver(grid, Pair(start[::-1]), Pair(goal[::-1]))

    squares = [trial for trial in trials if trial.maze.shape[0] == trial.maze.shape[1]]
    if any(trial.fault for trial in squares):
        if judge.passes(swapped, *(trial.maze for trial in squares)):
            return (
                "Rows and columns seem to be swapped. A cell is (row, col): row first."
            )
    elif sum(bool(trial.fault) for trial in trials) >= 5:
        return (
            "Your code is right on square mazes, and fails on others. "
            "Are the numbers of rows and columns mixed up?"
        )
    return ""
