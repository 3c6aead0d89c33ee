"""Run a solver on one maze at a time, and judge what it does."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..maze import Maze
from ..mazes.pathfinding import solve
from ..tracing.limits import MOST_STEPS, Limits
from ..tracing.raw import Run
from ..tracing.recorder import Solver, grid_for
from ..words import error_text
from .judge import Judge, Trial, to_the_end
from .suite import simpler
from .task import Task

# Effort is counted in steps, not seconds, so a report is the same on any machine.
STEPS_TO_SEARCH = 200_000
_STEPS_TO_SET_UP = 60_000  # Room to build a large table, even for a tiny maze.
_STEPS_TO_SHRINK = 150_000
_TRIES = 20  # To make a solver that uses chance fail once more.


class MazeJudge(Judge):
    def __init__(
        self, solver: Solver, task: Task, max_steps: int | None, max_depth: int | None
    ) -> None:
        super().__init__(solver, max_steps, max_depth)
        self.task = task
        if task.reference:
            self.cases = task.own_mazes
        else:
            self.rule = task.rule
        self._reference_runs: dict[Maze, Run] = {}

    def run(
        self,
        case: Maze,
        *,
        noted: bool = False,
        function: Solver | None = None,
        grid: Any = None,
    ) -> Trial:
        task, solver = self.task, function or self.function
        if task.reference:
            expected = self._reference_run(case).result
        else:
            expected = solve(case, task.rule).found
        if task.reference or task.returns == "path":
            solver = to_the_end(solver)
        run = self._call(solver, case, replace(self._limits(case), noted=noted), grid)
        return Trial(self, case, run, expected, task.flaw(case, expected, run.result))

    def look(self, maze: Maze) -> Trial:
        """Make a quick run. If that fails, get a failure that can be replayed."""
        quick = self.run(maze)
        if not quick.failed:
            return quick
        if quick.run.stopped:
            return self.run(maze, noted=True)
        for _ in range(_TRIES):
            noted = self.run(maze, noted=True)
            if noted.failed:
                return noted
        return quick

    def knows(self, maze: Maze) -> bool:
        """Is there an answer to compare with? The reference may be too slow."""
        return not (self.task.reference and self._reference_run(maze).stopped)

    def was_getting_on(self, trial: Trial) -> bool:
        run, recording, cells = trial.run, trial.recording, open_cells(trial.maze)
        if recording.lap or cells <= 4:
            return False
        if run.stopped == "overflow":  # Some Pythons stop a recursion through any().
            return max((f.deepest for f in run.functions), default=0) <= cells
        if run.stopped not in ("steps", "time"):
            return False
        if recording.calls:
            return recording.calls[-1].first > len(run.steps) // 2
        last_steps = run.steps.between(max(len(run.steps) - 2000, 0), len(run.steps))
        states = {repr((step.line, step.values)) for step in last_steps}
        return cells > 16 and len(states) > 60

    def finding(self, trial: Trial, what_it_did: str) -> str:
        asked = self.task.expectation(trial.maze, trial.expected)
        if trial.fault == "slow":
            size = "{}×{}".format(*trial.maze.shape)
            asked = f"Every answer so far was right. But then came this {size} maze."
        return f"{asked} Your code {what_it_did}"

    def smallest(self, trial: Trial) -> Trial:
        """Take away rows, columns and walls for as long as the solver still fails."""
        if self.task.own_mazes or trial.fault == "slow":
            return trial
        give_up = self.spent + _STEPS_TO_SHRINK
        while True:
            for maze in filter(self.knows, simpler(trial.maze, self.task.kinds)):
                if self.spent > give_up:
                    return trial
                smaller = self.look(maze)
                if smaller.fault == trial.fault:
                    trial = smaller
                    break
            else:
                return trial

    def _call(self, solver: Solver, maze: Maze, limits: Limits, grid: Any) -> Run:
        grid = grid or grid_for(maze, self.task.symbols)
        return self.call(solver, (grid, maze.start, maze.goal), limits, grid)

    def _limits(self, maze: Maze) -> Limits:
        """Enough for any search that visits each cell once, or even once per cell."""
        cells = maze.walls.size
        steps = _STEPS_TO_SET_UP + min(20 * cells**2, STEPS_TO_SEARCH)
        if self.task.own_mazes:
            steps = max(steps, min(250 * cells, MOST_STEPS))
        if maze in self._reference_runs:
            steps = max(steps, 10 * self._reference_runs[maze].taken)
        depth = min(1000 + 8 * open_cells(maze), 40_000)
        return Limits(self.max_steps or steps, self.max_depth or depth)

    def _reference_run(self, maze: Maze) -> Run:
        if maze not in self._reference_runs:
            assert self.task.reference
            limits = replace(self._limits(maze), noted=False)
            if not (self.max_steps or self.task.own_mazes):
                # Give up early: the suite has many mazes, and needs none of them.
                limits = replace(limits, steps=25_000 + 40 * open_cells(maze))
            run = self._call(to_the_end(self.task.reference), maze, limits, None)
            if run.error is not None:
                raise ValueError(
                    f"The reference raised {error_text(run.error)}, on this maze:\n"
                    f"{maze}\nMend it, or say with mazes= which mazes it can take."
                )
            self._reference_runs[maze] = run
        return self._reference_runs[maze]


def open_cells(maze: Maze) -> int:
    return maze.walls.size - int(np.count_nonzero(maze.walls))
