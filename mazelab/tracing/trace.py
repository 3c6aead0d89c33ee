"""A recorded run, as users see it."""

import operator
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..maze import Maze
from ..solvers import Cell
from . import narration
from .model import Recording
from .values import text_of


class Trace:
    """What `record` or `watch` saw. Steps count from 0, and -1 is the last one.

    maze        the maze that was searched, or None
    outcome     "returned", "loop", "limit" or "error"
    result      what the function returned, or None
    message     a sentence on how the run ended
    calls       the cell of each call of the recursive function, in order
    returns     the cells of those calls again, in the order that they returned
    visits      the open cells that the search reached, each once, in order
    max_depth   the most recursive calls that were on the stack at once
    cycle       the cells that repeat, if the outcome is "loop"
    """

    def __init__(self, recording: Recording) -> None:
        run = recording.run
        self.recording = recording  # For mazelab's own views and checks.
        self.maze: Maze | Any = recording.maze  # Only `watch` can leave it None.
        self.rule, self.result = recording.rule, run.result
        self.calls = [call.cell for call in recording.calls if call.cell]
        self.visits = list(recording.first_visit)
        self.max_depth = max((call.depth for call in recording.calls), default=0)
        self.cycle = [c.cell for c in recording.lap if c.cell and recording.endless]
        if run.stopped:
            self.outcome = "loop" if recording.endless else "limit"
        else:
            self.outcome = "returned" if run.error is None else "error"

    def __len__(self) -> int:
        return len(self.recording.run.steps)

    @cached_property
    def message(self) -> str:
        return narration.ending(self.recording)

    @cached_property
    def returns(self) -> list[Cell]:
        answered = [call for call in self.recording.calls if call.answer is not None]
        answered.sort(key=lambda call: call.last or 0)
        return [call.cell for call in answered if call.cell]

    @cached_property
    def call_steps(self) -> list[int]:
        """The first step, the last, and those where a call begins, yields or returns.

        In a search with a loop, they are those at which the current cell changes.
        """
        recording = self.recording
        steps = {turn.step for turn in recording.turns if turn.action != "add"}
        if not steps:
            steps = {step for step in recording.run.yields if step < len(self)}
            for call in recording.calls or recording.run.frames:
                steps |= {call.first, call.last or 0}
        return sorted({0, len(self) - 1, *steps})

    def colors(self, step: int = -1) -> NDArray[np.uint8]:
        """0 is open, 1 wall, 2 dead end, 3 path, 4 visited and 5 waiting."""
        return self.recording.colors(step_number(self, step))

    def stack(self, step: int = -1) -> list[Cell]:
        """The cells of the calls on the stack at this step, oldest first."""
        calls = self.recording.stack(step_number(self, step))
        return [call.cell for call in calls if call.cell]

    def describe(self, step: int = -1) -> str:
        """A sentence that says what is happening at this step."""
        index = step_number(self, step)
        last = index == len(self) - 1
        return self.message if last else narration.sentence(self.recording, index)

    def variables(self, step: int = -1) -> dict[str, str]:
        """What the running call can see, as text, as it was at this step."""
        index, run = step_number(self, step), self.recording.run
        texts = {}
        for name, value in run.steps[index].values.items():
            if "." not in name:
                texts[name] = text_of(value)
        return texts | run.heap.at(index).texts

    def outline(self) -> str:
        """The call tree as text, with one indented line for each call."""
        return narration.outline(self.recording)

    def __repr__(self) -> str:
        return f"<Trace: {self.message}>"

    def _scene_(self, step: int, rule: str | None) -> Any:
        """What `plot` and `picture` draw."""
        from ..views.scenes import scene_at

        return scene_at(self, step, rule or self.rule)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        from ..plotting.rendering import thumbnail

        png, size = thumbnail(self)
        return {"image/png": png}, {"image/png": size}


def step_number(trace: Trace, step: int) -> int:
    """Check a step that a user gave, and count it from the beginning."""
    if not -len(trace) <= operator.index(step) < len(trace):
        raise IndexError(
            f"There is no step {step}. "
            f"Choose one from 0 to {len(trace) - 1}, or -1 for the last."
        )
    return step % len(trace)


def require_trace(trace: object) -> None:
    """Explain the common slip of passing a solver or a maze."""
    if not isinstance(trace, Trace):
        raise TypeError(
            f"Expected a Trace, not {type(trace).__name__}. "
            "Make one with record(solver, maze), or watch(function, argument)."
        )
