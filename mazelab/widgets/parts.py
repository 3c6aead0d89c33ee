"""What every mazelab widget is built from."""

from collections.abc import Callable, Iterable
from html import escape
from typing import Any

import ipywidgets as w

from ..maze import Maze, MazeError
from ..views.panes import ASSETS, STYLE, notice
from ..words import count, error_text

# A <script> in a widget never runs, but a handler does.
_SCRIPT = "".join((ASSETS / f"{n}.js").read_text("utf-8") for n in ("access", "editor"))
_HEAD = f'{STYLE}<style onload="{escape(_SCRIPT)}"></style>'
_MOST_WALLS_TO_SPEAK = 40


class Panel(w.VBox):
    """A styled box that shows its errors, which ipywidgets would otherwise hide."""

    def __init__(self, *classes: str, size: str = "normal") -> None:
        if size not in ("normal", "large"):
            raise ValueError(f'There is no size {size!r}. Use "normal" or "large".')
        super().__init__()
        styled(self, "ml", f"ml-{size}", *classes)
        self._notice = styled(w.HTML(), "ml-live")
        self._parts: list[w.Widget] = []  # Off screen now, but to be closed with it.

    def _fill(self, *children: w.Widget) -> None:
        self.children = [*children, w.HTML(_HEAD, layout={"display": "none"})]

    def _say(self, text: str, tone: str = "") -> None:
        self._notice.value = notice(escape(text), tone)

    def _guarded(self, action: Callable[[], object]) -> Callable[..., None]:
        def callback(*_: Any) -> None:
            try:
                action()
            except MazeError as error:
                self._say(str(error), "bad")
            except Exception as error:
                self._say(error_text(error), "bad")

        return callback

    def _button(
        self, label: str, action: Callable[[], object], **more: Any
    ) -> w.Button:
        button = w.Button(description=label, **more)
        button.on_click(self._guarded(action))
        return button

    def _on_change(self, widget: w.Widget, action: Callable[[], object]) -> None:
        widget.observe(self._guarded(action), "value")

    def close(self) -> None:
        discard([*getattr(self, "_parts", ()), *self.children])
        if self.comm:
            discard([self.layout])
        super().close()


def styled(widget: w.DOMWidget, *classes: str) -> Any:
    for name in classes:
        widget.add_class(name)
    return widget


def row(children: Iterable[w.Widget], *classes: str) -> w.HBox:
    return styled(w.HBox(list(children)), "ml-row", *classes)


def in_words(maze: Maze) -> w.Label:
    """For a screen reader. access.js makes it the name of the picture beside it."""
    rows, cols = maze.shape
    text = f"A maze of {count(rows, 'row')} and {count(cols, 'column')}."
    if 0 < maze.walls.sum() <= _MOST_WALLS_TO_SPEAK:
        walls = zip(*maze.walls.nonzero(), strict=True)
        text += f" Walls: {', '.join(f'({r}, {c})' for r, c in walls)}."
    return w.Label(text, layout={"display": "none"})


def discard(widgets: Iterable[w.Widget]) -> None:
    """Close widgets with all their parts. ipywidgets keeps each one until then."""
    for widget in widgets:
        if widget.comm:
            parts = [getattr(widget, name, None) for name in ("layout", "style")]
            widget.close()
            discard([*filter(None, parts), *getattr(widget, "children", ())])
