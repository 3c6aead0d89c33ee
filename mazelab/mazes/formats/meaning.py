"""Decide what each symbol of a sheet stands for, and refuse to guess."""

import re
from collections import Counter
from collections.abc import Iterable
from numbers import Integral
from string import ascii_letters

import numpy as np

from ...maze import Maze, MazeError, open_cell
from ...solvers import Cell
from ..pathfinding import solve
from .ends import border_gaps, choose_ends
from .notes import labeled_end, require_no_change, require_no_other_cell
from .sheet import ENDS, GOALS, OPENS, STARTS, WALLS, Sheet, unknown_in

End = Iterable[int] | str | int | None

_MAX_NOTES = 1_000_000
_ZERO_IS_WALL = re.compile(
    r"(?i)\b0\W? ?(?:[-=:]|is|for|means|represents) ?(?:an? )?(?:wall|block|obstacle)"
    r"|\bwalls?\W? ?(?:[=:]|is|are) ?0\b|\b(?:open|free|path) ?= ?1\b"
    r"|\b1\W? ?(?:=|is|for|means|represents) ?(?:an? |you can )?"
    r"(?:open|free|path|pass|walk)"
)
_WALL_OR_NOT = "It is unclear whether this is a wall:"
_TRAILS = "+*xX"  # These draw walls in some files, and a solution in others.
# SWG is no word, but a start and a goal with cells between them.
_TWO_ENDS = re.compile(r"S(.)\1*[GE]|[GE](.)\2*S")
_USED_TOGETHER = ("@T", "xX")  # Game maps have walls and trees; typists mix cases.


def symbol_named(end: End) -> str:
    """The symbol in `goal="*"` or `goal=2`, or "" if the end is given another way."""
    return str(end) if isinstance(end, str | Integral) and len(str(end)) == 1 else ""


def interpret(sheet: Sheet, given: str, start: End, goal: End) -> Maze:
    """Make the maze. `given` holds the symbols that the caller named as walls."""
    if max(len(sheet.notes), len(sheet.remarks)) > _MAX_NOTES:
        raise MazeError(
            f"Over {_MAX_NOTES:,} characters surround the maze. Delete them."
        )
    require_no_change(sheet.notes)
    named = given + symbol_named(start) + symbol_named(goal)
    _require_known(sheet, given, named)
    starts = symbol_named(start) or sheet.present(STARTS, but=named)
    goals = symbol_named(goal) or _goal_symbols(sheet, named)
    first = _end(sheet, "start", starts, start)
    last = _end(sheet, "goal", goals, goal)
    symbols = given or _usual_walls(sheet, starts, goals)
    may_be_goal = first and not (last or given) and symbols in ("X", "T")
    if may_be_goal and sheet.text.count(symbols) == 1:
        raise _unclear(sheet, _WALL_OR_NOT, symbols)
    _require_one_way_to_be_open(sheet, given, symbols + starts + goals)
    walls = sheet.mask(symbols)
    only_digits = symbols == "1" and not sheet.present(OPENS + " ", but="0")
    if only_digits and not given:
        legend = _ZERO_IS_WALL.search(f"{sheet.notes}\n{sheet.remarks}")
        if legend or _one_may_be_open(walls, first, last):
            sign = "start or the goal holds 1" if first or last else "corners hold 1"
            raise MazeError(
                f"The {f'text says {legend[0]!r}' if legend else sign}, so 1 may mean "
                "open here. If 0 is the wall, pass wall=0. "
                "If 1 is, pass wall=1, with the start and the goal on open cells."
            )
    if walls.all():
        raise MazeError("Every cell is a wall. Open one, or name the walls with wall=.")
    maze = Maze(walls, *choose_ends(walls, first, last))
    if not (first and last):
        require_no_other_cell(sheet, maze, "start" if first else "goal" if last else "")
    return maze


def _require_known(sheet: Sheet, given: str, named: str) -> None:
    """Once the walls are named, any other symbol is open, but a word is no floor."""
    counts = Counter(unknown_in(sheet.text, named))
    unknown = "".join(symbol for symbol, _ in counts.most_common())
    is_floor = unknown == "O" and not sheet.present(OPENS + " ")
    if unknown and not is_floor:
        _require_no_word(sheet, named)
        if not (given and unknown.isprintable()):
            raise _unclear(sheet, "Unknown symbol", unknown, named)
    fitting = "01" if given in ("0", "1") else given
    if given and (unknown or sheet.present(WALLS)) and not sheet.present(fitting):
        raise MazeError(f"wall={given!r} matches nothing in this maze. Leave it out.")


