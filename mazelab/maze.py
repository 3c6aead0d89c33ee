"""A maze (its walls, its start and its goal), and how to move in one."""

import operator
import reprlib
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray

from .files import PathLike, write_whole
from .solvers import COMPASS, OPEN, WALL, Cell, Grid, neighbors, roll

VISITED, WAITING = 4, 5  # Pictures have these colors, after the four of solvers.py.
MAX_CELLS = 10_000_000
_NOT_TEXT = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".svg", ".pdf", ".xlsx", ".docx")

# The rules of movement, and what each calls the four directions.
HEADINGS = {
    "walk": {"N": "north", "E": "east", "S": "south", "W": "west"},
    "roll": {"N": "up", "E": "right", "S": "down", "W": "left"},
}


class MazeError(ValueError):
    """A maze is not valid. The message says where, why, and what to do."""


class Pair(tuple[int, int]):
    """A (row, col) tuple that also equals the list [row, col].

    Some solvers test `[r, c] == goal`, and others put `start` in a set.
    """

    __slots__ = ()
    __hash__ = tuple.__hash__

    def __eq__(self, other: object) -> bool:
        return tuple.__eq__(self, tuple(other) if isinstance(other, list) else other)

    def __ne__(self, other: object) -> bool:
        return tuple.__ne__(self, tuple(other) if isinstance(other, list) else other)


# Python's error messages should name a type that students know.
Pair.__name__ = "tuple"


@dataclass(frozen=True, init=False, repr=False, eq=False)
class Maze:
    """A grid of 0 (open) and 1 (wall), with a start and a goal. It never changes.

    The start is the top left cell and the goal the bottom right, unless given.
    """

    walls: NDArray[np.bool_]
    start: Cell
    goal: Cell

    def __init__(
        self,
        grid: Iterable[Any],
        start: Iterable[int] | None = None,
        goal: Iterable[int] | None = None,
    ) -> None:
        advice = "Use the number 0 for an open cell and 1 for a wall."
        values = grid_array(grid, [OPEN, WALL], advice)
        rows, cols = values.shape
        # An array that is backed by bytes can never be made writable again.
        walls = np.frombuffer(values.tobytes(), bool).reshape(rows, cols)
        start = (0, 0) if start is None else start
        goal = (rows - 1, cols - 1) if goal is None else goal
        # A frozen dataclass refuses `self.walls = walls`, even here.
        object.__setattr__(self, "walls", walls)
        object.__setattr__(self, "start", open_cell("start", start, walls))
        object.__setattr__(self, "goal", open_cell("goal", goal, walls))

    @property
    def shape(self) -> tuple[int, int]:
        """The number of rows and of columns."""
        rows, cols = self.walls.shape
        return rows, cols

    def grid(self) -> Grid:
        """A fresh list of lists of 0 and 1, which a solver is free to change."""
        return self.walls.view(np.uint8).tolist()

    def save(self, path: PathLike) -> None:
        """Write the maze as text that `load` reads back."""
        if str(path).lower().endswith(_NOT_TEXT):
            raise MazeError(
                f"save writes text, but {str(path)!r} names another kind of file. End "
                'the name in .txt, or make a picture with export(maze, "maze.png").'
            )
        write_whole(path, f"{self}\n".encode())

    def __str__(self) -> str:
        symbols = np.where(self.walls, b"#", b".")
        symbols[self.goal] = b"G"
        symbols[self.start] = b"S"
        lines = [row.tobytes().decode() for row in symbols]
        if self.start == self.goal:
            lines.append(f"goal = {self.goal}")
        return "\n".join(lines)

    def __repr__(self) -> str:
        rows, cols = self.shape
        return f"<Maze {rows}×{cols}, start {self.start}, goal {self.goal}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Maze) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def _not_a_grid(self, *_: object) -> NoReturn:
        raise TypeError(
            "A Maze is not a list of rows. Use maze.grid() for that, "
            "as in find_path(maze.grid(), maze.start, maze.goal)."
        )

    # These are the first things that a solver does with its grid.
    __len__ = __getitem__ = __iter__ = _not_a_grid

    def __bool__(self) -> bool:
        return True  # Python would ask __len__ otherwise.

    def __reduce__(self) -> tuple[Any, ...]:
        """Tell `copy` and `pickle` how to make this maze again."""
        return Maze, (self.walls, tuple(self.start), tuple(self.goal))

    def _key(self) -> tuple[Any, ...]:
        return self.shape, self.start, self.goal, self.walls.tobytes()

    def _repr_png_(self) -> tuple[bytes, dict[str, int]]:
        """Jupyter calls this to show a maze. Only then is matplotlib loaded."""
        from .plotting.rendering import thumbnail

        return thumbnail(self)


