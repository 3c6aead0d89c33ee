"""The changes that the editor makes. Each gives a new Maze."""

import numpy as np

from ..maze import Maze, MazeError, require_size
from ..solvers import Cell


def with_tool(maze: Maze, tool: str, cell: Cell) -> Maze:
    """Toggle a "wall" on this cell, or move the "start" or the "goal" to it."""
    walls, ends = maze.walls.copy(), {"start": maze.start, "goal": maze.goal}
    if tool in ends:
        walls[cell], ends[tool] = False, cell
        return Maze(walls, **ends)
    for name, end in ends.items():
        if cell == end:
            raise MazeError(f"The {name} cannot be a wall. Move the {name} first.")
    walls[cell] = not walls[cell]
    return Maze(walls, **ends)


def resized(maze: Maze, rows: int, cols: int) -> Maze:
    """Add open cells, or cut cells off. An end that is cut off moves inside."""
    require_size(rows, cols)
    walls, kept = np.zeros((rows, cols), bool), maze.walls[:rows, :cols]
    walls[: len(kept), : len(kept[0])] = kept
    start, goal = (
        (min(row, rows - 1), min(col, cols - 1)) for row, col in (maze.start, maze.goal)
    )
    walls[start] = walls[goal] = False
    return Maze(walls, start, goal)
