"""Work out which of a program's grids is its maze, and which values are the walls."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import Enum
from typing import Any, NamedTuple

import numpy as np

from ...maze import Maze, cells_apart, inside, is_floor
from ...solvers import Cell
from ..lookups import Copy
from .cell import Reading, Sample
from .result import Named

_USUAL_WALLS = (0, 1, "0", "1", "#", "X", "x", "*", "%", "█", "W")
_GOALS, _STARTS = tuple("GgEe"), tuple("Ss")
_PLAIN = (int, float, str, Enum, type(None))


class Trail(NamedTuple):
    """What a search did, as far as that tells floor from wall."""

    began: int  # The steps at which the first search began, and by which it was over.
    ended: int
    reading: Reading
    samples: Sequence[Sample]
    entered: Sequence[Cell]  # The cells that it went on from, in order.
    accepted: Collection[Cell]  # Those where it ended well, and had no need to go on.


class Found(NamedTuple):
    maze: Maze
    goal: Cell | None
    until: int | None = None  # The step at which the same code turns to another grid.
    note: str = ""

    def with_goal(self, cell: Cell) -> "Found":
        maze = self.maze
        if not is_floor(maze, cell):
            return self
        return self._replace(maze=Maze(maze.walls, maze.start, cell), goal=cell)


def find_maze(copies: Sequence[Copy], trail: Trail, named: Named) -> Found | str:
    """The maze, or else a note on why none is drawn, which may be empty."""
    name, wall = named.grid, named.wall
    grids = _as_they_began(copies, trail, name)
    if wall is not None:
        given = list(wall) if isinstance(wall, str | list | tuple | set) else [wall]
        marked = [(c, {v for row in c.rows for v in row if v in given}) for c in grids]
    else:
        marked = [(copy, _wall_values(copy, trail)) for copy in grids]  # type: ignore
    for copy, walls in marked:
        if walls:
            return _found(copy, walls, copies, trail)
    unclear = [copy for copy, walls in marked if walls is None]
    for copy in () if unclear else grids:
        if name or wall is not None or _is_open_ground(copy, copies, trail):
            return _found(copy, set(), copies, trail)
    if not grids:
        return ""
    return (
        f"No maze is drawn: it is unclear which values in {(unclear or grids)[0].name} "
        'are walls. If it is a maze, name them, as in wall=1 or wall="#".'
    )


def _as_they_began(
    copies: Sequence[Copy], trail: Trail, name: str | None
) -> list[Copy]:
    """The grids that the search looked its cells up in, as they were at its start."""
    lookups = [lookup for sample in trail.samples for lookup in sample.lookups]
    indexes = {trail.reading.subscript(sample.values) for sample in trail.samples}
    used = {lookup.grid for lookup in lookups if lookup.cell in indexes}
    used -= _tables(trail)
    chosen: dict[int, Copy] = {}
    for copy in copies:
        wanted = copy.grid in used if name is None else copy.name == name
        if wanted and (copy.grid not in chosen or chosen[copy.grid].step < trail.began):
            chosen[copy.grid] = copy
    return [
        copy
        for copy in sorted(chosen.values(), key=lambda copy: copy.step)
        if all(inside(cell, _shape(copy)) or min(cell) < 0 for cell in trail.entered)
    ]


def _tables(trail: Trail) -> set[int]:
    """The grids in which each call writes its own answer. Those are memos."""
    matches: dict[int, set[bool]] = {}
    for sample in trail.samples:
        if sample.answer and sample.went_on:
            stored = {one.grid: one.change[1] for one in sample.lookups if one.change}
            for grid, value in stored.items():
                same = isinstance(value, _PLAIN) and value == sample.answer.value
                matches.setdefault(grid, set()).add(same and value is not None)
    return {grid for grid, same in matches.items() if same == {True}}


def _shape(copy: Copy) -> tuple[int, int]:
    return len(copy.rows), max(map(len, copy.rows))


def _values_at(copy: Copy, cells: Collection[Cell]) -> set[Any]:
    rows = copy.rows
    return {
        rows[r][c] for r, c in cells if 0 <= r < len(rows) and 0 <= c < len(rows[r])
    }


def _wall_values(copy: Copy, trail: Trail) -> set[Any] | None:
    """The values that the search never stood on, or None if that proves too little."""
    if not all(isinstance(value, _PLAIN) for row in copy.rows for value in row):
        return None
    counts = Counter(value for row in copy.rows for value in row)
    lone = {value for value, number in counts.items() if number == 1}
    floor = _values_at(copy, trail.entered) | _values_at(copy, trail.accepted)
    others = set(counts) - floor
    if not others:
        return set()
    # A start or a goal is written once, or with its usual letter.
    marks = {v for v in others if v in lone or v in (*_GOALS, *_STARTS)}
    marks -= set(_USUAL_WALLS) if others == marks else set()
    walls = others - marks
    if len(marks) > 3:
        return None
    if len(floor - lone) > 1 or len(floor) > 3:  # Such as the letters of a word search.
        return walls if len(walls) == 1 and walls <= set(_USUAL_WALLS) else None
    looked = [each.cell for sample in trail.samples for each in sample.lookups]
    met = _values_at(copy, looked)
    if not trail.accepted:  # A fill stops at any other color, however rare.
        walls |= {value for value in marks & met if not isinstance(value, str | Enum)}
    return walls if len(walls) <= 1 or walls <= met else None


def _is_open_ground(copy: Copy, copies: Sequence[Copy], trail: Trail) -> bool:
    """A grid with no walls may be just a `visited` table, for walls kept elsewhere."""
    cells = [trail.reading.subscript(sample.values) for sample in trail.samples]
    for cell, sample in zip(cells, trail.samples, strict=True):
        before = cells[sample.before] if sample.before >= 0 else None
        if cell and before and cells_apart(cell, before) > 1:
            return False
    written = any(c.grid == copy.grid and c.site and c.site.stores for c in copies)
    rows, cols = _shape(copy)
    return not written or len({*trail.entered, *trail.accepted}) == rows * cols


def _found(
    copy: Copy, values: set[Any], copies: Sequence[Copy], trail: Trail
) -> Found | str:
    walls, goals = np.ones(_shape(copy), bool), []
    for r, row in enumerate(copy.rows):
        walls[r, : len(row)] = [value in values for value in row]
        goals += [(r, c) for c, v in enumerate(row) if v in _GOALS and v not in values]
    opens = (c for c in trail.entered if inside(c, _shape(copy)) and not walls[c])
    if not (start := next(opens, None)):
        return f"No maze is drawn: the search in {copy.name} never leaves the walls."
    # With no letter for it, the goal is where the search ended on a value of its own.
    counts = Counter(value for row in copy.rows for value in row if value not in values)
    rare = {value for value, n in counts.items() if n == 1 and len(counts) < 4}
    ends = (c for c in trail.accepted if _values_at(copy, [c]) & rare)
    goals = [c for c in goals if c != start] or [c for c in ends if c != start]
    goal = goals[0] if len(goals) == 1 else None
    sites = {each.site for each in copies if each.grid == copy.grid}
    others = (each for each in copies if each.site in sites and each.grid != copy.grid)
    until = next((each.step for each in others if each.step > trail.ended), None)
    note = "Only the search of the first grid is drawn." if until else ""
    if not values and len(floor := _values_at(copy, trail.entered)) == 2:
        note = (
            f"No walls are drawn, because the search stands on both values in "
            f"{copy.name}. If one is a wall, name it, as in wall={floor.pop()!r}."
        )
    return Found(Maze(walls, start, goal or start), goal, until, note)
