"""Pictures of a lesson's widgets, for readers who have no kernel.

build.py runs this in the lesson's own kernel, after the last cell.
"""

import base64
import io
import json
from collections.abc import Iterator

import ipywidgets as w
from ipywidgets.widgets.widget import _instances as widgets_by_id
from PIL import Image

from mazelab.views.exporters import tree_still
from mazelab.widgets.player import Player

HEIGHT = 330


def print_all(keeps_its_step: dict[str, bool]) -> None:
    """Print a PNG for each of these widgets as JSON, or "" if it has no picture."""
    stills = {}
    for name, keep in keeps_its_step.items():
        pictures = list(pictures_in(widgets_by_id[name], keep))
        stills[name] = side_by_side(pictures) if pictures else ""
    print(json.dumps(stills))


def pictures_in(widget: w.Widget, keeps_its_step: bool) -> Iterator[bytes]:
    """What makes the point: a switch is on, and a player has reached its end."""
    children = getattr(widget, "children", ())
    has_image = any(isinstance(child, w.Image) for child in children)
    for child in children:
        if isinstance(child, w.ToggleButton):
            child.value = True
        elif isinstance(child, w.ToggleButtons) and has_image:
            for index in range(len(child.options)):  # Show each choice.
                child.index = index
                yield from (bytes(c.value) for c in children if isinstance(c, w.Image))
            return
    if isinstance(widget, Player) and not keeps_its_step:
        widget._jump(-1)
    if isinstance(widget, w.Image) and widget.value:
        yield bytes(widget.value)
    for child in children:
        yield from pictures_in(child, keeps_its_step)
    if isinstance(widget, Player):
        shown = widget._views.children
        if widget._tree in shown or widget._data in shown:
            yield tree_still(widget.trace, widget._step, ".png")


def side_by_side(pictures: list[bytes]) -> str:
    images = [Image.open(io.BytesIO(picture)).convert("RGB") for picture in pictures]
    widths = [image.width * HEIGHT // image.height for image in images]
    still, file = Image.new("RGB", (sum(widths), HEIGHT)), io.BytesIO()
    for n, image in enumerate(images):
        still.paste(image.resize((widths[n], HEIGHT)), (sum(widths[:n]), 0))
    still.save(file, "png")
    return base64.b64encode(file.getvalue()).decode()
