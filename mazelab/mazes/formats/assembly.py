"""Put the walls, the start and the goal of a sheet together as one maze."""

from collections.abc import Iterable
from numbers import Integral

import numpy as np

from ...maze import Maze, MazeError, open_cell
from ...solvers import Cell
from .borders import border_gaps, choose_ends, one_may_be_open
from .labels import Labels, read_labels
from .sheet import ENDS, OPENS, STARTS, Sheet
from .symbols import goal_symbols, wall_symbols

End = Iterable[int] | str | int | None

_WHICH_DIGIT = (
    "If 0 is the wall, pass wall=0. "
    "If 1 is, pass wall=1, with the start and the goal on open cells."
)


def symbol_named(end: End) -> str:
    """The symbol in `goal="*"` or `goal=2`, or "" if the end is given another way."""
    return str(end) if isinstance(end, str | Integral) and len(str(end)) == 1 else ""


def assemble(sheet: Sheet, given: str, start: End, goal: End) -> Maze:
    """Make the maze. `given` holds the symbols that the caller named as walls."""
    labels = read_labels(sheet)
    named = given + symbol_named(start) + symbol_named(goal)
    starts = symbol_named(start) or sheet.present(STARTS, but=named)
    goals = symbol_named(goal) or goal_symbols(sheet, named)
    symbols = wall_symbols(sheet, given, starts, goals)
    walls = sheet.mask(symbols)
    _require_one_grid(sheet, walls, sheet.cells(starts + goals))
    only_digits = symbols in ("1", "") and not sheet.present(OPENS + " ", but="0")
    if not given and (line := labels.doubts.get("wall")):
        advice = _WHICH_DIGIT if only_digits else 'Name them, as in wall="W".'
        raise MazeError(f"{line.quoted()}, so the walls are unclear. {advice}")
    first = _end(sheet, labels, "start", starts, start)
    last = _end(sheet, labels, "goal", goals, goal)
    if not given and only_digits and one_may_be_open(walls, first, last):
        sign = "start or the goal holds" if first or last else "corners hold"
        raise MazeError(f"The {sign} 1, so 1 may mean open here. {_WHICH_DIGIT}")
    if walls.all():
        raise MazeError("Every cell is a wall. Open one, or name the walls with wall=.")
    if given and not (first and last):
        _require_no_mark(sheet, named + goals)
    return Maze(walls, *choose_ends(walls, first, last))


def _require_one_grid(sheet: Sheet, walls: np.ndarray, marks: list[Cell]) -> None:
    """A blank line may lie between two mazes, unless something shows it does not."""
    parts = [part for part in sheet.parts if len(part) > 1]
    if len(parts) < 2:
        return
    if len(marks) == 2 and marks[0][0] <= parts[0][-1] and marks[1][0] >= parts[-1][0]:
        return  # The start is at one end, and the goal at the other.
    if walls[parts[0]].all() or walls[parts[-1]].all():
        return  # A solid wall is no maze.
    doors = (~walls).sum(axis=1)
    fenced = border_gaps(walls) is not None and max(doors[0], doors[-1]) <= 2
    for above, below in zip(parts, parts[1:], strict=False):
        if not fenced or max(doors[above[-1]], doors[below[0]]) <= 2:
            raise MazeError(
                f"A second maze may begin on line {sheet.lines[below[0]]}, after a "
                "blank line. Keep one maze to a file. If this is one maze, delete the "
                "blank line, or write . in every open cell if that line is a corridor."
            )


def _end(
    sheet: Sheet, labels: Labels, name: str, symbols: str, chosen: End
) -> Cell | None:
    """The start or the goal: the caller's choice, or else what the file says."""
    anywhere = np.zeros(sheet.shape, bool)  # The walls may still be in doubt.
    if chosen is not None and not symbol_named(chosen):
        return open_cell(name, chosen, anywhere)
    marks = sheet.cells(symbols)
    if chosen is not None and not marks:
        raise MazeError(f"No cell holds {chosen!r}. Pass {name}=(row, col).")
    if chosen is None and not marks and (line := labels.doubts.get(name)):
        raise MazeError(
            f"{line.quoted()}, which may name the start or the goal, but is unclear. "
            "Delete that text, or pass start=(row, col) and goal=(row, col): the row "
            "first, counted from 0."
        )
    claims = {cell: sheet.describe(cell) for cell in marks}
    if chosen is None:
        for cell in sorted(labels.cells[name]):
            claims.setdefault(cell, f"the text says {cell}")
    if len(claims) > 1:
        remedy = f"Remove one, or pass {name}=(row, col)."
        for symbol in symbols:
            if sheet.text.count(symbol) > 2:
                remedy += f" If {symbol!r} is a wall, pass wall={symbol!r}."
        both = " and ".join(list(claims.values())[:2])
        raise MazeError(f"There are two {name}s: {both}. {remedy}")
    return open_cell(name, next(iter(claims)), anywhere) if claims else None


def _require_no_mark(sheet: Sheet, named: str) -> None:
    """Before an end is chosen for the caller, ask about a symbol that occurs once."""
    for symbol in sorted(set(sheet.text) - set(named + ENDS + OPENS + " 1")):
        if sheet.text.count(symbol) == 1:
            raise MazeError(
                f"There is only one {sheet.place(symbol)}. If it marks an end, pass "
                f"start={symbol!r} or goal={symbol!r}. If not, replace it."
            )
