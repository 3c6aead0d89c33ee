"""Read mazes from text and pictures. docs/maze-formats.md states the rules.

Each form is first turned into a `Sheet` of symbols. One set of rules then decides
which symbols are walls, and where the start and the goal are.
"""

import os
from numbers import Integral
from pathlib import Path

from ...files import PathLike
from ...maze import Maze, MazeError
from .assembly import End, assemble, symbol_named
from .decoding import plain_text
from .images import read_png
from .layouts import read_lines
from .literals import read_literal

Walls = int | str | None

MAX_BYTES = 128 * 2**20
_WHICH_FUNCTION = "Use load(path) for a file, parse(text), or Maze(grid) for a list."


def load(
    path: PathLike, *, wall: Walls = None, start: End = None, goal: End = None
) -> Maze:
    """Read a text file or a black-and-white PNG. The keywords are as for `parse`."""
    if not isinstance(path, str | os.PathLike) or "\n" in str(path):
        raise MazeError(f"load takes the name of a file. {_WHICH_FUNCTION}")
    try:
        with Path(path).expanduser().open("rb") as file:
            content = file.read(MAX_BYTES + 1)
    except OSError as error:
        advice = f"Give the name of a maze file (the current folder is {Path.cwd()})"
        raise OSError(error.errno, f"{error.strerror}. {advice}", str(path)) from None
    try:
        return parse(content, wall=wall, start=start, goal=goal)
    except MazeError as error:
        raise MazeError(f"{Path(path).name}: {error}") from None


def parse(
    text: str | bytes, *, wall: Walls = None, start: End = None, goal: End = None
) -> Maze:
    """Read a maze from text, or from the bytes of a file.

    `wall` says what a wall is: 0, 1, or a string of symbols. `start` and `goal`
    are (row, col), or the symbol that marks the cell. They override other marks.
    """
    if not isinstance(text, str | bytes):
        raise MazeError(f"parse reads no {type(text).__name__}. {_WHICH_FUNCTION}")
    if len(text) > MAX_BYTES:
        raise MazeError(
            f"The input is too large. The limit is {MAX_BYTES >> 20} MB: "
            "use a smaller maze, or one symbol for each cell."
        )
    given = _wall_symbols(wall)
    if isinstance(text, bytes) and text.startswith(b"\x89PNG"):
        return assemble(read_png(text, bool(given)), given or "0", start, goal)
    text = plain_text(text)
    if not text or text.isspace():
        raise MazeError("No maze was found: it is empty. Add rows of # and . to it.")
    marks = symbol_named(start) + symbol_named(goal)
    sheet = read_literal(text) or read_lines(text, given, given + marks)
    return assemble(sheet, given, start, goal)


def _wall_symbols(wall: object) -> str:
    if wall is None:
        return ""
    if isinstance(wall, Integral) and wall in (0, 1):
        return str(int(wall))
    if isinstance(wall, str) and wall.strip():
        return wall
    raise MazeError(f'wall is {wall!r}. Give 0, 1, or symbols such as "#T".')
