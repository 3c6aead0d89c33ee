"""Draw a maze: on matplotlib axes, or quickly as a PNG."""

import functools
import io
import threading
from collections.abc import Sequence
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .artists import Drawing
from .maze import Maze
from .palette import indexed
from .scene import Scene, Subject, scene_of
from .solvers import Cell
from .trace import Trace

FIGURE_INCHES = (4.0, 4.1)
_BOARD = (0.1, 0.125, 0.82, 0.8)  # Left, bottom, width and height, within the figure.
PIXELS = 480

_drawing_lock = threading.Lock()  # A callback and a cell may share a canvas.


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
        ax = plt.figure(figsize=tuple(inches), facecolor="white").add_axes(_BOARD)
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
    file, scene = io.BytesIO(), scene_of(maze_or_trace, step, path, rule)
    render(scene, pixels).save(file, "png", compress_level=2)
    return file.getvalue()


def thumbnail(subject: Maze | Trace) -> tuple[bytes, dict[str, int]]:
    """A sharp picture, and the size to show it at as the output of a cell."""
    maze = subject if isinstance(subject, Maze) else subject.maze
    width = 340 if max(maze.shape) < 40 else 560
    return picture(subject, pixels=2 * width), {"width": width}


def board(scene: Scene, pixels: int = PIXELS) -> Drawing:
    """A drawing on a figure that pyplot does not know, and so does not keep."""
    with matplotlib.style.context("default"):
        figure = Figure(FIGURE_INCHES, dpi=pixels / FIGURE_INCHES[0])
        FigureCanvasAgg(figure)
        return Drawing(figure.add_axes(_BOARD), scene)


def render(scene: Scene, pixels: int = PIXELS) -> Image.Image:
    """Paint the parts that move over a saved copy of the parts that don't."""
    with _drawing_lock:
        drawing, canvas, background = _stage(scene.maze, scene.kind, scene.rule, pixels)
        drawing.show(scene)
        canvas.restore_region(background)
        for artist in drawing.moving:
            drawing.ax.draw_artist(artist)
        return indexed(Image.fromarray(np.asarray(canvas.buffer_rgba())))


@functools.lru_cache(maxsize=8)
def _stage(maze: Maze, kind: str, rule: str, pixels: int) -> tuple[Drawing, Any, Any]:
    drawing = board(Scene(maze, kind, rule, maze.walls), pixels)
    canvas: Any = drawing.ax.figure.canvas
    for artist in drawing.moving:
        artist.set_animated(True)
    canvas.draw()
    return drawing, canvas, canvas.copy_from_bbox(canvas.figure.bbox)
