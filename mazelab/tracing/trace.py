"""A recorded run of a solver. Every view of it is derived from here."""

import operator
from collections import Counter
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..maze import Maze, cells_apart, in_line, inside
from ..solvers import BLOCKED, PATH, Cell, Grid
from . import narration
from .raw import Frame
from .tracer import Run


class Trace:
    """What `record` saw. Steps count from 0, and -1 is the last one.

    maze        the maze that was searched
    outcome     "returned", "loop", "limit" or "error"
    result      what the solver returned, or None
    message     a sentence on how the run ended
    calls       the cell of each call of the recursive function, in order
    returns     the cells of those calls again, in the order that they returned
    max_depth   the most of those calls that were on the stack at once
    cycle       the cells that repeat, if the outcome is "loop"
    """

    def __init__(
        self,
        run: Run,
        maze: Maze,
        rule: str | None,
        cycle: list[Cell] | None,
        why_blank: str,
    ) -> None:
        self._run = run
        self._steps = run.steps
        self._why_blank = why_blank
        self._search = [frame for frame in run.frames if frame.cell]
        self._first_visit: dict[Cell, int] = {}
        self.maze = maze
        self._paint = self._follow_search()
        self.rule = rule or self._guess_rule()
        self.result = run.result
        self.calls = [call.cell for call in self._search if call.cell]
        self.max_depth = max((call.depth for call in self._search), default=0)
        self.cycle = cycle or []
        if cycle is not None:
            self.outcome = "loop"
        elif run.stopped:
            self.outcome = "limit"
        else:
            self.outcome = "returned" if run.error is None else "error"

    def __len__(self) -> int:
        return len(self._steps)

    @cached_property
    def message(self) -> str:
        return narration.ending(self)

    @cached_property
    def returns(self) -> list[Cell]:
        answered = [call for call in self._search if call.answer is not None]
        answered.sort(key=lambda call: call.last or 0)
        return [call.cell for call in answered if call.cell]

    @cached_property
    def call_steps(self) -> list[int]:
        """The steps at which a call begins or returns, with the first and the last."""
        calls = self._search or self._run.frames
        ends = {call.last for call in calls if call.last is not None}
        return sorted({0, len(self) - 1, *ends, *(call.first for call in calls)})

    def colors(self, step: int = -1) -> NDArray[np.uint8]:
        """The maze at this step: 0 open, 1 wall, 2 blocked, 3 path."""
        when, rows, cols, color = self._paint
        count = np.searchsorted(when, self._index(step), side="right")
        colors = self.maze.walls.astype(np.uint8)
        colors[rows[:count], cols[:count]] = color[:count]  # The latest paint wins.
        return colors

    def stack(self, step: int = -1) -> list[Cell]:
        """The cells of the calls on the stack at this step, oldest first."""
        frame = self._steps[self._index(step)].frame
        return [call.cell for call in frame.stack() if call.cell][::-1]

    def describe(self, step: int = -1) -> str:
        """A sentence that says what is happening at this step."""
        return narration.sentence(self, self._index(step))

    def __repr__(self) -> str:
        return f"<Trace: {self.message}>"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from ..views.rendering import thumbnail

        png, size = thumbnail(self)
        return {"image/png": png}, {"image/png": size}

    @cached_property
    def _grid(self) -> Grid:
        return self.maze.grid()

    def _index(self, step: int) -> int:
        if not -len(self) <= operator.index(step) < len(self):
            raise IndexError(
                f"There is no step {step}. "
                f"Choose one from 0 to {len(self) - 1}, or -1 for the last."
            )
        return step % len(self)

    def _follow_search(self) -> NDArray[np.int_]:
        """Label refused and repeated calls, and list (step, row, col, color)."""
        shape = self.maze.shape
        paint = []
        stack: list[Frame] = []
        waiting: Counter[Cell | None] = Counter()
        for call in self._search:
            assert call.cell
            while len(stack) >= call.depth:
                waiting[stack.pop().cell] -= 1
            call.repeat = waiting[call.cell] > 0
            stack.append(call)
            waiting[call.cell] += 1
            row, col = call.cell
            said_no = call.answer is not None and not call.answer.yes
            turned_back = said_no and not call.children
            if not inside(call.cell, shape):
                call.refused = "edge" if turned_back else ""
            elif self.maze.walls[row, col]:
                call.refused = "wall" if turned_back else ""
            elif turned_back and call.cell in self._first_visit:
                call.refused = "visited"
            elif not call.repeat:
                self._first_visit.setdefault(call.cell, call.first)
                paint.append((call.first, row, col, PATH))
                if said_no and call.last is not None:
                    paint.append((call.last, row, col, BLOCKED))
        return np.array(sorted(paint), int).reshape(-1, 4).T.copy()

    def _guess_rule(self) -> str:
        """A ball jumps several cells in one call, or is refused where it stands."""
        rule = "walk"
        for call in self._search:
            if move := call.move():
                apart = cells_apart(*move)
                if not in_line(*move):
                    return "walk"
                if apart > 1 or (apart == 0 and call.refused):
                    rule = "roll"
        return rule


def require_trace(trace: object) -> None:
    """Explain the common slip of passing a solver or a maze."""
    if not isinstance(trace, Trace):
        raise TypeError(
            f"Expected a Trace, not {type(trace).__name__}. "
            "Make one with record(solver, maze)."
        )
