"""Tidy up after a cell that is run again.

Running a cell again clears its output, but ipywidgets keeps the old widgets alive,
and a Play widget goes on ticking.
"""

import functools
from typing import Any

from IPython.core.getipython import get_ipython

_made_by_cell: dict[str, list[Any]] = {}


def close_on_rerun(widget: Any) -> None:
    """Close this widget when the cell that is now running runs again."""
    shell: Any = get_ipython()
    cell = getattr(shell, "parent_header", {}).get("metadata", {}).get("cellId")
    if cell:
        _listen(shell)
        _made_by_cell.setdefault(cell, []).append(widget)


@functools.cache
def _listen(shell: Any) -> None:
    shell.events.register("pre_run_cell", _before_cell)


def _before_cell(info: Any) -> None:
    for widget in _made_by_cell.pop(info.cell_id, []):
        widget.close()