def _require_no_word(sheet: Sheet, named: str) -> None:
    """Three letters in a row that are used almost nowhere else are no cells."""
    letters = sheet.present(ascii_letters, but=named)
    rare = "".join(s for s in letters if sheet.text.count(s) < 3)
    for word in re.finditer(f"[{rare}]{{3,}}", sheet.text) if rare else ():
        one_case = word[0][1:].islower() or word[0].isupper()
        if one_case and unknown_in(word[0], named) and not _TWO_ENDS.fullmatch(word[0]):
            raise MazeError(
                f"A word begins with {sheet.place(word.start())}. "
                "Delete the whole word."
            )


def _unclear(sheet: Sheet, what: str, odd: str, named: str = "") -> MazeError:
    """Offer the keyword for each thing that the odd symbols could mean."""
    first, count = odd[0], sheet.text.count
    usual = sheet.present(WALLS, but=odd + named)
    common = "".join(s for s in usual + odd[:20] + ENDS if count(s) > 1)
    marks = [s for s in odd[:20] + usual * bool(common) if count(s) == 1][:2]
    walls = "".join(s for s in usual if s not in marks)
    advice = [f"If {s!r} marks an end, pass start={s!r} or goal={s!r}." for s in marks]
    if walls:
        advice.append(f"If {first!r} is open, pass wall={walls!r}.")
    advice.append(f"If {first!r} is a wall, pass wall={walls + first!r}.")
    others = [s for s in common + "0" if count(s) > 1 and s not in walls + first]
    advice += [f"If the wall is {s!r}, pass wall={s!r}." for s in others[:2]]
    advice.append("If it is a typo, replace it.")
    return MazeError(
        f"{what} {sheet.place(sheet.text.index(first))}. {' '.join(advice)}"
    )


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


def _end(sheet: Sheet, name: str, symbols: str, chosen: End) -> Cell | None:
    """The start or the goal: the caller's choice, or else what the file says."""
    if chosen is not None and not sheet.present(symbol_named(chosen)):
        if symbol_named(chosen):
            raise MazeError(f"No cell holds {chosen!r}. Pass {name}=(row, col).")
        return open_cell(name, chosen, np.zeros(sheet.shape, bool))
    remedy = f"Remove one, or pass {name}=(row, col)."
    marks = np.flatnonzero(sheet.mask(symbols))[:2].tolist()
    if len(marks) > 1:
        places = " and ".join(map(sheet.place, marks))
        many = sheet.text.count(symbol := max(symbols, key=sheet.text.count)) > 2
        remedy += f" If {symbol!r} is a wall, pass wall={symbol!r}." if many else ""
        raise MazeError(f"There are two {name}s: {places}. {remedy}")
    marked = divmod(marks[0], sheet.shape[1]) if marks else None
    labeled = labeled_end(name, sheet) if chosen is None else None
    if marked and labeled and marked != labeled:
        raise MazeError(
            f"The {name} is marked by {sheet.place(marks[0])}, "
            f"but the text says {labeled}. {remedy}"
        )
    cell = marked or labeled
    return cell and open_cell(name, cell, np.zeros(sheet.shape, bool))


def _usual_walls(sheet: Sheet, starts: str, goals: str) -> str:
    """The wall symbols. Where there are several, one may be a mark or a solution."""
    walls = sheet.present(WALLS, but=starts + goals)
    for symbol in sheet.present(_TRAILS, but=starts + goals):
        if len(walls) > 1 and _is_solution(sheet, symbol, starts, goals):
            walls = walls.replace(symbol, "")
    if len(walls) > 1 and walls not in _USED_TOGETHER:
        for symbol in sorted(walls, key=sheet.text.count):
            if symbol in _TRAILS + "1" or sheet.text.count(symbol) == 1:
                raise _unclear(sheet, _WALL_OR_NOT, symbol)
    return walls


def _is_solution(sheet: Sheet, symbol: str, starts: str, goals: str) -> bool:
    """Does this symbol draw a path from the start's mark to the goal's?"""
    if not (starts and goals):
        return False
    trail = sheet.mask(symbol + starts + goals)
    ends = (divmod(sheet.text.index(s[0]), sheet.shape[1]) for s in (starts, goals))
    return len(solve(Maze(~trail, *ends), shortest=True).path) > 0.8 * trail.sum()


def _require_one_way_to_be_open(sheet: Sheet, given: str, taken: str) -> None:
    """Dots may lie on a floor of spaces. Any other mixture is a sign of a mistake."""
    opens = "".join(sorted(sheet.present(OPENS + " 1", taken), key=sheet.text.count))
    if " " in opens and opens.strip() in ("0", "1"):
        place = sheet.place(sheet.text.index(opens[0]))
        raise MazeError(f"Open cells are both digits and spaces: {place}. Use one.")
    if len(opens) > 1 and opens.strip(" .·") and not given:
        what = f"Open cells are {opens[-1]!r}, but there is"
        raise _unclear(sheet, what, opens.replace(" ", ""))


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
