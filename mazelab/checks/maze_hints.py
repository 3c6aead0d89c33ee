"""The hints that apply only to `check`, which knows the maze and can try others."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from typing import Any, NamedTuple

from ..maze import HEADINGS, Maze, in_line, moves
from ..solvers import Cell, is_open
from ..tracing.recorder import grid_for
from .judge import Trial
from .maze_judge import MazeJudge
from .suite import suite
from .task import says_yes

_STEPS_TO_LOOK = 100_000


# What the failed run shows by itself.


def uses_another_grid(trial: Trial) -> str:
    looks_at_another = len(trial.run.grids) > 1
    if not (looks_at_another and "unread" in trial.recording.flaws):
        return ""
    return (
        "Your code never reads the grid that it was given. It looks its cells up in "
        "another one. Pass the grid to each function that needs it."
    )


def loses_a_yes(trial: Trial) -> str:
    recording = trial.recording
    if not (trial.fault == "answer" and trial.expected is True and recording.yes_or_no):
        return ""
    for call in [] if says_yes(trial.run.result) else recording.calls:
        yes = call.first_yes()
        if yes and call.answer and not call.answer.yes:
            return (
                f"{yes.cell} said yes to {call.cell}, but {call.cell} returned "
                f"{call.answer.text}. What happens to the result of that call?"
            )
    return ""


# What its answers on many small mazes have in common.


def _small_mazes(judge: MazeJudge) -> list[Maze]:
    return [maze for maze in suite(judge.task.kinds).small if maze.start != maze.goal]


def answers_another_question(failed: Trial) -> str:
    """Does one known mistake predict every answer that the solver gives?"""
    judge = failed.judge
    if not (isinstance(judge, MazeJudge) and judge.rule and failed.fault == "answer"):
        return ""
    suspects = list(_known_mistakes(judge.task.rule))
    give_up = judge.spent + _STEPS_TO_LOOK
    for maze in [failed.maze, *_small_mazes(judge)]:
        run = judge.run(maze).run
        if run.stopped or run.error is not None or judge.spent > give_up:
            return ""
        answer = says_yes(run.result)
        suspects = [each for each in suspects if each.predict(maze) == answer]
        if not suspects:
            return ""
    return suspects[0].hint


class Mistake(NamedTuple):
    predict: Callable[[Maze], bool]  # What a solver with this mistake would answer.
    hint: str


def _known_mistakes(rule: str) -> Iterator[Mistake]:
    for order in map("".join, [*combinations("NESW", 3), *combinations("NESW", 2)]):
        missing = " or ".join(HEADINGS[rule][d] for d in "NESW" if d not in order)
        move, tried = ("step", "neighbors") if rule == "walk" else ("roll", "ways")
        yield Mistake(
            partial(_reaches_goal, rule=rule, order=order),
            f"Your code never finds a path that needs a {move} {missing}. "
            f"Which {tried} does it try?",
        )
    if rule == "walk":
        return
    yield Mistake(
        _rolls_over_goal,
        "Your code says yes when the ball only rolls over the goal. "
        "Where should the goal be tested?",
    )
    yield Mistake(
        partial(_reaches_goal, rule="walk", order="NESW"),
        "Your answers are those of a walker, who can stop on any cell. "
        "How far does the ball go, and what stops it?",
    )
    for axis, line in enumerate(["row", "column"]):
        yield Mistake(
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


def asks_only_once(failed: Trial) -> str:
    judge, calls = failed.judge, failed.recording.calls
    if not (isinstance(judge, MazeJudge) and judge.rule and failed.fault == "answer"):
        return ""
    gave_up = any(call.children and not call.said_yes() for call in calls)
    if not (failed.expected and gave_up):
        return ""
    for maze in [failed.maze, *_small_mazes(judge)[::5]]:
        trial = judge.run(maze, noted=True)
        if trial.run.stopped:
            return ""
        for call in trial.recording.calls:
            # Recursion over a queue also makes one call each, but it jumps about.
            move = call.move()
            if len(call.children) > 1 or (move and not in_line(*move)):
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


def leaves_the_grid(trial: Trial) -> str:
    """Does it read beyond the edge, and give the right answers if a wall is there?"""
    judge = trial.judge
    if not isinstance(judge, MazeJudge):
        return ""
    symbols = judge.task.symbols
    noted: list[int] = []

    def fails(maze: Maze, cell: Any, row: Any) -> bool:
        """Run it on a grid that has this cell, and this row, beyond its edges."""
        rows = [_Fenced(each, noted, cell) for each in grid_for(maze, symbols)]
        return judge.run(maze, grid=_Fenced(rows, noted, row)).failed

    if not (fails(trial.maze, None, None) and noted):
        return ""
    beyond, wall = list(noted), symbols[1]
    # Code that swaps a row and a column leaves the grid too, but no wall mends that.
    others = judge.task.own_mazes[:50] or _small_mazes(judge)[::9]
    for maze in filter(judge.knows, [trial.maze, *others]):
        if fails(maze, wall, _Fenced([wall] * maze.shape[1], [], wall)):
            return ""
    if beyond[-1] > 0 and isinstance(trial.run.error, IndexError):
        return (
            f"Your code steps off the edge: it reads the grid at index {beyond[-1]}, "
            "which is past the end. What should happen at the bottom and right edges?"
        )
    if not (negative := [index for index in beyond if index < 0]):
        return ""
    return (
        f"Your code reads the grid at index {max(negative)}. In Python "
        "a negative index wraps around to the far side. What should happen at the "
        "top and left edges?"
    )
