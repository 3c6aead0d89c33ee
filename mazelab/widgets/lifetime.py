"""Tidy up after a cell that is run again.

Running a cell again clears its output, but ipywidgets keeps the old widgets alive.
So we note what each run of a cell makes, the lessons' own sliders included, and close
it once that cell has run again and no other cell shows any of it.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

import ipywidgets as w
from IPython.core.getipython import get_ipython

_shell: Any = get_ipython()


@dataclass
class _Run:
    """The widgets of one run of a cell. They may need each other, so go together."""

    made: set[w.Widget] = field(default_factory=set)
    ours: list[w.Widget] = field(default_factory=list)  # From close_on_rerun.
    shown: list[w.Widget] = field(default_factory=list)


_ASLEEP = {
    "text/html": "This lesson is asleep. To wake it, choose Run > Run All Cells."
}
_latest: dict[str, _Run] = {}  # Each cell's latest run, by the cell's id.
_replaced: list[_Run] = []  # Earlier runs that still have open widgets.
cells_running: list[object] = []  # The player's clock waits while there are any.


def close_on_rerun(widget: w.Widget) -> None:
    """Close this widget when its cell runs again, even if a variable holds it."""
    _this_run().ours.append(widget)


def _this_run() -> _Run:
    request = getattr(_shell, "parent_header", {})  # The message that ran the cell.
    cell_id = request.get("metadata", {}).get("cellId")
    if not cell_id:
        return _Run()  # Outside a notebook's cell there is no rerun, so keep nothing.
    return _latest.setdefault(cell_id, _Run())


def _show(widget: w.Widget) -> Any:
    """Note that this run shows the widget, and return what Jupyter displays."""
    _this_run().shown.append(widget)
    if not widget.comm:
        return None  # It has been closed.
    bundle = widget._repr_mimebundle_()
    if _latest and isinstance(bundle, dict):
        # An uploaded notebook is not trusted, so it shows this and not the widget.
        return _ASLEEP | bundle
    return bundle


def _before_cell(info: Any) -> None:
    cells_running.append(info.cell_id)
    if info.cell_id in _latest:
        _replaced.append(_latest.pop(info.cell_id))
    still_open = []
    for run in _replaced:
        if not _close(run):
            still_open.append(run)
    _replaced[:] = still_open


def _close(run: _Run) -> bool:
    """Close as much of a run as is safe. Return False if we should try again later."""
    for latest in _latest.values():
        if any(part in run.made for part in _parts(latest.shown)):
            return False  # A cell still shows some of it.
    for widget in run.ours:
        widget.close()
    rest = {widget for widget in run.made if widget.comm}  # Those still open.
    if any(not type(widget).__module__.startswith("ipywidgets") for widget in rest):
        return True  # Another library made some of these, and may use them again.
    # IPython keeps old outputs in names such as _ and _3, so those do not count.
    variables = _shell.user_ns.items()
    named = [value for name, value in variables if not name.startswith("_")]
    if any(part in rest for part in _parts(named)):
        return False  # A variable holds some of it, so a later cell may show it.
    for widget in rest:
        widget.close()
    return True


def _parts(things: Iterable[object]) -> Iterator[w.Widget]:
    """The widgets among these things, and all the widgets inside those."""
    for thing in things:
        if isinstance(thing, w.Widget):
            yield thing
            yield from _parts([getattr(thing, "layout", None)])
            yield from _parts([getattr(thing, "style", None)])
            yield from _parts(getattr(thing, "children", ()))


if _shell:
    w.Widget.on_widget_constructed(lambda widget: _this_run().made.add(widget))
    _shell.display_formatter.mimebundle_formatter.for_type(w.Widget, _show)
    _shell.events.register("pre_run_cell", _before_cell)
    _shell.events.register("post_run_cell", lambda _: cells_running.clear())
