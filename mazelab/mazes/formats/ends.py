"""Find a start and a goal that are not marked: in the text around, or in the border."""

import re

import numpy as np

from ...maze import MazeError
from ...solvers import Cell

_MAX_NOTES = 1_000_000
_LABEL = re.compile(
    r"""\b(?i:
        (?P<start>start(?:ing)?|source|src|begin|entrance|entry)
      | (?P<goal>goal|destination|dest|end|exit|target|finish)
    )(?![a-z])""",
    re.VERBOSE,
)
_PAIR = re.compile(
    r"""(?:\[2\])?                          # The length, in C.
    (?:[^\d\n]{0,40}[\[({=:,]|\ )\s*+       # Anything like `= new int[]{`.
    (-?\d{1,9}+)(?:\.0+)?[\s,]++(-?\d{1,9}+)(?:\.0+)?
    (?![ ,.]*+\d|[\])}][ ,]*+[\[({]\d)      # No third number, and no second pair.
    """,
    re.VERBOSE,
)
_VALUE = re.compile(r"""\w{0,12}["']? ?[=:]\s*+(?:[\[({]|-?\d{1,3}\b)""")
_X_FIRST = re.compile(r"(?<![a-z])xy?(?![a-z])", re.IGNORECASE)


def labeled_end(name: str, notes: str) -> Cell | None:
    """The start or the goal, if the notes say something like `start = (0, 4)`."""
    if len(notes) > _MAX_NOTES:
        raise MazeError("There is too much text around the maze. Keep only the maze.")
    cells = set()
    for label in _LABEL.finditer(notes):
        if label.lastgroup != name:
            continue
        said = _LABEL.split(notes[label.end() : label.end() + 120], maxsplit=1)[0]
        pair = _PAIR.match(said)
        if pair and not _X_FIRST.search(pair[0]):
            cells.add((int(pair[1]), int(pair[2])))
        elif pair or _VALUE.match(said):
            quote = " ".join((label[0] + said).split())[:40]
            raise MazeError(
                f"The {name} is unclear: the text says {quote!r}. "
                f"Pass {name}=(row, col)."
            )
    if len(cells) > 1:
        raise MazeError(
            f"There are two {name}s: the text says both {min(cells)} and {max(cells)}. "
            f"Remove one, or pass {name}=(row, col)."
        )
    return cells.pop() if cells else None


def border_gaps(walls: np.ndarray) -> dict[Cell, Cell] | None:
    """Map each open cell of the border to the first cell of its gap.

    The answer is None if the border is not closed: if over a quarter of it is open.
    """
    rows, cols = walls.shape
    openings = ~walls
    openings[1:-1, 1:-1] = False
    border_length = 2 * (rows + cols) - 4
    if min(rows, cols) < 3 or openings.sum() > border_length / 4:
        return None
    gaps: dict[Cell, Cell] = {}
    for r, c in np.argwhere(openings).tolist():
        gaps[r, c] = gaps.get((r - 1, c)) or gaps.get((r, c - 1)) or (r, c)
    return gaps


def choose_ends(
    walls: np.ndarray, start: Cell | None, goal: Cell | None
) -> tuple[Cell, Cell]:
    """Fill in a missing end: a gap in the border, or the first or last open cell."""
    corners_open = not (walls[0, 0] or walls[-1, -1])
    gaps = {} if corners_open else border_gaps(walls) or {}
    taken = [gaps.get(cell) for cell in (start, goal) if cell]
    doors = sorted(set(gaps.values()).difference(taken))
    first = divmod(int(walls.argmin()), walls.shape[1])
    last = divmod(walls.size - 1 - int(walls.ravel()[::-1].argmin()), walls.shape[1])
    start = start or next((c for c in (*doors, first, last) if c != goal), first)
    goal = goal or next((c for c in (*doors[::-1], last, first) if c != start), last)
    return start, goal
