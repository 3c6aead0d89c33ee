"""Work out which function is the recursive search, and which values are its cell."""

from collections.abc import Callable
from itertools import combinations, islice
from types import CodeType

from ..maze import Maze, cells_apart, in_line, inside
from ..solvers import Cell
from .raw import Frame, Function, Step, Values

Names = tuple[str, ...]  # One name for a pair, or two: the row's and the column's.
Cells = dict[Frame, Cell]
Convention = Callable[[int, int], Cell]

_EVIDENCE = 600  # This many calls are enough to judge by.
_HOW_TO_NAME = 'Name them: record(solver, maze, cell=("r", "c")), or cell="position".'


def locate(
    frames: list[Frame], steps: list[Step], maze: Maze, names: Names, function: str
) -> str:
    """Give each call of the search its cell. If that can't be done, say why."""
    calls: dict[Function, list[Frame]] = {}
    for frame in frames:
        calls.setdefault(frame.function, []).append(frame)
    candidates = _candidates(list(calls), names, function)
    if not candidates:
        return (
            "No function called itself, so the maze stays blank: "
            "its colors come from recursive calls. You can still step by line."
        )
    for candidate in candidates:
        own = calls[candidate]
        _link(own)
        known = {call: _first_values(call, steps) for call in own}
        cells = _read(known, names) if names else _guess(known, maze)
        if cells:
            for call, cell in cells.items():
                call.cell = cell
            _link(list(cells))
            return ""
    if names:
        raise ValueError(
            f"In {candidates[0].name}, {' and '.join(names)} never held a cell. "
            "Name one (row, col) pair, or the row and then the column."
        )
    return (
        f"It is unclear which arguments of {candidates[0].name} are the cell, "
        f"so the maze stays blank. {_HOW_TO_NAME}"
    )


def _candidates(functions: list[Function], names: Names, name: str) -> list[Function]:
    """The functions that may be the search, outermost first."""
    if name:
        named = [f for f in functions if f.name == name]
        if functions and not named:
            ran = ", ".join(f.name for f in functions)
            raise ValueError(f"No function named {name!r} ran. Choose one of: {ran}.")
        return named
    recursive = [f for f in functions if f.deepest > 1 or _mentions(f.code, f.name)]
    # A decorator's wrapper(*args) recurses too, but has no parameters by name.
    recursive.sort(key=lambda f: (f.deepest == 1, not f.parameters))
    if not names:
        return recursive
    having = [
        f
        for f in recursive or functions
        if set(names) <= {*f.code.co_varnames, *f.code.co_cellvars}
    ]
    if functions and not having:
        known = ", ".join((recursive or functions)[0].parameters)
        raise ValueError(
            f"The search has no {' and '.join(names)}. Choose the cell from: {known}."
        )
    return having


def _mentions(code: CodeType, name: str) -> bool:
    """Could it call itself? On a tiny maze a recursive function may not need to."""
    inner = [c for c in code.co_consts if isinstance(c, CodeType)]
    return name in code.co_names + code.co_freevars or any(
        _mentions(c, name) for c in inner
    )


def _link(calls: list[Frame]) -> None:
    """Join these calls into a tree, passing over any helpers between them."""
    members = set(calls)
    for call in calls:
        call.children = []
        above = call.parent.stack() if call.parent else ()
        call.caller = next((frame for frame in above if frame in members), None)
        call.depth = call.caller.depth + 1 if call.caller else 1
        if call.caller:
            call.caller.children.append(call)


def _first_values(call: Frame, steps: list[Step]) -> Values:
    """A call's arguments, and the first value of each local that it sets early on."""
    values = dict(call.arguments)
    for step in steps[call.first : call.first + 20]:
        if step.frame is call:
            for name, value in step.values.items():
                if values.get(name) is None:
                    values[name] = value
    return values


