"""Solvers that are right, in many styles. Balls have names that begin with roll_."""

import functools
import sys
from collections import namedtuple
from dataclasses import dataclass

import numpy as np

STEPS = [(-1, 0), (0, 1), (1, 0), (0, -1)]


def free(grid, r, c):
    return 0 <= r < len(grid) and 0 <= c < len(grid[0]) and grid[r][c] == 0


def around(r, c):
    for dr, dc in STEPS:
        yield r + dr, c + dc


def slide(grid, r, c, dr, dc):
    while free(grid, r + dr, c + dc):
        r, c = r + dr, c + dc
    return r, c


# These make the same calls as find_path, on the same cells in the same order.


def x_then_y(grid, start, goal):
    def go(x, y):
        if not free(grid, y, x):
            return False
        grid[y][x] = 2
        if (y, x) == goal:
            return True
        return go(x, y - 1) or go(x + 1, y) or go(x, y + 1) or go(x - 1, y)

    return go(start[1], start[0])


def xy_pair(grid, start, goal):
    def go(position):
        x, y = position
        if not free(grid, y, x):
            return False
        grid[y][x] = 2
        return (y, x) == goal or any(go((x + dx, y + dy)) for dy, dx in STEPS)

    return go((start[1], start[0]))


def seek(maze, goal_row, goal_col, depth, i, j, path):
    if not free(maze, i, j):
        return False
    maze[i][j] = "x"
    if i == goal_row and j == goal_col:
        return True
    for r, c in around(i, j):
        if seek(maze, goal_row, goal_col, depth + 1, r, c, path + [(i, j)]):
            return True
    return False


def many_arguments(grid, start, goal):
    return seek(grid, goal[0], goal[1], 0, start[0], start[1], [])


def with_parent(grid, start, goal):
    def go(before, here):
        if not free(grid, *here):
            return False
        grid[here[0]][here[1]] = 2
        return here == goal or any(go(here, cell) for cell in around(*here))

    return go(start, start)


def path_only(grid, start, goal):
    def extend(path):
        r, c = path[-1]
        if not free(grid, r, c):
            return False
        grid[r][c] = 2
        return (r, c) == goal or any(extend(path + [cell]) for cell in around(r, c))

    return extend([start])


def star_arguments(grid, start, goal):
    def go(*cell):
        if not free(grid, *cell):
            return False
        grid[cell[0]][cell[1]] = 2
        return cell == goal or any(go(*other) for other in around(*cell))

    return go(*start)


class Walker:
    def __init__(self, grid, goal):
        self.grid = grid
        self.goal = goal
        self.seen = set()

    def note(self, row, col):
        pass

    def walk(self, row, col):
        self.note(row, col)
        if not free(self.grid, row, col) or (row, col) in self.seen:
            return False
        self.seen.add((row, col))
        if (row, col) == self.goal:
            return True
        for r, c in around(row, col):
            if self.walk(r, c):
                return True
        return False


def state_in_self(grid, start, goal):
    return Walker(grid, goal).walk(*start)


def mutual(grid, start, goal):
    def visit(r, c):
        if not free(grid, r, c):
            return False
        grid[r][c] = 2
        return (r, c) == goal or try_neighbors(r, c)

    def try_neighbors(r, c):
        for cell in around(r, c):
            if visit(*cell):
                return True
        return False

    return visit(*start)


def counted(function):
    def wrapper(*args, **kwargs):
        wrapper.calls += 1
        return function(*args, **kwargs)

    wrapper.calls = 0
    return wrapper


@counted
def decorated(grid, start, goal):
    r, c = start
    if not free(grid, r, c):
        return False
    grid[r][c] = 2
    return start == goal or any(decorated(grid, cell, goal) for cell in around(r, c))


def cached(grid, start, goal):
    seen = set()

    @functools.cache
    def can_enter(r, c):
        return free(grid, r, c)

    def go(r, c):
        if not can_enter(r, c) or (r, c) in seen:
            return False
        seen.add((r, c))
        return (r, c) == goal or any(go(*cell) for cell in around(r, c))

    return go(*start)


def numpy_arrays(grid, start, goal):
    walls = np.pad(np.array(grid), (0, 1), constant_values=1)

    def go(position):
        if walls[tuple(position)]:
            return np.False_
        walls[tuple(position)] = 2
        if np.array_equal(position, goal):
            return np.True_
        return any(go(position + step) for step in np.array(STEPS))

    return go(np.array(start))


Point = namedtuple("Point", "row col")


def named_tuples(grid, start, goal):
    def go(p):
        if not free(grid, p.row, p.col):
            return False
        grid[p.row][p.col] = 2
        return p == goal or any(go(Point(*cell)) for cell in around(*p))

    return go(Point(*start))


@dataclass(frozen=True)
class Spot:
    x: int
    y: int


def data_classes(grid, start, goal):
    seen = set()

    def go(spot):
        if not free(grid, spot.y, spot.x) or spot in seen:
            return False
        seen.add(spot)
        if (spot.y, spot.x) == goal:
            return True
        return any(go(Spot(spot.x + dx, spot.y + dy)) for dy, dx in STEPS)

    return go(Spot(start[1], start[0]))


class Position:
    def __init__(self, row, col):
        self.row = row
        self.col = col


def plain_objects(grid, start, goal):
    def go(at):
        if not free(grid, at.row, at.col):
            return False
        grid[at.row][at.col] = 2
        if (at.row, at.col) == goal:
            return True
        return any(go(Position(r, c)) for r, c in around(at.row, at.col))

    return go(Position(*start))


