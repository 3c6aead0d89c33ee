"""What the user can tell the finder, and what it finds."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from ...maze import Maze
from ...solvers import Cell
from ..model import Turn
from ..raw import Frame, Run

NAME_THE_CELL = 'cell=("r", "c"), or cell="position"'


class Named(NamedTuple):
    """What the user has settled with keywords."""

    cell: tuple[str, ...] = ()  # One name for a pair, or the row's and the column's.
    function: str = ""
    grid: str | None = None
    wall: Any = None


@dataclass(frozen=True)
class Tree:
    """Some of a run's frames, joined as calls, with the helpers between left out."""

    frames: list[Frame]
    callers: list[int]  # For each, the index of its caller, or -1.
    numbers: array  # For every frame of the run, the index of the call that it serves.

    @classmethod
    def of(cls, run: Run, frames: Iterable[Frame]) -> "Tree":
        members = list(frames)
        indexes = {frame.number: n for n, frame in enumerate(members)}
        numbers, callers = array("i"), []
        for number, parent in enumerate(run.frames.parents[: len(run.frames)]):
            above = numbers[parent] if parent >= 0 else -1
            numbers.append(indexes.get(number, above))
            if number in indexes:
                callers.append(above)
        return cls(members, callers, numbers)


@dataclass(frozen=True)
class Search:
    tree: Tree
    maze: Maze | None
    goal: Cell | None = None
    cells: Sequence[Cell] = ()  # One for each call of the tree, or none at all.
    turns: Sequence[Turn] = ()
    todo: tuple[str, str] = ("", "")
    note: str = ""
    walls: str = ""  # The values that were taken for walls, if we had to work them out.