def moves(grid: Grid, cell: Cell, rule: str, order: str = "NESW") -> list[Cell]:
    """Where a move in each direction leads.

    A walker's may be into a wall or over the edge. A ball stays put instead.
    """
    if rule == "walk":
        return neighbors(cell, order)
    return [roll(grid, cell, COMPASS[letter]) for letter in order]


def inside(cell: Cell, shape: tuple[int, int]) -> bool:
    return 0 <= cell[0] < shape[0] and 0 <= cell[1] < shape[1]


def is_floor(maze: Maze, cell: Cell) -> bool:
    return inside(cell, maze.shape) and not maze.walls[cell]


def cells_apart(a: Cell, b: Cell) -> int:
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def in_line(a: Cell, b: Cell) -> bool:
    return a[0] == b[0] or a[1] == b[1]


def heading(here: Cell, there: Cell) -> str:
    """The compass letter for a straight move, or "" for any other."""
    if here == there or not in_line(here, there):
        return ""
    if here[0] == there[0]:
        return "E" if there[1] > here[1] else "W"
    return "S" if there[0] > here[0] else "N"


def require_rule(rule: str) -> None:
    if rule not in ("walk", "roll"):
        raise ValueError(f'There is no rule {rule!r}. Use "walk" or "roll".')


def require_maze(maze: object) -> None:
    """Explain the common slip of passing a bare grid."""
    if not isinstance(maze, Maze):
        raise TypeError(
            f"Expected a Maze, not {type(maze).__name__}. "
            "Make one with Maze(grid), parse(text) or load(path)."
        )


def require_size(rows: int, cols: int) -> None:
    """Refuse a maze that is too large, before any memory is spent on it."""
    if rows * cols > MAX_CELLS:
        raise MazeError(
            f"A maze of {rows:,} rows and {cols:,} columns is too large. "
            f"The limit is {MAX_CELLS:,} cells: use a smaller maze."
        )


def open_cell(name: str, cell: Any, walls: NDArray[np.bool_]) -> Pair:
    """Check that the cell called `name` is an open one."""
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise MazeError(
            f"The {name} is {reprlib.repr(cell)}. "
            "Give it as two whole numbers: (row, col)."
        ) from None
    rows, cols = walls.shape
    if not inside((row, col), (rows, cols)):
        raise MazeError(
            f"The {name} {(row, col)} is outside the maze. "
            f"Choose a row from 0 to {rows - 1} and a column from 0 to {cols - 1}."
        )
    if walls[row, col]:
        raise MazeError(
            f"The {name} {(row, col)} is on a wall. "
            f"Choose an open cell with {name}=(row, col)."
        )
    return Pair((row, col))


def grid_array(grid: Any, allowed: list[int], advice: str) -> NDArray[np.uint8]:
    """Copy a grid into an array. `advice` is for a value that is not `allowed`."""
    rows = _rows_of(grid)
    require_size(len(rows), len(rows[0]))
    try:
        values = np.array(rows)
    except ValueError:  # Some cell holds a list.
        values = np.array([])
    # NumPy tests a whole grid of numbers at once. The slow loop finds the bad cell.
    numeric = values.ndim == 2 and values.dtype.kind in "biuf"  # bool, int or float
    if not (numeric and np.isin(values, allowed).all()):
        for r, row in enumerate(rows):
            for c, value in enumerate(row):
                if not np.isscalar(value) or value not in allowed:
                    plain = value.item() if isinstance(value, np.generic) else value
                    shown = reprlib.repr(plain)
                    raise MazeError(f"Cell {(r, c)} holds {shown}. {advice}")
    return values.astype(np.uint8)


def _rows_of(grid: Any) -> list[Any]:
    advice = "Give a list of rows, such as [[0, 1], [0, 0]], or read text with parse()."
    if isinstance(grid, str | bytes) or not np.iterable(grid):
        raise MazeError(f"The grid is {reprlib.repr(grid)}. {advice}")
    rows = list(grid)
    for r, row in enumerate(rows):
        if not (isinstance(row, list | tuple | np.ndarray) and np.iterable(row)):
            raise MazeError(f"Row {r} is {reprlib.repr(row)}. {advice}")
        if len(row) != len(rows[0]):
            raise MazeError(
                f"Row {r} has {len(row)} cells, but row 0 has {len(rows[0])}. "
                "Make all the rows the same length."
            )
    if not rows or not len(rows[0]):
        raise MazeError(f"The grid is empty. {advice}")
    return rows
