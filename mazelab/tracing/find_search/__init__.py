"""Find the search in a run: its calls or its turns, their cells, and its maze."""

from collections.abc import Iterable

from ...maze import Maze
from .. import bytecode
from ..raw import Frame, Function, Run
from .loop import loop_search
from .recursion import recursive_search
from .result import NAME_THE_CELL, Named, Search, Tree
from .todo import todo_lists


def find_search(run: Run, maze: Maze | None, named: Named) -> Search:
    """`maze` is the one that the solver was given, if it was given one."""
    functions = _candidates(run.functions, named)
    search, notes = _first_drawn(
        recursive_search(run, function, maze, named) for function in functions
    )
    # One call is no recursion, and many short ones may only be helping a loop.
    roots = search.tree.callers.count(-1) if search else 0
    doubtful = not search or len(search.cells) == 1 or (roots > 1 and not named.cell)
    if doubtful and (maze or run.grids):
        todos = [t for t in todo_lists(run) if named.function in ("", t.function.name)]
        loop, more = _first_drawn(loop_search(run, t, maze, named) for t in todos)
        search, notes = loop or search, notes + more
    if search:
        return search
    if named.cell and functions and not notes:
        raise ValueError(
            f"In {functions[0].name}, {' and '.join(named.cell)} never held a cell. "
            "Name one (row, col) pair, or the row and then the column."
        )
    if maze and functions:
        notes.append(
            f"It is unclear which arguments of {functions[0].name} are the cell, "
            f"so the maze stays blank. Name them: {NAME_THE_CELL}."
        )
    elif maze and run.final:
        notes.append(
            "No function called itself, and no stack or queue was seen to search a "
            "grid, so no search is drawn. You can still step by line."
        )
    tree = Tree.of(run, _plain_recursion(run, functions, named))
    return Search(tree, maze, maze.goal if maze else None, note=next(iter(notes), ""))


def _first_drawn(tries: Iterable[Search | str]) -> tuple[Search | None, list[str]]:
    """A search of a grid with no walls may be the one that builds the maze."""
    found, notes = None, []
    for search in tries:
        if isinstance(search, str):
            if search:
                notes.append(search)
        elif search.goal or (search.maze and search.maze.walls.any()):
            return search, notes
        else:
            found = found or search
    return found, notes


def _candidates(functions: list[Function], named: Named) -> list[Function]:
    """The functions that may be the recursion, outermost first."""
    if named.function:
        chosen = [f for f in functions if f.name == named.function]
        if functions and not chosen:
            ran = ", ".join(f.name for f in functions if not f.is_program)
            raise ValueError(
                f"No function named {named.function!r} ran. Choose one of: {ran}."
            )
        return chosen
    # On a tiny input, a recursive function may not need to call itself.
    recursive = [
        f for f in functions if f.deepest > 1 or bytecode.reads(f.code, f.name)
    ]
    # A decorator's wrapper(*args) recurses too, but has no parameters by name.
    recursive.sort(key=lambda f: (f.deepest == 1, not f.code.co_argcount))
    if not named.cell:
        return recursive
    having = [
        f
        for f in recursive or functions
        if set(named.cell) <= {*f.code.co_varnames, *f.code.co_cellvars}
    ]
    if functions and not having:
        known = ", ".join((recursive or functions)[0].parameters)
        raise ValueError(
            f"The search has no {' and '.join(named.cell)}. "
            f"Choose the cell from: {known}."
        )
    return having


def _plain_recursion(run: Run, functions: list[Function], named: Named) -> list[Frame]:
    """The calls of the functions that recurse, alone or by way of each other."""
    members = {f for f in functions if f.deepest > 1} or set(functions)
    frames = run.frames
    if not named.function:
        below = bytearray()  # For each frame: is it, or is it called by, a member?
        for n, parent in enumerate(frames.parents[: len(frames)]):
            function = frames.functions[n]
            below.append(function in members or (parent >= 0 and below[parent]))
            if function in members and parent >= 0 and below[parent]:
                members.add(frames.functions[parent])
        members = {f for f in members if f.code.co_argcount} or members
    return [frame for frame in frames if frame.function in members]
