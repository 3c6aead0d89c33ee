"""Turn a run of any solver into a Trace."""

from collections.abc import Callable, Sequence
from typing import Any

from ..maze import Maze, require_maze, require_rule
from ..solvers import Cell
from .find_search import Names, locate
from .raw import Frame, Function, Step
from .trace import Trace
from .tracer import Run, find_laps, own_stack

MAX_DEPTH = 12_000
_DEEPEST_ALLOWED = 40_000
_LAPS_KEPT = 5

Solver = Callable[..., Any]


def record(
    solver: Solver,
    maze: Maze,
    *,
    cell: str | Sequence[str] | None = None,
    function: str | None = None,
    rule: str | None = None,
    max_steps: int | None = None,
    max_depth: int = MAX_DEPTH,
) -> Trace:
    """Run solver(grid, start, goal) on a fresh grid, and note all that it does.

    Which function recurses, which of its arguments are the `cell`, and whether the
    `rule` is "walk" or "roll" are worked out from the run, unless you name them.

    The run is stopped at `max_depth` calls deep, or after `max_steps` steps: by
    default 250 for each cell, at least 200,000 and at most 3,000,000.
    """
    require_solver(solver)
    require_maze(maze)
    if rule is not None:
        require_rule(rule)
    names = tuple(
        cell.replace(",", " ").split() if isinstance(cell, str) else cell or ()
    )
    if len(names) > 2 or not all(isinstance(name, str) for name in names):
        raise ValueError('Give cell as one name or two: "position", or ("r", "c").')
    if max_steps is None:
        max_steps = min(max(250 * maze.walls.size, 200_000), 3_000_000)
    if max_steps < 1 or not 1 <= max_depth <= _DEEPEST_ALLOWED:
        raise ValueError(
            f"Give max_steps of 1 or more, and max_depth from 1 to "
            f"{_DEEPEST_ALLOWED:,}. For a larger maze, use solve(maze)."
        )

    run = Run(max_steps, max_depth).watch(solver, maze.grid(), maze.start, maze.goal)
    return trace_of(run, maze, rule, names, function or "")


def trace_of(
    run: Run, maze: Maze, rule: str | None, names: Names = (), function: str = ""
) -> Trace:
    """Find the search in a finished run, and its loop if it has one."""
    why_blank = locate(run.frames, run.steps, maze, names, function)
    if not run.steps:  # The call failed at once, or there was no Python to watch.
        nothing = Frame(Function(compile("", "", "exec"), []), None, {}, 0)
        run.steps.append(Step("line", nothing, 0, {}))
        why_blank = ""
    cycle = _keep_first_laps(run) if run.stopped else None
    return Trace(run, maze, rule, cycle, why_blank)


def require_solver(solver: object) -> None:
    if not callable(solver):
        raise TypeError(
            f"Expected a function, not {type(solver).__name__}. "
            "Pass its name first, with no parentheses after it."
        )


def _keep_first_laps(run: Run) -> list[Cell] | None:
    """If the stack was going round in circles, cut the run short and list one lap."""
    top = run.steps[-1].frame
    calls = own_stack(top.call() or max(top.stack(), key=lambda f: f.function.active))
    cells = [call.cell for call in calls]
    same_calls = find_laps([call.arguments for call in calls])
    same_cells = find_laps(cells) if any(cells) else None
    laps = same_cells or same_calls
    # A counter among the arguments makes every call differ. Then only a run that
    # went too deep is judged by its cells alone.
    if not laps or (not same_calls and run.stopped != "depth"):
        return None
    begin, length = laps
    # A lap of one is also what we see when the real cell is hidden from us.
    if length == 1 and not (same_calls and same_cells):
        return None
    run.cut(calls[begin + _LAPS_KEPT * length].first + 1)
    for frame in run.frames:
        frame.children = [c for c in frame.children if c.first < len(run.steps)]
    return [cell for cell in cells[begin : begin + length] if cell]
