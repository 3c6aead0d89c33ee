"""The mazes that `check` tries, and how to make a failing one simpler."""

import functools
import random
from collections.abc import Iterator, Sequence
from itertools import permutations, product
from typing import Any, NamedTuple

import numpy as np

from ..maze import Maze
from ..mazes.generator import generate
from ..mazes.pathfinding import solve
from ..solvers import Cell

KINDS = ("corners", "square", "walled", "forward")
Kinds = frozenset[str]


class Suite(NamedTuple):
    small: Sequence[Maze]  # Many, smallest first.
    hard: Sequence[Maze]  # A few that no solver may skip.
    large: Sequence[Maze]  # Up to 100 cells a side, the size of many fixed tables.


@functools.cache
def suite(kinds: Kinds) -> Suite:
    """Always the same mazes, each made to be of all these kinds."""
    parts = []
    for mazes in _small(), _hard(), _large():
        fitted = list(dict.fromkeys(_fit(maze, kinds) for maze in mazes))  # No repeats.
        if "forward" in kinds:
            fitted = [maze for maze in fitted if _goes_forward(maze)]
        parts.append(fitted)
    return Suite(*parts)


def _fit(maze: Maze, kinds: Kinds) -> Maze:
    """A maze much like this one that is of all these kinds."""
    if not kinds:
        return maze
    walls, ends = maze.walls.copy(), np.array([maze.start, maze.goal])
    rows, cols = maze.shape
    if "square" in kinds:
        side = max(rows, cols)
        walls = np.pad(walls, [(0, side - rows), (0, side - cols)], constant_values=1)
    if "corners" in kinds:
        walls[0, 0] = walls[rows - 1 :, cols - 1 :] = False
        ends = np.array([(0, 0), np.subtract(walls.shape, 1)])
    if "walled" in kinds:
        walls, ends = np.pad(walls, 1, constant_values=1), ends + 1
    return Maze(walls, *ends)


def is_of(maze: Maze, kinds: Kinds) -> bool:
    rows, cols = maze.shape
    corners = (0, 0), (rows - 1, cols - 1)
    if "walled" in kinds:
        corners = (1, 1), (rows - 2, cols - 2)
        if not (maze.walls[[0, -1]].all() and maze.walls[:, [0, -1]].all()):
            return False
    if "corners" in kinds and (maze.start, maze.goal) != corners:
        return False
    if "square" in kinds and rows != cols:
        return False
    return "forward" not in kinds or _goes_forward(maze)


def _goes_forward(maze: Maze) -> bool:
    """If a walker can reach the goal, can it do so by steps south and east alone?"""
    reached = {maze.start}
    for row, col in np.argwhere(~maze.walls).tolist():
        if (row - 1, col) in reached or (row, col - 1) in reached:
            reached.add((row, col))
    return maze.goal in reached or not solve(maze).found


def simpler(maze: Maze, kinds: Kinds) -> Iterator[Maze]:
    """Mazes with less in them than this one, the boldest cuts first."""
    return (other for other in _cuts(maze, "square" in kinds) if is_of(other, kinds))


