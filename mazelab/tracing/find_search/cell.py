"""Work out which two of a program's numbers are its cell, and which is the row.

Names are no evidence: x is the row in half of all programs. What counts is that the
run looks a grid up at those numbers, or that they begin on the start that it was given.
"""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any, NamedTuple

from ...maze import Maze, in_line, is_floor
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


def looked_up(options: Sequence[Reading], samples: Sequence[Sample]) -> Reading | None:
    """The reading whose cells the run looks up in a grid, if one is clearly that."""
    counts = {
        reading: _lookups_near(indexes, samples)
        for reading, indexes in _distinct(options, samples).items()
        if _is_looked_up(indexes, samples)
    }
    most = max(counts.values(), default=0)
    best = [reading for reading in counts if counts[reading] == most]
    return best[0] if len(best) == 1 else None


def in_given_maze(
    options: Sequence[Reading], samples: Sequence[Sample], maze: Maze
) -> Reading | None:
    """We handed this solver its start and its goal, so we know where it may begin."""
    first = samples[0].values
    on_start = _distinct([o for o in options if o.cell(first) == maze.start], samples)
    if any(_is_looked_up(cells, samples) for cells in on_start.values()):
        options = list(on_start)
    if reading := looked_up(options, samples):
        ringed = reading._replace(ring=1)
        if ringed.cell(first) == maze.start and reading.cell(first) != maze.goal:
            return ringed
        return reading
    moving, still = {}, []
    for reading, cells in _distinct(options, samples).items():
        moves = _moves(cells, samples)
        if not moves and cells[0] == maze.start:
            still.append(reading)
        elif moves and cells[0] in (maze.start, maze.goal):
            if all(in_line(*move) for move in moves):
                on_floor = all(is_floor(maze, here) for here, _ in moves)
                moving[reading] = len(moves), on_floor
    if moving:  # Half a cell makes fewer moves, and a mirror image stands on walls.
        return max(moving, key=moving.__getitem__)
    # A cell that stands still is believed only if nothing else changes either.
    changes = len(samples) > 5 and samples[-1].values != samples[-2].values
    return still[0] if still and not changes else None


def goes_step_by_step(reading: Reading, samples: Sequence[Sample]) -> bool:
    """Does each move keep to a row or a column, or go to a corner neighbor?"""
    cells: list[Any] = [reading.subscript(sample.values) for sample in samples]
    return all(
        in_line(here, there) or abs(here[0] - there[0]) == abs(here[1] - there[1]) == 1
        for here, there in _moves(cells, samples)
    )


def _distinct(
    options: Sequence[Reading], samples: Sequence[Sample]
) -> dict[Reading, list[Cell]]:
    """Each sample's cell, by reading. Of readings that always agree, one is enough."""
    found: dict[Reading, list[Any]] = {}
    for reading in options:
        cells = [reading.subscript(sample.values) for sample in samples]
        if None not in cells and cells not in found.values():
            found[reading] = cells
    return found


def _moves(cells: list[Cell], samples: Sequence[Sample]) -> list[tuple[Cell, Cell]]:
    pairs = zip(cells, samples, strict=True)
    steps = [(cells[s.before], cell) for cell, s in pairs if s.before >= 0]
    return [(here, there) for here, there in steps if here != there]


def _is_looked_up(indexes: list[Cell], samples: Sequence[Sample]) -> bool:
    """Were nearly all the cells looked up, on arrival or on the way there?"""
    seen = [{lookup.cell for lookup in sample.lookups} for sample in samples]
    hits = []
    for index, sample, here in zip(indexes, samples, seen, strict=True):
        if sample.before >= 0 and index != indexes[sample.before]:
            hit = index in here or index in seen[sample.before]
            # A call that is refused at the edge has nothing to look up.
            if hit or here or (sample.went_on and seen[sample.before]):
                hits.append(hit)
    return bool(hits) and sum(hits) >= 0.8 * len(hits)


def _lookups_near(indexes: list[Cell], samples: Sequence[Sample]) -> int:
    """A mirror image, or a `parent` argument, has fewer than the true cell has."""
    return sum(
        in_line(index, lookup.cell) + (index == lookup.cell)
        for index, sample in zip(indexes, samples, strict=True)
        for lookup in sample.lookups
    )
