"""Run a solver on mazes, and judge its answers."""

import functools
import operator
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np

from ..maze import Maze, moves
from ..mazes.pathfinding import solve
from ..solvers import Cell, is_open
from ..tracing import runner
from ..tracing.limits import MOST_STEPS, Limits
from ..tracing.raw import Run
from ..tracing.recorder import Solver, grid_for, trace_of
from ..tracing.trace import Trace
from ..tracing.values import brief_text
from ..words import error_text
from .runs import equal, how_to_allow_more, to_the_end
from .suite import Kinds, Suite, suite

# Effort is counted in steps, not seconds, so a report is the same on any machine.
_STEPS_TO_SET_UP = 60_000  # Room to build a large table, even for a tiny maze.
_STEPS_TO_SEARCH = 200_000
_USUAL_STEPS_PER_CELL = 40


class Adapter(NamedTuple):
    """A change to what goes into a solver, or to what comes out.

    It is kept as source, so what we tell a student to type is just what we tried.
    """

    source: str
    meaning: str = ""
    names: tuple[tuple[str, Any], ...] = ()  # Of the student's, that the source uses.


AS_GIVEN, AS_RETURNED = Adapter("grid, start, goal"), Adapter("{}")


@dataclass
class Trial:
    """One run on one maze. Only a run that is looked into needs its trace."""

    maze: Maze
    rule: str | None
    run: Run
    expected: Any
    flaw: str  # What is wrong with the value that it returned, if anything.

    @property
    def failed(self) -> bool:
        return bool(self.flaw or self.run.stopped) or self.run.error is not None

    @functools.cached_property
    def trace(self) -> Trace:
        return trace_of(self.run, self.maze, self.rule)

    @functools.cached_property
    def fault(self) -> str:
        """One of "answer", "error", "endless" and "slow", or else empty."""
        if self.run.stopped:
            return "slow" if self._was_getting_on() else "endless"
        if self.run.error is not None:
            return "error"
        return "answer" if self.flaw else ""

    @functools.cached_property
    def taken_again(self) -> Cell | None:
        """In a small maze, a cell that a loop takes from its list without end."""
        turns = self.trace.recording.turns
        taken = Counter(turn.cell for turn in turns if turn.action == "take")
        often = [cell for cell, times in taken.most_common(1) if times > 100]
        return often[0] if often and self.fault == "endless" else None

    @property
    def what_happened(self) -> str:
        if self.run.stopped:
            more = "" if self.taken_again else how_to_allow_more(self.trace.recording)
            return f"Your code did not finish. {self.trace.message}{more}"
        if self.run.error is not None:
            return f"Your code raised {self.trace.message}"
        return self.flaw

    def _was_getting_on(self) -> bool:
        """Was a run that we stopped still doing new things?"""
        run, recording, cells = self.run, self.trace.recording, open_cells(self.maze)
        if recording.lap or cells <= 4:
            return False
        if run.stopped == "depth":  # Some Pythons stop a recursion through any() early.
            return 300 < max(f.deepest for f in run.functions) <= cells
        if run.stopped != "steps":
            return False
        if recording.calls:
            return recording.calls[-1].first > len(run.steps) // 2
        recent = {repr(run.steps[n][2:4]) for n in range(len(run.steps))[-2000:]}
        return cells > 16 and len(recent) > 60


@dataclass
class Ledger:
    """The runs that one check has made, and their cost, counted in noted steps."""

    runs: dict[Any, Run] = field(default_factory=dict)
    references: dict[Maze, Run] = field(default_factory=dict)
    spent: int = 0

    def run(self, solver: Solver, given: Sequence[Any], limits: Limits) -> Run:
        run = runner.run(solver, given, limits, grid=given[0])
        self.spent += 50 + run.taken // (1 if limits.noted else 8)
        return run

    def budget(self, steps: int) -> Callable[[], bool]:
        """A function that tells whether any of so many more steps are left."""
        end = self.spent + steps
        return lambda: self.spent < end


class Sweep(NamedTuple):
    passed: list[Trial]
    failure: Trial | None
    left_out: int  # Mazes that were skipped because the solver takes many steps.