def complex_numbers(grid, start, goal):
    def go(z):
        r, c = int(z.real), int(z.imag)
        if not free(grid, r, c):
            return False
        grid[r][c] = 2
        return (r, c) == goal or any(go(z + step) for step in (-1, 1j, 1, -1j))

    return go(complex(*start))


def raises_the_limit(grid, start, goal):
    sys.setrecursionlimit(10**6)
    return state_in_self(grid, start, goal)


def padded(grid, start, goal):
    walls = np.pad(grid, 1, constant_values=1).tolist()

    def go(r, c):
        if walls[r][c]:
            return False
        walls[r][c] = 2
        return (r - 1, c - 1) == goal or any(go(*cell) for cell in around(r, c))

    return go(start[0] + 1, start[1] + 1)


def none_for_the_start(grid, start, goal, here=None):
    if here is None:
        here = start
    if not free(grid, *here):
        return False
    grid[here[0]][here[1]] = 2
    return here == goal or any(
        none_for_the_start(grid, start, goal, cell) for cell in around(*here)
    )


def found_and_path(grid, start, goal):
    def go(r, c):
        if not free(grid, r, c):
            return False, []
        grid[r][c] = 2
        if (r, c) == goal:
            return True, [goal]
        for cell in around(r, c):
            found, path = go(*cell)
            if found:
                return True, [(r, c), *path]
        return False, []

    return go(*start)[0]


def yields_paths(grid, start, goal):
    def paths(path):
        r, c = path[-1]
        if free(grid, r, c):
            grid[r][c] = 2
            if (r, c) == goal:
                yield path
            for cell in around(r, c):
                yield from paths([*path, cell])

    return next(paths([start]), None) is not None


# These test a cell before calling, as find_path_visited does.


def flat_index(grid, start, goal):
    width = len(grid[0])
    seen = set()

    def go(index):
        row, col = divmod(index, width)
        if (row, col) == goal:
            return True
        seen.add(index)
        for r, c in around(row, col):
            if free(grid, r, c) and r * width + c not in seen and go(r * width + c):
                return True
        return False

    return go(start[0] * width + start[1])


def generator(grid, start, goal):
    def reachable(r, c):
        grid[r][c] = 2
        yield r, c
        for cell in around(r, c):
            if free(grid, *cell):
                yield from reachable(*cell)

    return goal in reachable(*start)


def raises_when_found(grid, start, goal):
    class Found(Exception):
        pass

    def go(r, c):
        if (r, c) == goal:
            raise Found
        grid[r][c] = 2
        for cell in around(r, c):
            if free(grid, *cell):
                go(*cell)

    try:
        go(*start)
    except Found:
        return True
    return False


def named_rooms(grid, start, goal):
    """Nothing in the recursive function looks like a cell."""
    cells = [cell for cell in np.ndindex(len(grid), len(grid[0])) if free(grid, *cell)]
    doors = {str(a): [str(b) for b in around(*a) if free(grid, *b)] for a in cells}
    target = str(tuple(goal))

    def go(room):
        return room == target or any(go(r) for r in doors.pop(room) if r in doors)

    return go(str(tuple(start)))


# These search in their own ways.


def flood_fill(grid, start, goal):
    def fill(r, c):
        if free(grid, r, c):
            grid[r][c] = 2
            for cell in around(r, c):
                fill(*cell)

    fill(*start)
    return grid[goal[0]][goal[1]] == 2


def backwards(grid, start, goal):
    return state_in_self(grid, goal, start)


def prints_the_maze(grid, start, goal):
    if not free(grid, *start):
        return False
    grid[start[0]][start[1]] = 2
    for row in grid:
        for value in row:
            print(value, end="")
        print()
    return start == goal or any(prints_the_maze(grid, n, goal) for n in around(*start))


def explicit_stack(grid, start, goal):
    stack, seen = [start], []
    while stack:
        cell = stack.pop()
        if cell == goal:
            return True
        if cell not in seen and free(grid, *cell):
            seen.append(cell)
            stack.extend(around(*cell))
    return False


def recursive_frontier(grid, start, goal):
    def grow(frontier, seen):
        if not frontier or goal in frontier:
            return bool(frontier)
        new = {b for a in frontier for b in around(*a) if free(grid, *b)} - seen
        return grow(new, seen | new)

    return grow({start}, {start})


def roll_recursive_helper(grid, start, goal):
    seen = set()

    def roll(r, c, dr, dc):
        return roll(r + dr, c + dc, dr, dc) if free(grid, r + dr, c + dc) else (r, c)

    def search(r, c):
        if (r, c) in seen:
            return False
        seen.add((r, c))
        return (r, c) == goal or any(search(*roll(r, c, *step)) for step in STEPS)

    return search(*start)


def roll_with_direction(grid, start, goal):
    seen = set()

    def go(direction, r, c):
        dr, dc = direction
        if free(grid, r + dr, c + dc):
            return go(direction, r + dr, c + dc)
        if (r, c) in seen:
            return False
        seen.add((r, c))
        return (r, c) == goal or any(go(step, r, c) for step in STEPS)

    return any(go(step, *start) for step in STEPS)


def roll_lists(grid, start, goal):
    visited = [[False] * len(grid[0]) for _ in grid]

    def dfs(position):
        if visited[position[0]][position[1]]:
            return False
        visited[position[0]][position[1]] = True
        if position == goal:
            return True
        return any(dfs(list(slide(grid, *position, *step))) for step in STEPS)

    return dfs(list(start))
