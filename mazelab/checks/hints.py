"""Name the likely mistake behind a failed check.

A hint states only what the code was seen to do: in the failed run, in every one of
many runs, or in an experiment that watches for it. Otherwise there is no hint.
"""

from collections.abc import Callable, Iterator, Sized
from functools import partial
from itertools import chain, combinations
from typing import Any

import numpy as np

from ..maze import HEADINGS, Maze, heading, in_line, moves
from ..solvers import Cell, is_open, neighbors
from ..tracing.model import Recording
from ..tracing.recorder import grid_for
from .judge import Judge, Trial, says_yes
from .runs import named_by
from .suite import fit, suite

_STEPS_TO_LOOK = 200_000
Always = Callable[..., bool]  # Does a test of a Trial hold on every small maze?


def first_run(judge: Judge) -> list[Trial]:
    """Before all else, a maze with no way: a `found` flag may be set and stay set."""
    maze = fit(Maze([[1] * 20 + [0, 1, 0]], (0, 20)), judge.kinds)
    if judge.own_mazes or not judge.knows(maze):
        return []
    return [judge.run(maze, noted=False)]


def looks_elsewhere(judge: Judge, trial: Trial, earlier: list[Trial]) -> str:
    """Does the answer depend on something other than the maze that was given?"""
    # A function such as search(row, col) cannot even be called with a grid.
    named = [] if trial.run.steps else named_by(judge.solver).values()
    if "unread" in trial.trace.recording.flaws or any(map(_is_a_maze, named)):
        return (
            "Your code never reads the grid that it was given. Does it use a global "
            "one? Pass the grid to each function that needs it. Or leave your code as "
            'it is, and add the few lines under "A global grid" in docs/api.md.'
        )
    if trial.run.stopped:
        return ""
    can_go_on = judge.ledger.budget(_STEPS_TO_LOOK)
    passed = [old.maze for old in earlier if not old.failed]
    for maze in [*passed[:1], *passed[-10:], *_pass_a_new_maze(judge, can_go_on)]:
        # It must fail in the same way each time: chance is not memory.
        lengths: list[int] = []
        while len(lengths) < 30 and can_go_on():
            if not (again := judge.run(maze, again=True, noted=False)).failed:
                break
            lengths.append(again.run.taken)
        if len(lengths) == 30 and len(set(lengths[-20:])) == 1:
            return (
                "Your code solved a maze once, and then failed on the same maze. "
                "What does it still remember from the previous run?"
            )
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
    mazes = [maze for maze in suite(judge.kinds).small if maze.start != maze.goal]
    can_go_on = judge.ledger.budget(_STEPS_TO_LOOK)

    def always(test: Callable[[Trial], bool], noted: bool = True) -> bool:
        some = mazes[::2] if noted else mazes
        trials = chain([trial], (judge.run(maze, noted=noted) for maze in some))
        return all(not t.run.stopped and can_go_on() and test(t) for t in trials)

    return (
        (_stops_at_marks(trial, always) if judge.rule == "roll" else "")
        or _answers_another_question(judge, always)
        or _asks_only_once(trial, always)
    )


def _is_a_maze(value: Any) -> bool:
    """Rows of one length, and not a list of directions or a blank table."""
    if not isinstance(value, list | np.ndarray) or not np.iterable(value):
        return False
    lengths = {len(row) if isinstance(row, Sized) else 0 for row in value}
    is_table = len(value) > 2 and len(lengths) == 1 and min(lengths) > 2
    return is_table and len({repr(item) for row in value for item in row}) > 1


def _pass_a_new_maze(judge: Judge, can_go_on: Callable[[], bool]) -> list[Maze]:
    """Far along a corridor are cells that no earlier check can have marked."""
    for col in () if judge.own_mazes or judge.kinds else range(30, 150, 4):
        maze = Maze([[1] * col + [0, 0]], (0, col))
        if can_go_on() and judge.knows(maze) and not judge.fails(maze):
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
    if trial.taken_again:
        return (
            f"{trial.taken_again} is taken from your list again and again. "
            "Is it marked as visited? Is that mark tested?"
        )
    return goes_in_circles(trial.trace.recording)


