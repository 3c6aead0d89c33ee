"""Solve a maze of any size, without recursion.

For speed, the grid is one flat row of bytes with a ring of walls around it.
A cell is then a single number: its neighbors are that number ± 1 and ± width.
"""

import heapq
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from ..maze import Maze, cells_apart, require_maze, require_rule
from ..solvers import Cell


@dataclass(frozen=True, repr=False)
class Solution:
    """What `solve` found. With no way to the goal, `path` is empty."""

    maze: Maze
    rule: str
    path: list[Cell]
    distance: int | None

    @property
    def found(self) -> bool:
        return bool(self.path)

    def __bool__(self) -> bool:
        return self.found

    def __repr__(self) -> str:
        return f"<Solution: found {self.found}, distance {self.distance}>"

    def _scene_(self, step: int, rule: str | None) -> Any:
        """What `plot` and `picture` draw. Only they need to wait for matplotlib."""
        from ..plotting.scene import add_route, maze_scene

        scene = maze_scene(self.maze)
        add_route(scene, self.path, rule or self.rule)
        return scene


def solve(maze: Maze, rule: str = "walk", *, shortest: bool = False) -> Solution:
    """Find the path that the recursive solver finds, or else the shortest one."""
    require_maze(maze)
    require_rule(rule)
    rows, cols = maze.shape
    width = cols + 2
    ringed = np.ones((rows + 2, width), bool)
    ringed[1:-1, 1:-1] = maze.walls
    start, goal = ((row + 1) * width + col + 1 for row, col in (maze.start, maze.goal))
    if rule == "walk":
        walk = _walk_breadth_first if shortest else _walk_depth_first
        places = walk(bytearray(ringed.tobytes()), width, start, goal)
    else:
        roll = _roll_nearest_first if shortest else _roll_depth_first
        places = roll(_roller(ringed), start, goal)
    path = [(place // width - 1, place % width - 1) for place in places]
    if not path:
        distance = None
    elif rule == "walk":
        distance = len(path) - 1
    else:
        distance = sum(cells_apart(*move) for move in pairwise(path))
    return Solution(maze, rule, path, distance)


def _walk_depth_first(closed: bytearray, width: int, here: int, goal: int) -> list[int]:
    waiting: list[int] = []
    while here != goal:
        closed[here] = True
        if not closed[here - width]:
            step = -width
        elif not closed[here + 1]:
            step = 1
        elif not closed[here + width]:
            step = width
        elif not closed[here - 1]:
            step = -1
        elif waiting:
            here = waiting.pop()
            continue
        else:
            return []
        waiting.append(here)
        here += step
    return [*waiting, goal]


def _walk_breadth_first(
    closed: bytearray, width: int, start: int, goal: int
) -> list[int]:
    # A cell is closed with 2, 3, 4 or 5, which also tells the step that reached it.
    steps = {2: -width, 3: 1, 4: width, 5: -1}
    marked_steps = list(steps.items())
    queue = deque([start])
    closed[start] = True
    while queue and not closed[goal]:
        here = queue.popleft()
        for mark, step in marked_steps:
            if not closed[here + step]:
                closed[here + step] = mark
                queue.append(here + step)
    if not closed[goal]:
        return []
    path = [goal]
    here = goal
    while here != start:
        here -= steps[closed[here]]
        path.append(here)
    return path[::-1]


Roller = Callable[[int], list[tuple[int, int]]]


def _roller(ringed: np.ndarray) -> Roller:
    """Make a function that lists (stop, distance) for up, down, left and right."""
    height, width = ringed.shape
    by_row, by_column = ringed.tobytes(), ringed.T.tobytes()

    def rolls(here: int) -> list[tuple[int, int]]:
        # Searching the bytes for a 1 finds the nearest wall with no loop in Python.
        row, col = divmod(here, width)
        turned = col * height + row  # The same cell, in `by_column`.
        up = turned - by_column.rfind(1, 0, turned) - 1
        down = by_column.find(1, turned) - turned - 1
        left = here - by_row.rfind(1, 0, here) - 1
        right = by_row.find(1, here) - here - 1
        return [
            (here - up * width, up),
            (here + down * width, down),
            (here - left, left),
            (here + right, right),
        ]

    return rolls


def _roll_depth_first(rolls: Roller, start: int, goal: int) -> list[int]:
    path, visited = [start], {start}
    while path and path[-1] != goal:
        for stop, _ in rolls(path[-1]):
            if stop not in visited:
                visited.add(stop)
                path.append(stop)
                break
        else:
            path.pop()
    return path


def _roll_nearest_first(rolls: Roller, start: int, goal: int) -> list[int]:
    """Dijkstra's algorithm, because rolls differ in length."""
    came_from: dict[int, int] = {}
    heap = [(0, start, start)]
    while heap and goal not in came_from:
        distance, here, before = heapq.heappop(heap)
        if here not in came_from:
            came_from[here] = before
            for stop, length in rolls(here):
                if stop not in came_from:
                    heapq.heappush(heap, (distance + length, stop, here))
    if goal not in came_from:
        return []
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return path[::-1]
