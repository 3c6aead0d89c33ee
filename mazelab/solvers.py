"""The recursive solvers that the lessons teach.

Each is called as solver(grid, start, goal) and answers True or False.
A grid is a list of rows. A cell is a tuple (row, col), counted from 0.
"""

Grid = list[list[int]]
Cell = tuple[int, int]

OPEN, WALL, BLOCKED, PATH = 0, 1, 2, 3

COMPASS = {"N": (-1, 0), "E": (0, 1), "S": (1, 0), "W": (0, -1)}
UP, DOWN, LEFT, RIGHT = (-1, 0), (1, 0), (0, -1), (0, 1)


def neighbors(cell: Cell, order: str = "NESW") -> list[Cell]:
    """The cells next to this one: north, east, south, west."""
    row, col = cell
    steps = [COMPASS[letter] for letter in order]
    return [(row + down, col + right) for down, right in steps]


def is_open(grid: Grid, cell: Cell) -> bool:
    """Is this cell inside the grid, and does it hold 0?"""
    row, col = cell
    inside = 0 <= row < len(grid) and 0 <= col < len(grid[0])
    return inside and grid[row][col] == OPEN


def find_path_naive(grid: Grid, start: Cell, goal: Cell) -> bool:
    """Remembers nothing, so it may never end."""
    if start == goal:
        return True
    for cell in neighbors(start):
        if is_open(grid, cell):
            if find_path_naive(grid, cell, goal):
                return True
    return False


def find_path_visited(
    grid: Grid, start: Cell, goal: Cell, visited: set | None = None
) -> bool:
    """Never asks about a cell twice."""
    if visited is None:
        visited = set()
    if start == goal:
        return True
    visited.add(start)
    for cell in neighbors(start):
        if is_open(grid, cell) and cell not in visited:
            if find_path_visited(grid, cell, goal, visited):
                return True
    return False


def find_path_concise(
    grid: Grid, start: Cell, goal: Cell, visited: set | None = None
) -> bool:
    """Each call tests its own cell."""
    if visited is None:
        visited = set()
    if not is_open(grid, start) or start in visited:
        return False
    if start == goal:
        return True
    visited.add(start)
    for cell in neighbors(start):
        if find_path_concise(grid, cell, goal, visited):
            return True
    return False


def find_path(grid: Grid, start: Cell, goal: Cell) -> bool:
    """Paints its marks on the grid itself."""
    if not is_open(grid, start):
        return False
    row, col = start
    grid[row][col] = PATH
    if start == goal:
        return True
    for cell in neighbors(start):
        if find_path(grid, cell, goal):
            return True
    grid[row][col] = BLOCKED
    return False


def roll(grid: Grid, cell: Cell, direction: tuple[int, int]) -> Cell:
    """Where does a ball stop, if it rolls this way from this cell?"""
    row, col = cell
    down, right = direction
    while is_open(grid, (row + down, col + right)):
        row, col = row + down, col + right
    return (row, col)


def ball_can_stop(
    grid: Grid, start: Cell, goal: Cell, visited: set | None = None
) -> bool:
    """Can the ball come to rest on the goal?"""
    if visited is None:
        visited = set()
    if start in visited:
        return False
    if start == goal:
        return True
    visited.add(start)
    for direction in [UP, DOWN, LEFT, RIGHT]:
        stop = roll(grid, start, direction)
        if ball_can_stop(grid, stop, goal, visited):
            return True
    return False
