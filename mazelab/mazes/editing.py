"""The changes that the editor makes, and the file that it keeps them in."""

from pathlib import Path

import numpy as np

from ..files import PathLike
from ..maze import Maze, MazeError, require_size
from ..solvers import Cell
from .formats import load


def with_tool(maze: Maze, tool: str, cell: Cell) -> Maze:
    """Toggle a "wall" on this cell, or move the "start" or the "goal" to it."""
    walls = maze.walls.copy()
    ends = {"start": maze.start, "goal": maze.goal}
    if tool in ends:
        walls[cell] = False
        ends[tool] = cell
        return Maze(walls, **ends)
    for name, end in ends.items():
        if cell == end:
            raise MazeError(f"The {name} cannot be a wall. Move the {name} first.")
    walls[cell] = not walls[cell]
    return Maze(walls, **ends)


def resized(maze: Maze, rows: int, cols: int) -> Maze:
    """Add open cells, or cut cells off. An end that is cut off moves inside."""
    require_size(rows, cols)
    walls = np.zeros((rows, cols), bool)
    kept = maze.walls[:rows, :cols]
    walls[: len(kept), : len(kept[0])] = kept
    start, goal = (
        (min(row, rows - 1), min(col, cols - 1)) for row, col in (maze.start, maze.goal)
    )
    walls[start] = walls[goal] = False
    return Maze(walls, start, goal)


def holds(path: Path, maze: Maze | None) -> bool:
    try:
        return load(path) == maze
    except MazeError:
        return False


class MazeFile:
    """A file, and the `maze` that was last seen in it, if any."""

    def __init__(self, path: PathLike) -> None:
        self.name, self.path = str(path), Path(path).expanduser().absolute()
        try:
            self.maze = load(self.path) if self.path.exists() else None
        except MazeError as error:
            advice = "Mend that file, or rename it to start over."
            raise MazeError(f"{error} {advice}") from None

    def keep(self, maze: Maze) -> None:
        """Save the maze, but never over work that was done somewhere else."""
        path = self.path
        if path.exists() and not (holds(path, self.maze) or holds(path, maze)):
            raise MazeError(
                f"{path.name} was changed outside this editor. Run this cell again "
                "to open it. After that, Undo brings back what you see now."
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        maze.save(path)
        self.maze = maze
