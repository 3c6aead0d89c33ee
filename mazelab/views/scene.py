"""Decide what a picture shows. `artists` decides how it looks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np

from ..maze import Maze, cells_apart, open_cell, require_rule
from ..mazes.pathfinding import Solution
from ..solvers import PATH, Cell
from ..tracing.trace import Trace

Subject = Maze | Trace | Solution
Move = tuple[Cell, Cell]


@dataclass
class Scene:
    maze: Maze
    kind: str  # "maze", "path" or "search"
    rule: str
    colors: np.ndarray
    route: list[Cell] = field(default_factory=list)
    current: Cell | None = None
    rolls: list[Move] = field(default_factory=list)  # Every roll so far.
    refusal: tuple[Cell, Cell, str] | None = None  # From, to, and why.


def scene_of(
    subject: Subject,
    step: int = -1,
    path: Sequence[Cell] | None = None,
    rule: str | None = None,
) -> Scene:
    if not isinstance(subject, Subject):
        raise TypeError(
            f"Expected a Maze, a Trace or a Solution, not {type(subject).__name__}. "
            "For a grid, use Maze(grid)."
        )
    if rule is not None:
        require_rule(rule)
    if not isinstance(subject, Maze) and path is not None:
        raise ValueError("A path is drawn on a Maze. Pass its .maze instead.")
    if isinstance(subject, Trace):
        return _search_scene(subject, step, rule or subject.rule)
    if isinstance(subject, Solution):
        return _path_scene(subject.maze, subject.path, rule or subject.rule)
    if path is None:
        return Scene(subject, "maze", "walk", subject.walls)
    route: list[Cell] = [open_cell("cell", cell, subject.walls) for cell in path]
    jumps = any(cells_apart(*move) > 1 for move in pairwise(route))
    scene = _path_scene(subject, route, rule or ("roll" if jumps else "walk"))
    scene.current = route[-1] if route else None
    return scene


def _path_scene(maze: Maze, route: list[Cell], rule: str) -> Scene:
    colors = maze.walls.astype(np.uint8)
    if route:
        colors[tuple(np.transpose(route))] = PATH
    rolls = list(pairwise(route)) if rule == "roll" else []
    return Scene(maze, "path", rule, colors, route, rolls=rolls)


def _search_scene(trace: Trace, step: int, rule: str) -> Scene:
    index = trace._index(step)
    scene = Scene(trace.maze, "search", rule, trace.colors(index), trace.stack(index))
    call = trace._steps[index].frame.call()
    if index == len(trace) - 1 and trace.outcome == "returned":
        # The stack is gone, so show the way that the yes came back.
        call = next((c for c in trace._search if c.said_yes()), None)
        scene.route = []
        while call and call.cell:
            scene.route.append(call.cell)
            call = call.first_yes()
    elif call and call.cell and call.refused and len(scene.route) > 1:
        scene.route.pop()
        scene.current = scene.route[-1]
        scene.refusal = (scene.current, call.cell, call.refused)
    elif call:
        scene.current = call.cell
    if rule == "roll":
        so_far = (c for c in trace._search if c.first <= index and not c.refused)
        scene.rolls = [move for c in so_far if (move := c.move())]
    return scene
