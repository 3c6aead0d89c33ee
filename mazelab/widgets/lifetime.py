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
    ours: list[w.Widget] = field(default_factory=list)
    shown: list[w.Widget] = field(default_factory=list)


_ASLEEP = {
    "text/html": "This lesson is asleep. To wake it, choose Run > Run All Cells."
}
_latest: dict[str, _Run] = {}  # By the cell's id.
_replaced: list[_Run] = []
cells_running: list[object] = []


def close_on_rerun(widget: w.Widget) -> None:
    """Close this widget when its cell runs again, even if a variable holds it."""
    _this_run().ours.append(widget)


def _this_run() -> _Run:
    cell = getattr(_shell, "parent_header", {}).get("metadata", {}).get("cellId")
    return _latest.setdefault(cell, _Run()) if cell else _Run()


def _show(widget: w.Widget) -> Any:
    _this_run().shown.append(widget)
    bundle = widget._repr_mimebundle_() if widget.comm else None
    # A notebook that was uploaded is not trusted, so it shows this and not the widget.
    return _ASLEEP | bundle if isinstance(bundle, dict) and _latest else bundle


def _before_cell(info: Any) -> None:
    cells_running.append(info.cell_id)
    if info.cell_id in _latest:
        _replaced.append(_latest.pop(info.cell_id))
    _replaced[:] = [run for run in _replaced if not _close(run)]


def _close(run: _Run) -> bool:
    """Close as much of a run as is safe, and say whether that was all of it."""
    if any(part in run.made for now in _latest.values() for part in _parts(now.shown)):
        return False
    for widget in run.ours:
        widget.close()
    rest = {widget for widget in run.made if widget.comm}
    if any(not type(widget).__module__.startswith("ipywidgets") for widget in rest):
        return True  # Another library made some of these, and may use them again.
    named = (value for name, value in _shell.user_ns.items() if name[:1] != "_")
    if any(part in rest for part in _parts(named)):
        return False
    for widget in rest:
        widget.close()
    return True


def _parts(things: Iterable[object]) -> Iterator[w.Widget]:
    for thing in things:
        if isinstance(thing, w.Widget):
            yield thing
            yield from _parts([getattr(thing, n, None) for n in ("layout", "style")])
            yield from _parts(getattr(thing, "children", ()))


if _shell:
    w.Widget.on_widget_constructed(lambda widget: _this_run().made.add(widget))
    _shell.display_formatter.mimebundle_formatter.for_type(w.Widget, _show)
    _shell.events.register("pre_run_cell", _before_cell)
    _shell.events.register("post_run_cell", lambda _: cells_running.clear())