def goes_in_circles(recording: Recording) -> str:
    lap = [call.cell for call in recording.lap if call.cell]
    # A ball at a wall asks about its own cell. A walker that does has another fault.
    if not lap or (len(lap) == 1 and recording.rule != "roll"):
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


def _stops_at_marks(failed: Trial, always: Always) -> str:
    """Whenever the ball stops too soon, is a visited cell just ahead of it?"""
    marked = []

    def only_at_marks(trial: Trial) -> bool:
        grid, first_visit = trial.maze.grid(), trial.trace.recording.first_visit
        for call in trial.trace.recording.calls:
            if move := call.move():
                for ahead in neighbors(move[1], heading(*move)):
                    if is_open(grid, ahead):
                        marked.append(first_visit.get(ahead, call.first) < call.first)
        return all(marked)

    if not (only_at_marks(failed) and marked and always(only_at_marks)):
        return ""
    return (
        "The ball stops in front of a visited cell, as if that were a wall. "
        "What should be able to stop it?"
    )


def _answers_another_question(judge: Judge, always: Always) -> str:
    """Does some known mistake predict every answer that the solver gives?"""

    def agrees(predict: Callable[[Maze], bool], trial: Trial) -> bool:
        said_yes = says_yes(trial.run.result)
        return trial.run.error is None and predict(trial.maze) == said_yes

    for predict, hint in _known_mistakes(judge.rule):
        if always(partial(agrees, predict), noted=False):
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


def _asks_only_once(failed: Trial, always: Always) -> str:
    def asks_once(trial: Trial) -> bool:
        # Recursion over a queue also makes one call each, but it jumps about.
        calls = trial.trace.recording.calls
        made = filter(None, (call.move() for call in calls))
        straight = all(in_line(*move) for move in made)
        return straight and all(len(call.children) < 2 for call in calls)

    gave_up = any(c.children and not c.said_yes() for c in failed.trace.recording.calls)
    missed_a_path = failed.fault == "answer" and failed.expected
    if not (missed_a_path and gave_up and always(asks_once)):
        return ""
    return (
        "No call ever asks a second neighbor. "
        "When the first one says no, is that the final answer?"
    )


# What it does with a grid that notes each read beyond its edges.


class _Fenced(list[Any]):
    """A list that notes an index beyond either end, and may find `outside` there."""

    def __init__(self, items: Any, noted: list[int], outside: Any) -> None:
        super().__init__(items)
        self.noted, self.outside = noted, outside

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, int) and not 0 <= index < len(self):
            self.noted.append(index)
            if self.outside is not None:
                return self.outside
        return super().__getitem__(index)


def _leaves_the_grid(judge: Judge, trial: Trial) -> str:
    """Does it read beyond the edge, and give the right answer if a wall is there?"""
    maze, wall = trial.maze, judge.symbols[1]

    def fails(noted: list[int], cell: Any = None, row: Any = None) -> bool:
        rows = [_Fenced(each, noted, cell) for each in grid_for(maze, judge.symbols)]
        return judge.run(maze, grid=_Fenced(rows, noted, row), noted=False).failed

    noted: list[int] = []
    walls = _Fenced([wall] * maze.shape[1], [], wall)
    if not (fails(noted) and noted) or fails([], wall, walls):
        return ""
    if noted[-1] > 0 and isinstance(trial.run.error, IndexError):
        return (
            f"Your code steps off the edge: it reads the grid at index {noted[-1]}, "
            "which is past the end. What should happen at the bottom and right edges?"
        )
    if not (negative := [index for index in noted if index < 0]):
        return ""
    return (
        f"Your code reads the grid at index {max(negative)}. In Python "
        "a negative index wraps around to the far side. What should happen at the "
        "top and left edges?"
    )