@dataclass(frozen=True)
class Judge:
    """A solver, and the question that it is taken to answer."""

    solver: Solver
    rule: str
    returns: str
    symbols: Sequence[Any]
    kinds: Kinds
    own_mazes: Sequence[Maze]  # If there are any, they are the only ones to pass.
    reference: Solver | None
    max_steps: int | None
    max_depth: int | None
    ledger: Ledger
    arguments: Adapter = AS_GIVEN
    answer: Adapter = AS_RETURNED
    apart: bool = False  # Leave out the mazes whose start is the goal.

    def run(
        self, maze: Maze, *, again: bool = False, grid: Any = None, noted: bool = True
    ) -> Trial:
        """A run is made only once, unless you ask `again` or bring a `grid`."""
        may_yield = self.reference or self.returns == "path"
        reads = bool(may_yield) and self.answer is AS_RETURNED
        key = maze, repr(self.symbols), self.arguments, reads, noted
        run = None if again or grid else self.ledger.runs.get(key)
        if run is None:
            rows = grid or grid_for(maze, self.symbols)
            solver = to_the_end(self.solver) if reads else self.solver
            limits = replace(self._limits(maze), noted=noted)
            run = self.ledger.run(solver, self.given(rows, maze), limits)
            if not grid:
                self.ledger.runs.setdefault(key, run)
        expected = _found(maze, self.rule)
        if self.reference:
            expected = self._reference_run(maze).result
        flaw = self._flaw(run.result, maze, expected)
        return Trial(maze, None if self.reference else self.rule, run, expected, flaw)

    def fails(self, maze: Maze) -> bool:
        return self.knows(maze) and self.run(maze, noted=False).failed

    def look(self, maze: Maze) -> Trial:
        """A quick run, and if that fails, one with notes. Chance may need a few."""
        trial = self.run(maze, noted=False)
        for attempt in range(trial.failed * (1 if trial.run.stopped else 20)):
            if (trial := self.run(maze, again=attempt > 0)).failed:
                break
        return trial

    def given(self, grid: Any, maze: Maze) -> tuple[Any, ...]:
        """The arguments that the solver gets."""
        adapt = _compiled(f"lambda grid, start, goal: ({self.arguments.source},)")
        names = {"np": np, **dict(self.arguments.names)}
        return eval(adapt, names)(grid, maze.start, maze.goal)

    def knows(self, maze: Maze) -> bool:
        """Is there an answer to compare with? The reference may be too slow."""
        return not (self.reference and self._reference_run(maze).stopped)

    def sweep(self) -> Sweep:
        """Try mazes until one fails. The more steps a solver takes, the fewer."""
        own = Suite([], self.own_mazes, []) if self.own_mazes else None
        small, hard, large = own or suite(self.kinds)
        pace = _USUAL_STEPS_PER_CELL * max(1, (self.max_steps or 0) // _STEPS_TO_SEARCH)
        passed: list[Trial] = []
        allowed, left_out = self.ledger.spent + 20_000, 0
        for part in small, hard, large:
            for maze in part:
                if self.apart and maze.start == maze.goal:
                    continue
                allowed += pace * open_cells(maze)
                if part is small and self.ledger.spent > allowed:
                    left_out += 1
                elif part is large and passed and self._runs_long(maze, passed[-1]):
                    left_out += 1
                elif self.knows(maze):
                    if not (trial := self.look(maze)).failed:
                        passed.append(trial)
                    elif part is large and trial.fault == "slow":
                        left_out += 1  # Such as a Python that cannot go so deep.
                    else:
                        return Sweep(passed, trial, left_out)
        return Sweep(passed, None, left_out)

    def _runs_long(self, maze: Maze, before: Trial) -> bool:
        """A solver that prints the maze at each step is right, but meets the limit."""
        is_heavy = before.run.taken > 200 * open_cells(before.maze) and self.knows(maze)
        return is_heavy and self.run(maze, noted=False).run.stopped == "steps"

    def _limits(self, maze: Maze) -> Limits:
        # Generous for any search that visits each cell once, or even once per cell.
        cells = maze.walls.size
        steps = _STEPS_TO_SET_UP + min(20 * cells**2, _STEPS_TO_SEARCH)
        if self.own_mazes:
            steps = max(steps, min(250 * cells, MOST_STEPS))
        if maze in self.ledger.references:
            steps = max(steps, 10 * self.ledger.references[maze].taken)
        depth = min(1000 + 8 * open_cells(maze), 40_000)
        return Limits(self.max_steps or steps, self.max_depth or depth)

    def _reference_run(self, maze: Maze) -> Run:
        if maze not in self.ledger.references:
            assert self.reference
            limits = replace(self._limits(maze), noted=False)
            if not (self.own_mazes or self.max_steps):
                limits = replace(limits, steps=25_000 + 40 * open_cells(maze))
            given = grid_for(maze, self.symbols), maze.start, maze.goal
            run = self.ledger.run(to_the_end(self.reference), given, limits)
            if run.error is not None:
                raise ValueError(
                    f"The reference raised {error_text(run.error)}, on this maze:\n"
                    f"{maze}\nMend it, or say with mazes= which mazes it can take."
                )
            self.ledger.references[maze] = run
        return self.ledger.references[maze]

    def _flaw(self, result: Any, maze: Maze, expected: Any) -> str:
        try:
            answer = eval(_compiled(self.answer.source.format("x")), {"x": result})
        except Exception:
            return _returned(result)
        if self.reference and equal(answer, expected):
            return ""
        if self.returns == "bool":
            is_bool = isinstance(answer, int | np.bool_ | np.integer)
            right = is_bool and not self.reference and answer == expected
            return "" if right else _returned(result)
        if not says_yes(expected):
            return "" if answer is None else _returned(result)
        try:
            path = [(operator.index(row), operator.index(col)) for row, col in answer]
        except (TypeError, ValueError):
            is_list = isinstance(answer, list | tuple | np.ndarray)
            return _returned(result) + " A cell must be two whole numbers." * is_list
        if path[:1] != [maze.start] or path[-1] != maze.goal:
            return (
                f"{_returned(result)} "
                "A path must begin at the start and end at the goal."
            )
        grid = maze.grid()
        for here, there in pairwise(path):
            if there not in moves(grid, here, self.rule) or not is_open(grid, there):
                return f"{_returned(result)} There is no move from {here} to {there}."
        return ""


def says_yes(answer: Any) -> bool:
    return bool(answer.size if isinstance(answer, np.ndarray) else answer)


def open_cells(maze: Maze) -> int:
    return maze.walls.size - int(np.count_nonzero(maze.walls))


def _returned(result: Any) -> str:
    return f"Your code returned {brief_text(result)}."


@functools.lru_cache(maxsize=256)
def _compiled(source: str) -> Any:
    return compile(source, __file__, "eval")


@functools.lru_cache(maxsize=8192)
def _found(maze: Maze, rule: str) -> bool:
    return solve(maze, rule).found
