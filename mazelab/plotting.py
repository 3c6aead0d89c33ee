"""Draw a maze: on matplotlib axes, or quickly as a PNG."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

from .solvers import Cell
from .views.artists import Drawing
from .views.rendering import BOARD, FIGURE_INCHES, PIXELS, png
from .views.scene import Subject, scene_of


def plot(
    maze_or_trace: Subject,
    *,
    step: int = -1,
    ax: Axes | None = None,
    path: Sequence[Cell] | None = None,
    rule: str | None = None,
) -> Axes:
    """Draw a Maze (with a `path`, if given), a Solution, or one step of a Trace."""
    scene = scene_of(maze_or_trace, step, path, rule)
    if ax is None:
        import matplotlib.pyplot as plt

        inches = np.multiply(FIGURE_INCHES, 1 if max(scene.maze.shape) < 40 else 1.7)
        ax = plt.figure(figsize=tuple(inches), facecolor="white").add_axes(BOARD)
    Drawing(ax, scene).show(scene)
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
