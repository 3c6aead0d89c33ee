"""What a picture shows, as plain data. `artists` decides how it looks."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Protocol, runtime_checkable

import numpy as np

from ..maze import Maze, cells_apart, grid_array, open_cell, require_rule
from ..solvers import BLOCKED, OPEN, PATH, WALL, Cell
from .tree_artists import TreeScene

Move = tuple[Cell, Cell]


@dataclass
class Scene:
    colors: np.ndarray  # OPEN, WALL, BLOCKED, PATH, VISITED or WAITING for each cell.
    legend: tuple[
        str, ...
    ]  # What may be drawn, at any step. A note may follow a colon.
    start: Cell | None = None
    goal: Cell | None = None
    rule: str = "walk"
    route: list[Cell] = field(default_factory=list)
    current: Cell | None = None
    rolls: list[Move] = field(default_factory=list)  # Every roll so far.
    refusal: tuple[Cell, Cell, str] | None = None  # From, to, and why.
    counts: dict[Cell, str] = field(default_factory=dict)  # The numbers returned.


@runtime_checkable
class Drawable(Protocol):
    """Any object can be drawn, if it has this one method to say what to show."""

    def _scene_(self, step: int, rule: str | None) -> Scene | TreeScene: ...


Subject = Maze | Sequence[Sequence[int]] | np.ndarray | Drawable


def scene_of(
    subject: Subject,
    step: int = -1,
    path: Sequence[Cell] | None = None,
    rule: str | None = None,
) -> Scene | TreeScene:
    if rule is not None:
        require_rule(rule)
    if isinstance(subject, Drawable):
        if path is not None:
            raise ValueError("A path is drawn on a Maze. Pass its .maze instead.")
        return subject._scene_(step, rule)
    if isinstance(subject, Maze):
        scene = maze_scene(subject)
    elif isinstance(subject, list | tuple | np.ndarray):
        scene = grid_scene(subject)
    else:
        raise TypeError(
            f"Cannot draw this {type(subject).__name__}. Give a Maze, a Trace, "
            "a Solution, or a grid: a list of rows, such as [[0, 1], [0, 0]]."
        )
    if path is not None:
        route = _checked_route(path, scene)
        jumps = any(cells_apart(*move) > 1 for move in pairwise(route))
        add_route(scene, route, rule or ("roll" if jumps else "walk"))
        scene.current = route[-1] if route else None
    return scene


def maze_scene(maze: Maze) -> Scene:
    legend = ("open", "wall", "start", "goal")
    return Scene(maze.walls.astype(np.uint8), legend, maze.start, maze.goal)


def grid_scene(grid: object) -> Scene:
    """A grid does not say where a search starts or ends, so neither is drawn."""
    advice = "Use 0 for open, 1 for a wall, 2 for a dead end, or 3 for the path."
    colors = grid_array(grid, [OPEN, WALL, BLOCKED, PATH], advice)
    return Scene(colors, ("open", "wall", "dead end", "path"))


def add_route(scene: Scene, route: list[Cell], rule: str) -> None:
    """Paint the cells that a walker stands on, or that a ball stops at."""
    scene.route, scene.rule = route, rule
    if route:
        rows, cols = np.transpose(route)
        scene.colors[rows, cols] = PATH
    if "path" not in scene.legend:
        scene.legend += ("stop",) if rule == "roll" else ("path",)
    if rule == "roll":
        scene.rolls = list(pairwise(route))
        scene.legend += ("roll", "passed")


def _checked_route(path: Sequence[Cell], scene: Scene) -> list[Cell]:
    if isinstance(path, Drawable):
        kind = type(path).__name__
        raise TypeError(
            f"That is a {kind}. Draw it by itself, or give a list of cells."
        )
    walls = scene.colors == WALL
    return [open_cell("cell", cell, walls) for cell in path]
