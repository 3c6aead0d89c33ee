"""Note which cells of which grids a program looks at.

Just before a line such as `if grid[y][x] == 0` runs, we work out its grid, row and
column. That is the evidence for what the maze is, and for which index is the row.
"""

import contextlib
from collections import defaultdict
from types import CodeType, FrameType
from typing import Any, NamedTuple

import numpy as np

from . import bytecode
from .bytecode import Expression, Site
from .inspecting import attributes, base_of, items_of, size_of

_EACH_SITE = 600  # Enough to judge by. After that, a line costs nothing extra.
_MISS = 60  # What a site pays when it turns out not to be a grid's.
_MOST_COPIES, _MOST_COPIED_CELLS = 100, 3_000_000
_SMALL_GRID = 36  # cells
_ROWS = (list, tuple, str, np.ndarray)

Sites = dict[int, dict[Site, int]]  # For each line, its sites and what each has left.


class Lookup(NamedTuple):
    step: int
    frame: int
    grid: int  # Its id.
    cell: tuple[int, int]
    change: tuple[Any, Any] | None  # If the line stores: the value before and after.


class Copy(NamedTuple):
    """A grid as it was when one site first looked at it."""

    step: int
    grid: int
    name: str
    site: Site | None
    rows: list[list[Any]]


def sites_by_line(code: CodeType) -> Sites:
    lines: Sites = defaultdict(dict)
    for site in bytecode.sites(code):
        lines[site.line][site] = _EACH_SITE
    return dict(lines)


def sites_of_a_helper(code: CodeType) -> Sites:
    """We know what is_open(grid, cell) will read, so its lines need no watching."""
    row, col = (("[]", ("name", "cell"), ("const", n)) for n in (0, 1))
    site = Site(code.co_firstlineno, ("name", "grid"), row, col, stores=False)
    return {site.line: {site: _EACH_SITE}} if code.co_name == "is_open" else {}


class Lookups:
    def __init__(self, hidden: set[int], maze_is_known: bool) -> None:
        """The id of each grid goes into `hidden`, so that no snapshot holds it.

        But with no known maze, a small grid may be a board or a table worth showing.
        """
        self.seen: list[Lookup] = []
        self.copies: list[Copy] = []
        self.storing: list[tuple[int, int, Any, tuple[int, int], Any]] = []
        self._hidden = hidden
        self._most_shown = 0 if maze_is_known else _SMALL_GRID
        # Holding on to each grid keeps its id from being reused.
        self._copied: dict[tuple[Site | None, int], Any] = {}
        self._cells_left = _MOST_COPIED_CELLS

    def note(self, sites: Sites, py_frame: FrameType, step: int, frame: int) -> None:
        """Look at the sites on the line that is about to run."""
        here, variables = sites[py_frame.f_lineno], py_frame.f_locals
        for site, left in list(here.items()):
            try:
                grid = _value(site.grid, variables, py_frame)
                row = _value(site.row, variables, py_frame)
                col = _value(site.col, variables, py_frame)
                before = _item(_item(grid, row), col)
                cell = int(row), int(col)
                self.copy(grid, site, step)
            except IndexError:
                pass  # The line may well test the edges first.
            except Exception:
                left -= _MISS
            else:
                if site.stores:
                    self.storing.append((step, frame, grid, cell, before))
                else:
                    self.seen.append(Lookup(step, frame, id(grid), cell, None))
            here[site] = left - 1
            if left <= 1:
                del here[site]
        if not here:
            del sites[py_frame.f_lineno]

    def settle(self) -> None:
        """The line has run, so now we can see what it stored."""
        for step, frame, grid, (row, col), before in self.storing:
            with contextlib.suppress(IndexError, TypeError):  # It may be another shape.
                change = before, _item(_item(grid, row), col)
                self.seen.append(Lookup(step, frame, id(grid), (row, col), change))
        self.storing.clear()

    def copy(self, grid: Any, site: Site | None, step: int, name: str = "") -> None:
        if (site, id(grid)) in self._copied or len(self.copies) >= _MOST_COPIES:
            return
        self._copied[site, id(grid)] = grid
        if (cells := size_of(grid) * size_of(_item(grid, 0))) > self._most_shown:
            self._hidden.add(id(grid))
        if cells <= self._cells_left:
            self._cells_left -= cells
            rows = [_as_list(row) for row in items_of(grid)]
            name = name or _name(site and site.grid)
            self.copies.append(Copy(step, id(grid), name, site, rows))

    def copy_named(self, name: str, py_frame: FrameType, step: int) -> None:
        """Copy the grid that the user named, if this frame can see it."""
        first, *rest = name.split(".")
        expression: Expression = ("name", first)
        for attribute in rest:
            expression = (".", expression, attribute)
        try:
            grid = _value(expression, py_frame.f_locals, py_frame)
            _item(_item(grid, 0), 0)
        except (LookupError, TypeError):
            return
        self._copied.pop((None, id(grid)), None)
        self.copy(grid, None, step, name)


def _value(expression: Expression, variables: Any, py_frame: FrameType) -> Any:
    """Work out an expression without running any of the program's own code."""
    if expression[0] == "name":
        name = expression[1]
        return variables[name] if name in variables else py_frame.f_globals[name]
    if expression[0] == "const":
        return expression[1]
    kind, left, right = expression
    left = _value(left, variables, py_frame)
    if kind == ".":
        own = attributes(left)
        return own[right] if right in own else vars(type(left))[right]
    right = _value(right, variables, py_frame)
    if kind == "[]":
        if base_of(type(left)) is dict and type(right) is str:
            return dict.get(left, right)
        return _item(left, right, lowest=-1)
    if not (_is_index(left) and _is_index(right)):
        raise TypeError
    return left + right if kind == "+" else left - right


def _item(row: Any, index: Any, lowest: int = 0) -> Any:
    if type(row) in (list, tuple) and type(index) is int and index >= lowest:
        return row[index]
    plain = base_of(type(row))
    if plain not in _ROWS or not _is_index(index):
        raise TypeError
    if index < lowest:
        raise IndexError
    return plain.__getitem__(row, index)


def _is_index(value: Any) -> bool:
    return type(value) is int or issubclass(type(value), np.integer)


def _as_list(row: Any) -> list[Any]:
    if base_of(type(row)) is np.ndarray:
        return np.ndarray.tolist(row)
    return list(items_of(row))


def _name(expression: Expression) -> str:
    match expression:
        case ("name", name):
            return name
        case (".", owner, name):
            return f"{_name(owner)}.{name}"
    return "the grid"
