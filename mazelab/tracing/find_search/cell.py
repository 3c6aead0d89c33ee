"""Work out which two of a program's numbers are its cell, and which is the row.

Names are no evidence: x is the row in half of all programs. What counts is that the
run looks a grid up at those numbers, and that they move as a search moves.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from ...maze import Maze, cells_apart, in_line, is_floor
from ...solvers import Cell
from ..lookups import Lookup
from ..values import Answer, Brief, Values, is_list

SAMPLES = 60  # This many calls, or turns of a loop, are enough to judge by.
Key = str | int


class Sample(NamedTuple):
    """A call of a recursion, or one item of a loop's stack or queue."""

    values: Values
    before: int  # The index of the sample that led to this one, or -1.
    went_on: bool  # It led to others.
    answer: Answer | None
    lookups: list[Lookup]  # Those made while it was the current one.


class Reading(NamedTuple):
    """Where the cell is: the way to the value that holds it, and two keys in that."""

    owner: tuple[Key, ...]
    row: Key
    col: Key
    ring: int = 0  # 1 if the program has put a wall around the grid.

    def subscript(self, values: Any) -> Cell | None:
        """The cell as the program would look it up."""
        for key in self.owner:
            values = _members(values).get(key)
        members = _members(values)
        row, col = members.get(self.row), members.get(self.col)
        return (row, col) if type(row) is int and type(col) is int else None

    def cell(self, values: Any) -> Cell | None:
        index = self.subscript(values)
        return (index[0] - 1, index[1] - 1) if index and self.ring else index


class Fit(NamedTuple):
    """The evidence for a reading, strongest first. Each field breaks the ties of
    the one above it, so nothing needs a weight."""

    looked_up: bool
    begins: int  # 2 on the start, 1 on the goal, else 0.
    off_walls: bool  # It never went on from a wall.
    straight: float  # The share of its moves that keep to a row or a column.
    moving: float  # The share of calls that move. A `parent` argument lags behind.
    own_lookups: int  # How many looked their own cell up.
    lookups_in_line: int  # With the cell that made them. A mirror image has fewer.
    yes_at_goal: bool = False
    variety: int = 0


def readings(values: Any, owner: tuple[Key, ...] = ()) -> Iterator[Reading]:
    """Each pair of whole numbers that lie side by side, in both orders."""
    members = _members(values)
    for key, value in members.items():
        if len(owner) < 3 and isinstance(value, tuple):
            yield from readings(value, (*owner, key))
    numbers = [key for key, value in members.items() if type(value) is int]
    for row, col in permutations(numbers[:10], 2):
        yield Reading(owner, row, col)


def _members(value: Any) -> dict[Any, Any]:
    if type(value) is dict:
        return value
    if type(value) is not Brief:
        return dict(enumerate(value)) if type(value) is tuple else {}
    if value.kind in ("list", "tuple", "deque", "text"):
        if all(is_list(row) and row.size > 2 for row in value.items):
            return {}  # The numbers in a grid are not a place in it.
        members = dict(enumerate(value.items[:5]))
        if value.items and isinstance(value.items[-1], tuple):
            return {-1: value.items[-1], **members}  # A path stands for its end.
        return members
    return {} if value.kind in ("set", "dict", "str", "number") else dict(value.items)


def best_reading(
    options: Sequence[Reading], samples: Sequence[Sample], maze: Maze | None
) -> tuple[Reading, Fit] | None:
    """With no `maze` to compare with, only a cell that is looked up is believed."""
    fits = {}
    for reading in options:
        indexes = [reading.subscript(sample.values) for sample in samples]
        if None not in indexes:
            for ring in (0, 1) if maze else (0,):
                if fit := _fit(indexes, ring, samples, maze):
                    fits[reading._replace(ring=ring)] = fit
    if not fits:
        return None
    best = max(fits, key=fits.__getitem__)
    mirror = best._replace(row=best.col, col=best.row)
    unclear = not maze and fits.get(mirror) == fits[best]
    return None if unclear else (best, fits[best])


def _fit(
    indexes: list[Any], ring: int, samples: Sequence[Sample], maze: Maze | None
) -> Fit | None:
    cells = [(row - ring, col - ring) for row, col in indexes] if ring else indexes
    begins = maze and (2 if cells[0] == maze.start else int(cells[0] == maze.goal))
    if ring and not begins:
        return None
    pairs = list(zip(cells, samples, strict=True))
    steps = [(cells[s.before], cell) for cell, s in pairs if s.before >= 0]
    moves = [(here, there) for here, there in steps if here != there]
    if not moves:
        # A cell that stands still is believed only if nothing else changes either.
        changes = len(cells) > 5 and samples[-1].values != samples[-2].values
        return Fit(False, 2, True, 0, 0, 0, 0) if begins == 2 and not changes else None
    straight = sum(in_line(*move) for move in moves) / len(moves)
    looked_up, own = _looked_up(indexes, samples)
    looks = zip(indexes, (sample.lookups for sample in samples), strict=True)
    lined = sum(in_line(index, each.cell) for index, some in looks for each in some)
    if not maze:
        neighborly = all(in_line(*move) or _is_diagonal(*move) for move in moves)
        fit = Fit(True, 0, True, straight, len(moves) / len(steps), own, lined)
        return fit if looked_up and neighborly else None
    near = min(cells_apart(cells[0], end) for end in (maze.start, maze.goal)) <= 1
    if not looked_up and (not near or straight < 0.3):
        return None
    # A negative index says nothing either way: it wraps around.
    went_on = [cell for cell, sample in pairs if sample.went_on and min(cell) >= 0]
    ends = [c for c, s in pairs if not s.went_on and (not s.answer or s.answer.yes)]
    return Fit(
        looked_up,
        begins or 0,
        all(is_floor(maze, cell) for cell in went_on),
        round(straight, 1),
        len(moves) / len(steps),
        own,
        lined,
        maze.goal in ends,
        len(set(cells)),
    )


def _is_diagonal(a: Cell, b: Cell) -> bool:
    return abs(a[0] - b[0]) == abs(a[1] - b[1]) == 1


def _looked_up(indexes: list[Cell], samples: Sequence[Sample]) -> tuple[bool, int]:
    """Were nearly all the cells looked up, on arrival or on the way there?"""
    seen = [{lookup.cell for lookup in sample.lookups} for sample in samples]
    own = 0
    tried: list[bool] = []
    found: list[bool] = []
    for index, sample, here in zip(indexes, samples, seen, strict=True):
        own += index in here
        if sample.before >= 0 and index != indexes[sample.before]:
            if here or seen[sample.before]:
                hit = index in here or index in seen[sample.before]
                # A call that is refused at the edge has nothing to look up.
                (found if here or sample.went_on else tried).append(hit)
    hits = found or tried
    return bool(hits) and sum(hits) >= 0.8 * len(hits), own
