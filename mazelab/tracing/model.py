"""A recording: what the views and the checks know about a run. It never changes."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..maze import Maze, inside
from ..solvers import Cell, Grid
from . import naming
from .naming import arguments
from .raw import Frame, Function, Run
from .repeats import find_repeats
from .values import GRID, Answer, Brief, text_of


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Call:
    """A call of the recursion. Helpers between two calls are passed over."""

    function: Function
    first: int  # The steps at which it begins and returns.
    last: int | None
    answer: Answer | None  # None if it raised or never finished.
    caller: "Call | None"
    children: Sequence["Call"]
    depth: int
    cell: Cell | None
    refused: str  # "edge", "wall" or "visited", if that is why it went no further.
    circles: bool  # Its cell is already on the stack.

    def said_yes(self) -> bool:
        return self.answer is not None and self.answer.yes

    def answer_at(self, step: int) -> Answer | None:
        """Its answer, if it has given one by this step."""
        return self.answer if (self.last or 0) <= step else None

    def first_yes(self) -> "Call | None":
        """The first of the calls that it made to answer yes."""
        return next((child for child in self.children if child.said_yes()), None)

    def move(self) -> tuple[Cell, Cell] | None:
        """From its caller's cell to its own. The first call makes no move."""
        if self.cell and self.caller and self.caller.cell:
            return self.caller.cell, self.cell
        return None


class Turn(NamedTuple):
    """In a search with a loop, a moment when a cell comes or goes."""

    step: int
    action: str  # "add" and "take" or, if the stack is the path, "push" and "pop".
    cell: Cell
    size: int  # How many items the stack or queue holds now.


class Turns(Sequence[Turn]):
    """A list of turns, kept as columns, because a runaway has half a million."""

    def __init__(self, turns: Iterable[Turn] = ()) -> None:
        self._steps, self._sizes = array("i"), array("i")
        self._actions: list[str] = []
        self._cells: list[Cell] = []
        self._shared: dict[Cell, Cell] = {}
        for turn in turns:
            self.append(turn)

    def append(self, turn: Turn) -> None:
        self._steps.append(turn.step)
        self._actions.append(turn.action)
        self._cells.append(self._shared.setdefault(turn.cell, turn.cell))
        self._sizes.append(turn.size)

    def __len__(self) -> int:
        return len(self._steps)

    def __getitem__(self, n: Any) -> Any:
        parts = self._steps[n], self._actions[n], self._cells[n], self._sizes[n]
        return [*map(Turn, *parts)] if isinstance(n, slice) else Turn(*parts)

    def __iter__(self) -> Iterator[Turn]:
        return map(Turn, self._steps, self._actions, self._cells, self._sizes)


@dataclass(frozen=True, eq=False, repr=False)
class Recording:
    run: Run
    maze: Maze | None
    goal: Cell | None  # None if the search has none, or does not show it.
    rule: str
    calls: Sequence[Call]
    call_numbers: array  # For each frame, the call that it is or is helping, or -1.
    turns: Sequence[Turn]
    todo: tuple[str, str]  # The lists that a loop adds cells to, and takes them from.
    returned_path: tuple[int, list[Cell]]  # A loop's, with the step that returns it.
    yes_or_no: bool  # Each call answers whether the goal can be reached.
    unmarks: bool  # A call's mark is taken back when it is done.
    paint: NDArray[np.int_]  # Four rows: step, row, column and color.
    first_visit: Mapping[Cell, int]  # The step, for each open cell that was reached.
    lap: Sequence[Call]  # The calls that repeat, in a run that was stopped.
    endless: bool  # Nothing at all changed from lap to lap.
    flaws: Mapping[str, str]  # A sentence on each of "unread" and "wall" that applies.
    note: str  # Why something is not drawn, and how to get it.
    walls: str  # The values that were taken for walls, if no maze was given.
    is_a_check: bool  # Its student can pass no keyword, so none is offered.
    given_maze: bool  # It was called as solver(grid, start, goal).

    @cached_property
    def grid(self) -> Grid:
        return self.maze.grid() if self.maze else []

    @cached_property
    def colors_used(self) -> set[int]:
        return set(np.unique(self.paint[3]).tolist())

    @cached_property
    def repeats(self) -> set[Call]:
        """In a search for a yes or a no, the maze shows this better."""
        if self.yes_or_no:
            return set()
        return find_repeats(self.run, [c for c in self.calls if not c.refused])

    @property
    def left_the_maze(self) -> bool:
        """Did the run end with its three newest calls all beyond the edge?"""
        cells = [call.cell for call in self.stack(-1)[-3:] if call.cell]
        shape = self.maze.shape if self.maze else (0, 0)
        return len(cells) == 3 and not any(inside(cell, shape) for cell in cells)

    @cached_property
    def self_changes(self) -> bool:
        """In a tree of objects, `self` is the argument that matters."""
        given = (arguments(self.run, call) for call in self.calls[:50])
        return len({values["self"] for values in given if "self" in values}) > 1

    def frame_at(self, step: int) -> Frame:
        return self.run.frames[self.run.steps[step].frame]

    def call_of(self, frame: int) -> Call | None:
        """The call that this frame is, or is helping."""
        number = self.call_numbers[frame]
        return self.calls[number] if number >= 0 else None

    def own_call(self, frame: Frame) -> Call | None:
        call = self.call_of(frame.number)
        return call if call and call.first == frame.first else None

    def stack(self, step: int) -> list[Call]:
        """The calls that are waiting at this step, and last the one that is running."""
        stack, call = [], self.call_of(self.run.steps[step].frame)
        while call:
            stack.append(call)
            call = call.caller
        return stack[::-1]

    def colors(self, step: int) -> NDArray[np.uint8]:
        if not self.maze:
            return np.zeros((0, 0), np.uint8)
        when, rows, cols, color = self.paint
        count = np.searchsorted(when, step, side="right")
        colors = self.maze.walls.astype(np.uint8)
        colors[rows[:count], cols[:count]] = color[:count]  # The latest paint wins.
        return colors

    def is_drawn(self, value: Any) -> bool:
        """Is this snapshot a grid of the maze's shape, which the picture shows?"""
        if not (self.maze and type(value) is Brief and value.kind == "list"):
            return value == GRID
        row = value.items[0] if value.items else None
        if type(row) is Brief and not any(isinstance(x, tuple) for x in row.items):
            return (value.size, row.size) == self.maze.shape
        return type(row) is str and (value.size, len(row)) == self.maze.shape

    def name(self, call: Call | Frame, room: int = 60) -> str:
        """A call's cell, or else the call as it was made, such as fib(3)."""
        own = call if isinstance(call, Call) else self.own_call(call)
        if own and own.cell:
            return str(own.cell)
        if call.function.is_program or (self.maze and not own):
            return call.function.name
        return self.as_written(call, room)

    def as_written(self, call: Call | Frame, room: int = 60) -> str:
        itself = arguments(self.run, call).get("self")
        owner = f"{text_of(itself)}." if itself and self.self_changes else ""
        texts = self.argument_texts(call, room).values()
        return f"{owner}{call.function.name}({', '.join(texts)})"

    def argument_texts(self, call: Call | Frame, room: int) -> dict[str, str]:
        texts = naming.argument_texts(self.run, self.frame_at(call.first), room)
        for name, value in arguments(self.run, call).items():
            if self.maze and name in texts and self.is_drawn(value):
                texts[name] = "…"
        return texts
