"""Work out which function is the recursive search, and which values are its cell."""

from collections.abc import Iterator
from itertools import permutations
from types import CodeType
from typing import Any

from .maze import Maze
from .solvers import Cell, is_open
from .steps import Frame, Function, Step

Names = tuple[str, ...]  # One name for a pair, or two: the row's and the column's.

_EVIDENCE = 600  # This many calls are enough to judge by.
_HOW_TO_NAME = 'Name them: record(solver, maze, cell=("r", "c")), or cell="position".'


def locate(
    frames: list[Frame], steps: list[Step], maze: Maze, names: Names, function: str
) -> str:
    """Give each call of the search its cell. If that can't be done, say why."""
    calls: dict[Function, list[Frame]] = {}
    for frame in frames:
        if not frame.resumed:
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
        chosen = names or _best_names(own[:_EVIDENCE], maze)
        cells = [_cell_of(frame, chosen, steps) for frame in own] if chosen else []
        if any(cells):
            for frame, cell in zip(own, cells, strict=True):
                frame.cell = cell
            _link([frame for frame in own if frame.cell])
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
    recursive.sort(key=lambda f: f.deepest == 1)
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


def _as_cell(values: dict[str, Any], names: Names) -> Cell | None:
    pair = [values.get(name) for name in names]
    match pair[0] if len(names) == 1 else pair:
        case [row, col] if type(row) is type(col) is int:
            return (row, col)
    return None


def _cell_of(frame: Frame, names: Names, steps: list[Step]) -> Cell | None:
    """The cell among a call's arguments, or else among its first local values."""
    for step in steps[frame.first : frame.first + 20]:
        if step.frame is frame and (cell := _as_cell(step.values, names)):
            return cell
    return None


def _readings(parameters: Names) -> Iterator[Names]:
    """Each way to read a cell from the parameters, the most natural first."""
    yield from ((name,) for name in parameters)
    pairs = permutations(parameters, 2)
    yield from sorted(pairs, key=lambda pair: "col" in pair[0] or pair == ("c", "r"))


def _best_names(calls: list[Frame], maze: Maze) -> Names:
    """The reading under which the calls look most like a search of this maze."""
    grid = maze.grid() if maze.walls.size < 10**6 else maze.walls
    best: Names = ()
    best_score = 0.0
    for names in _readings(calls[0].function.parameters):
        cells = {
            call: cell for call in calls if (cell := _as_cell(call.arguments, names))
        }
        if len(cells) < len(calls) - 1 or not cells:
            continue
        score = _score(cells, maze, grid)
        if score > best_score:
            best, best_score = names, score
    return best


def _score(cells: dict[Frame, Cell], maze: Maze, grid: Any) -> float:
    moves = [(cells[c.caller], cells[c]) for c in cells if c.caller in cells]
    first = next(iter(cells.values()))
    moved = [(a, b) for a, b in moves if a != b]
    straight = sum(a[0] == b[0] or a[1] == b[1] for a, b in moved)
    if not moved:
        # A cell that stands still is believed only if nothing else changes either.
        changes = any(c.arguments != next(iter(cells)).arguments for c in cells)
        return 0.1 if first == maze.start and not (changes and len(cells) > 5) else 0
    near = min(
        abs(first[0] - row) + abs(first[1] - col)
        for row, col in (maze.start, maze.goal)
    )
    if near > 1 and first[::-1] != maze.start:
        return 0
    if straight < 0.3 * len(moved):
        return 0
    went_on = [cell for call, cell in cells.items() if call.children]
    said_yes = [cell for c, cell in cells.items() if c.said_yes() and not c.children]
    return (
        2 * (first == maze.start)
        + 2 * straight / len(moved)
        + len(moved) / len(moves)
        + 4 * sum(is_open(grid, cell) for cell in went_on) / len(went_on)
        + (maze.goal in said_yes)
    )
