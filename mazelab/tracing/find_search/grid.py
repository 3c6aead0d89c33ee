"""Work out which of a program's grids is its maze, and which values are the walls.

The floor is what the search stood on. If one value is left, that is the wall. If more
are left, the search must have looked at each of them, or else no maze is drawn.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from ...maze import Maze, inside, is_floor
from ...solvers import Cell
from ..lookups import Copy
from ..raw import Run
from .cell import Reading, Sample
from .result import Named

_USUAL_WALLS = {1, "#"}
_MOST_KINDS_OF_FLOOR = 3  # The floor itself, a start and a goal.


class Stand(NamedTuple):
    """The search stood on this cell. It went on from there, or else it ended well."""

    step: int  # At this step, it was still the same search.
    cell: Cell
    went_on: bool


class Trail(NamedTuple):
    began: int  # The steps at which the first search began, and by which it was over.
    ended: int
    reading: Reading
    samples: Sequence[Sample]
    stands: Sequence[Stand]


class Found(NamedTuple):
    maze: Maze
    goal: Cell | None
    until: int | None = None  # The step at which the same code turns to another grid.
    walls: str = ""

    @property
    def note(self) -> str:
        return "Only the search of the first grid is drawn." if self.until else ""

    def with_goal(self, cell: Cell) -> "Found":
        maze = self.maze
        if not is_floor(maze, cell):
            return self
        return self._replace(maze=Maze(maze.walls, maze.start, cell), goal=cell)


def find_maze(run: Run, trail: Trail, named: Named) -> Found | str:
    """The maze, or else a note on why none is drawn, which may be empty."""
    grids = _as_they_began(run.grids, trail, named.grid)
    tries = [_as_a_maze(run, copy, trail, named) for copy in grids]
    found = [each for each in tries if each]
    if found:  # With wall=, a table of marks is a maze too, but it has no walls.
        return next((each for each in found if each.walls), found[0])
    if not grids:
        return ""
    return (
        f"If {grids[0].name} is a maze, name its walls to have it drawn as one, "
        'as in wall=1 or wall="#".'
    )


def _as_they_began(
    copies: Sequence[Copy], trail: Trail, name: str | None
) -> list[Copy]:
    """The grids that the search looked its cells up in, as they were at its start."""
    lookups = [lookup for sample in trail.samples for lookup in sample.lookups]
    indexes = {trail.reading.subscript(sample.values) for sample in trail.samples}
    used = {lookup.grid for lookup in lookups if lookup.cell in indexes}
    used -= _memos(trail)
    chosen: dict[int, Copy] = {}
    for copy in copies:
        wanted = copy.grid in used if name is None else copy.name == name
        if wanted and (copy.grid not in chosen or chosen[copy.grid].step < trail.began):
            chosen[copy.grid] = copy
    # Once the same code has turned to another grid, its search is another one.
    ends = [_turns_away(copies, copy, trail) for copy in chosen.values()]
    end = min(filter(None, ends), default=np.inf)
    in_order = sorted(chosen.values(), key=lambda copy: copy.step)
    return [copy for copy in in_order if copy.step < end] or in_order[:1]


def _turns_away(copies: Sequence[Copy], copy: Copy, trail: Trail) -> int | None:
    """The step at which the code that read this grid first reads another."""
    sites = {each.site for each in copies if each.grid == copy.grid}
    others = (each for each in copies if each.site in sites and each.grid != copy.grid)
    return next((each.step for each in others if each.step > trail.ended), None)


def _memos(trail: Trail) -> set[int]:
    """The grids in which each call writes its own answer."""
    matches: dict[int, set[bool]] = {}
    for sample in trail.samples:
        if sample.answer and sample.went_on:
            stored = {one.grid: one.change[1] for one in sample.lookups if one.change}
            for grid, value in stored.items():
                same = _is_plain(value) and value == sample.answer.value
                matches.setdefault(grid, set()).add(same and value is not None)
    return {grid for grid, same in matches.items() if same == {True}}


def _as_a_maze(run: Run, copy: Copy, trail: Trail, named: Named) -> Found | None:
    shape = len(copy.rows), max(map(len, copy.rows))
    until = _turns_away(run.grids, copy, trail)
    end = until or np.inf
    stands = [stand for stand in trail.stands if stand.step < end]
    entered = [stand.cell for stand in stands if stand.went_on]
    if not all(inside(cell, shape) or min(cell) < 0 for cell in entered):
        return None
    if not all(_is_plain(value) for row in copy.rows for value in row):
        return None
    if named.wall is None:
        looked = [each.cell for each in run.lookups if each.step < end]
        values = _wall_values(copy, [stand.cell for stand in stands], looked)
        if values is None or not (values or named.grid):
            return None
    else:
        is_many = isinstance(named.wall, str | list | tuple | set)
        given = list(named.wall) if is_many else [named.wall]
        values = {value for row in copy.rows for value in row if value in given}
    walls = np.ones(shape, bool)
    for r, row in enumerate(copy.rows):
        walls[r, : len(row)] = [value in values for value in row]
    start = next((c for c in entered if inside(c, shape) and not walls[c]), None)
    if start is None:
        return None
    texts = sorted(v.name if isinstance(v, Enum) else repr(v) for v in values)
    return Found(Maze(walls, start, start), None, until, " ".join(texts))


def _wall_values(copy: Copy, stood: list[Cell], looked: list[Cell]) -> set[Any] | None:
    """The answer is None if the run leaves any doubt."""
    counts = Counter(value for row in copy.rows for value in row)
    floor = _values_at(copy, stood)
    common = {value for value in counts if counts[value] > 1}
    if len(floor & common) > 1 or len(floor) > _MOST_KINDS_OF_FLOOR:
        return None  # Such as the letters of a word search.
    walls = set(counts) - floor
    if len(walls) == 1 and (walls <= common or walls <= _USUAL_WALLS):
        return walls
    # A value that is written only once may be a goal, which was seen from next door.
    if walls - common and (len(walls) > 1 or walls == _values_at(copy, looked[-1:])):
        return None
    return walls if walls <= _values_at(copy, looked) else None


def _values_at(copy: Copy, cells: Iterable[Cell]) -> set[Any]:
    rows = copy.rows
    return {
        rows[r][c] for r, c in cells if 0 <= r < len(rows) and 0 <= c < len(rows[r])
    }


def _is_plain(value: Any) -> bool:
    """Can it be compared and hashed, with none of the program's own methods?"""
    kind = type(value)
    return kind in (int, bool, float, str, type(None)) or issubclass(kind, Enum)
