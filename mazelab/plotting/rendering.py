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

from ..solvers import WALL, Cell
from .artists import Drawing
from .palette import indexed
from .scene import Scene, Subject, scene_of
from .tree_artists import TreeDrawing, TreeScene

FIGURE_INCHES = (4.0, 4.1)
PIXELS = 480

_drawing_lock = threading.Lock()  # A callback and a cell may share a canvas.


def png(scene: Scene | TreeScene, pixels: int = PIXELS, effort: int = 2) -> bytes:
    """More `effort`, up to 9, takes longer and gives a smaller file."""
    file = io.BytesIO()
    render(scene, pixels).save(file, "png", compress_level=effort)
    return file.getvalue()


def thumbnail(subject: Subject) -> tuple[bytes, dict[str, int]]:
    """A sharp picture, and the size to show it at as the output of a cell."""
    scene = scene_of(subject)
    if isinstance(scene, TreeScene):
        width = 440
    else:
        width = 560 if is_large(scene) else 340
    return png(scene, 2 * width), {"width": width}


def is_large(scene: Scene | TreeScene) -> bool:
    return isinstance(scene, Scene) and max(scene.colors.shape) >= 40


def drawing_on(ax: Axes, scene: Scene | TreeScene) -> Any:
    """Something that can `show` this scene, and the others of the same run."""
    return Drawing(ax, scene) if isinstance(scene, Scene) else TreeDrawing(ax)


def place_for(scene: Scene | TreeScene) -> tuple[float, float, float, float]:
    """Left, bottom, width and height, within the figure."""
    if isinstance(scene, TreeScene):
        return 0.02, 0.07, 0.96, 0.9
    return 0.1, 0.125, 0.82, 0.8


def new_drawing(scene: Scene | TreeScene, pixels: int) -> Any:
    """A drawing on a figure that pyplot does not know, and so does not keep."""
    with matplotlib.style.context("default"):
        figure = Figure(FIGURE_INCHES, dpi=pixels / FIGURE_INCHES[0])
        FigureCanvasAgg(figure)
        return drawing_on(figure.add_axes(place_for(scene)), scene)


def render(scene: Scene | TreeScene, pixels: int = PIXELS) -> Image.Image:
    """Paint the parts that move over a saved copy of the parts that don't."""
    with _drawing_lock:
        if isinstance(scene, TreeScene):  # All of a tree moves.
            drawing = new_drawing(scene, pixels)
            drawing.show(scene)
            canvas = drawing.ax.figure.canvas
            canvas.draw()
        else:
            # An array cannot be the key of a cache, but a copy of its bytes can.
            walls = (scene.colors == WALL).tobytes()
            drawing, background = _background(
                walls, scene.colors.shape, scene.legend, scene.start, scene.goal, pixels
            )
            drawing.show(scene)
            canvas = drawing.ax.figure.canvas
            canvas.restore_region(background)
            for artist in drawing.moving:
                drawing.ax.draw_artist(artist)
        return indexed(Image.fromarray(np.asarray(canvas.buffer_rgba())))


@functools.lru_cache(maxsize=8)
def _background(
    walls: bytes,
    shape: tuple[int, int],
    legend: tuple[str, ...],
    start: Cell | None,
    goal: Cell | None,
    pixels: int,
) -> tuple[Any, Any]:
    """A drawing of the empty maze, and a copy of its pixels."""
    colors = np.frombuffer(walls, np.uint8).reshape(shape)
    drawing = new_drawing(Scene(colors, legend, start, goal), pixels)
    for artist in drawing.moving:
        artist.set_animated(True)  # This keeps it out of the copy.
    canvas = drawing.ax.figure.canvas
    canvas.draw()
    return drawing, canvas.copy_from_bbox(canvas.figure.bbox)
