"""Run a solver on one maze at a time, and judge what it does."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from ..maze import Maze
from ..mazes.pathfinding import solve
from ..tracing import runner
from ..tracing.limits import MOST_STEPS, Limits
from ..tracing.raw import Run
from ..tracing.recorder import Solver, grid_for, trace_of
from ..tracing.trace import Trace
from ..words import error_text
from .runs import to_the_end
from .task import Task

# Effort is counted in steps, not seconds, so a report is the same on any machine.
STEPS_TO_SEARCH = 200_000
_STEPS_TO_SET_UP = 60_000  # Room to build a large table, even for a tiny maze.
_TRIES = 20  # To make a solver that uses chance fail once more.


@dataclass
class Trial:
    """One run on one maze."""

    maze: Maze
    rule: str | None
    run: Run
    expected: Any
    flaw: str  # What is wrong with the value that it returned, if anything.

    @property
    def failed(self) -> bool:
        return bool(self.flaw or self.run.stopped) or self.run.error is not None

    @cached_property
    def trace(self) -> Trace:
        return trace_of(self.run, self.maze, self.rule)

    @cached_property
    def fault(self) -> str:
        """One of "answer", "error", "endless" and "slow", or else empty."""
        if self.run.stopped:
            return "slow" if self._was_getting_on() else "endless"
        if self.run.error is not None:
            return "error"
        return "answer" if self.flaw else ""

    def _was_getting_on(self) -> bool:
        """Was a run that we stopped still doing new things?"""
        run, recording, cells = self.run, self.trace.recording, open_cells(self.maze)
        if recording.lap or cells <= 4:
            return False
        if run.stopped == "overflow":  # Some Pythons stop a recursion through any().
            return max((f.deepest for f in run.functions), default=0) <= cells
        if run.stopped != "steps":
            return False
        if recording.calls:
            return recording.calls[-1].first > len(run.steps) // 2
        last_steps = run.steps.between(max(len(run.steps) - 2000, 0), len(run.steps))
        states = {repr((step.line, step.values)) for step in last_steps}
        return cells > 16 and len(states) > 60


class Judge:
    """Tries one solver on one task, and counts the steps that this costs."""

    def __init__(
        self, solver: Solver, task: Task, max_steps: int | None, max_depth: int | None
    ) -> None:
        self.solver, self.task = solver, task
        self.max_steps, self.max_depth = max_steps, max_depth
        self.spent = 0
        self._reference_runs: dict[Maze, Run] = {}

    def run(self, maze: Maze, *, noted: bool = False, grid: Any = None) -> Trial:
        """A `noted` run is slower, but it can be replayed."""
        task, solver = self.task, self.solver
        if task.reference:
            expected, rule = self._reference_run(maze).result, None
        else:
            expected, rule = solve(maze, task.rule).found, task.rule
        if task.reference or task.returns == "path":
            solver = to_the_end(solver)
        run = self._call(solver, maze, replace(self._limits(maze), noted=noted), grid)
        return Trial(maze, rule, run, expected, task.flaw(maze, expected, run.result))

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

    def _call(self, solver: Solver, maze: Maze, limits: Limits, grid: Any) -> Run:
        grid = grid or grid_for(maze, self.task.symbols)
        run = runner.run(solver, (grid, maze.start, maze.goal), limits, grid=grid)
        # A step that is not noted costs about an eighth as much.
        self.spent += 50 + (run.taken if limits.noted else run.taken // 8)
        return run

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