def _cuts(maze: Maze, square: bool) -> Iterator[Maze]:
    path = solve(maze).path
    if len(path) > 200:
        yield _only(path[: len(path) // 2])
        yield _only(path[: len(path) * 4 // 5])
    # Axis 0 is the rows, and axis 1 the columns. A square must lose both at once.
    choices = [[0, 1]] if square else [[0], [1]]
    for width in 32, 16, 8, 4, 2, 1:
        for axes in choices:
            for first in range(maze.shape[axes[0]] - width, -1, -width):
                if smaller := _without(maze, range(first, first + width), axes):
                    yield smaller
    if maze.walls.size < 100:
        for row, col in np.argwhere(maze.walls):
            walls = maze.walls.copy()
            walls[row, col] = False
            yield Maze(walls, maze.start, maze.goal)


def _without(maze: Maze, band: range, axes: list[int]) -> Maze | None:
    """The maze without a band of rows or columns, unless an end lies in that band."""
    walls, start, goal = maze.walls, list(maze.start), list(maze.goal)
    for axis in axes:
        walls = np.delete(walls, band, axis)
        for end in start, goal:
            if end[axis] in band:
                return None
            if end[axis] > band.start:
                end[axis] -= len(band)
    return Maze(walls, start, goal)


@functools.cache
def _small() -> list[Maze]:
    chance = random.Random(490)
    mazes = []
    for shape in (1, 2), (2, 1), (1, 3), (3, 1), (2, 2):
        mazes += _every_maze(*shape)
    for shape in (2, 3), (3, 2):
        mazes += _every_maze(*shape)[::5]
    # In these the start is the goal. They do not come first, because most mistakes
    # are clearer where there is a move.
    mazes[40:40] = [Maze([[0]]), Maze([[0, 0]], (0, 1), (0, 1))]
    mazes += [Maze(maze.walls, maze.goal, maze.goal) for maze in mazes[2::40]]
    for shape in (1, 4), (4, 1), (1, 6), (6, 1), (2, 4), (4, 2):
        mazes += [_scattered(chance, *shape, 0.2) for _ in range(10)]
    mazes += [_scattered(chance, 3, 3, 0.1 + n % 4 / 10) for n in range(160)]
    larger = []
    for n in range(98):
        choices = 2 + n // 30  # The sides can be longer as we go on.
        rows = 3 + int(chance.random() * choices)
        cols = 3 + int(chance.random() * choices)
        larger.append(_scattered(chance, rows, cols + n % 2, 0.15 + n % 3 / 10))
    mazes += sorted(larger, key=lambda maze: maze.walls.size)
    # Only a diagonal step gets through these.
    gap = np.array([[0, 0, 0], [1, 1, 0], [1, 0, 1], [1, 0, 0]])
    mazes += [Maze(gap), Maze(gap.T)]
    mazes += [Maze(_snake(5, 3)), Maze(_snake(5, 3).T)]
    for n, shape in enumerate([(7, 9), (9, 6), (11, 12), (15, 13)]):
        mazes.append(generate(*shape, seed=n, loops=n % 2 / 5))
    return mazes


def _hard() -> Iterator[Maze]:
    yield Maze([[1, 0, 1], [0, 0, 0], [1, 0, 1]], (1, 1), (1, 1))
    # Many cycles and no way to the goal: a search that repeats itself takes forever.
    # The open room does that to a walker, and the lattice of posts to a ball.
    room = np.zeros((7, 8), bool)
    lattice = np.fromfunction(lambda row, col: (row + 2 * col) % 5 == 0, (9, 10))
    for walls in room, lattice:
        walls[-2:, -2:] = [[True, True], [True, False]]
        yield Maze(walls, (3, 0))


def _large() -> Iterator[Maze]:
    # The way turns at (1, 11) and at (11, 1), which some keys confuse.
    yield Maze(np.pad(_snake(13, 11), 1, constant_values=1), (1, 1), (13, 11))
    # Only a ball that stops too soon can get from the top lane to the bottom one.
    lanes = np.zeros((3, 98), bool)
    lanes[1, [0, -1]] = True
    for walls in lanes, lanes.T:
        there = Maze(walls)
        yield from (there, Maze(walls, there.goal, there.start))
    # One path, of over 1,000 steps and 500 turns.
    yield _only(solve(Maze(_hilbert(5))).path)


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


def _snake(rows: int, cols: int) -> Any:
    walls = np.zeros((rows, cols), bool)
    walls[1::4, :-1] = walls[3::4, 1:] = True
    return walls


def _hilbert(order: int) -> Any:
    """The walls around a Hilbert curve, which is four smaller ones joined up."""
    if order == 0:
        return np.zeros((1, 1), bool)
    part = _hilbert(order - 1)
    n = len(part)
    walls = np.ones((2 * n + 1, 2 * n + 1), bool)
    walls[:n, :n] = walls[:n, -n:] = part
    walls[-n:, :n], walls[-n:, -n:] = np.rot90(part, -1), np.rot90(part)
    walls[n, 0] = walls[n - 1, n] = walls[n, -1] = False
    return walls


def _only(path: Sequence[Cell]) -> Maze:
    """A maze that is this path, and otherwise wall."""
    cells = np.array(path) - np.min(path, axis=0)
    walls = np.ones(cells.max(axis=0) + 1, bool)
    walls[tuple(cells.T)] = False
    return Maze(walls, cells[0], cells[-1])
