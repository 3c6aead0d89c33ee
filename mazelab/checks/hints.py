"""Name the likely mistake behind a failed check.

A hint states only what the code was seen to do: in the failed run, in every one of
many runs, or in an experiment that watches for it. Otherwise there is no hint.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any

from ..maze import HEADINGS, Maze, heading, in_line, moves
from ..solvers import Cell, is_open, neighbors
from ..tracing.recorder import grid_for
from .judge import Judge, Trial, says_yes
from .test_mazes import fit, suite

_STEPS_TO_LOOK = 150_000


def first_run(judge: Judge) -> list[Trial]:
    """Before all else, a maze with no way: a `found` flag may be set and stay set."""
    maze = fit(Maze([[1] * 20 + [0, 1, 0]], (0, 20)), judge.kinds)
    return [judge.run(maze)] if not judge.own_mazes and judge.knows(maze) else []


def looks_elsewhere(judge: Judge, trial: Trial, earlier: list[Trial]) -> str:
    """Does the answer depend on something other than the maze that was given?"""
    if "unread" in trial.trace.recording.flaws:
        return (
            "Your code never reads the grid that it was given. Does it use a global "
            "one? Pass the grid to each function that needs it."
        )
    if trial.run.stopped:
        return ""
    can_go_on = judge.ledger.budget(_STEPS_TO_LOOK)
    passed = [old.maze for old in earlier if not old.failed]
    for maze in [*passed[:1], *passed[-10:], *_pass_a_new_maze(judge, can_go_on)]:
        # It must fail in the same way each time: chance is not memory.
        lengths: list[int] = []
        while can_go_on() and (again := judge.run(maze, again=True)).failed:
            lengths.append(len(again.run.steps))
            if len(lengths) == 30 and len(set(lengths[-20:])) == 1:
                return (
                    "Your code solved a maze once, and then failed on the same maze. "
                    "What does it still remember from the previous run?"
                )
            if len(lengths) == 30:
                break
    return ""


def likely_mistake(judge: Judge, trial: Trial) -> str:
    """A question that points at the mistake behind this failed trial, if any does."""
    if trial.fault == "slow":
        return "" if judge.reference else _searches_again(trial)
    if trial.fault == "endless":
        return _never_marks(trial)
    hint = _loses_the_answer(judge, trial) or _leaves_the_grid(judge, trial)
    if hint or judge.reference:
        return hint
    trials, can_go_on = [trial], judge.ledger.budget(_STEPS_TO_LOOK)
    for maze in [m for m in suite(judge.kinds).small if m.start != m.goal][::2]:
        trials.append(judge.run(maze))
        if trials[-1].run.stopped or not can_go_on():
            return ""
    return (
        _stops_at_marks(trials)
        or _answers_another_question(judge.rule, trials)
        or _asks_only_once(trials)
    )


def _pass_a_new_maze(judge: Judge, can_go_on: Callable[[], bool]) -> list[Maze]:
    """Far along a corridor are cells that no earlier check can have marked."""
    for col in () if judge.own_mazes or judge.kinds else range(30, 150, 4):
        maze = Maze([[1] * col + [0, 0]], (0, col))
        if can_go_on() and judge.knows(maze) and not judge.run(maze).failed:
            return [maze]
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
    lap = [call.cell for call in trial.trace.recording.lap if call.cell]
    # A ball at a wall asks about its own cell. A walker that does has another fault.
    if not lap or (len(lap) == 1 and trial.rule != "roll"):
        return ""
    return (
        f"{lap[0]} is searched again while its first call is still waiting. "
        "Is it marked as visited in time? Is that mark tested? "
        "Do all the calls share their marks?"
    )


def _loses_the_answer(judge: Judge, trial: Trial) -> str:
    if trial.fault != "answer":
        return ""
    recording, result = trial.trace.recording, trial.run.result
    lost = trial.expected is True and recording.yes_or_no and not says_yes(result)
    calls = recording.calls if lost else []
    for call in calls:
        yes = call.first_yes()
        if yes and call.answer and not call.answer.yes:
            return (
                f"{yes.cell} said yes to {call.cell}, but {call.cell} returned "
                f"{call.answer.text}. What happens to the result of that call?"
            )
    if result is None and judge.returns == "bool":
        return (
            "A function gives None when it ends without returning a value. "
            "Which way through your code does that?"
        )
    if calls and calls[0].said_yes():
        return "The search said yes. What happens to its result?"
    return ""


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
        if all(predict(trial.maze) == says_yes(trial.run.result) for trial in trials):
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


# What it does with a grid that notes each read beyond its edges.


class _Fenced(list[Any]):
    """A list in which an index beyond either end is noted, and finds `outside`."""

    def __init__(self, items: Any, outside: Any, noted: list[int]) -> None:
        super().__init__(items)
        self.outside, self.noted = outside, noted

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and not 0 <= index < len(self):
            self.noted.append(index)
            return self.outside
        return super().__getitem__(index)


def _leaves_the_grid(judge: Judge, trial: Trial) -> str:
    """Does it read beyond the edge, and give the right answer if a wall is there?"""
    noted: list[int] = []

    def passes_fenced(maze: Maze) -> bool:
        wall = judge.symbols[1]
        rows = [_Fenced(row, wall, noted) for row in grid_for(maze, judge.symbols)]
        grid = _Fenced(rows, _Fenced([wall] * maze.shape[1], wall, noted), noted)
        return not judge.run(maze, grid=grid).failed

    if not (passes_fenced(trial.maze) and noted):
        return ""
    if max(noted) > 0 and isinstance(trial.run.error, IndexError):
        return (
            f"Your code steps off the edge: it reads the grid at index {max(noted)}, "
            "which is past the end. What should happen at the bottom and right edges?"
        )
    if not (negative := [index for index in noted if index < 0]):
        return ""
    return (
        f"Your code reads the grid at index {max(negative)}. In Python "
        "a negative index wraps around to the far side. What should happen at the "
        "top and left edges?"
    )
