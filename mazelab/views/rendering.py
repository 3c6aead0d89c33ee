"""Turn a scene into pixels, quickly enough to follow a slider."""

import functools
import io
import threading
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..maze import Maze
from ..tracing.trace import Trace
from .artists import Drawing
from .palette import indexed
from .scene import Scene, scene_of

FIGURE_INCHES = (4.0, 4.1)
BOARD = (0.1, 0.125, 0.82, 0.8)  # Left, bottom, width and height, within the figure.
PIXELS = 480

_drawing_lock = threading.Lock()  # A callback and a cell may share a canvas.


def png(scene: Scene, pixels: int = PIXELS) -> bytes:
    file = io.BytesIO()
    render(scene, pixels).save(file, "png", compress_level=2)
    return file.getvalue()


def thumbnail(subject: Maze | Trace) -> tuple[bytes, dict[str, int]]:
    """A sharp picture, and the size to show it at as the output of a cell."""
    maze = subject if isinstance(subject, Maze) else subject.maze
    width = 340 if max(maze.shape) < 40 else 560
    return png(scene_of(subject), 2 * width), {"width": width}


def board(scene: Scene, pixels: int = PIXELS) -> Drawing:
    """A drawing on a figure that pyplot does not know, and so does not keep."""
    with matplotlib.style.context("default"):
        figure = Figure(FIGURE_INCHES, dpi=pixels / FIGURE_INCHES[0])
        FigureCanvasAgg(figure)
        return Drawing(figure.add_axes(BOARD), scene)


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
