"""Draw a maze or a grid: on matplotlib axes, or quickly as a PNG.

`scene` decides what a picture shows, `artists` how that looks, and `rendering`
turns it into pixels.
"""

from collections.abc import Sequence

from matplotlib.axes import Axes

from ..solvers import Cell
from .rendering import FIGURE_INCHES, PIXELS, drawing_on, is_large, place_for, png
from .scene import Subject, scene_of


def plot(
    maze_or_trace: Subject,
    *,
    step: int = -1,
    ax: Axes | None = None,
    path: Sequence[Cell] | None = None,
    rule: str | None = None,
) -> Axes:
    """Draw a Maze or a grid of 0 to 3, with a `path` on it if one is given.

    It also draws a Solution, or one `step` of a Trace: see `scene.Drawable`.
    """
    scene = scene_of(maze_or_trace, step, path, rule)
    if ax is None:
        import matplotlib.pyplot as plt  # It is slow to load, and only this needs it.

        width, height = FIGURE_INCHES
        if is_large(scene):
            width, height = 1.7 * width, 1.7 * height
        figure = plt.figure(figsize=(width, height), facecolor="white")
        ax = figure.add_axes(place_for(scene))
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
