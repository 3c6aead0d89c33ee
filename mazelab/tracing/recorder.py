"""Turn a run of any solver, or of any function at all, into a Trace."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from ..maze import Maze, require_maze, require_rule
from .assemble import assemble
from .find_search.result import Named
from .limits import MAX_DEPTH, MOST_STEPS, Limits
from .raw import Run, with_at_least_one_step
from .runner import run
from .trace import Trace

_STEPS_TO_WATCH = 1_000_000
_STEPS_OF_A_RUNAWAY = 300_000  # What we keep of one. Nobody will step through more.

Solver = Callable[..., Any]


def record(
    solver: Solver,
    maze: Maze,
    *,
    symbols: Sequence[Any] = (0, 1),
    cell: str | Sequence[str] | None = None,
    function: str | None = None,
    rule: str | None = None,
    max_steps: int | None = None,
    max_depth: int = MAX_DEPTH,
) -> Trace:
    """Run solver(grid, start, goal) on a fresh grid, and note all that it does.

    The grid holds `symbols`: one for an open cell, and one for a wall.
    Which `function` recurses, which of its arguments are the `cell`, and whether the
    `rule` is "walk" or "roll" are worked out from the run, unless you name them.

    The run is stopped at `max_depth` calls deep, or after `max_steps` steps: by
    default 250 for each cell, at least 200,000 and at most 3,000,000.
    """
    require_solver(solver)
    require_maze(maze)
    named, grid = _named(cell, function, rule), grid_for(maze, symbols)
    usual = min(max(250 * maze.walls.size, 200_000), MOST_STEPS)
    open_cells = int((~maze.walls).sum())
    limits = Limits(usual if max_steps is None else max_steps, max_depth, open_cells)
    done = run(solver, (grid, maze.start, maze.goal), limits, grid=grid)
    return trace_of(done if max_steps else _trimmed(done), maze, rule, named)


def watch(
    call: Callable[..., Any],
    /,
    *arguments: Any,
    grid: Any = None,
    wall: Any = None,
    cell: str | Sequence[str] | None = None,
    function: str | None = None,
    rule: str | None = None,
    max_steps: int | None = None,
    max_depth: int | None = None,
) -> Trace:
    """Run call(*arguments) just as it runs unwatched, and note all that it does.

    It goes as deep as Python's own recursion limit allows, or else to `max_depth`.

    If it searches a grid, that grid becomes the trace's maze. Where the run leaves
    doubt, name the `grid`, the value that is a `wall`, or what `record` can be told.
    """
    require_solver(call)
    named = _named(cell, function, rule)._replace(wall=wall)
    if grid is not None:
        named = named._replace(grid=grid if isinstance(grid, str) else "the grid")
    limits = Limits(_STEPS_TO_WATCH if max_steps is None else max_steps, max_depth)
    done = run(call, arguments, limits, grid=grid, interactive=True)
    if named.grid and done.steps and all(c.name != named.grid for c in done.grids):
        raise ValueError(
            f"No grid was found for grid={grid!r:.40}. Give a list of rows, "
            'or the name of a variable that holds one, such as "maze" or "self.maze".'
        )
    if isinstance(done.error, SystemExit) and not done.error.code:
        done = replace(done, error=None)  # A whole program may well end like that.
    return trace_of(done if max_steps else _trimmed(done), None, rule, named)


def trace_of(
    done: Run, maze: Maze | None, rule: str | None = None, named: Named | None = None
) -> Trace:
    """`maze` is the one that the function was given, if it was called as a solver."""
    return Trace(assemble(with_at_least_one_step(done), maze, rule, named))


def grid_for(maze: Maze, symbols: Sequence[Any]) -> list[list[Any]]:
    """A fresh grid, written as a solver wants it."""
    if (
        not isinstance(symbols, Sequence)
        or len(symbols) != 2
        or symbols[0] == symbols[1]
    ):
        raise ValueError(
            f"symbols is {symbols!r}. Give two different values, the open cell's "
            'and then the wall\'s, such as (1, 0) or ".#".'
        )
    return [[symbols[value] for value in row] for row in maze.grid()]


def require_solver(solver: object) -> None:
    if not callable(solver):
        raise TypeError(
            f"Expected a function, not {type(solver).__name__}. "
            "Pass its name first, with no parentheses after it."
        )


def _named(cell: Any, function: str | None, rule: str | None) -> Named:
    if rule is not None:
        require_rule(rule)
    names = cell or ()
    if isinstance(names, str):
        names = names.replace(",", " ").split()
    if len(names) > 2 or not all(isinstance(name, str) for name in names):
        raise ValueError('Give cell as one name or two: "position", or ("r", "c").')
    return Named(tuple(names), getattr(function, "__name__", function) or "")


def _trimmed(done: Run) -> Run:
    is_runaway = done.stopped in ("steps", "memory", "time", "output")
    return done.cut(_STEPS_OF_A_RUNAWAY) if is_runaway else done
