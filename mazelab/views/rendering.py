"""Turn a scene into pixels, quickly enough to follow a slider."""

import functools
import io
import threading
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..maze import Maze
from ..tracing.trace import Trace
from .artists import Drawing
from .call_tree import View
from .palette import indexed
from .scene import Scene, scene_of
from .tree_artists import TreeDrawing

FIGURE_INCHES = (4.0, 4.1)
PIXELS = 480

_drawing_lock = threading.Lock()  # A callback and a cell may share a canvas.


def png(scene: Scene | View, pixels: int = PIXELS) -> bytes:
    file = io.BytesIO()
    render(scene, pixels).save(file, "png", compress_level=2)
    return file.getvalue()


def thumbnail(subject: Maze | Trace) -> tuple[bytes, dict[str, int]]:
    """A sharp picture, and the size to show it at as the output of a cell."""
    scene = scene_of(subject)
    small = isinstance(scene, Scene) and max(scene.maze.shape) < 40
    width = 340 if small else 560 if isinstance(scene, Scene) else 440
    return png(scene, 2 * width), {"width": width}


def drawing_on(ax: Axes, scene: Scene | View) -> Any:
    """Something that can `show` this scene, and the others of the same trace."""
    return Drawing(ax, scene) if isinstance(scene, Scene) else TreeDrawing(ax)


def place_for(scene: Scene | View) -> tuple[float, float, float, float]:
    """Left, bottom, width and height, within the figure."""
    return (
        (0.1, 0.125, 0.82, 0.8) if isinstance(scene, Scene) else (0.02, 0.07, 0.96, 0.9)
    )


def board(scene: Scene | View, pixels: int = PIXELS) -> Any:
    """A drawing on a figure that pyplot does not know, and so does not keep."""
    with matplotlib.style.context("default"):
        figure = Figure(FIGURE_INCHES, dpi=pixels / FIGURE_INCHES[0])
        FigureCanvasAgg(figure)
        return drawing_on(figure.add_axes(place_for(scene)), scene)


def render(scene: Scene | View, pixels: int = PIXELS) -> Image.Image:
    """Paint the parts that move over a saved copy of the parts that don't."""
    with _drawing_lock:
        if isinstance(scene, View):  # All of a tree moves.
            drawing = board(scene, pixels)
            drawing.show(scene)
            canvas = drawing.ax.figure.canvas
            canvas.draw()
        else:
            drawing, canvas, background = _stage(scene.maze, scene.legend, pixels)
            drawing.show(scene)
            canvas.restore_region(background)
            for artist in drawing.moving:
                drawing.ax.draw_artist(artist)
        return indexed(Image.fromarray(np.asarray(canvas.buffer_rgba())))


@functools.lru_cache(maxsize=8)
def _stage(
    maze: Maze, legend: tuple[str, ...], pixels: int
) -> tuple[Drawing, Any, Any]:
    drawing = board(Scene(maze, legend, "walk", maze.walls), pixels)
    canvas: Any = drawing.ax.figure.canvas
    for artist in drawing.moving:
        artist.set_animated(True)
    canvas.draw()
    return drawing, canvas, canvas.copy_from_bbox(canvas.figure.bbox)
