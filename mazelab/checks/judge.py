"""The mazes that `check` tries, and how one run on one of them is judged."""

import functools
import random
from dataclasses import dataclass
from itertools import pairwise, permutations, product
from typing import Any

import numpy as np

from ..maze import Maze, moves
from ..mazes.generator import generate
from ..mazes.pathfinding import solve
from ..solvers import is_open
from ..tracing import runner
from ..tracing.limits import Limits
from ..tracing.raw import Run
from ..tracing.recorder import Solver, trace_of
from ..tracing.trace import Trace
from ..tracing.values import brief_text


@functools.cache
def mazes_for(rule: str) -> list[Maze]:
    """Always the same mazes, smallest first."""
    chance = random.Random(490)
    mazes = []
    for shape in (1, 1), (1, 2), (2, 1), (1, 3), (3, 1), (2, 2), (2, 3), (3, 2):
        every = _every_maze(*shape)
        mazes += every[:: 1 if shape[0] * shape[1] < 6 else 3]
    if rule == "walk":
        # Last among the tiny ones: most mistakes are clearer where there is a move.
        mazes[40:40] = [Maze([[0]]), Maze([[0, 0]], (0, 1), (0, 1))]
        mazes += [Maze(maze.walls, maze.goal, maze.goal) for maze in mazes[2::40]]
    for shape in (1, 4), (4, 1), (1, 6), (6, 1), (2, 4), (4, 2):
        mazes += [_scattered(chance, *shape, 0.2) for _ in range(15)]
    mazes += [_scattered(chance, 3, 3, 0.1 + n % 4 / 10) for n in range(250)]
    for n in range(60):
        rows, cols = (3 + int(chance.random() * (2 + n // 12)) for _ in "rc")
        mazes.append(_scattered(chance, rows, cols + 1, 0.15 + n % 3 / 10))
    for n, shape in enumerate([(7, 9), (9, 6), (11, 12), (15, 13)]):
        mazes.append(generate(*shape, seed=n, loops=n % 2 / 5))
    # Many cycles and no way to the goal: a search that repeats itself takes forever.
    # The open room does that to a walker, and the lattice of posts to a ball.
    room = np.zeros((7, 8), bool)
    lattice = np.fromfunction(lambda row, col: (row + 2 * col) % 5 == 0, (9, 10))
    for walls in room, lattice:
        walls[-2:, -2:] = [[True, True], [True, False]]
        mazes.append(Maze(walls, (3, 0)))
    return mazes


def _every_maze(rows: int, cols: int) -> list[Maze]:
    mazes = []
    for cells in sorted(product((0, 1), repeat=rows * cols), key=sum):
        walls = np.reshape(cells, (rows, cols))
        ends = permutations(np.argwhere(walls == 0), 2)
        mazes += [Maze(walls, start, goal) for start, goal in ends]
    return mazes


def _scattered(chance: random.Random, rows: int, cols: int, share: float) -> Maze:
    walls = np.reshape(
        [chance.random() < share for _ in range(rows * cols)], (rows, cols)
    )
    start, goal = sorted(np.ndindex(rows, cols), key=lambda _: chance.random())[:2]
    walls[start] = walls[goal] = False
    return Maze(walls, start, goal)


@dataclass
class Trial:
    """One run on one maze. Only a run that is looked into needs its trace."""

    maze: Maze
    rule: str
    run: Run
    expected: bool
    flaw: str  # What is wrong with the value that it returned, if anything.

    @functools.cached_property
    def trace(self) -> Trace:
        return trace_of(self.run, self.maze, self.rule)

    @functools.cached_property
    def fault(self) -> str:
        """One of "answer", "error", "endless" and "slow", or else empty."""
        if self.run.stopped:
            return "slow" if _was_getting_on(self.trace) else "endless"
        if self.run.error is not None:
            return "error"
        return "answer" if self.flaw else ""

    @property
    def what_happened(self) -> str:
        if self.run.stopped:
            return f"Your code did not finish. {self.trace.message}"
        if self.run.error is not None:
            return f"Your code raised {self.trace.message}"
        return self.flaw


@dataclass(frozen=True)
class Judge:
    """Runs solvers under one rule, expecting them to return a "bool" or a "path"."""

    rule: str
    returns: str

    def run(self, solver: Solver, maze: Maze) -> Trial:
        cells = maze.walls.size
        # Generous for any search that visits each cell once, or even once per cell.
        limits = Limits(min(15_000 + 20 * cells**2, 400_000), 100 + 8 * cells)
        grid = maze.grid()
        run = runner.run(solver, (grid, maze.start, maze.goal), limits, grid=grid)
        expected = solve(maze, self.rule).found
        flaw = self._flaw(run.result, maze, expected)
        return Trial(maze, self.rule, run, expected, flaw)

    def passes(self, solver: Solver, *mazes: Maze) -> bool:
        return not any(self.run(solver, maze).fault for maze in mazes)

    def _flaw(self, result: Any, maze: Maze, expected: bool) -> str:
        returned = f"Your code returned {brief_text(result)}."
        if self.returns == "bool":
            is_bool = isinstance(result, int | np.bool_ | np.integer)
            return "" if is_bool and result == expected else returned
        if not expected:
            return "" if result is None else returned
        try:
            path = [(int(row), int(col)) for row, col in result]
        except (TypeError, ValueError):
            return returned
        if path[:1] != [maze.start] or path[-1] != maze.goal:
            return f"{returned} A path must begin at the start and end at the goal."
        grid = maze.grid()
        for here, there in pairwise(path):
            if there not in moves(grid, here, self.rule) or not is_open(grid, there):
                return f"{returned} There is no move from {here} to {there}."
        return ""


def _was_getting_on(trace: Trace) -> bool:
    """Was a run that we stopped still doing new things?"""
    cells = trace.maze.walls.size if trace.maze else 0
    if trace.outcome == "loop" or trace.recording.run.stopped != "steps" or cells <= 4:
        return False
    if trace.recording.calls:
        return trace.recording.calls[-1].first > len(trace) // 2
    steps = trace.recording.run.steps
    recent = {repr(steps[n][2:4]) for n in range(len(steps))[-2000:]}
    return cells > 16 and len(recent) > 60
