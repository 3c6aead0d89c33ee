"""Decide what each symbol of a sheet stands for, and refuse to guess."""

import re
from collections.abc import Iterable

import numpy as np

from ...maze import Maze, MazeError, open_cell
from ...solvers import Cell
from ..pathfinding import solve
from .ends import border_gaps, choose_ends, labeled_end
from .sheet import GOALS, KNOWN, OPENS, STARTS, WALLS, Sheet

_TRAILS = "+*xX"  # These draw walls in some files, and a solution in others.
_USED_TOGETHER = ("@T", "xX")  # Game maps have walls and trees; typists mix cases.


def interpret(
    sheet: Sheet, given: str, start: Iterable[int] | None, goal: Iterable[int] | None
) -> Maze:
    """Make the maze. `given` holds the symbols that the caller named as walls."""
    _require_known(sheet, given)
    starts = sheet.present(STARTS, but=given)
    goals = _goal_symbols(sheet, given)
    first = _end(sheet, "start", starts, start)
    last = _end(sheet, "goal", goals, goal)
    symbols = given or _usual_walls(sheet, starts, goals)
    if first and not last and not given and symbols in ("X", "T"):
        _require_several(sheet, symbols)
    _require_one_way_to_be_open(sheet, symbols, goals)
    walls = sheet.mask(symbols)
    only_digits = symbols == "1" and not sheet.present(OPENS + " ", but="0")
    if only_digits and not given and _one_may_be_open(walls, first, last):
        raise MazeError(
            f"The {'start or the goal holds' if first or last else 'corners hold'} 1, "
            "so 1 may mean open here. If 0 is the wall, pass wall=0. "
            "If 1 is, pass wall=1, with the start and the goal on open cells."
        )
    if walls.all():
        raise MazeError("Every cell is a wall. Open one, or name the walls with wall=.")
    return Maze(walls, *choose_ends(walls, first, last))


def _require_known(sheet: Sheet, given: str) -> None:
    if unknown := re.search(f"[^{re.escape(KNOWN + given)}]", sheet.text):
        walls = (given or sheet.present(WALLS)) + unknown[0]
        raise MazeError(
            f"Unknown symbol {unknown[0]!r} at {sheet.place(unknown.start())}. Replace "
            "it with a wall, an open cell, S or G. "
            f"Or, if it is a wall, pass wall={walls!r}."
        )
    fitting = "01" if given in ("0", "1") else given
    if given and sheet.present(WALLS) and not sheet.present(fitting):
        raise MazeError(f"wall={given} matches nothing in this maze. Leave it out.")


def _goal_symbols(sheet: Sheet, given: str) -> str:
    goals = sheet.present(GOALS, but=given)
    if sheet.present("P") and sheet.present(" -"):
        goals += sheet.present(".", but=given)  # Pac-Man's food.
    if goals or not sheet.present(STARTS, but=given):
        return goals
    # With a start and no goal, one X or T among other walls is the goal.
    for symbol in sheet.present("XT", but=given):
        if sheet.text.count(symbol) == 1 and (
            given or sheet.present(WALLS, but=symbol)
        ):
            return symbol
    return ""


def _end(
    sheet: Sheet, name: str, symbols: str, chosen: Iterable[int] | None
) -> Cell | None:
    """The start or the goal: the caller's choice, or else what the file says."""
    if chosen is not None:
        return open_cell(name, chosen, np.zeros(sheet.shape, bool))
    remedy = f"Remove one, or pass {name}=(row, col)."
    marks = np.flatnonzero(sheet.mask(symbols))[:2].tolist()
    if len(marks) > 1:
        places = " and ".join(map(sheet.place, marks))
        raise MazeError(f"There are two {name}s: {places}. {remedy}")
    marked = divmod(marks[0], sheet.shape[1]) if marks else None
    labeled = labeled_end(name, sheet.notes)
    if marked and labeled and marked != labeled:
        raise MazeError(
            f"The {name} is marked at {sheet.place(marks[0])}, "
            f"but the text says {labeled}. {remedy}"
        )
    cell = marked or labeled
    return cell and open_cell(name, cell, np.zeros(sheet.shape, bool))


def _usual_walls(sheet: Sheet, starts: str, goals: str) -> str:
    """The wall symbols. Where there are several, one may be a mark or a solution."""
    walls = sheet.present(WALLS, but=goals)
    for symbol in sheet.present(_TRAILS, but=goals):
        if len(walls) > 1 and _is_solution(sheet, symbol, starts, goals):
            walls = walls.replace(symbol, "")
    if len(walls) > 1 and walls not in _USED_TOGETHER:
        for symbol in sorted(walls, key=sheet.text.count):
            if symbol in _TRAILS + "1":
                raise _unclear(sheet, symbol)
            _require_several(sheet, symbol)
    return walls


def _is_solution(sheet: Sheet, symbol: str, starts: str, goals: str) -> bool:
    """Does this symbol draw a path from the start's mark to the goal's?"""
    if not (starts and goals):
        return False
    trail = sheet.mask(symbol + starts + goals)
    ends = (divmod(sheet.text.index(s[0]), sheet.shape[1]) for s in (starts, goals))
    return len(solve(Maze(~trail, *ends), shortest=True).path) > 0.8 * trail.sum()


def _require_several(sheet: Sheet, symbol: str) -> None:
    """A symbol that is used once may well be a mark."""
    if sheet.text.count(symbol) == 1:
        raise _unclear(sheet, symbol)


def _unclear(sheet: Sheet, symbol: str) -> MazeError:
    others = sheet.present(WALLS, but=symbol)
    return MazeError(
        f"It is unclear whether {symbol!r} at {sheet.place(sheet.text.index(symbol))} "
        f"is a wall. If it is, pass wall={others + symbol!r}. If not, pass "
        f"wall={others or '#'!r}, and start= or goal= if it marks one."
    )


def _require_one_way_to_be_open(sheet: Sheet, walls: str, goals: str) -> None:
    """Dots may lie on a floor of spaces. Any other mixture is a sign of a mistake."""
    opens = sheet.present(OPENS + " 1", but=walls + goals)
    if len(opens) > 1 and opens.strip(" .·"):
        rare, *_, common = sorted(opens, key=sheet.text.count)
        raise MazeError(
            f"Open cells are {common!r}, but {sheet.place(sheet.text.index(rare))} "
            f"holds {rare!r}. Use one symbol for all, or name the walls with wall=."
        )


def _one_may_be_open(ones: np.ndarray, start: Cell | None, goal: Cell | None) -> bool:
    """Some courses write 1 for open. Does this maze look like one of theirs?"""
    if start or goal:
        return any(ones[cell] for cell in (start, goal) if cell)
    if not (ones[0, 0] and ones[-1, -1]):
        return False
    gaps = border_gaps(ones)
    if gaps is None or ones.all():
        return True
    # A wall around a maze has two doors at most, and each door leads inside.
    inside = np.pad(ones[1:-1, 1:-1], 1, mode="edge")
    doors = {gap for cell, gap in gaps.items() if not inside[cell]}
    return len(doors) > 2 or doors != set(gaps.values())
