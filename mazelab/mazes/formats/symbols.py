"""Decide which symbols are walls and which mark the ends, or ask."""

from collections import Counter

from ...maze import Maze, MazeError
from ..pathfinding import solve
from .sheet import ENDS, GOALS, OPENS, STARTS, WALLS, Sheet, unknown_in

_TRAILS = "+*xX"  # These draw walls in some files, and a solution in others.
_USED_TOGETHER = ("@T", "xX")  # Game maps have walls and trees; typists mix cases.


def goal_symbols(sheet: Sheet, named: str) -> str:
    """The symbols that mark a goal, apart from those that the caller has `named`."""
    goals = sheet.present(GOALS, but=named)
    if sheet.present("P") and sheet.present(" -"):
        goals += sheet.present(".", but=named)  # Pac-Man's food.
    if goals or not sheet.present(STARTS, but=named):
        return goals
    # With a start and no goal, one X or T among other walls is the goal.
    for symbol in sheet.present("XT", but=named):
        if sheet.text.count(symbol) == 1 and (named or sheet.present(WALLS, symbol)):
            return symbol
    return ""


def wall_symbols(sheet: Sheet, given: str, starts: str, goals: str) -> str:
    """The symbols that are walls. `given` holds those that the caller passed."""
    marks = starts + goals
    unknown = "".join(dict.fromkeys(unknown_in(sheet.text, given + marks)))
    if not unknown.isprintable():
        place = sheet.place(next(s for s in unknown if not s.isprintable()))
        raise MazeError(f"Cannot read {place}. Save the maze as text in UTF-8.")
    opens = sheet.present(OPENS + " ", but=given + marks)
    if " " in opens and sheet.present("01", but=given or "1"):
        raise MazeError(f"Both a digit and {sheet.place(' ')} are open. Use only one.")
    if given:
        fitting = "01" if given in ("0", "1") else given
        if (unknown or sheet.present(WALLS)) and not sheet.present(fitting):
            raise MazeError(f"wall={given!r} matches nothing here. Leave it out.")
        return given
    if unknown == "O" and not opens:
        opens = "O"
    elif unknown:
        raise _ask(sheet, "Unknown symbol", unknown, marks)
    if len(opens) > 1 and opens.strip(" .·"):  # Dots may lie on a floor of spaces.
        rarest = min(opens.replace(" ", ""), key=sheet.text.count)
        raise _ask(sheet, "Open cells have two symbols, such as", rarest, marks)

    walls = sheet.present(WALLS, but=marks)
    for symbol in sheet.present(_TRAILS, but=marks):
        if len(walls) > 1 and _is_solution(sheet, symbol, starts, goals):
            walls, opens = walls.replace(symbol, ""), opens + symbol
    for symbol in sorted(walls, key=sheet.text.count):
        is_single = sheet.text.count(symbol) == 1
        if len(walls) == 1:
            unclear = is_single and symbol in "XT" and bool(starts) and not goals
        elif opens:
            may_be_mark = is_single or symbol in _TRAILS + "1"
            unclear = may_be_mark and walls not in _USED_TOGETHER
        else:
            unclear = True  # One of these must be the floor.
        if unclear:
            raise _ask(sheet, "It is unclear whether this is a wall:", symbol, marks)
    return walls


def _is_solution(sheet: Sheet, symbol: str, starts: str, goals: str) -> bool:
    """Does this symbol draw a path from the start's mark to the goal's?"""
    if not (sheet.present(starts) and sheet.present(goals)):
        return False
    trail = sheet.mask(symbol + starts + goals)
    maze = Maze(~trail, sheet.cells(starts)[0], sheet.cells(goals)[0])
    return len(solve(maze, shortest=True).path) > 0.8 * trail.sum()


def _ask(sheet: Sheet, what: str, odd: str, marks: str) -> MazeError:
    """Offer a keyword for each thing that the odd symbols could be."""
    problem = f"{what} {sheet.place(odd[0])}."
    counts = Counter(sheet.text.replace(" ", ""))
    if odd[0] in "-=_~*" and odd[0] * counts[odd[0]] in map(
        str.strip, sheet.rows[1:-1]
    ):
        return MazeError(
            f"{problem} If that line divides two mazes, keep only one. "
            "If it is a row, write it with the symbols of the other rows."
        )
    common = [s for s, n in counts.most_common(9) if n > 1 or s not in ENDS + marks]
    usual = sheet.present(WALLS, but=odd + marks)
    choices = [usual, usual + odd[0], *common[:4], usual + odd[:12]]
    if "|" in odd:
        choices.append(usual + sheet.present("-|"))
    offers = " or ".join(f"wall={c!r}" for c in dict.fromkeys(choices) if c)
    advice = f"Name all the symbols that are walls, as in {offers}."
    singles = [s for s in odd + usual if counts[s] == 1]
    for s in singles[:2]:
        advice += f" If {s!r} marks an end, pass start={s!r} or goal={s!r}."
    return MazeError(f"{problem} {advice} If it is a typo, replace it.")
