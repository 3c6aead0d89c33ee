"""Work a widget as a user would, with no browser."""

import html
import re

import ipywidgets as w

from mazelab import player


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def control(widget, label):
    """The one control with this description or tooltip."""
    (found,) = [
        part
        for part in parts(widget)
        if label in (getattr(part, "description", None), part.tooltip)
    ]
    return found


def press(widget, *labels):
    for label in labels:
        control(widget, label).click()


def markup(widget):
    values = [part.value for part in parts(widget) if isinstance(part, w.HTML)]
    return " ".join(value for value in values if not value.startswith("<style>"))


def text(widget):
    return html.unescape(re.sub("<[^>]*>", "", markup(widget)))


def image(widget):
    return next(part.value for part in parts(widget) if isinstance(part, w.Image))


def shown(trace, step, **options):
    """All the text that a player shows at this step."""
    return text(player(trace, step=step, by="line", **options))
