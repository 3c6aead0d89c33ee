"""Draw a maze: on matplotlib axes, or quickly as a PNG."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from .solvers import Cell
from .views.rendering import FIGURE_INCHES, PIXELS, drawing_on, place_for, png
from .views.scene import Scene, Subject, scene_of


def plot(
    maze_or_trace: Subject,
    *,
    step: int = -1,
    ax: Axes | None = None,
    path: Sequence[Cell] | None = None,
    rule: str | None = None,
) -> Axes:
    """Draw a Maze (with a `path`, if given), a Solution, or one step of a Trace.

    A trace with no maze is drawn as its call tree.
    """
    scene = scene_of(maze_or_trace, step, path, rule)
    if ax is None:
        import matplotlib.pyplot as plt

        large = isinstance(scene, Scene) and max(scene.maze.shape) >= 40
        inches = tuple(np.multiply(FIGURE_INCHES, 1.7 if large else 1))
        ax = plt.figure(figsize=inches, facecolor="white").add_axes(place_for(scene))
    drawing_on(ax, scene).show(scene)
    return ax


def picture(
    maze_or_trace: Subject,
    *,
    step: int = -1,
    path: Sequence[Cell] | None = None,
    rule: str | None = None,
    pixels: int = PIXELS,
) -> bytes:
    """What `plot` draws, as a PNG `pixels` wide. Quick enough to follow a slider."""
    if not 100 <= pixels <= 4000:
        raise ValueError(f"pixels is {pixels}. Choose a width from 100 to 4000.")
    return png(scene_of(maze_or_trace, step, path, rule), pixels)
