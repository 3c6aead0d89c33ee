"""Decide which symbols are walls, and where the start and the goal are."""

from collections.abc import Iterable

import numpy as np

from ..maze import Maze, MazeError, open_cell
from ..search import solve
from ..solvers import Cell
from .sheet import GOALS, OPENS, STARTS, WALLS, Sheet

Wall = int | str | None


def interpret(
    sheet: Sheet, wall: Wall, start: Iterable[int] | None, goal: Iterable[int] | None
) -> Maze:
    sheet.require_rectangle()
    if not (wall is None or wall in (0, 1) or (isinstance(wall, str) and wall)):
        raise MazeError(f'wall is {wall!r}. Give 0, 1, or symbols such as "#T".')
    text = "".join(sheet.rows)
    grid = np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)
    grid = grid.reshape(len(sheet.rows), -1)
    present = "".join(sorted(set(text)))

    def mask(symbols: str) -> np.ndarray:
        found = np.zeros(grid.shape, bool)
        for symbol in set(symbols) & set(present):
            found |= grid == ord(symbol)
        return found

    def marked(name: str, symbols: str) -> Cell | None:
        marks = np.argwhere(mask(symbols))
        if len(marks) > 1:
            raise MazeError(
                f"There are two {name}s: {sheet.place(*marks[0])} and "
                f"{sheet.place(*marks[1])}. Remove one, or pass {name}=(row, col)."
            )
        named = sheet.named_end(name)
        if len(marks) and named and named != tuple(marks[0]):
            raise MazeError(
                f"The {name} is marked at {sheet.place(*marks[0])}, but the text says "
                f"{named}. Remove one, or pass {name}=(row, col)."
            )
        return named or (tuple(marks[0].tolist()) if len(marks) else None)

    given = "" if wall is None else wall if isinstance(wall, str) else str(int(wall))
    starts, goals = ("".join(set(s) - set(given)) for s in (STARTS, GOALS))
    walls = given or "".join(s for s in present if s in WALLS + "1")
    if given in ("0", "1") and not set(present) & set("01"):
        raise MazeError(f"wall={wall} is for digits, and there are none. Leave it out.")
    if not set(present) & set(goals):
        if "P" in present and " " in present and text.count(".") == 1:
            goals = "."  # Pac-Man's only dot.
        elif "X" not in given and text.count("X") == 1 and walls != "X":
            goals, walls = "X", walls.replace("X", "")
    if unknown := [
        s for s in present if s not in f"{WALLS}{OPENS}{STARTS}{GOALS}01{given}"
    ]:
        row, col = np.argwhere(mask("".join(unknown[:100])))[0]
        symbol = sheet.rows[row][col]
        raise MazeError(
            f"Unknown symbol {symbol!r} at {sheet.place(row, col)}. Replace it, or if "
            f"it is a wall, name all the wall symbols: wall={walls + symbol!r}."
        )
    start = marked("start", starts) if start is None else start
    goal = marked("goal", goals) if goal is None else goal

    if not given and len(walls) > 1:
        for trail in set(walls) & set("+*xX"):
            if _is_trail(mask(trail + starts + goals), start, goal):
                walls = walls.replace(trail, "")
                break
    lone_x = (
        walls == "X" and text.count("X") == 1 and start is not None and goal is None
    )
    mixed = (
        len(walls) > 1
        and set(walls) != set("@T")
        and (set(walls) & set("+*xX1") or min(map(text.count, walls)) == 1)
    )
    if not given and (mixed or lone_x):
        rare = min(walls, key=text.count)
        raise MazeError(
            f"It is unclear whether {rare!r} at "
            f"{sheet.place(*np.argwhere(mask(rare))[0])} is a wall. Name the wall "
            f"symbols, as in wall={walls!r}, and pass start= and goal= if it is a mark."
        )
    solid = mask(walls)
    if walls == "1" and not given and ("0" in present or solid.all()):
        _require_one_is_wall(solid, start, goal)
    if solid.all():
        raise MazeError(
            "Every cell is a wall. Open one, or say what a wall is with wall=."
        )
    return Maze(solid, *_choose_ends(solid, start, goal))


def _is_trail(
    trail: np.ndarray, start: Iterable[int] | None, goal: Iterable[int] | None
) -> bool:
    """Are these cells a solution that was drawn in, from the start to the goal?"""
    try:
        maze = Maze(~trail, start or (), goal or ())
    except MazeError:
        return False
    return len(solve(maze, shortest=True).path) > 0.8 * trail.sum()


def _require_one_is_wall(
    ones: np.ndarray, start: Iterable[int] | None, goal: Iterable[int] | None
) -> None:
    """Some courses write 1 for open. Refuse where that looks likely."""
    if start is None and goal is None:
        gaps = _gaps(ones)
        closed = gaps is not None and sum(map(len, gaps)) <= 2 and not ones.all()
        suspect = ones[0, 0] and ones[-1, -1] and not closed
        evidence = (
            "Both corners, (0, 0) and the last, hold 1 and the border is not closed"
        )
    else:
        on_ones = {
            tuple(cell) for cell in (start, goal) if isinstance(cell, tuple | list)
        }
        suspect = any(
            len(c) == 2
            and all(
                isinstance(n, int) and 0 <= n < size for n, size in zip(c, ones.shape)
            )
            and ones[c]
            for c in on_ones
        )
        evidence = "The start or the goal holds 1, which is a wall"
    if suspect:
        raise MazeError(
            f"{evidence}, so 1 may mean open here. If 0 is the wall, pass wall=0. "
            "If 1 is, pass wall=1, with start= and goal= on open cells."
        )


def _gaps(walls: np.ndarray) -> list[list[Cell]] | None:
    """The doors in a border that is otherwise closed, or None if it is not."""
    rows, cols = walls.shape
    if min(rows, cols) < 3 or not walls[:: rows - 1, :: cols - 1].all():
        return None
    gaps: list[list[Cell]] = []
    for side, inner, cell in (
        (walls[0], walls[1], lambda n: (0, n)),
        (walls[-1], walls[-2], lambda n: (rows - 1, n)),
        (walls[:, 0], walls[:, 1], lambda n: (n, 0)),
        (walls[:, -1], walls[:, -2], lambda n: (n, cols - 1)),
    ):
        places = np.flatnonzero(~side)
        for run in np.split(places, np.flatnonzero(np.diff(places) > 1) + 1):
            if len(run):
                if len(gaps) == 2 or (min(rows, cols) < 5 and inner[run].all()):
                    return None
                gaps.append([cell(n) for n in run.tolist()])
    return sorted(gaps)


def _choose_ends(
    walls: np.ndarray, start: Iterable[int] | None, goal: Iterable[int] | None
) -> tuple[Iterable[int], Iterable[int]]:
    """Fill in a missing end: a gap in the border, or the first or last open cell."""
    if start is not None and goal is not None:
        return start, goal
    known = start if goal is None else goal
    if known is not None:
        known = open_cell("start" if goal is None else "goal", known, walls)
        start, goal = (known, None) if goal is None else (None, known)
    doors = [gap[0] for gap in _gaps(walls) or [] if known not in gap]
    places = np.flatnonzero(~walls)
    cells = [
        divmod(n, walls.shape[1]) for n in [*places[:2].tolist(), *places[-2:].tolist()]
    ]
    if start is None:
        start = next((c for c in doors + cells if c != goal), cells[0])
    if goal is None:
        goal = next((c for c in (cells + doors)[::-1] if c != start), start)
    return start, goal
