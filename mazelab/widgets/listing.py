"""Show a function's source, with the lines lit that differ from another's."""

import inspect
import textwrap
from collections.abc import Callable
from difflib import SequenceMatcher
from typing import Any

import ipywidgets as w

from .. import solvers
from ..tracing.raw import Function
from ..views.panes import code_box, code_line, highlighted
from .lifetime import close_on_rerun
from .parts import Panel


def listing(
    function: Callable[..., Any],
    *,
    compare_to: Callable[..., Any] | None = None,
    size: str = "normal",
) -> "Listing":
    """A widget with the source of `function`. Lines not in `compare_to` are lit."""
    source, first_line = _source(function)
    other, _ = _source(compare_to or function)
    matcher = SequenceMatcher(
        a=other.splitlines(), b=source.splitlines(), autojunk=False
    )
    same: set[int] = set()
    for block in matcher.get_matching_blocks():
        same.update(range(block.b, block.b + block.size))
    lines = [
        code_line(first_line + n, html, lit=n not in same)
        for n, html in enumerate(highlighted(source))
    ]
    return Listing(source, code_box("".join(lines), source), size)


class Listing(Panel):
    def __init__(self, source: str, html: str, size: str) -> None:
        super().__init__("ml-listing", size=size)
        self._source = source
        self._fill(w.HTML(html))
        close_on_rerun(self)

    def __repr__(self) -> str:
        return self._source

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return super()._repr_mimebundle_(**options) | {"text/plain": self._source}


def _source(function: Callable[..., Any]) -> tuple[str, int]:
    """The code, and the number of its first line, as a player shows them."""
    if getattr(function, "__module__", None) == solvers.__name__:
        solver = Function(function.__code__, inspect.findsource(solvers)[0])
        return solver.source, solver.first_line
    try:
        lines, first_line = inspect.getsourcelines(function)
    except (OSError, TypeError):
        raise ValueError(
            f"There is no source for {function!r}. "
            "Pass a function that was defined in a cell or a file."
        ) from None
    return textwrap.dedent("".join(lines)), first_line