def _read(known: dict[Frame, Values], names: Names) -> Cells:
    """The cell that these names hold, for each call in which they hold one."""
    cells = {}
    for call, values in known.items():
        pair = [values.get(name) for name in names]
        match pair[0] if len(names) == 1 else pair:
            case [row, col] if type(row) is type(col) is int:
                cells[call] = (row, col)
    return cells


def _guess(known: dict[Frame, Values], maze: Maze) -> Cells:
    """Try every name and pair of names. Keep what looks most like a search."""
    evidence = dict(islice(known.items(), _EVIDENCE))
    first = next(iter(evidence))
    variables = dict.fromkeys(name for values in evidence.values() for name in values)
    best: tuple[Names, Convention] | None = None
    best_score = 0.0
    for names in [*combinations(variables, 1), *combinations(variables, 2)]:
        cells = _read(evidence, names)
        given = set(names) <= set(first.arguments)
        # The first call may get None for its cell, and fill in the start by itself.
        if not cells or len(cells) < len(evidence) - given:
            continue
        convention = _convention(cells, names, maze)
        cells = _convert(cells, convention)
        score = _score(cells, maze)
        if not given:  # A local, such as a loop's variable, is easily mistaken for it.
            score = score - 1 if cells[first] == maze.start else 0
        if score > best_score:
            best, best_score = (names, convention), score
    if best is None:
        return {}
    names, convention = best
    return _convert(_read(known, names), convention)


def _convert(cells: Cells, convention: Convention) -> Cells:
    return {call: convention(*cell) for call, cell in cells.items()}


def _convention(pairs: Cells, names: Names, maze: Maze) -> Convention:
    """How this solver writes a cell. The run decides if it can, or else the names."""
    conventions: list[Convention] = [
        lambda row, col: (row, col),
        lambda x, y: (y, x),
        lambda row, col: (row - 1, col - 1),  # It has put a wall around the grid.
    ]
    if len(names) == 2 and ("col" in names[0] or names == ("c", "r")):
        conventions.insert(0, conventions.pop(1))
    # A negative index says nothing either way: it wraps around.
    went_on = [call for call in pairs if call.children and min(pairs[call]) >= 0]

    def fit(convention: Convention) -> int:
        cells = _convert(pairs, convention)
        first = next(iter(cells.values()))
        if first not in (maze.start, maze.goal):
            return 0
        kept_off_walls = all(_is_open(maze, cells[call]) for call in went_on)
        return (first == maze.start) + kept_off_walls + _said_yes_at_goal(cells, maze)

    return max(conventions, key=fit)


def _score(cells: Cells, maze: Maze) -> float:
    """How much these cells look like a search of this maze. 0 is not at all."""
    first_call, first = next(iter(cells.items()))
    moves = [(cells[c.caller], cells[c]) for c in cells if c.caller in cells]
    moved = [(here, there) for here, there in moves if here != there]
    if not moved:
        # A cell that stands still is believed only if nothing else changes either.
        changes = any(call.arguments != first_call.arguments for call in cells)
        return 0.1 if first == maze.start and not (changes and len(cells) > 5) else 0
    straight = sum(in_line(*move) for move in moved) / len(moved)
    near = min(cells_apart(first, maze.start), cells_apart(first, maze.goal))
    if near > 1 or straight < 0.3:
        return 0
    went_on = [cell for call, cell in cells.items() if call.children]
    return (
        2 * (first == maze.start)
        + 2 * straight
        + len(moved) / len(moves)
        + 4 * sum(_is_open(maze, cell) for cell in went_on) / len(went_on)
        + _said_yes_at_goal(cells, maze)
        + len(set(cells.values())) / len(cells) / 10  # A `parent` varies less.
    )


def _is_open(maze: Maze, cell: Cell) -> bool:
    return inside(cell, maze.shape) and not maze.walls[cell]


def _said_yes_at_goal(cells: Cells, maze: Maze) -> bool:
    return any(
        call.said_yes() and not call.children and cell == maze.goal
        for call, cell in cells.items()
    )
